import pytest
from paper_cases import OPERATOR_CASES, check


@pytest.mark.parametrize("case", OPERATOR_CASES, ids=lambda case: case["name"])
def test_paper_case(case):
    check(case)
