"""How many of a treebank's statements parse, and how many get their nouns and verbs right."""

import argparse
from collections import Counter
from pathlib import Path

import cpmsem
from scripts.parser.treebank import Tree, is_misread, read_trees


def misread(tree: Tree, sentence: cpmsem.Sentence) -> list[str]:
    """The words read as a wrong part of speech, of those that occur once."""
    counts = Counter(word.text.lower() for word in sentence.words)
    read = {w.text.lower(): w.pos for w in sentence.words if counts[w.text.lower()] == 1}
    return [t.text for t in tree.tokens if is_misread(t, read.get(t.text.lower(), ""))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path, help="en_ewt-ud-dev.conllu")
    parser.add_argument("--show", action="store_true", help="list the failures that were fitted on")
    arguments = parser.parse_args()
    model, tally = cpmsem.english(), Counter[tuple[bool, str]]()
    for tree in read_trees(arguments.treebank):
        if tree.is_statement:
            try:
                faults = misread(tree, model(tree.text))
                tally[tree.is_aside, "parse"] += 1
            except cpmsem.CpmsemError as error:
                faults = [type(error).__name__]
            tally[tree.is_aside, "all"] += 1
            tally[tree.is_aside, "right"] += not faults
            if faults and arguments.show and not tree.is_aside:
                print(tree.text, faults)
    for is_aside, name in ((False, "fitted on"), (True, "set aside")):
        total, parsed, right = (tally[is_aside, each] for each in ("all", "parse", "right"))
        print(f"{name}: {total} statements, {parsed / total:.1%} parse, {right / total:.1%} right")


if __name__ == "__main__":
    main()
