"""Edge lists.

NetworkX's reader skips a short line without a word, and knows no header or quote. So the rows
are split as those of community files are, and go straight into arrays.
"""

from __future__ import annotations

import re
from ast import literal_eval
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ..inputs.graphs import Network
from ..model.arrays import Floats, Ints, number_integers
from ..model.conversion import as_list, flatten, float_array, int_array, number_by_appearance
from ..model.errors import brief, counted
from ..model.graph import Edges, IndexedGraph
from ..model.nodes import NodeIndex
from .edges import read_weight, without_repeats
from .headers import folded
from .listing import is_word, plain_number
from .rows import (
    Cells,
    Rows,
    as_text,
    count_distinct,
    first_lines,
    separator_of,
    split_lists,
    split_table,
    strip_comments,
)
from .source import Source

TAILS = {"source", "from", "src", "node1", "fromnodeid", "id1", "sender"}
HEADS = {"target", "to", "dst", "node2", "tonodeid", "id2", "receiver"}


class EdgeList(NamedTuple):
    """A graph without its isolated nodes. The nodes are strings."""

    nodes: list[str]
    edges: Edges
    directed: bool

    def network(self, isolated: Sequence[str]) -> Network:
        """Complete the graph."""
        return Network(IndexedGraph(NodeIndex([*self.nodes, *isolated]), self.edges, self.directed))


def read_edge_list(
    text: str, directed: bool, weight: str | None, source: Source, remarks: list[str]
) -> EdgeList:
    """Read two nodes a line, and perhaps a weight."""
    if text.startswith("%%MatrixMarket"):
        raise source.error("Matrix Market files are not read. Save the graph as an edge list.")
    rows = _rows(_without_comments(text), weight, source)
    if not len(rows):
        raise source.error("The file holds no edges.")
    ends = rows.column(0), rows.column(1)
    is_bad = (rows.widths < 2) | (rows.widths > 3)
    if rows.cells.dtype == object:
        is_bad |= ~(ends[0].astype(bool) & ends[1].astype(bool))
    if is_bad.any():
        row = int(is_bad.argmax())
        found = brief(" ".join(rows.row(row)))
        raise source.error(
            f"Expected two nodes and perhaps a weight, not {found}.", rows.lines[row]
        )
    weights = _weights(rows, source) if rows.widths.max() > 2 else None
    weights = weights if weight else None
    positions, nodes = _number_nodes(np.concatenate(ends))
    tail, head = positions.reshape(2, -1)
    first = without_repeats(nodes, (tail, head), weights, directed, source, rows.lines)
    if (repeats := len(rows) - first.size) not in (0, first.size):  # twice each is usual
        remarks.append(f"Counted {counted(repeats, 'repeated edge')} once.")
    return EdgeList(nodes, Edges(tail, head, weights).where(first), directed)


def _number_nodes(cells: Cells) -> tuple[Ints, list[str]]:
    if cells.dtype != object:
        positions, integers = number_integers(cells)
        return positions, list(map(str, integers.tolist()))
    positions, written = number_by_appearance(as_list(cells))
    merged, nodes = number_by_appearance([plain_number(str(cell)) for cell in written])
    return merged.take(positions), list(map(str, nodes))


def _weights(rows: Rows, source: Source) -> Floats:
    cells = rows.column(2)
    with suppress(ValueError):
        if np.isfinite(weights := cells.astype(float)).all():
            return weights
    written = zip(as_text(cells), rows.lines.tolist(), strict=True)
    return float_array([read_weight(cell or "1", line, source) for cell, line in written])


def _without_comments(text: str) -> str:
    """Blank the comments. Among named nodes, an edge from a hashtag is no comment."""
    plain = strip_comments(text)
    sample = first_lines(plain)
    if plain is text or (sample and not is_word(_words(sample[-1])[0])):
        return plain
    width = len(_words(sample[-1])) if sample else 2

    def is_edge(line: str, offset: int) -> bool:
        words = _words(line)
        return len(words) == width and (offset > 0 or text.count(words[1]) > 1)

    return strip_comments(text, is_edge)


def _rows(text: str, weight: str | None, source: Source) -> Rows:
    """Return the rows of edges, without a header or columns that are not used."""
    sample = first_lines(text)
    if sample and sample[-1].rstrip().endswith("}"):  # as NetworkX writes an edge's attributes
        return _with_attributes(text, weight, source)
    if any(_is_header(_words(line)) for line in sample[:10]):
        rows = split_table(text, separator_of(text), source)
        for top in range(min(len(rows), 10)):
            if _is_header(rows.row(top)):
                return _below_header(rows.from_row(top), weight, source)
    if weight not in (None, "weight"):
        raise source.error(f"The file has no header, so no column is named {weight!r}.")
    rows = split_lists(text, source)
    below = (word for line in sample[1:] for word in _words(line)[:2])
    if sample[2:] and all(map(is_word, rows.row(0)[:2])) and not any(map(is_word, below)):
        rows = rows.from_row(1)  # a header with other names, or a title
    _refuse_counts(rows, source)
    # Columns that are not weights, such as times, may be ignored; a ragged file is no edge list.
    is_grid = len(rows) and (rows.widths.max() <= 3 or rows.widths.min() == rows.widths.max())
    return rows.columns([0, 1]) if weight is None and is_grid and rows.widths.min() > 1 else rows


def _refuse_counts(rows: Rows, source: Source) -> None:
    """Refuse a first line that may be the numbers of nodes and edges, and not an edge."""
    top = rows.row(0) if len(rows) > 5 else []
    if top[-1:] != [str(len(rows) - 1)] or not top[0].isdecimal() or len(set(top[:-1])) != 1:
        return
    body = rows.from_row(1)
    nodes = np.append(as_text(body.column(0)), as_text(body.column(1)))
    if count_distinct(nodes) <= int(top[0]):
        raise source.error(
            "This line seems to count the nodes and the edges. If so, start it with '# '; "
            "if it is an edge, move it down.",
            rows.lines[0],
        )


def _below_header(rows: Rows, weight: str | None, source: Source) -> Rows:
    names, body = list(map(folded, rows.row(0))), rows.from_row(1)
    columns = [next(i for i, name in enumerate(names) if name in known) for known in (TAILS, HEADS)]
    others = [i for i, name in enumerate(names) if name not in ("", "id") and i not in columns]
    if weight and folded(weight) in names:
        columns.append(names.index(folded(weight)))
    elif weight not in (None, "weight"):
        raise source.error(f"No column is named {weight!r}.", rows.lines[0])
    elif weight and len(others) == 1 and not any(map(is_word, body.column(others[0])[:10])):
        name = brief(rows.row(0)[others[0]])
        message = f"If {name} holds the weights, pass it as --weight; if not, pass --unweighted."
        raise source.error(message, rows.lines[0])
    return body.columns(columns)


def _with_attributes(text: str, weight: str | None, source: Source) -> Rows:
    rows, lines = [], []
    for number, line in enumerate(text.split("\n"), 1):
        nodes, brace, rest = line.partition("{")
        if not line.strip(" \t,;"):
            continue
        try:
            data = literal_eval(brace + rest.strip()) if rest.strip("} \t") else {}
            value = [str(data[weight])] if weight in data else []
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            raise source.error(f"{brief(brace + rest)} is no dict of attributes.", number) from None
        if len(ends := _words(nodes)) != 2:
            raise source.error(f"Expected two nodes, not {brief(nodes)}.", number)
        rows.append(ends + value)
        lines.append(number)
    return Rows(np.array(flatten(rows), object), int_array(list(map(len, rows))), int_array(lines))


def _is_header(cells: list[str]) -> bool:
    names = set(map(folded, cells))
    return bool(names & TAILS and names & HEADS)


def _words(line: str) -> list[str]:
    return re.findall(r"[^\s,;]+", line) or [""]
