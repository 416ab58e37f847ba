"""Cutting a text into sentences."""

import pytest

import cpmsem
from cpmsem.discourse import split_sentences
from cpmsem.discourse.sentences import MAX_SENTENCES, MAX_TEXT_CHARACTERS
from cpmsem.errors import LimitError


@pytest.mark.parametrize(
    "marked",
    [
        "No dog barks.|Pigs fly.",
        "no dog barks .|pigs fly",
        "Did Tom leave?|He did!|Anna stayed",
        "Tom runs.|Anna walks.",
        "Mr. Brown met Dr. Green.|They talked.",
        "J. R. Smith left.|John F. Kennedy stayed.",
        "Tom got an A.|He is happy.",
        "So did I.|Tom left.",
        "Every A is a B.|Some B is a C.",
        "U.S. troops left the U.K.|They went home.",
        "The U.S. Army left.",
        "Tom left at 3 p.m.|Anna stayed until 5 p.m. on Friday.",
        "Tom works for Acme Inc.|Anna does not.",
        "Tom lives in St. Louis.|It is on Main St.|He likes it.",
        "Room No. 5 is free.|Tom said no.|Anna left.",
        "It costs 3.50.|That is 2.5 times as much.",
        "A bank.n.02 fails.|A dog.n runs.v.|It barks.",
        "Pets, e.g. Rex, bark.",
        "Tom visited example.com and Node.js today.",
        'Tom said "Pigs fly. Dogs sing."|Anna laughed.',
        '"Who left?" she asked.',
        "Tom (he is tall. He sings) left.|Anna stayed.",
        "Well... no dog barks...|Cats run.",
    ],
)
def test_where_sentences_end(marked):
    assert split_sentences(marked.replace("|", " "), cpmsem.english().grammar) == marked.split("|")


def test_a_forgotten_space_and_a_line_break_part_sentences_too():
    grammar = cpmsem.english().grammar
    assert split_sentences("Tom runs.Anna walks", grammar) == ["Tom runs.", "Anna walks"]
    assert split_sentences("Tom runs.\n\nAnna\nwalks.\n", grammar) == ["Tom runs.", "Anna\nwalks."]


def test_the_limit_on_words_is_a_sentences():
    model = cpmsem.english()
    assert len(model("A brown dog chases a small cat. " * 30).parts) == 30
    with pytest.raises(LimitError, match="a sentence may have 100"):
        model("Tom sings. Dogs chase " + "big " * 100 + "cats.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Dogs bark. " * (MAX_SENTENCES + 1), "a text may have 1,000"),
        (["Dogs bark."] * (MAX_SENTENCES + 1), "a text may have 1,000"),
        (["Dogs bark. Cats run."] * (MAX_SENTENCES // 2 + 1), "a text may have 1,000"),
        ("." * (MAX_TEXT_CHARACTERS + 1), "a text may have 200,000"),
    ],
    ids=["text", "list", "list of texts", "characters"],
)
def test_a_text_has_a_limit(text, cause):
    with pytest.raises(LimitError, match=cause):
        cpmsem.english()(text)
