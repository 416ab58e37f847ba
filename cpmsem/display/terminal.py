"""A parse drawn in characters."""

from cpmsem.display.shapes import cells, printable
from cpmsem.display.words import checked, cup_levels


def parse_text(parse: object) -> str:
    """The words, types and cups of a Parse, or of a ParseError's ``partial``, for a terminal.

    >>> import cpmsem
    >>> print(parse_text(cpmsem.english()("dogs chase cats").parse))
    dogs   chase   cats
     n    nʳ s nˡ   n
     ╰────╯  │ ╰────╯
             s
    """
    parse = checked(parse)
    words, types = "", ""
    columns: list[int] = []
    for word in parse.words:
        label = printable(word.label)
        written = " ".join(simple.pretty for simple in word.type)
        width = max(cells(label), cells(written))
        column = cells(types) + (width - cells(written)) // 2
        for simple in word.type:
            columns.append(column)
            column += cells(simple.pretty) + 1
        words += _centred(label, width) + "  "
        types += _centred(written, width) + "  "
    levels = cup_levels(parse.cups)
    grid = [[" "] * cells(types) for _ in range(max(levels.values(), default=1))]
    for (left, right), level in levels.items():
        start, end = columns[left], columns[right]
        grid[level - 1][start : end + 1] = "╰" + "─" * (end - start - 1) + "╯"
        for row in grid[: level - 1]:
            row[start] = row[end] = "│"
    result = ""
    for wire in parse.open:
        result += " " * (columns[wire] - cells(result)) + parse.wires[wire][1].pretty
        for row in grid:
            row[columns[wire]] = "│" if row[columns[wire]] == " " else "┼"
    return "\n".join(line.rstrip() for line in (words, types, *map("".join, grid), result)).rstrip()


def _centred(text: str, width: int) -> str:
    spare = width - cells(text)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)
