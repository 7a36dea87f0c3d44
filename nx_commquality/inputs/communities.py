"""Read each form that communities come in, once, into a list of memberships."""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, islice
from numbers import Real
from typing import Any, TypeAlias

import networkx as nx
import numpy as np

from ..model.arrays import Floats, Ints, fits_table, maxima, number_integers, upper_bound
from ..model.conversion import (
    Values,
    as_integers,
    as_list,
    flatten,
    flatten_nodes,
    float_array,
    group_numbers,
    int_array,
    number_by_appearance,
)
from ..model.errors import InvalidCommunities, brief, counted, examples
from . import refusals

Communities: TypeAlias = Iterable[Any] | Mapping[Any, Any] | str

SHARE_TOLERANCE = 1e-6  # shares may have been float32


class Community(set[Any]):
    """A set of nodes that remembers its label, for tables to show."""

    label: Hashable = None

    def __repr__(self) -> str:
        return repr(set(self))


PLAIN_GROUPS = frozenset({set, frozenset, list, tuple, Community})


@dataclass(slots=True)
class Memberships:
    """Node `members[i]` is in community number `community[i]`, named `names[that number]`."""

    members: Values | None  # None for flat labels, which only have positions
    community: Ints
    names: Values
    one_each: bool = False  # known to list no node twice
    default_index: bool = False  # a Series whose index may be mere positions


def from_memberships(memberships: Mapping[Any, Any]) -> list[set[Any]]:
    """Turn a mapping from each node to its labels into a list of communities.

    Parameters
    ----------
    memberships : mapping or pandas Series
        Each node's labels: a collection, which may be empty, or a single label.

    Returns
    -------
    list of sets
        In the order in which the labels first appear. Tables show each set under its label.

    Examples
    --------
    >>> cq.from_memberships({0: ["a"], 1: ["a", "b"], 2: ["b"], 3: []})
    [{0, 1}, {1, 2}]
    """
    if not (isinstance(memberships, Mapping) or _is_series(memberships)):
        raise InvalidCommunities(
            f"Expected a mapping from node to labels, not {type(memberships).__name__}."
        )
    communities: dict[Hashable, Community] = defaultdict(Community)
    for node, labels in memberships.items():
        for label in labels if is_collection(labels) else (labels,):
            if is_collection(label):
                _check_labels([label])
            communities[label].add(node)
    _check_labels(list(communities))
    for label, community in communities.items():
        community.label = label
    return list(communities.values())


def read_memberships(
    given: Communities | Memberships, G: object = None, *, in_order: bool = False
) -> Memberships:
    """Read any accepted form. `in_order` numbers labels as they first appear, for display."""
    if isinstance(given, Memberships):
        return given
    if isinstance(given, str):
        return _read_attribute(given, G, in_order)
    if not isinstance(given, list):
        refusals.refuse_container(given)
        if isinstance(given, Mapping):
            return _read_keyed(list(given), list(given.values()), in_order)
        if _is_series(given):
            return _read_series(given, in_order)
        if not is_collection(given):
            remedy = " Pass its .communities." if hasattr(given, "communities") else ""
            raise InvalidCommunities(
                "Communities are a list of sets, a mapping from node to label or a list of "
                f"labels, not {type(given).__name__}.{remedy}"
            )
    items = _unpack(given)
    if len(items) == 0:
        return Memberships([], int_array(()), range(0))
    if is_collection(items[0]):
        return _read_groups(as_list(items))
    if isinstance(given, Set):
        raise InvalidCommunities(
            "A bare set is one community, not a list of them. Pass [community]."
        )
    return Memberships(None, *_number_labels(items, in_order), one_each=True)


def read_shares(given: Iterable[Mapping[Any, float]]) -> tuple[Memberships, Floats]:
    """Read fuzzy communities: one {node: share} each."""
    groups: list[Any] = list(given) if is_collection(given) else [given]
    if not all(isinstance(group, Mapping) or _is_series(group) for group in groups):
        raise InvalidCommunities(
            "Fuzzy communities are a list with one {node: share} for each community. "
            "Score plain sets with cq.eq."
        )
    groups = [dict(group.items()) for group in groups]
    members, shares = flatten(groups), flatten(map(dict.values, groups))
    numeric = {kind for kind in set(map(type, shares)) if issubclass(kind, Real)}
    most = 1 + SHARE_TOLERANCE
    if bad := [share for share in shares if type(share) not in numeric or not 0 <= share <= most]:
        raise InvalidCommunities(
            f"Found {counted(len(bad), 'share')} outside 0 to 1: {examples(bad, len(bad))}."
        )
    community = group_numbers(list(map(len, groups)))
    return Memberships(members, community, range(len(groups))), float_array(shares)


def is_collection(value: object) -> bool:
    """Tell whether a value is a collection: any iterable but text."""
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return hasattr(type(value), "__iter__") and not isinstance(value, (str, bytes))


def _is_series(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.Series)


def _unpack(given: Any) -> Values:
    """Return the items as a list, or as an int64 array where they already are integers."""
    if isinstance(given, list):
        return given
    if hasattr(given, "tolist"):
        dtype = getattr(given, "dtype", None)
        plain = isinstance(dtype, np.dtype) and not hasattr(given, "_mask") and given.ndim == 1
        if plain and np.can_cast(given.dtype, np.int64) and given.dtype != bool:
            return np.ascontiguousarray(given, np.int64)
        return list(given.tolist())
    items = iter(given)
    first = list(islice(items, 1))
    if first and isinstance(first[0], Iterator):
        # Read each inner iterator before the outer one moves on, which may invalidate it.
        return [list(item) if is_collection(item) else item for item in chain(first, items)]
    return [*first, *items]


def _read_groups(groups: Sequence[Any]) -> Memberships:
    kinds = set(map(type, groups))
    if not kinds <= PLAIN_GROUPS:
        groups = list(map(_read_group, groups))
    sizes = list(map(len, groups))
    names: Values = range(len(groups))
    if kinds != {Community}:
        refusals.refuse_groups(groups, sizes)
    elif len(labels := {group.label: None for group in groups}) == len(groups):
        names = list(labels)
    return Memberships(flatten_nodes(groups, sum(sizes)), group_numbers(sizes), names)


def _read_group(group: Any) -> Collection[Any]:
    if not is_collection(group):
        raise InvalidCommunities(
            f"The list mixes communities with single values such as {brief(group)}. "
            "Give every community as a set, even one of a single node."
        )
    refusals.refuse_shares(group)
    return list(group.tolist() if isinstance(group, np.ndarray) else group)


def _read_attribute(name: str, G: object, in_order: bool) -> Memberships:
    if not isinstance(G, nx.Graph):
        raise InvalidCommunities(
            f"A string such as {brief(name)} names a node attribute, which only a NetworkX "
            "graph holds. Pass nx.get_node_attributes(G, name), or read a file with "
            "cq.read_communities(path)."
        )
    labels = nx.get_node_attributes(G, name)
    if not labels:
        names = dict.fromkeys(key for _, data in G.nodes(data=True) for key in data)
        raise InvalidCommunities(
            f"No node has the attribute {brief(name)}. "
            f"The nodes have: {examples(names, len(names)) or 'no attributes'}."
        )
    return _read_keyed(list(labels), list(labels.values()), in_order)


def _read_series(series: Any, in_order: bool) -> Memberships:
    index = series.index
    if not index.is_unique:
        repeated = index[index.duplicated()].unique()
        raise InvalidCommunities(
            f"The Series' index repeats {counted(len(repeated), 'node')}: "
            f"{examples(repeated, len(repeated))}. For overlap, pass cq.from_memberships(series)."
        )
    memberships = _read_keyed(_unpack(index), _unpack(series), in_order)
    memberships.default_index = (
        memberships.one_each
        and isinstance(index, sys.modules["pandas"].RangeIndex)
        and (index.start, index.step, index.name) == (0, 1, None)
    )
    return memberships


def _read_keyed(nodes: Values, values: Values, in_order: bool) -> Memberships:
    if len(values) == 0 or not is_collection(values[0]):
        return Memberships(nodes, *_number_labels(values, in_order), one_each=True)
    # Collections are clear in one case only: each node's is its own community's member set.
    try:
        own = refusals.distinct_sets(as_list(values))
        labels, communities = number_by_appearance(own)
        if sum(map(len, dict.fromkeys(own))) == len(own) and all(
            map(frozenset.__contains__, own, as_list(nodes))
        ):
            return Memberships(nodes, labels, range(len(communities)), one_each=True)
    except TypeError:
        pass
    raise InvalidCommunities(
        "A mapping to collections is ambiguous. If it maps each name to its members, pass "
        "d.values(). If it maps each node to its labels, pass cq.from_memberships(d)."
    )


def _number_labels(labels: Values, in_order: bool) -> tuple[Ints, Values]:
    """Return each label's number, and the label of each number."""
    if in_order and isinstance(labels, np.ndarray):
        numbers, distinct = number_integers(labels)
        order = maxima(numbers, np.arange(numbers.size, 0, -1), distinct.size).argsort()[::-1]
        return order.argsort().take(numbers), distinct.take(order)
    if not in_order and (integers := as_integers(labels)) is not None:
        # Small integers are their own numbers: one that is unused is an empty community.
        if fits_table(bound := upper_bound(integers), integers.size // 2):
            return integers, range(bound)
        return number_integers(integers)
    labels = as_list(labels)
    try:
        numbers, names = number_by_appearance(labels)
    except TypeError:
        _check_labels(labels)
        raise InvalidCommunities("Labels must be hashable, such as integers or strings.") from None
    _check_labels(names)
    return numbers, names


def _check_labels(labels: Sequence[Any]) -> None:
    if set(map(type, labels)) <= {int, str}:
        return
    for problem, remedy, is_bad in (
        ("collections", "For overlap, use cq.from_memberships.", is_collection),
        ("None or NaN", "Leave those nodes out, and say what they mean with missing=.", _is_null),
        ("fractional", "Continuous values are not communities: bin them first.", _is_fractional),
    ):
        if bad := list(filter(is_bad, labels)):
            raise InvalidCommunities(
                f"Labels cannot be {problem}; found {counted(len(bad), 'such label')}: "
                f"{examples(bad, len(bad))}. {remedy}"
            )


def _is_null(label: Any) -> bool:
    # NaN and NaT differ from themselves; for pandas.NA even that is NA.
    differs = label != label
    return label is None or not isinstance(differs, (bool, np.bool_)) or bool(differs)


def _is_fractional(label: Any) -> bool:
    return isinstance(label, (Real, Decimal)) and (abs(label) == np.inf or label % 1 != 0)
