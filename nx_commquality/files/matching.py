"""Match the ids in a file to the nodes of a graph."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from typing import Any

import networkx as nx
import numpy as np

from ..model.arrays import as_list
from ..model.errors import brief, counted, examples
from .listing import Listing, without_decimals
from .rows import Cells, as_text
from .source import Source

ALIASES = ("label", "name", "id")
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
        distinct = {without_decimals(str(cell)) for cell in set(as_list(cells))}
        return max(len(distinct & names.keys()) for names in self._namings()) / (len(distinct) or 1)

    def match(self, listing: Listing, source: Source) -> Cells:
        """Return each membership's node. For an edge list, an unknown id stands for itself."""
        namings = self._numberings(listing, source) if listing.numbered else self._namings()
        attempts = []
        for names in namings:
            for ids in (listing.ids, *listing.other_ids):
                distinct = list(dict.fromkeys(as_list(ids)))
                texts = [t if (t := str(i)) in names else without_decimals(t) for i in distinct]
                node_of = dict(zip(distinct, map(names.get, texts), strict=True))
                unknown = [i for i, node in node_of.items() if node is None]
                attempts.append((ids, node_of, unknown))
                if not unknown:
                    return self._nodes(ids, node_of, listing, source)
        ids, node_of, unknown = min(attempts, key=lambda attempt: len(attempt[2]))
        line = listing.line(as_list(ids).index(unknown[0]))
        found = f"The graph lacks {counted(len(unknown), 'id')} of the {len(node_of):,} here: "
        found += f"{examples(unknown, len(unknown))}."
        if self._is_shifted(node_of):
            raise source.error(f"{found} One file counts from 0 and the other from 1.", line)
        share = len(unknown) / len(node_of)
        if not self.from_edge_list or share > 0.5 or (share > 0.25 and len(unknown) > 10):
            remedy = (
                f"Its nodes are {examples(self.nodes, len(self.nodes))}. Is it the right graph?"
            )
            raise source.error(f"{found} {remedy}", line)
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
                fits = len(names) == count or self.from_edge_list
                if names and fits and names.keys() <= set(texts):
                    yield {str(i): names.get(text, text) for i, text in enumerate(texts, 1)}
                    return
        if self.from_edge_list:
            raise source.error("The labels go by position, but an edge list has no order of nodes.")
        if count != len(self.nodes):
            raise source.error(
                f"There are {count:,} labels for the graph's {len(self.nodes):,} nodes."
            )
        yield dict(zip(as_text(listing.ids).tolist(), self.nodes, strict=True))

    def _is_shifted(self, ids: Iterable[Any]) -> bool:
        try:
            numbers = {int(str(cell)) for cell in ids}
        except ValueError:
            return False
        shifted = ({str(number + step) for number in numbers} for step in (-1, 1))
        return set(self.by_text) in shifted
