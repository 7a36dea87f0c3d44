"""Read a label for each node: flat, in a mapping or a Series, or in a node attribute."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import networkx as nx
import numpy as np

from ..model.arrays import Ints, Numbers, fits_table, number_integers, upper_bound
from ..model.conversion import Values, as_integers, as_list, number_by_appearance, take
from ..model.errors import InvalidCommunities, brief, counted, examples
from ..model.memberships import Ids, Memberships
from ..model.nodes import is_null
from .columns import as_codes, as_numbers, read_column
from .groups import distinct_sets, refuse_collections_by_key
from .kinds import is_a, is_collection
from .node_lists import vertex_nodes


def read_mapping(mapping: Mapping[Any, Any], _: object = None) -> Memberships:
    """Read {node: label}."""
    return read_keyed(list(mapping), list(mapping.values()))


def read_series(series: Any, _: object = None) -> Memberships:
    """Read a pandas Series, whose index holds the nodes."""
    index = series.index
    if not index.is_unique:
        repeated = index[index.duplicated()].unique()
        raise InvalidCommunities(
            f"The Series' index repeats {counted(len(repeated), 'node')}: "
            f"{examples(repeated, len(repeated))}.",
            "For overlap, pass cq.from_memberships(series).",
        )
    if has_default_index(series):
        listed = read_keyed(range(len(series)), series)
        listed.ids = Ids.DEFAULT_INDEX
        return listed
    # An index of text stays as it is: pandas can line two of them up without hashing again.
    is_text = index.nlevels == 1 and index.inferred_type == "string" and not index.hasnans
    return read_keyed(index if is_text else read_column(index), series)


def has_default_index(table: Any) -> bool:
    """Tell whether a Series or a DataFrame has the index that pandas gives when none is set."""
    index = table.index
    is_range = is_a(index, "pandas.RangeIndex")
    return is_range and (index.start, index.step, index.name) == (0, 1, None)


def read_attribute(name: str, G: Any) -> Memberships:
    """Read the labels that a graph's nodes hold."""
    attributes: Any
    if isinstance(G, nx.Graph):
        if labels := nx.get_node_attributes(G, name):
            return read_mapping(labels)
        attributes = dict.fromkeys(key for _, data in G.nodes(data=True) for key in data)
    elif is_a(G, "igraph.Graph"):
        if name in (attributes := G.vertex_attributes()):
            held = zip(as_list(vertex_nodes(G).nodes), G.vs[name], strict=True)
            return read_mapping({node: label for node, label in held if label is not None})
    else:
        raise InvalidCommunities(
            f"A string such as {brief(name)} names a node attribute, which only a NetworkX or "
            "igraph graph holds.",
            "Pass nx.get_node_attributes(G, name), or read a file with cq.read_communities(path).",
        )
    raise InvalidCommunities(
        f"No node has the attribute {brief(name)}.",
        f"The nodes have: {examples(attributes, len(attributes)) or 'no attributes'}.",
    )


def read_keyed(nodes: Values, column: Any) -> Memberships:
    """Read a value for each node: its label, or else the members of its own community."""
    if (listed := read_typed_labels(nodes, column)) is not None:
        return listed
    values = read_column(column)
    if len(values) == 0 or not is_collection(values[0]):
        return read_labels(nodes, values)
    try:
        own = distinct_sets(as_list(values))
        numbers, communities = number_by_appearance(own)
        if sum(map(len, dict.fromkeys(own))) == len(own) and all(
            map(frozenset.__contains__, own, as_list(nodes))
        ):
            return Memberships(nodes, numbers, range(len(communities)), labelled=True)
    except TypeError:
        pass
    raise refuse_collections_by_key(as_list(values))


def read_typed_labels(nodes: Values, column: Any) -> Memberships | None:
    """Read a column whose type spares hashing each label: numbers, text or categories."""
    if (array := as_numbers(column)) is not None:
        return _read_numbers(nodes, array)
    coded = as_codes(column)
    return None if coded is None else _checked(nodes, *coded)


def read_labels(nodes: Values, labels: Values) -> Memberships:
    """Read labels that are Python objects, or an int64 array."""
    plain = isinstance(labels, np.ndarray) or not labels or type(labels[0]) in (int, np.int64)
    if plain and (integers := as_integers(labels)) is not None:
        return Memberships(nodes, *_number(integers), labelled=True)
    try:
        numbers, names = number_by_appearance(as_list(labels))
    except TypeError:
        unmasked = [None if label is np.ma.masked else label for label in labels]
        _check_labels(unmasked)
        try:
            numbers, names = number_by_appearance(unmasked)
        except TypeError:
            raise InvalidCommunities(
                "Labels must be hashable, as integers and strings are."
            ) from None
    return _checked(nodes, numbers, names)


def _check_labels(labels: Sequence[Any]) -> None:
    """Refuse values that are not labels."""
    for problem, remedy, is_bad in (
        ("collections", "For overlap, use cq.from_memberships.", is_collection),
        ("fractional", "Continuous values are not communities: bin them first.", _is_fractional),
    ):
        if bad := list(filter(is_bad, labels)):
            raise InvalidCommunities(
                f"Labels cannot be {problem}; found {counted(len(bad), 'such label')}: "
                f"{examples(bad, len(bad))}.",
                remedy,
            )


def _number(integers: Ints) -> tuple[Ints, Values]:
    # Small integers are their own numbers: one that is unused is an empty community.
    if fits_table(bound := upper_bound(integers), integers.size // 2):
        return integers, range(bound)
    return number_integers(integers)


def _read_numbers(nodes: Values, array: Numbers) -> Memberships | None:
    """Read integers and whole floats. Any others take the general way, which names them."""
    if np.can_cast(array.dtype, np.int64):
        return read_labels(nodes, np.ascontiguousarray(array, np.int64))
    with np.errstate(invalid="ignore"):
        integers = array.astype(np.int64)
    if array.dtype.kind != "f" or not np.array_equal(integers, array):
        return None
    numbers, names = _number(integers)
    return Memberships(nodes, numbers, np.array(names, float).tolist(), labelled=True)


def _checked(nodes: Values, numbers: Ints, names: list[Any]) -> Memberships:
    """Check the distinct labels, and give the null ones the number -1."""
    if not set(map(type, names)) <= {int, str}:
        _check_labels(names)
        if not (is_real := ~np.fromiter(map(is_null, names), bool)).all():
            renumbered = np.append(np.where(is_real, is_real.cumsum() - 1, -1), -1)
            numbers = renumbered[numbers]
            names = list(take(names, np.flatnonzero(is_real)))
    has_nulls = upper_bound(numbers) > len(names)
    return Memberships(nodes, numbers, names, labelled=True, has_nulls=has_nulls)


def _is_fractional(label: Any) -> bool:
    is_number = isinstance(label, (Real, Decimal)) and not is_null(label)
    return is_number and (abs(label) == np.inf or label % 1 != 0)
