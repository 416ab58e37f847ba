"""Plain generated sentences, of the kinds that captions and classroom examples are made of.

The treebank has few such sentences, and the classes' own costs read them well.
"""

import random
import re
from collections.abc import Iterator

CHOICES = {
    "text": "<caption> | <caption> | <caption> | <caption> | <plain> | <plain> | <plain> "
    "| <caption> and <caption> | <plain> and <plain> | <plain> or <plain> | if <plain> , <plain>",
    "caption": "<one> is <doing> | <one> is <doing> | <one> is <doing> | <many> are <doing> "
    "| <one> is not <doing> | <one> is <doing> and <doing> | <one> is <doing> and is <doing> "
    "| there is no <head> <doing> | there are no <heads> <doing> | nobody is <doing> "
    "| <thing> is being <done> by <one> | <thing> is being <done> by <one> <where> "
    "| <one> and <one> are <doing> | <one> is <where> | <one> is <adjective> "
    "| there is not <one> <doing> | <many> are not <doing> | there is <one> <where>",
    "plain": "<subject> <does> | <subject> <does> | <subjects> <do> | <subjects> <do> "
    "| <subject> does not <run> or <run> | <subjects> do not <run> or <run> "
    "| <subjects> <modal> <run> and <run> | <subject> saw <name> <run> or <run> "
    "| <subject> does not <do> | <subjects> do not <do> | <subject> did n't <do> "
    "| <subject> <did> | <subjects> <did> | <subject> <modal> <do> | <subject> has <done> <thing> "
    "| <thing> was <done> by <subject> | <thing> is <done> by <subject> | <subject> is a <head> "
    "| <subjects> are <creatures> | <subject> is not a <head> | <subjects> are <adjective> "
    "| <subject> does not <often> <do> | <subject> <often> <does> | <subjects> <often> <do> "
    "| <subject> is not <adjective> | <subject> wants to <do> | <subject> <gave> <name> <thing> "
    "| <subject> <parted> | <subject> <parted>",
    "subject": "<name> | <name> | <one> | <each> <head> | <each> <creature> who <does> "
    "| <each> <creature> that <did> | he | she | someone | everyone | nobody",
    "subjects": "<heads> | <heads> | <many> | <all> <heads> | <all> <creatures> who <do> "
    "| <all> <creatures> that <did> | <name> and <name> | they | not all <creatures>",
    "does": "<runs> | <runs> <how> | <runs> <where> | <takes> <object> | <takes> <object> "
    "| <takes> <object> <where>",
    "do": "<run> | <run> <how> | <run> <where> | <take> <object> | <take> <object> "
    "| <take> <object> <where> | <take> any <things>",
    "did": "<ran> | <ran> <how> | <ran> <where> | <took> <object> | <took> <object> <where>",
    "object": "<thing> | <thing> | <things> | <each> <creature> | <all> <things> | <name> | <many>",
    "doing": "<running> | <running> <where> | <running> <where> | <running> <where> <where> "
    "| <taking> <thing> | <taking> <thing> | <taking> <thing> <where> | <taking> <things> "
    "| <taking> <thing> <where> | <how> <taking> <thing> | <running> <how> "
    "| <how> <running> <where>",
    "one": "a <head> | a <head> | the <head> | the <head> | one <creature> | a <creature> "
    "| a <creature> <clad> | the <head> <clad> | a <creature> , who is <doing> ,",
    "many": "two <heads> | some <heads> | the <heads> | three <creatures> <clad> "
    "| a group of <heads> | several <heads> | a few <creatures> | at least two <creatures>",
    "clad": "in a <colour> <garment> | with a <colour> <garment> | wearing a <garment> "
    "| in a <colour> and <colour> <garment> | dressed in <colour> | that is <doing>",
    "head": "<creature> | <creature> | <adjective> <creature> | <colour> <creature> "
    "| <adjective> <colour> <creature> | <colour> and <colour> <creature>",
    "heads": "<creatures> | <creatures> | <adjective> <creatures>",
    "thing": "a <item> | the <item> | a <colour> <item> | some <stuff> | a piece of <stuff> "
    "| the <stuff> | a <adjective> <item> | a <place> <item> | his <item> | a <item> and a <item>",
    "where": "<at> a <place> | <at> the <place> | <at> a <adjective> <place> | <at> the <place> "
    "| <at> a <place> of <stuff> | outdoors | outside | to <spot> | at <spot>",
    "at": "in | in | in | on | on | at | near | through | into | over | across | down | from | to "
    "| under | behind | along | in front of | next to "
    "| on top of | out of | close to | by | with | around | toward | up",
    "name": "John | Mary | Tom | Anna | Bob | Alice | Maria | Omar",
    "each": "every | every | no | no | some | a | each | not every | not a single | at least one",
    "all": "all | some | no | most | few | many | the | at most three",
    "modal": "can | will | might | must | cannot | should",
    "often": "usually | never | often | always | rarely | even | no longer | also",
    "how": "quickly | slowly | happily | carefully | loudly | quietly | well",
    "creature": "man | woman | dog | boy | girl | person | child | cat | horse | player | student "
    "| bird | doctor | lady | farmer | kid | monkey | teacher",
    "creatures": "men | women | dogs | people | children | cats | boys | birds | students",
    "item": "ball | guitar | book | bike | box | flute | stick | carrot | cake | car | toy",
    "things": "fruit | food | eggs | books | potatoes | plants | drums | cars | flowers | pets",
    "stuff": "water | meat | paper | bread | grass | snow | wood | food | rice | sand",
    "place": "park | street | field | beach | room | kitchen | river | stage | hill | city | pool",
    "spot": "school | work | jail | church | bed | sea | market | court",
    "garment": "shirt | hat | jacket | dress | coat | helmet | scarf",
    "adjective": "young | small | big | little | tall | happy | large | wet | dirty | quiet | busy",
    "colour": "red | black | white | brown | blue | green | yellow | pink",
    "parted": "woke up | took off | gave up | broke down | ran away | put <thing> down "
    "| picked up <thing> | took <thing> off | put <thing> on | threw <thing> away | grew up",
    "gave": "gave | gives | sent | showed | brought | sold | offers",
    "running": "running | walking | standing | sitting | playing | jumping | dancing | swimming",
    "taking": "holding | playing | cutting | riding | eating | carrying | slicing | throwing",
    "done": "held | played | cut | eaten | carried | broken | thrown | chased | washed | seen",
    "run": "run | sleep | walk | sing | swim | bark | dance | smoke | work | fly",
    "runs": "runs | sleeps | walks | sings | swims | barks | dances | smokes | works | flies",
    "ran": "ran | slept | walked | sang | left | barked | danced | smiled | arrived | died",
    "take": "own | like | like | see | chase | eat | love | buy | have | need | find",
    "takes": "owns | likes | sees | chases | eats | loves | buys | has | needs | finds",
    "took": "owned | liked | saw | chased | ate | broke | bought | had | visited | found",
}
PARTS_OF_SPEECH = {
    "n": "creature creatures item things stuff place spot garment",
    "v": "gave running taking done run runs ran take takes took",
}
LONGEST = 22


def captions(count: int) -> Iterator[str]:
    """Sentences whose nouns and verbs are marked, as the labelled readings are."""
    rng = random.Random(0)

    def expanded(name: str) -> str:
        choice = rng.choice(CHOICES[name].split("|")).strip()
        marks = [f"/{pos}" for pos, names in PARTS_OF_SPEECH.items() if name in names.split()]
        return "".join([re.sub(r"<(\w+)>", lambda match: expanded(match[1]), choice), *marks])

    while count:
        if len((text := expanded("text")).split()) <= LONGEST:
            count -= 1
            yield text[0].upper() + text[1:] if count % 2 else text
