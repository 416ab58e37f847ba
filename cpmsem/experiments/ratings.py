"""Similarity sets with a row for each person's rating and a column for each word, as GS2011 is."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from cpmsem.delimited import Row
from cpmsem.errors import DataError
from cpmsem.experiments.columns import Record
from cpmsem.experiments.labels import folded, grade
from cpmsem.files import PathLike


class RatingColumns(NamedTuple):
    """The columns that hold the words of each phrase, in order, and the one with the rating."""

    pattern: str
    first: tuple[str, ...]
    second: tuple[str, ...]
    rating: str


_LAYOUTS = (
    RatingColumns("SVO", ("subject", "verb", "object"), ("subject", "landmark", "object"), "input"),
    RatingColumns("SV", ("noun", "verb"), ("noun", "landmark"), "input"),
    RatingColumns(
        "SVO", ("subject1", "verb1", "object1"), ("subject2", "verb2", "object2"), "score"
    ),
)


def layout_of(header: Sequence[str]) -> RatingColumns | None:
    names = set(map(folded, header))
    return next((x for x in _LAYOUTS if names >= {*x.first, *x.second, x.rating}), None)


def mean_ratings(
    path: PathLike, layout: RatingColumns, header: Row, rows: Iterable[Row]
) -> Iterator[Record]:
    """A record for each distinct pair, at the line where it is first rated."""
    names = [*map(folded, header.cells)]
    pairs: dict[tuple[str, str], tuple[int, list[float]]] = {}
    for row in rows:
        try:
            if len(row.cells) != len(names):
                raise DataError(f"the row has {len(row.cells)} cells, not {len(names)}.")
            cells = dict(zip(names, row.cells, strict=True))
            rating = grade(cells[layout.rating])
        except DataError as error:
            raise DataError(f"{path}, line {row.line}: {error}") from None
        first, second = (
            " ".join(cells[name].replace(" ", "_") for name in side)
            for side in (layout.first, layout.second)
        )
        _, given = pairs.setdefault((first, second), (row.line, []))
        if rating is not None:
            given.append(rating)
    for (first, second), (line, given) in pairs.items():
        mean = repr(fmean(given)) if given else ""
        yield Record(line, (first,), {"hypothesis": second, "similarity": mean})
