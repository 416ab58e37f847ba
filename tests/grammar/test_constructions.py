"""Model-labelled pairs on what each construction asserts."""

import pytest

import cpmsem

ENGLISH = cpmsem.english()

ENTAILED = """
Anna sends Tom a postcard => Anna sends a postcard to Tom
Anna brought the guests wine => Anna brought wine to the guests
Tom built Anna a house => Tom built a house for Anna
The waiter served Tom soup => The waiter served soup
Bob sings only if Sue dances. Bob sings. => Sue dances
Bob sings if and only if Sue dances. Sue dances. => Bob sings
Bob sings if and only if Sue dances. Bob sings. => Sue dances
Bob sings unless Sue dances. Sue does not dance. => Bob sings
Bob sings whether or not Sue dances => Bob sings
Not even Bob sang => Bob did not sing
Bob didn 't sing => Bob did not sing
But Bob sang => Bob sang
Bob sang (Sue danced) => Bob sang
Bob had a dream: Sue danced => Bob had a dream
Bob, a sailor, sang => Bob is a sailor
Sue met her teacher, Bob => Sue met Bob
Sue sang, Bob => Sue sang
Sue sang on June 5, 1990 => Sue sang
Sue sang two days ago => Sue sang
The cake that Sue ate in the garden is sweet => Sue ate a cake
Two black and white poodles run => Two dogs run
Bob met his mother in law => Bob met his mother-in-law
"""
NOT_ENTAILED = """
Has Bob sung? => Bob sang
Bob sang? => Bob sang
Bob sang, didn't he? => Bob sang
Who fed the cat? => Somebody fed the cat
Did Bob sing or did Sue dance? => Sue danced
If Bob sings, will Sue dance? => Sue will dance
Not even Bob sang => Bob sang
Sue asks if a cat sleeps => Sue asks if a kitten sleeps
Sue checked if the door closed. The door closed. => Sue checked
Sue doubts that Bob and the girl sang => The girl sang
Sue thinks Bob sang and Ann danced => Ann danced
Bob said, "Sue danced" => Sue danced
"Sue danced," Bob whispered => Sue danced
“Sue danced,” replied Bob. => Sue danced
Bob said 'Sue danced' => Sue danced
Sue danced, Bob claims => Sue danced
Bob had a dream: Sue danced => Sue danced
Rumour: Sue danced => Sue danced
Bob is a "sailor" => Bob is a sailor
Sue left, Bob => Sue left Bob
Girls, dance! => Girls dance
Sue danced, perhaps => Sue danced
Bob sings only if Sue dances. Sue dances. => Bob sings
Assuming Sue dances, Bob sings => Bob sings
In case Sue dances, Bob sings => Sue dances
Suppose Sue danced => Sue danced
Had Sue danced, Bob would sing => Sue danced
Bob stopped Sue from dancing => Sue danced
"""


def pairs(text):
    return [line.split(" => ") for line in text.strip().splitlines()]


@pytest.mark.parametrize(("premise", "hypothesis"), pairs(ENTAILED))
def test_entailed(premise, hypothesis):
    assert ENGLISH.entails(premise, hypothesis).label == "entailment"


@pytest.mark.parametrize(("premise", "hypothesis"), pairs(NOT_ENTAILED))
def test_not_entailed(premise, hypothesis):
    assert ENGLISH.entails(premise, hypothesis).label != "entailment"


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I didn 't go", "I did n't go"),
        ('"Go," said Mr. J. Smith.', '" Go " , said Mr. J. Smith'),
        ("Is it $5... or 5%?!", "Is it $ 5 … or 5 % ?"),
        ("he said 'go away' to the dogs' owner", 'he said " go away " to the dogs \' owner'),
        ('"Dogs run', "Dogs run"),
        ("an F-16 flew", "an F-16 flew"),
    ],
)
def test_tokens(text, tokens):
    assert " ".join(ENGLISH.grammar.tokens(text)) == tokens


def test_marks_that_a_grammar_does_not_list_are_no_tokens():
    assert cpmsem.load("sweets").grammar.tokens('John eats "cake"?') == ("John", "eats", "cake")
