"""English inflection, undone.

WordNet's own method strips any suffix that leaves a lemma, and so reads "riding" as "rid". Here a
stem counts only if spelling its inflection gives the form back.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache

Analysis = tuple[str, str, str]
"""A lemma, its part of speech, and base, plural, third, past, participle, ing, comparative or
superlative."""


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# What WordNet's lists of exceptions leave out.
_SAME_IN_PAST = _words("""beset bet bid broadcast burst bust cast cost crosscut cut fit forecast hit
    hurt input inset knit let lipread miscast misread offset outbid output overbid overcast
    proofread put quit read recast reread reset rid set shed shit shut slit spit split spread
    sublet sweat telecast thrust typecast typeset underbid undercut upset wed wet""")
_BASE_IS_PAST = frozenset((*_SAME_IN_PAST, "beat", "browbeat"))
_BASE_IS_PARTICIPLE = frozenset(
    _SAME_IN_PAST + _words("become come outrun overcome overrun rerun run")
)
_SAME_IN_PLURAL = frozenset(
    _words("""aircraft barracks bison carp cattle chassis chinese clothes cod corps crossroads deer
    elk fish goldfish grouse headquarters hovercraft japanese jeans jellyfish livestock moose
    offspring police reindeer salmon series sheep shellfish shrimp spacecraft species squid starfish
    swine swiss trout tuna vermin watercraft""")
)
_MORE_EXCEPTIONS = {"n": ["people\tperson", "dice\tdie", "pence\tpenny"], "r": ["worse\tbadly"]}
_NEVER_INFLECTED = frozenset(_words("as economics its news physics politics us yes"))
_KEEPS_E = frozenset(_words("be singe springe swinge"))
_NEVER_PLURAL = frozenset(_words("dolmen has limen omen was"))
_OTHER_SPELLINGS = _words("co-ordinate deep-freeze pasquil squilgee torrify tranship")
# These three go by the end of the word, so that "misspell" follows "spell".
_ALSO_REGULAR = _words("""abide awake bend beseech bet bless burn bust cast chide cleave clothe cost
    curse dive dream dress dwell fit flow geld gild gird gnaw grave grip hang heave hew input ken
    kneel knit lade lean leap learn lie light melt mow output pass pay pen prove quit reeve ring saw
    sew shave shine shit shoe show shrive ski slay smell sneak sow spell spill spit spoil stave
    strew strive sweat swell tally-ho thrive transfix wake weave wed wet wind work""")
_PAST_AND_PARTICIPLE = _words("bid bit cleft got shone slid spun trod won")
_PAST_ONLY = _words("came dove drank gan ran rang sang sank shrank stank swam")
_PARTICIPLE_ONLY = re.compile(r"(n|ne|drunk|\brung|sprung|sung|sunk|shrunk|stunk|swum)$")

_LINKS = frozenset(
    _words("""about across along around at away back by de down for forward from in of off on out
    over round through to up with""")
)
_SHORT_SYLLABLE = re.compile(r"(qu|[^aeiou]|^)[aeiou][^aeiouwxy]$")
_ONE_SHORT_SYLLABLE = re.compile(r"(^|-)(s?qu|y?[^aeiouy-]*)[aeiou][^aeiouwxys]$")
_CONSONANT_Y = re.compile(r"[^aeiou]y$")
_SUFFIXES: dict[str, dict[str, tuple[str, ...]]] = {
    "n": {"s": ("plural",)},
    "v": {"s": ("third",), "ed": ("past", "participle"), "ing": ("ing",)},
    "a": {"er": ("comparative",), "est": ("superlative",)},
}


def _spellings(stem: str, suffix: str, pos: str) -> tuple[str, ...]:
    """The regular ways to write a stem with a suffix."""
    if _CONSONANT_Y.search(stem) and suffix != "ing":
        changed = stem[:-1] + ("ies" if suffix == "s" else "i" + suffix)
        return (changed, stem + "s") if pos == "n" else (changed,)
    if suffix == "s":
        if stem.endswith(("s", "x", "z", "sh")):
            return (stem + "es",)
        either = stem.endswith("ch") or (stem.endswith("o") and (pos == "v" or len(stem) > 3))
        return (stem + "s", stem + "es") if either else (stem + "s",)
    if stem.endswith("e"):
        keeps_e = suffix == "ing" and (stem in _KEEPS_E or stem.endswith(("ee", "oe", "ye")))
        return (stem + suffix,) if keeps_e else (stem[:-1] + suffix,)
    # WordNet lists the adjectives that double, and a guess would make "litter" more "lit".
    doubled = (stem + stem[-1] + suffix,) if pos == "v" and _SHORT_SYLLABLE.search(stem) else ()
    return doubled if _ONE_SHORT_SYLLABLE.search(stem) else (stem + suffix, *doubled)


def _form_of(exception: str) -> str:
    return exception.partition("\t")[0]


class Morphology:
    """Analyses forms, given the sense counts of lemmas and lines of "form<tab>lemma"."""

    def __init__(
        self,
        counts: Callable[[str, str], Sequence[int]],
        exceptions: Mapping[str, Sequence[str]],
    ) -> None:
        self._counts = counts
        self._exceptions = {
            pos: sorted([*lines, *_MORE_EXCEPTIONS.get(pos, ())], key=_form_of)
            for pos, lines in exceptions.items()
        }
        self._irregular_pasts: dict[str, list[str]] = {}
        for form, _, lemma in (line.partition("\t") for line in self._exceptions.get("v", ())):
            if not form.endswith(("ed", "ing", "s")) and form not in _OTHER_SPELLINGS:
                self._irregular_pasts.setdefault(lemma, []).append(form)
        self.analyses = lru_cache(maxsize=1 << 15)(self._analyses)

    def _listed(self, form: str, pos: str) -> list[str]:
        """The lemmas of which a form is listed as an exception."""
        lines = self._exceptions.get(pos, []) if form not in _OTHER_SPELLINGS else []
        start, end = bisect_left(lines, f"{form}\t"), bisect_left(lines, f"{form}\n")
        return [line.partition("\t")[2] for line in lines[start:end]]

    def _analyses(self, form: str) -> tuple[Analysis, ...]:
        found = []
        for pos in "nvar":
            for lemma, inflection in ((form, "base"), *self._phrase(form, pos)):
                if self._counts(lemma, pos):
                    found.append((lemma, pos, inflection))
        return tuple(dict.fromkeys(found))

    def _phrase(self, form: str, pos: str) -> Iterator[tuple[str, str]]:
        """Candidate lemmas and inflections, by inflecting the head of a form."""
        words = form.split(" ")
        if len(words) == 1:
            yield from self._word(form, pos)
            return
        if pos == "n":
            yield from ((lemma, "plural") for lemma in self._listed(form, pos))
        for head in self._heads(words, pos):
            for stem, inflection in self._word(words[head], pos):
                yield " ".join([*words[:head], stem, *words[head + 1 :]]), inflection

    def _heads(self, words: list[str], pos: str) -> list[int]:
        last = len(words) - 1
        if pos == "n":  # "hot dogs", "birds of prey"
            before_link = [at for at in range(last) if words[at + 1] in _LINKS]
            return [*before_link[:1], last]
        if pos != "v":
            return []
        uses = {part: sum(self._counts(words[0], part)) for part in "nva"}
        compound = uses["v"] <= uses["n"] + uses["a"] and not _LINKS.intersection(words[1:])
        return [0, last] if compound else [0]  # "picked up", "ice skating"

    def _word(self, form: str, pos: str) -> Iterator[tuple[str, str]]:
        if pos == "n" and form in _SAME_IN_PLURAL:
            yield form, "plural"
            return
        if pos == "v":
            if form in _BASE_IS_PAST:
                yield form, "past"
            if form in _BASE_IS_PARTICIPLE:
                yield form, "participle"
        listed = self._listed(form, pos)
        # WordNet lists a form as its own lemma to say that it only looks inflected.
        if form in listed or form in _NEVER_INFLECTED or (pos == "n" and form in _NEVER_PLURAL):
            return
        for lemma in listed:
            if not (lemma in _KEEPS_E and form.endswith("ing")):
                yield from ((lemma, kind) for kind in self._irregular(form, lemma, pos))
        if pos == "r":  # "faster", but not "butter"
            yield from (pair for pair in self._word(form, "a") if self._counts(pair[0], "a"))
            return
        if pos == "n" and form.endswith("men"):
            yield form[:-2] + "an", "plural"
        yield from self._regular(form, pos)

    def _regular(self, form: str, pos: str) -> Iterator[tuple[str, str]]:
        for suffix, inflections in _SUFFIXES[pos].items():
            if not form.endswith(suffix):
                continue
            bare = form.removesuffix(suffix)
            for stem in (bare + "e", bare, bare[:-1], bare[:-1] + "y", bare[:-2] + "y"):
                if (
                    len(stem) > (2 if pos == "a" else 1)
                    and form in _spellings(stem, suffix, pos)
                    and stem not in _NEVER_INFLECTED
                    and not (pos == "v" and self._is_overruled(stem, suffix))
                ):
                    yield from ((stem, inflection) for inflection in inflections)

    def _is_overruled(self, verb: str, suffix: str) -> bool:
        """Whether an irregular form takes the place of the regular one."""
        if suffix == "ed":
            irregular = verb in self._irregular_pasts or verb in _BASE_IS_PAST
            return irregular and not verb.endswith(_ALSO_REGULAR)
        return suffix == "s" and verb == "be"

    def _irregular(self, form: str, lemma: str, pos: str) -> tuple[str, ...]:
        """The inflections of a listed exception, which WordNet does not give."""
        if pos == "n":
            return ("plural",)
        if pos != "v":
            return ("superlative",) if form.endswith("st") else ("comparative",)
        if form in ("am", "are"):
            return ("base",)
        if form.endswith("ing"):
            return ("ing",)
        if form.endswith("s") and form != "was":
            return ("third",)
        if form.endswith(_PAST_ONLY):
            return ("past",)
        if form.endswith(("ed", *_PAST_AND_PARTICIPLE)):
            return ("past", "participle")
        if _PARTICIPLE_ONLY.search(form):
            return ("participle",)
        has_participle = any(map(_PARTICIPLE_ONLY.search, self._irregular_pasts[lemma]))
        return ("past",) if has_participle else ("past", "participle")
