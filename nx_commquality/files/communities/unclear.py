"""The errors for lines that have two readings. Each names what leads to either."""

from __future__ import annotations

from ...model.arrays import Ints
from ...model.errors import InvalidCommunities, Option, Remedy, brief
from .. import detect
from ..node_ids import GraphIds
from ..rows import Cells, Rows
from ..text import AS_COMMENT, Source
from .lists import MEANINGS
from .table import AS_SHEET, BY_COLUMNS


def several_readings(rows: Rows, fitting: list[str], source: Source) -> InvalidCommunities:
    """Name the formats that fit, and the columns' numbers if the lines may be a table."""
    width = rows.widths.max()
    is_table = rows.widths.min() == width > 1 and len(rows) > 1
    by_number: Remedy = *BY_COLUMNS, " (a table's columns, by number from 0)"
    if is_table and width > 2 and set(map(str, rows.after_first[1].tolist())) <= {"0", "1"}:
        remedy = "Write each node and its label. If a column holds labels, pass ", *by_number, "."
        return source.error("This looks like a membership matrix.", *remedy)
    remedies = [by_number] if is_table and (width > 2 or "labels" not in fitting) else []
    remedies += [(Option("format", name), f" ({MEANINGS[name]})") for name in fitting]
    pieces = [piece for remedy in remedies for piece in ("; ", *remedy)]
    these: Remedy = ("These fit: ", *pieces[1:], ".") if pieces else ()
    if detect.lacks_a_label(rows):
        cause = f"{brief(rows.row(index := rows.widths.argmin())[0])} stands alone among pairs."
        advice = "If they are nodes and labels, add its label or delete the line. "
        return source.error(cause, advice, *these, line=rows.lines[index])
    if not these:
        return source.error("No format fits these lines.", "Is it the right graph?")
    return source.error("The format is not clear.", *these)


def refuse_possible_header(
    rows: Rows, separator: str, as_data: str | None, graph: GraphIds | None, source: Source
) -> None:
    """Refuse a first row that could be a header as well as data."""
    if detect.may_be_numbering(rows, separator):
        cause = "This line may be pandas' default header, or data."
    elif detect.may_be_header(rows, graph, source):
        cause = "This line may be a header, or data."
    else:
        return
    remedy = "If it is a header, start it with '# '. If it is data, pass "
    raise source.error(cause, remedy, Option("format", as_data), ".", *AS_SHEET, line=rows.lines[0])


def refuse_known_header(rows: Rows, graph: GraphIds | None, source: Source) -> None:
    """Refuse a header where every line is data: it would add a node and a community."""
    if detect.is_known_header(rows, graph):
        remedy = "Leave out ", Option("format"), ", or start the line with '# '."
        raise source.error("This line is a header, not data.", *remedy, line=rows.lines[0])


def refuse_stray_line(ids: Cells, lines: Ints, source: Source) -> None:
    """Refuse text above or below numbered nodes, where no graph says if it is a node."""
    if (index := detect.stray_line(ids, lines)) is not None:
        raise source.error(
            f"{brief(ids[index])} stands {'below' if index else 'above'} numbered nodes.",
            "If it is a title or a total, start it with '# '. If it is a node, pass ",
            *(Option("graph"), ", or move it in between."),
            line=lines[index],
        )


def refuse_lone_spaces(rows: Rows, source: Source) -> None:
    """Refuse a file in which only cells that fill a whole line hold spaces."""
    cells = rows.cells.tolist() if rows.cells.dtype == object else []
    spaced = [index for index, cell in enumerate(cells) if " " in cell]
    if spaced and set(rows.starts[rows.widths == 1].tolist()).issuperset(spaced):
        raise source.error(
            "Spaces seem to separate this line, but not the others.",
            f"Use one separator. {AS_COMMENT} If it is one node, pass ",
            *(Option("format", "communities"), "."),
            line=rows.lines[rows.starts.searchsorted(spaced[0])],
        )
