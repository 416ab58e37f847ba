"""Tables of AUCs, and their text, Markdown, LaTeX and CSV."""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from textwrap import fill
from typing import Any

import numpy as np

from cpmsem.errors import UsageError
from cpmsem.experiments.metrics import Floats
from cpmsem.experiments.output import data_frame, format_of, write_rows, writing
from cpmsem.files import PathLike

REPORT_FORMATS = {".txt": "text", ".md": "markdown", ".tex": "latex", ".csv": "csv"}
_WIDTH = 88
_NOT_IN_LABELS = ("of", "under", "with", "against", "each", "kind", "the", "vectors")
_TEX = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", "¬": r"$\neg$"},
    **{sign: f"${sign}$" for sign in "<>|"},
}


@dataclass(frozen=True, repr=False, eq=False)
class Table:
    """AUCs by row and column, as in ``table["Mult", "noun-verb"]``.

    ``marks`` has the paper's signs for the cells that earn them: * beats Average, + Noun only.
    """

    title: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    values: Floats
    marks: Mapping[tuple[str, str], str] = field(default_factory=dict)
    corner: str = "Model"

    def __getitem__(self, cell: tuple[str, str]) -> float:
        match cell:
            case (row, column) if row in self.rows and column in self.columns:
                return float(self.values[self.rows.index(row), self.columns.index(column)])
        raise UsageError(f"give a row, one of {self.rows}, and a column, one of {self.columns}.")

    def to_pandas(self) -> Any:
        frame = data_frame([dict(zip(self.columns, row, strict=True)) for row in self.values])
        return frame.set_axis(self.rows).rename_axis(self.corner)

    def render(self, format: str = "text") -> str:
        """The table as text, markdown, latex or csv."""
        return Report((self,), ()).render(format)

    def __repr__(self) -> str:
        return _text(self)

    def _repr_markdown_(self) -> str:
        return _markdown(self)


@dataclass(frozen=True, repr=False)
class Report:
    """The paper's tables in its order, then the controls, with notes on what was run."""

    tables: tuple[Table, ...]
    notes: tuple[str, ...]
    inputs: tuple[PathLike, ...] = ()

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A dict for each cell of each table."""
        return [
            {
                "table": table.title,
                "row": row,
                "column": column,
                "auc": table[row, column],
                "beats_average": "*" in table.marks.get((row, column), ""),
                "beats_noun_only": "+" in table.marks.get((row, column), ""),
            }
            for table in self.tables
            for row in table.rows
            for column in table.columns
        ]

    def to_pandas(self) -> Any:
        return data_frame(self.rows)

    def render(self, format: str = "text") -> str:
        """The report as text, markdown, latex or csv. CSV has the cells, and not the notes."""
        if format_of(None, format, REPORT_FORMATS) == "csv":
            write_rows(self.rows, buffer := io.StringIO(), "csv")
            return buffer.getvalue()
        tables, note = _WRITERS[format]
        return "\n\n".join([*tables(self.tables), *map(note, self.notes)]) + "\n"

    def save(self, path: PathLike, format: str | None = None) -> None:
        """Write it as .txt, .md, .tex or .csv."""
        text = self.render(format_of(path, format, REPORT_FORMATS))
        with writing(path, self.inputs) as file:
            file.write(text)

    def __repr__(self) -> str:
        return self.render().rstrip()

    def _repr_markdown_(self) -> str:
        return self.render("markdown")


def _lines(
    table: Table, name: Callable[[str], str], cell: Callable[[str, str, bool], str]
) -> Iterator[list[str]]:
    """The header and the rows. ``cell`` takes a figure, its marks and whether it is the best."""
    yield [name(each) for each in (table.corner, *table.columns)]
    figures = np.char.mod("%.3f", table.values)
    # As in the paper, whose tables are the ones with marks.
    best = [max(column) if table.marks else "" for column in figures.T]
    for row, shown in zip(table.rows, figures, strict=True):
        marks = [table.marks.get((row, column), "") for column in table.columns]
        yield [name(row), *map(cell, shown, marks, shown == best)]


def _wrapped(text: str) -> str:
    return fill(text, _WIDTH, break_long_words=False, break_on_hyphens=False)


def _text(table: Table) -> str:
    lines = list(_lines(table, str, lambda figure, marks, best: figure + marks))
    widths = [max(map(len, column)) + 3 for column in zip(*lines, strict=True)]
    header, *body = ("".join(map(str.ljust, line, widths)).rstrip() for line in lines)
    return "\n".join([_wrapped(table.title), header, "-" * (sum(widths) - 3), *body])


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>|&$~]|(?<!\w)_|_(?!\w)", r"\\\g<0>", text)


def _markdown(table: Table) -> str:
    def cell(figure: str, marks: str, best: bool) -> str:
        return f"{f'**{figure}**' if best else figure} {_markdown_text(marks)}".rstrip()

    header, *body = (f"| {' | '.join(line)} |" for line in _lines(table, _markdown_text, cell))
    rule = "|---" * (len(table.columns) + 1) + "|"
    return "\n".join([_markdown_text(table.title), "", header, rule, *body])


def _latex_text(text: str) -> str:
    return re.sub(r"\bk\\_(BA|E|max)\b", r"$k_{\1}$", text.translate(str.maketrans(_TEX)))


def _latex_tables(tables: Sequence[Table]) -> Iterator[str]:
    """LaTeX numbers the tables itself, so the paper's number goes to the end of the caption."""
    used: Counter[str] = Counter()
    for table in tables:
        caption = re.sub(r"^(Table \d+): (.*)", r"\2 (as in \1 of Lewis 2020)", table.title)
        words = re.findall(r"[a-z0-9]+", re.sub(r"^Table \d+: ", "", table.title).lower())
        label = "-".join(word for word in words if word not in _NOT_IN_LABELS) or "table"
        used[label] += 1
        yield _latex(table, caption, label if used[label] == 1 else f"{label}:{used[label]}")


def _latex(table: Table, caption: str, label: str) -> str:
    def cell(figure: str, marks: str, best: bool) -> str:
        return (rf"\textbf{{{figure}}}" if best else figure) + (f"$^{{{marks}}}$" if marks else "")

    header, *body = (" & ".join(line) + r" \\" for line in _lines(table, _latex_text, cell))
    return "\n".join(
        [
            r"\begin{table}[htbp]",
            r"\centering",
            rf"\begin{{tabular}}{{{'l' * (len(table.columns) + 1)}}}",
            *(r"\hline", header, r"\hline", *body, r"\hline"),
            r"\end{tabular}",
            rf"\caption{{{_latex_text(caption)}}}",
            rf"\label{{tab:{label}}}",
            r"\end{table}",
        ]
    )


_WRITERS: dict[str, tuple[Callable[[Sequence[Table]], Iterator[str]], Callable[[str], str]]] = {
    "text": (partial(map, _text), _wrapped),
    "markdown": (partial(map, _markdown), _markdown_text),
    "latex": (_latex_tables, _latex_text),
}
