import gc

import pytest

import cpmsem


@pytest.mark.parametrize(
    "pair",
    [
        ("the old man is feeding two dogs in a park", "a man is feeding a cat"),
        (
            "every farmer who owns a donkey feeds it",
            "every farmer feeds an animal",
        ),
        ("no dogs run", "a poodle sprints"),
    ],
)
def test_a_verdict_leaves_no_cycles_for_the_collector(pair):
    model = cpmsem.english()
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        result = model.entails(*pair)
        assert result.label and result.strength > 0
        gc.collect()
        kinds = {type(each) for each in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert not {kind for kind in kinds if kind.__module__.startswith("cpmsem")}
