"""Edge lists and edge tables.

NetworkX's reader skips a short line without a word, and knows no header or quote. So the rows
are split as those of community files are, and go straight into arrays.
"""

from __future__ import annotations

import re
from ast import literal_eval
from functools import cache

import numpy as np

from ...model.arrays import Ints, number_integers, sorted_distinct
from ...model.conversion import flatten, int_array, number_by_appearance
from ...model.errors import UNWEIGHTED, Option, brief, examples
from ...model.graph import Edges
from .. import detect
from ..communities.table import checked_rows
from ..detect import HEAD_COLUMNS, TAIL_COLUMNS, WEIGHT_COLUMNS, Header
from ..node_ids import NUMBER, check_ids, is_word, numbered, plain_id, refusal, typed
from ..rows import Rows, as_text, cells_of, is_empty, separator_of, split_table
from ..rows import without_trailing_comments as without_notes
from ..text import AS_COMMENT, Source, below, first_lines, line_of, strip_comments
from .parsed import Parsed, both_ways, read_weights

_KONECT = re.compile(r"\s*%[ \t]*(sym|asym|bip)\b[ \t]*(\w*)")


def read_edge_list(text: str, weight: str | None, source: Source) -> Parsed:
    """Read two nodes a line, and perhaps a weight."""
    if (konect := _KONECT.match(text)) and (konect[1] == "bip" or konect[2] == "dynamic"):
        what = "numbers each side from 1" if konect[1] == "bip" else "adds and removes edges"
        cause = f"KONECT's '% {konect[1]} {konect[2]}' {what}, so it is not one plain graph."
        raise source.error(cause, "Save its edges with a name for each node.", line=1)
    rows, header = _rows(text, weight, source)
    if header:
        rows = checked_rows(rows, header, source)
        columns = _named_columns(rows, header, weight, source)
    else:
        columns = _columns(rows, may_ignore=bool(konect) or not weight, source=source)
    graph = _as_graph(rows, columns if weight else columns[:2], source)
    if header:
        names = ", ".join(brief(header.names[i]) for i in columns)
        return _with_types(graph._replace(how=f"an edge table ({names})"), rows, header)
    if konect:
        is_multiple = konect[2] == "positive" or konect[2].startswith("multi")
        return graph._replace(
            how="KONECT's edge list", directed=konect[1] == "asym", has_parallel_edges=is_multiple
        )
    _refuse_counts(rows, graph, source)
    return graph


def _rows(text: str, weight: str | None, source: Source) -> tuple[Rows, Header | None]:
    lines = first_lines(strip_comments(text))
    if lines and lines[-1][1].rstrip().endswith("}"):  # as NetworkX writes an edge's attributes
        return _with_attributes(_without_comments(text, None, source), weight, source), None
    wanted = [weight] if weight and weight != "weight" else []
    known = TAIL_COLUMNS, HEAD_COLUMNS, WEIGHT_COLUMNS
    header = detect.find_header(text, known, wanted, None, source)
    if wanted and not header:
        other = detect.find_header(text, known, (), None, source)
        names = examples(other.names, len(other.names)) if other else "the file has no header"
        raise source.error(f"No column is named {weight!r}: {names}.")
    text = _without_comments(below(text, header.line) if header else text, header, source)
    if header:
        return split_table(text, header.separator, source), header
    text = without_notes(text)
    return split_table(text, separator_of(first_lines(text)), source), None


def _without_comments(text: str, header: Header | None, source: Source) -> str:
    """Blank the comments. Among named nodes, a line like the others is an edge from a hashtag."""
    plain = strip_comments(text)
    if plain is text:
        return text
    lines = first_lines(plain) or first_lines(text)
    separator = header.separator if header else separator_of(lines)
    last = cells_of(lines[-1][1].partition("{")[0], separator) if lines else []

    def is_edge(line: re.Match[str]) -> bool:
        cells = cells_of(line[0].partition("{")[0], separator)
        if len(cells) != len(last) or len(last) < 2 or not is_word(last[0]):
            return False
        if line.start() == 0 and all(text.count(end) == 1 for end in cells[:2]):
            remedy = "Put a space after a comment's mark, or move the edge down."
            raise source.error("This may be an edge or a comment.", remedy, line=line_of(line))
        return True

    return strip_comments(text, is_edge)


def _with_attributes(text: str, weight: str | None, source: Source) -> Rows:
    @cache
    def weight_in(written: str) -> list[str]:
        attributes = literal_eval(re.sub(r"\bnp\.\w+\(([^()]*)\)", r"\1", written))
        return [str(attributes[weight])] if weight in attributes else []

    rows, lines = [], []
    for number, line in enumerate(text.split("\n"), 1):
        nodes, brace, rest = line.partition("{")
        if not line.strip(" \t,;"):
            continue
        ends = nodes.split() if not re.search("[\t,;|]", nodes) else re.split("[\t,;|]", nodes)
        if len(ends := list(filter(None, map(str.strip, ends)))) != 2:
            raise source.error(f"Expected two nodes, not {brief(nodes)}.", line=number)
        try:
            rows.append(ends + (weight_in(brace + rest.strip()) if brace and weight else []))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            cause = f"{brief(brace + rest)} is no dict of plain attributes."
            raise source.error(
                cause, "Correct it, or pass ", UNWEIGHTED, ".", line=number
            ) from None
        lines.append(number)
    return Rows(np.array(flatten(rows), object), int_array(list(map(len, rows))), int_array(lines))


def _columns(rows: Rows, may_ignore: bool, source: Source) -> list[int]:
    """Return the columns of the ends and the weights. Further ones, such as times, may follow."""
    if not rows:
        raise source.error("The file holds no edges.")
    row, column, _ = rows.filled()
    used = [*sorted_distinct(column).tolist(), int(rows.widths.max())]
    is_grid = rows.widths.min() == rows.widths.max()  # a ragged file is no edge list
    if len(used) > 4 and not (is_grid and may_ignore):
        index = int(row[column == used[3]][0])
        remedy = ("To read the first two columns, pass ", UNWEIGHTED, ".") if is_grid else ()
        raise _not_an_edge(rows, index, source, *remedy)
    return used[: min(max(len(used) - 1, 2), 3)]


def _named_columns(rows: Rows, header: Header, weight: str | None, source: Source) -> list[int]:
    """Return the columns of the ends and the weights. Ends with unknown names come first."""
    weights = header.named(weight) or flatten(header.find(WEIGHT_COLUMNS))
    others = [i for i, name in enumerate(header.names) if name and i not in weights]
    if len(others) > 2:
        others = [i for i in others if i not in header.named("id")]
    ends = [tiers[0][0] for tiers in map(header.find, (TAIL_COLUMNS, HEAD_COLUMNS)) if tiers]
    ends = ends if len(ends) == 2 else others[:2]
    if len(ends) < 2:
        cause = f"Expected two columns of nodes, not {examples(header.names, len(header.names))}."
        raise source.error(cause, AS_COMMENT, line=header.line)
    others = [i for i in others if i not in ends] if weight and not weights else []
    if len(others) == 1 and all(map(NUMBER.fullmatch, as_text(rows.column(others[0])))):
        name = header.names[others[0]]
        raise source.error(
            f"The column {brief(name)} may hold weights.",
            *("If so, pass it as ", Option("weight", name), "; if not, pass ", UNWEIGHTED, "."),
            line=header.line,
        )
    return ends + weights[:1] if weight else ends


def _as_graph(rows: Rows, columns: list[int], source: Source) -> Parsed:
    tails, heads = rows.column(columns[0]), rows.column(columns[1])
    for index in np.flatnonzero(is_empty(tails) | is_empty(heads))[:1].tolist():
        raise _not_an_edge(rows, index, source)
    ends, lines = np.column_stack([tails, heads]).ravel(), rows.lines.repeat(2)
    ends = integers if (integers := typed(ends)).dtype != object else ends
    positions: Ints
    if ends.dtype != object:
        positions, integers = number_integers(ends)
        nodes = integers.tolist()
    else:
        positions, written = numbered(ends)
        check_ids(written, refusal(ends, lines, source))
        if (stray := detect.stray_line(ends, lines)) is not None:
            raise _not_an_edge(rows, stray // 2, source, "If it is an edge, move it in between.")
        merged, nodes = number_by_appearance(list(map(plain_id, written)))
        positions = merged.take(positions)
    weights = read_weights(rows.column(columns[2]), rows.lines, source) if columns[2:] else None
    edges = Edges(positions[::2], positions[1::2], weights)
    return Parsed(
        "an edge list",
        list(map(str, nodes)),
        edges,
        lines=rows.lines,
        is_partial=True,
        names_weights=weights is not None,
    )


def _with_types(graph: Parsed, rows: Rows, header: Header) -> Parsed:
    """Honour Gephi's column Type, which says of each row whether it is directed."""
    for column in header.named("type")[:1]:
        numbers, written = numbered(as_text(rows.column(column)))
        types = [word.casefold() for word in written]
        if set(types) == {"undirected"}:
            return graph._replace(directed=False)
        if set(types) <= {"directed", "undirected"}:
            edges, origin = both_ways(graph.edges, np.array(types)[numbers] == "undirected")
            return graph._replace(edges=edges, lines=rows.lines[origin], directed=True)
    return graph


def _refuse_counts(rows: Rows, graph: Parsed, source: Source) -> None:
    """Refuse a first line that may be the numbers of nodes and edges, and not an edge."""
    *sizes, count = rows.row(0)
    if count == str(len(rows) - 1) and len(set(sizes)) == 1 and sizes[0].isdecimal():
        nodes = np.union1d(graph.edges.tail[1:], graph.edges.head[1:]).size
        if 2 < nodes <= int(sizes[0]):
            remedy = "If so, start it with '# '; if it is an edge, move it down."
            cause = "This line seems to count the nodes and the edges."
            raise source.error(cause, remedy, line=rows.lines[0])


def _not_an_edge(rows: Rows, index: int, source: Source, *remedy: str | Option) -> Exception:
    cause = f"Expected two nodes and perhaps a weight, not {brief(' '.join(rows.row(index)))}."
    is_title = index == 0 and is_word(rows.row(0)[0])
    return source.error(cause, f"{AS_COMMENT} " * is_title, *remedy, line=rows.lines[index])
