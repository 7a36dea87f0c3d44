"""`NodeIndex`: from the user's nodes to positions 0..n-1, and back."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import compress, repeat
from operator import itemgetter

import numpy as np

from .arrays import Ints, fits_table, number_integers, upper_bound
from .conversion import Values, as_integers, as_list, flatten, int_array, number_by_appearance
from .errors import MAX_EXAMPLES, InvalidCommunities, brief, counted, examples

ABSENT = 2**64 - 1  # packs to -1


class NodeIndex:
    """Distinct nodes in a fixed order. Integer nodes are looked up without hashing."""

    def __init__(self, nodes: Values) -> None:
        self.nodes = nodes
        self.size = len(nodes)

    @classmethod
    def spanning(cls, lists: Sequence[Values]) -> tuple[NodeIndex, list[Ints]]:
        """Index the union of several lists of nodes, and locate each list in it."""
        arrays = [array for nodes in lists if (array := as_integers(nodes)) is not None]
        distinct: Values
        if len(arrays) == len(lists):
            positions, distinct = number_integers(np.concatenate(arrays))
        elif found := cls._of_permutations(lists):
            return found
        else:
            nodes = flatten(map(as_list, lists))
            try:
                positions, distinct = number_by_appearance(nodes)
            except TypeError as error:
                raise _unhashable(error) from None
        ends = np.cumsum([len(nodes) for nodes in lists]).tolist()
        return cls(distinct), [positions[a:b] for a, b in zip([0, *ends], ends, strict=False)]

    @classmethod
    def _of_permutations(cls, lists: Sequence[Values]) -> tuple[NodeIndex, list[Ints]] | None:
        """Index the first list alone, if it holds every node once. That is the usual case."""
        index = cls(lists[0])
        if index.size > 1 and len(set(map(len, lists))) == 1:
            with suppress(KeyError, TypeError):
                if len(index._position_of) == index.size:
                    return index, [np.arange(index.size), *map(index._look_up, lists[1:])]
        return None

    def _look_up(self, nodes: Values) -> Ints:
        """Locate two or more nodes that are all present."""
        return int_array(itemgetter(*as_list(nodes))(self._position_of))

    @cached_property
    def is_range(self) -> bool:
        """Whether the nodes are 0..n-1, in that order."""
        nodes, n = self.nodes, self.size
        if isinstance(nodes, range):
            return nodes == range(n)
        return n == 0 or (nodes[0] == 0 and as_list(nodes) == list(range(n)))

    @cached_property
    def _position_of(self) -> dict[Hashable, int]:
        return dict(zip(as_list(self.nodes), range(self.size), strict=True))

    @cached_property
    def _table(self) -> Ints | None:
        """Positions by node, if the nodes are small integers; -1 in the gaps."""
        integers = as_integers(self.nodes)
        # Even at 16 slots a node, a table is about as small as a dict.
        if integers is None or not fits_table(bound := upper_bound(integers), 4 * self.size):
            return None
        table = np.full(bound, -1)
        table[integers] = np.arange(self.size)
        return table

    def locate(self, nodes: Values, *, known: bool = False) -> Ints:
        """Return each node's position, or -1. `known` promises that all are present."""
        table = None if self.is_range else self._table
        if self.is_range or table is not None:
            try:
                integers = nodes if isinstance(nodes, np.ndarray) else int_array(nodes)
                if known or upper_bound(integers) <= (self.size if table is None else table.size):
                    return integers if table is None else table.take(integers)
            except (TypeError, OverflowError):
                pass  # 1.0 may still be a node
        nodes = as_list(nodes)
        if known and len(nodes) > 1:
            return self._look_up(nodes)
        try:
            return int_array(list(map(self._position_of.get, nodes, repeat(ABSENT))))
        except TypeError as error:
            raise _unhashable(error) from None

    def require(self, nodes: Values, role: str) -> Ints:
        """Locate nodes of the graph, and refuse any others."""
        positions = self.locate(nodes)
        if positions.size and positions.item(positions.argmin()) < 0:
            foreign = list(dict.fromkeys(compress(as_list(nodes), positions < 0)))
            raise InvalidCommunities(
                f"The graph lacks {counted(len(foreign), 'node')} of {role}: "
                f"{examples(foreign, len(foreign))}. "
                + (self.type_hint(foreign) or "Remove them, or add them to the graph.")
            )
        return positions

    def at(self, positions: Ints) -> Sequence[Hashable]:
        """Return the nodes at these positions."""
        if isinstance(self.nodes, np.ndarray):
            return as_list(self.nodes[positions])
        return list(map(self.nodes.__getitem__, positions.tolist()))

    def describe(self, positions: Ints) -> str:
        """Count some nodes and show the first few, for an error message."""
        shown = examples(self.at(positions[:MAX_EXAMPLES]), positions.size)
        return f"{counted(positions.size, 'node')} ({shown})"

    def type_hint(self, strangers: Sequence[Hashable]) -> str:
        """Explain that ids differ only as 7 and "7" do, if that is so of these."""
        for node in strangers[:MAX_EXAMPLES]:
            twin: Hashable = str(node)
            if isinstance(node, str):
                twin = int(node) if node.strip().removeprefix("-").isdecimal() else node
            if twin != node and twin in self._position_of:
                return (
                    f"The ids differ in type, as {brief(node)} and {brief(twin)} do: "
                    "convert one side with int() or str()."
                )
        return ""


def _unhashable(error: TypeError) -> InvalidCommunities:
    return InvalidCommunities(
        f"A community holds something that cannot be a node ({error}). Pass a list of sets of "
        "nodes; of a hierarchy such as girvan_newman's, pass one level."
    )
