"""Edge lists.

NetworkX's reader skips a short line without a word, and knows no header or quote. So the rows
are split as those of community files are.
"""

from __future__ import annotations

import math
import re
from ast import literal_eval
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import networkx as nx
import numpy as np

from ..model.errors import brief, counted
from .listing import is_word, without_decimals
from .rows import (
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
from .tables import folded

Edge: TypeAlias = tuple[Any, Any, dict[str, Any], int | None]  # with the line that it is on

TAILS = {"source", "from", "src", "node1", "fromnodeid", "id1", "sender"}
HEADS = {"target", "to", "dst", "node2", "tonodeid", "id2", "receiver"}


def read_edge_list(
    text: str, directed: bool, weight: str | None, source: Source, remarks: list[str]
) -> nx.Graph[Any]:
    """Read two nodes a line, and perhaps a weight. The nodes are strings."""
    if text.startswith("%%MatrixMarket"):
        raise source.error("Matrix Market files are not read. Save the graph as an edge list.")
    G: nx.Graph[Any] = nx.DiGraph() if directed else nx.Graph()
    edges = _edges(_without_comments(text), weight, source)
    repeats = add_once(G, edges, weight and "weight", source)
    if not G:
        raise source.error("The file holds no edges.")
    if repeats and repeats != G.number_of_edges():  # listing each edge from both ends is usual
        remarks.append(f"Counted {counted(repeats, 'repeated edge')} once.")
    return G


def add_once(G: nx.Graph[Any], edges: Iterable[Edge], weight: str | None, source: Source) -> int:
    """Add each edge once, and count the repeats. A repeat with another weight is refused."""
    repeats = 0

    def fresh() -> Iterator[tuple[Any, Any, dict[str, Any]]]:
        nonlocal repeats
        for u, v, data, line in edges:
            if (known := G.get_edge_data(u, v)) is None:
                yield u, v, data
                continue
            repeats += 1
            if weight and known.get(weight, 1) != data.get(weight, 1):
                flags = "--unweighted" if G.is_directed() else "--directed or --unweighted"
                message = f"The edge {brief(u)} - {brief(v)} comes again with another weight."
                raise source.error(f"{message} Add such weights up first, or pass {flags}.", line)

    G.add_edges_from(fresh())
    return repeats


def read_edge(row: list[str], line: int, source: Source) -> Edge:
    """Read two nodes, and perhaps a weight."""
    if not (2 <= len(row) <= 3 and all(row)):
        found = brief(" ".join(row))
        raise source.error(f"Expected two nodes and perhaps a weight, not {found}.", line)
    u, v = without_decimals(row[0]), without_decimals(row[1])
    if len(row) == 2:
        return u, v, {}, line
    # A comma is a decimal mark, unless it could as well mark thousands.
    is_decimal = "," in row[2] and not re.fullmatch(r"[1-9]\d{0,2},\d{3}", row[2])
    try:
        value = float(row[2].replace(",", ".") if is_decimal else row[2])
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise source.error(f"The weight {brief(row[2])} is not a plain, finite number.", line)
    return u, v, {"weight": value}, line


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


def _edges(text: str, weight: str | None, source: Source) -> Iterator[Edge]:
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
    used = 2 if weight is None and is_grid else None
    return (read_edge(row[:used], line, source) for row, line in rows)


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


def _below_header(rows: Rows, weight: str | None, source: Source) -> Iterator[Edge]:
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
    for *row, line in zip(*map(body.column, columns), body.lines.tolist(), strict=True):
        yield read_edge(row if row[-1] else row[:2], line, source)


def _with_attributes(text: str, weight: str | None, source: Source) -> Iterator[Edge]:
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
        yield read_edge(ends + value, number, source)


def _is_header(cells: list[str]) -> bool:
    names = set(map(folded, cells))
    return bool(names & TAILS and names & HEADS)


def _words(line: str) -> list[str]:
    return re.findall(r"[^\s,;]+", line) or [""]
