"""The XML of the RTE challenges and of the FraCaS test suite."""

from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from cpmsem.errors import DataError
from cpmsem.experiments.columns import Record
from cpmsem.experiments.labels import CONTRADICTION, folded
from cpmsem.files import PathLike


class _Format(NamedTuple):
    """The element of a pair, that of a premise, and the attributes that may hold the label."""

    pair: str
    premise: str
    labels: tuple[str, ...]


_RTE = _Format("pair", "t", ("entailment", "value"))
_FRACAS = _Format("problem", "p", ("fracas_answer",))


def read_xml(
    path: PathLike, lines: Iterable[bytes], start: int
) -> tuple[list[Record], dict[str, str]]:
    """The pairs of a document that begins at line ``start``, and what its format's labels mean."""
    root, line_of = _parse(path, lines, start)
    if any("fracas_answer" in problem.attrib for problem in root.iter(_FRACAS.pair)):
        records = [_record(each, _FRACAS, line_of[each]) for each in root.iter(_FRACAS.pair)]
        return records, {"no": CONTRADICTION, "undef": ""}
    if any(pair.find(_RTE.premise) is not None for pair in root.iter(_RTE.pair)):
        records = [_record(each, _RTE, line_of[each]) for each in root.iter(_RTE.pair)]
        # The three-way task keeps NO for contradictions.
        three_way = any(folded(record.cells["label"]) == "unknown" for record in records)
        return records, {"no": CONTRADICTION} if three_way else {}
    raise DataError(
        f"{path} is XML, with <{root.tag}> at its root, but is neither RTE's (<pair> with <t> and "
        "<h>) nor FraCaS's (<problem fracas_answer=…> with <p> and <h>). Convert it to CSV or "
        "JSON Lines."
    )


def _parse(
    path: PathLike, lines: Iterable[bytes], start: int
) -> tuple[Element, dict[Element, int]]:
    line_of: dict[Element, int] = {}

    def located(tag: str, attributes: dict[str, str]) -> Element:
        element = Element(tag, attributes)
        line_of[element] = start - 1 + parser.parser.CurrentLineNumber
        return element

    parser = DefusedXMLParser(target=TreeBuilder(located))
    try:
        for line in lines:
            parser.feed(line)
        return parser.close(), line_of
    except DefusedXmlException:
        raise DataError(
            f"{path} is XML that declares entities, which are not read: write their text out."
        ) from None
    except DataError:
        raise
    except (LookupError, ValueError):
        raise DataError(f"{path} declares an encoding that cannot be read: use UTF-8.") from None
    except ParseError as error:
        raise DataError(
            f"{path}, line {start - 1 + error.position[0]}: this starts as XML, but is not "
            f"well formed ({ErrorString(error.code)})."
        ) from None


def _record(pair: Element, format: _Format, line: int) -> Record:
    hypotheses = [*map(_text, pair.findall("h"))]
    cells = {
        "id": pair.get("id", ""),
        "hypothesis": " ".join(hypotheses),
        "label": next((pair.attrib[name] for name in format.labels if name in pair.attrib), ""),
    }
    fault = f"the {format.pair} has {len(hypotheses)} hypotheses." if len(hypotheses) > 1 else ""
    return Record(line, tuple(map(_text, pair.findall(format.premise))), cells, fault)


def _text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())
