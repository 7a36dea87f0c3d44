"""Match the ids in a file to the nodes of a graph."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Iterator
from functools import cached_property
from typing import Any

import networkx as nx
import numpy as np

from ..model.conversion import as_list
from ..model.errors import brief, counted, examples
from .listing import Listing, plain_number
from .rows import INTEGER, Cells, as_text
from .source import Source

ALIASES = ("label", "name", "id")
SHIFTED = "One file counts from 0 and the other from 1."
_TWO_NODES = object()


class GraphIds:
    """A graph's nodes, by how a file would write them."""

    def __init__(self, graph: Iterable[Hashable], *, from_edge_list: bool = False) -> None:
        self.graph, self.nodes, self.from_edge_list = graph, list(graph), from_edge_list
        self.by_text: dict[str, Any] = {}
        for node in self.nodes:
            text = str(node)
            self.by_text[text] = _TWO_NODES if text in self.by_text else node

    def share_known(self, cells: Cells) -> float:
        """Return the share of the distinct ids that name a node."""
        distinct = {plain_number(str(cell)) for cell in set(as_list(cells))}
        return max(len(distinct & names.keys()) for names in self._namings()) / (len(distinct) or 1)

    def match(self, listing: Listing, source: Source) -> Cells:
        """Return each membership's node. For an edge list, an unknown id stands for itself."""
        namings = self._numberings(listing, source) if listing.numbered else self._namings()
        attempts = []
        for names in namings:
            for ids in (listing.ids, *listing.other_ids):
                distinct = list(dict.fromkeys(as_list(ids)))
                texts = [t if (t := str(i)) in names else plain_number(t) for i in distinct]
                node_of = dict(zip(distinct, map(names.get, texts), strict=True))
                unknown = [i for i, node in node_of.items() if node is None]
                attempts.append((ids, node_of, unknown))
                if not unknown:
                    return self._nodes(ids, node_of, listing, source)
        ids, node_of, unknown = min(attempts, key=lambda attempt: len(attempt[2]))
        line = listing.line(as_list(ids).index(unknown[0]))
        found = f"The graph lacks {counted(len(unknown), 'id')} of the {len(node_of):,} here: "
        found += f"{examples(unknown, len(unknown))}."
        if are_shifted(node_of, self.by_text):
            raise source.error(f"{found} {SHIFTED}", line)
        share, nodes = len(unknown) / len(node_of), examples(self.nodes, len(self.nodes))
        if share > 0.5 or (share > 0.25 and len(unknown) > 10):
            raise source.error(f"{found} Its nodes are {nodes}. Is it the right graph?", line)
        if (stray := self._unlike_a_node(unknown)) is not None:
            raise source.error(
                f"{brief(stray)} does not look like the graph's nodes: {nodes}. Correct it, or "
                "start a line of text with '# '.",
                listing.line(as_list(ids).index(stray)),
            )
        if not self.from_edge_list:
            raise source.error(f"{found} If they have no edges, add them to the graph.", line)
        return self._nodes(ids, node_of | {i: str(i) for i in unknown}, listing, source)

    def _nodes(
        self, ids: Cells, node_of: dict[Any, Any], listing: Listing, source: Source
    ) -> Cells:
        for cell in [cell for cell, node in node_of.items() if node is _TWO_NODES]:
            if listing.lines is None and cell in set(self.nodes):  # JSON says which type it means
                node_of[cell] = cell
                continue
            message = f"Two nodes of the graph are written {brief(cell)}. Relabel one of them."
            raise source.error(message, listing.line(as_list(ids).index(cell)))
        return np.fromiter(map(node_of.__getitem__, as_list(ids)), object, ids.size)

    def _namings(self) -> Iterator[dict[str, Any]]:
        """Yield the nodes by their own ids, and then by each attribute that names them all."""
        yield self.by_text
        yield from self._aliases.values()

    @cached_property
    def _aliases(self) -> dict[str, dict[str, Any]]:
        aliases: dict[str, dict[str, Any]] = {}
        if not isinstance(self.graph, nx.Graph):
            return aliases
        for attribute in ALIASES:
            values = nx.get_node_attributes(self.graph, attribute)
            names = {str(value): node for node, value in values.items()}
            if len(names) == len(self.nodes):
                aliases[attribute] = names
        return aliases

    def _numberings(self, listing: Listing, source: Source) -> Iterator[dict[str, Any]]:
        """Yield the nodes by vertex number, from 1."""
        count = listing.ids.size
        for names in (self._aliases.get("id", {}), self.by_text):
            for first in (1, 0):
                texts = list(map(str, range(first, first + count)))
                # An edge list may lack the last nodes, but a stray header would look the same.
                fits = len(names) == count or (
                    self.from_edge_list and (listing.is_counted or texts[-1] in names)
                )
                if names and fits and names.keys() <= set(texts):
                    yield {str(i): names.get(text, text) for i, text in enumerate(texts, 1)}
                    return
        if self.from_edge_list:
            if all(map(str.isdecimal, self.by_text)):
                raise source.error(
                    f"There are {count:,} labels for {len(self.nodes):,} nodes. Delete any header; "
                    f"if the last nodes have no edges, start the file with '*Vertices {count}'."
                )
            raise source.error("The labels go by position, but an edge list has no order of nodes.")
        if count != len(self.nodes):
            raise source.error(
                f"There are {count:,} labels for the graph's {len(self.nodes):,} nodes."
            )
        yield dict(zip(as_text(listing.ids).tolist(), self.nodes, strict=True))

    def _unlike_a_node(self, unknown: list[Any]) -> Any:
        """Return an id that is stray text: a word among numbers, or punctuated as no node is."""
        if all(map(INTEGER.fullmatch, self.by_text)):
            strays = (i for i in unknown if not INTEGER.fullmatch(plain_number(str(i))))
        else:
            foreign = set("()[]{}:;,= ") - set("".join(self.by_text))
            strays = (i for i in unknown if foreign.intersection(str(i)))
        return next(strays, None)


def are_shifted(ids: Iterable[Any], others: Collection[str]) -> bool:
    """Tell whether the ids are the others, each plus one or each minus one."""
    try:
        numbers = {int(str(cell)) for cell in ids}
    except ValueError:
        return False
    return set(others) in ({str(number + step) for number in numbers} for step in (-1, 1))
