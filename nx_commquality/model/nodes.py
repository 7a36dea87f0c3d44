"""`NodeIndex`: from the user's nodes to positions 0..n-1, and back."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import repeat
from operator import itemgetter
from typing import Any

import numpy as np

from .arrays import Ints, fits_table, inverse, number_integers, upper_bound
from .conversion import Values, as_integers, as_list, flatten, int_array, number_by_appearance, take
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
                raise unhashable(error) from None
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
        if isinstance(nodes, np.ndarray):
            return np.array_equal(nodes, np.arange(n))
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
        if isinstance(nodes, range):
            nodes = np.arange(nodes.start, nodes.stop, nodes.step)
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
            raise unhashable(error) from None

    def at(self, positions: Ints) -> Sequence[Hashable]:
        """Return the nodes at these positions."""
        return as_list(take(self.nodes, positions))

    def describe(self, positions: Ints) -> str:
        """Count some nodes and show the first few, for an error message."""
        shown = examples(self.at(positions[:MAX_EXAMPLES]), positions.size)
        return f"{counted(positions.size, 'node')} ({shown})"

    @cached_property
    def ranks(self) -> Ints:
        """Each node's place in an order that does not depend on the order here."""
        if self.is_range:
            return np.arange(self.size)
        if (integers := as_integers(self.nodes)) is not None:
            return number_integers(integers)[0]
        nodes = as_list(self.nodes)
        keys = nodes if set(map(type, nodes)) == {str} else list(map(repr, nodes))
        return inverse(int_array(sorted(range(self.size), key=keys.__getitem__)))

    @cached_property
    def nulls(self) -> list[Hashable]:
        """The nodes that are None or NaN."""
        nodes = self.nodes
        if isinstance(nodes, (range, np.ndarray)) or self.is_range:
            return []
        if not getattr(nodes, "hasnans", True) or set(map(type, nodes)) <= {int, str, tuple}:
            return []
        return list(filter(is_null, nodes))

    def refuse_nulls(self) -> None:
        """Refuse a node that is None or NaN, which stands for a gap in the data."""
        if self.nulls:
            raise InvalidCommunities(
                f"A node cannot be None or NaN; found {examples(self.nulls, len(self.nulls))}.",
                "Drop the rows that have no node.",
            )


def is_null(value: Any) -> bool:
    """Tell whether a value is None, NaN, NaT or NA."""
    # NaN and NaT differ from themselves; for pandas.NA even that is NA.
    differs = value != value
    return value is None or not isinstance(differs, (bool, np.bool_)) or bool(differs)


def id_hint(given: Values, expected: Values, *, partial: bool = False) -> str:
    """Explain that ids differ as 7 and "7" do, or by one, if so. `partial` allows a subset."""
    known = set(as_list(expected))
    strangers = [node for node in as_list(given) if node not in known]
    for node in strangers[:MAX_EXAMPLES]:
        twin: Hashable = str(node)
        if isinstance(node, str):
            twin = int(node) if node.strip().removeprefix("-").isdecimal() else node
        if twin in known:
            return (
                f"The ids differ in type, as {brief(node)} and {brief(twin)} do: "
                "convert one side with int() or str()."
            )
    if strangers and (integers := as_integers(given)) is not None:
        for shift, action in ((-1, "subtract 1 from"), (1, "add 1 to")):
            shifted = set((integers + shift).tolist())
            if shifted == known or (partial and shifted <= known):
                return (
                    "The ids are off by one, as when one side counts from 0 and the other from 1: "
                    f"{action} those that start at {integers.min()}."
                )
    return ""


def unhashable(error: TypeError) -> InvalidCommunities:
    """Return the error for a member that cannot be hashed."""
    return InvalidCommunities(
        f"A community holds something that cannot be a node ({error}).",
        "Pass a list of sets of nodes; of a hierarchy such as girvan_newman's, pass one level.",
    )
