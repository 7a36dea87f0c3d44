"""What an id in a file stands for: a number, a text, or a node of the graph."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

import networkx as nx
import numpy as np

from ..inputs.graphs import Network, no_weight, read_graph
from ..inputs.kinds import SPARSE, is_a
from ..model.arrays import Ints, inverse, number_integers
from ..model.conversion import as_list, number_by_appearance
from ..model.errors import InvalidCommunities, Option, brief, counted, examples
from ..model.graph import IndexedGraph
from .rows import Cells, integer_rows
from .text import AS_COMMENT, SPREADSHEET_ERROR, Source

Naming = dict[str, Any]  # from how a file would write a node, to the node
Refusal = Callable[..., InvalidCommunities]  # takes an id, a cause and a remedy

INTEGER = re.compile(r"0|-?[1-9][0-9]{0,99}")
NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")
NUMBERS = re.compile(r"[\[({][-0-9,;| ]*[\])}]|-?[0-9]+(([;| ]|, ) *-?[0-9]+)+[;|]?")
MISSING = ("na", "n/a", "<na>", "nan", "none", "null")
SHIFTED = "One file counts from 0 and the other from 1."
_ROUNDED = re.compile(r"-?[0-9][0-9.,]*[eE]\+[0-9]+")
_GROUPED = re.compile(r"[0-9]{1,3}([,.\xa0\u202f][0-9]{3})+")
_WHOLE = re.compile(r"(-?[0-9]+)[.,]0{1,2}")
_TWO_NODES = object()


def is_word(cell: str) -> bool:
    """Tell a word from a number or a missing value, either of which may stand among numbers."""
    return any(map(str.isalpha, cell)) and not (cell.lower() in MISSING or NUMBER.fullmatch(cell))


def plain_id(cell: str) -> str:
    """Read 7.0, as pandas writes it, and a full-width 7 as 7. Join accents to their letters."""
    if not cell.isascii():
        return unicodedata.normalize("NFKC" if cell.isdecimal() else "NFC", cell)
    match = ("." in cell or "," in cell) and _WHOLE.fullmatch(cell)
    return match[1] if match and INTEGER.fullmatch(match[1]) else cell


def typed(cells: Cells) -> Cells:
    """Turn the cells into integers, if all are written as plain integers."""
    if cells.dtype != object or not cells.size or not INTEGER.fullmatch(cells[0]):
        return cells
    words = cells.tolist()
    rows = integer_rows("\n".join(words), "")
    if rows is not None and len(rows) == len(words) == rows.cells.size:
        return rows.cells
    if all(map(INTEGER.fullmatch, words)):  # negative, or past 64 bits
        return np.array(list(map(int, words)), object)
    return cells


def numbered(cells: Cells) -> tuple[Ints, list[Any]]:
    """Number the distinct cells as they first appear: (a number for each cell, the values)."""
    if cells.dtype == object:
        return number_by_appearance(as_list(cells))
    numbers, values = number_integers(cells)
    first = np.full(values.size, cells.size)
    np.minimum.at(first, numbers, np.arange(cells.size))
    order = first.argsort()
    return inverse(order).take(numbers), values.take(order).tolist()


def refusal(ids: Cells, lines: Ints | None, source: Source) -> Refusal:
    """Return a maker of errors that name the first line on which an id stands."""
    return lambda cell, *message: source.error(
        *message, line=None if lines is None else lines[as_list(ids).index(cell)]
    )


def check_ids(ids: Sequence[str], refuse: Refusal) -> None:
    """Refuse a cell that a program has spoilt, that holds several ids, or is NA among numbers."""
    if all(NUMBER.fullmatch(cell) or cell.lower() in MISSING for cell in ids):
        for cell in filter(lambda cell: cell.lower() in MISSING, ids):
            raise refuse(cell, f"The id {brief(cell)} marks a missing value.", "Delete it.")
    if not re.search(r"[ ;|,\n\t#+]", "".join(ids)):
        return
    for cell in filter(re.compile(r"[-#\[{0-9]|.*[\n\t]").match, ids):
        if _ROUNDED.fullmatch(cell):
            remedy = "Save the ids as text or in full; in R, set options(scipen=99)."
            raise refuse(
                cell, f"The id {brief(cell)} has an exponent, so it may be rounded.", remedy
            )
        if re.search("[\n\t]", cell) or SPREADSHEET_ERROR.match(cell) or NUMBERS.fullmatch(cell):
            raise refuse(
                cell, f"{brief(cell)} is not a node.", "Check the cell and its separators."
            )


def own_ids(ids: Cells, refuse: Refusal) -> Cells:
    """Return written ids where there is no graph: integers if all are, and else as typed."""
    ids = typed(ids)
    if not (ids.size and isinstance(ids[0], str)):
        return ids
    check_ids(as_list(ids), refuse)
    if all(map(_WHOLE.fullmatch, ids)) or all(map(str.isdecimal, ids)):
        return typed(np.array(list(map(plain_id, ids)), object))
    if all(_GROUPED.fullmatch(cell) or INTEGER.fullmatch(cell) for cell in ids):
        cell = next(filter(_GROUPED.fullmatch, ids))
        cause = f"A spreadsheet seems to have formatted the id {brief(cell)}."
        raise refuse(cell, cause, "Save it in full; if it is meant so, pass ", Option("graph"), ".")
    return ids


def are_shifted(ids: Iterable[Any], nodes: Collection[str]) -> bool:
    """Tell whether the ids hold all the nodes only once 1 is added to each, or taken away."""
    texts = set(map(str, ids))
    if texts.issuperset(nodes) or not all(map(INTEGER.fullmatch, texts)):
        return False
    return any({str(int(text) + step) for text in texts}.issuperset(nodes) for step in (-1, 1))


class GraphIds:
    """A graph's nodes, by how a file would write them.

    `attributed` holds the nodes' attributes. An edge list is `partial`: it lacks isolated nodes.
    """

    def __init__(self, graph: Any, attributed: Any = None, *, partial: bool = False) -> None:
        self.graph = Network(graph, None) if is_a(graph, "igraph.Graph", *SPARSE) else graph
        self.nodes, self.partial = list(self.graph), partial
        self.by_text: Naming = dict(zip(map(str, self.nodes), self.nodes, strict=True))
        for node in self.nodes if len(self.by_text) < len(self.nodes) else ():
            if self.by_text[str(node)] is not node:
                self.by_text[str(node)] = _TWO_NODES
        self.aliases: dict[str, Naming] = {}
        attributed = graph if attributed is None else attributed
        for name in ("label", "name", "id") if isinstance(attributed, nx.Graph) else ():
            naming = {str(v): node for node, v in nx.get_node_attributes(attributed, name).items()}
            if len(naming) == len(self.nodes):
                self.aliases[name] = naming
        self.namings = [self.by_text, *self.aliases.values()]

    def holds(self, cell: object) -> bool:
        """Tell whether a cell names a node."""
        return any(str(cell) in n or plain_id(str(cell)) in n for n in self.namings)

    def has_edges(self, tails: Cells, heads: Cells) -> bool:
        """Tell whether all the pairs are edges. Of bare nodes, any may be."""
        numbers, ids = numbered(np.concatenate([tails, heads]))
        if (graph := self._indexed) is None:
            return True
        tail, head, n = *graph.edges[:2], graph.nodes.size
        edges = np.append(tail * n + head, head * n + tail)
        for nodes in (_look_up(ids, naming) for naming in self.namings):
            if (positions := graph.nodes.locate(nodes)).min() >= 0:
                u, v = positions.take(numbers).reshape(2, -1)
                return bool(np.isin(u * n + v, edges).all())
        return False

    def match(
        self, columns: list[Cells], lines: Ints | None, source: Source, *, is_truth: bool
    ) -> Cells:
        """Return each id's node, by the first column and naming that leave the fewest unknown."""
        attempts = []
        for naming, cells in ((n, cells) for n in self.namings for cells in columns):
            numbers, ids = numbered(cells)
            nodes = _look_up(ids, naming)
            attempts.append((nodes.count(None), naming, cells, numbers, ids, nodes))
            if not attempts[-1][0]:
                break
        lacking, naming, cells, numbers, ids, nodes = min(attempts, key=lambda attempt: attempt[0])
        refuse = refusal(cells, lines, source)
        if lacking:
            unknown = [cell for cell, node in zip(ids, nodes, strict=True) if node is None]
            self._check_unknown(unknown, ids, naming, refuse, is_truth)
        for i in [i for i, node in enumerate(nodes) if node is None or node is _TWO_NODES]:
            if nodes[i] is None:  # it stands for itself, unless another node is written so
                text = plain_id(str(ids[i]))
                nodes[i] = (text,) if text in self.by_text else text
            elif lines is None and ids[i] in self.graph:  # JSON says which type it means
                nodes[i] = ids[i]
            else:
                cause = f"Two nodes of the graph are written {brief(ids[i])}."
                raise refuse(ids[i], cause, "Relabel one of them.")
        matched: Cells = np.fromiter(nodes, object, len(nodes))
        return matched.take(numbers)

    def in_turn(self, count: int, firsts: Iterable[int]) -> dict[int | None, list[Hashable]]:
        """Return the nodes of `count` labels in turn, for each first id that fits."""
        has_positions = (
            isinstance(self.graph, Network) and self._indexed and self._indexed.has_positions
        )
        if has_positions or not (self.partial or count == len(self.nodes)):
            return {None: self.nodes} if count == len(self.nodes) else {}
        for naming in filter(None, (self.aliases.get("id"), self.by_text)):
            ranges = {first: list(map(str, range(first, first + count))) for first in firsts}
            if fitting := [first for first in ranges if naming.keys() <= set(ranges[first])]:
                return {first: [naming.get(v, v) for v in ranges[first]] for first in fitting}
        return {} if self.partial else {None: self.nodes}

    @cached_property
    def _indexed(self) -> IndexedGraph | None:
        is_graph = isinstance(self.graph, (nx.Graph, Network)) and self.nodes
        return read_graph(self.graph, no_weight(self.graph)) if is_graph else None

    def _check_unknown(
        self, unknown: list[Any], ids: list[Any], naming: Naming, refuse: Refusal, is_truth: bool
    ) -> None:
        """Refuse ids that the graph lacks, unless they may be isolated nodes, or are a truth's."""
        check_ids([c for c in unknown if isinstance(c, str) and c.lower() not in MISSING], refuse)
        cause = f"The graph lacks {counted(len(unknown), 'id')} of the {len(ids):,} here: "
        cause += f"{examples(unknown, len(unknown))}."
        if are_shifted(ids, naming):
            raise refuse(unknown[0], cause, f"{SHIFTED} Renumber one of them.")
        if is_truth and len(unknown) < len(ids):
            return
        nodes = examples(self.nodes, len(self.nodes))
        if len(unknown) > len(ids) - len(unknown):
            raise refuse(unknown[0], cause, f"Its nodes are {nodes}. Is it the right graph?")
        for cell in unknown if all(map(INTEGER.fullmatch, naming)) else ():
            if not INTEGER.fullmatch(plain_id(str(cell))):
                cause = f"{brief(cell)} does not look like the graph's nodes: {nodes}."
                raise refuse(cell, cause, f"Correct it. {AS_COMMENT}")
        if not self.partial:
            raise refuse(unknown[0], cause, "If they have no edges, add them to the graph.")


def _look_up(ids: list[Any], naming: Naming) -> list[Any]:
    nodes = list(map(naming.get, map(str, ids)))
    if None not in nodes:
        return nodes
    return [naming.get(t if t in naming else plain_id(t)) for t in map(str, ids)]
