"""Read a list of communities, and refuse the two shapes that are as often something else."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from numbers import Real
from typing import Any

from ..model.conversion import Values, as_list, flatten, flatten_nodes, group_numbers
from ..model.errors import InvalidCommunities, brief
from ..model.memberships import Community, Memberships
from .columns import read_column
from .kinds import COLUMNS, is_a, is_collection

PLAIN_GROUPS = frozenset({set, frozenset, list, tuple, Community})
GROUPS_PER_STEP = 64

AS_SETS = "If they are communities, pass set(map(frozenset, x))."
AS_LABELS = "If they are each node's labels, pass cq.from_memberships(x, nodes=G)."
AS_COLUMNS = (
    "Of a table with a node and a label in each row, pass the two columns: "
    "cq.from_memberships(labels, nodes=nodes)."
)
AS_PATHS = (
    "If each is a node's path in a hierarchy, pass one level, as the labels str(path[:depth])."
)


def read_groups(groups: Sequence[Any]) -> Memberships:
    """Read collections of nodes, unless their shape leaves another reading open."""
    kinds = set(map(type, groups))
    if kinds == {Community}:
        labels = {group.label: None for group in groups}
        return as_memberships(groups, list(labels) if len(labels) == len(groups) else None)
    given = groups
    if not kinds <= PLAIN_GROUPS:
        groups = list(map(_read_group, groups))
    sizes = list(map(len, groups))
    try:
        if min(sizes) == max(sizes) and all(is_a(row, list, tuple, *COLUMNS) for row in given):
            _refuse_rows(groups, sizes[0])
        if max(sizes) <= len(groups):
            _refuse_one_for_each_node(groups)
    except TypeError:  # an unhashable member, which gets its own message later
        pass
    return as_memberships(groups, sizes=sizes)


def as_memberships(
    groups: Sequence[Collection[Any]], names: Values | None = None, sizes: list[int] | None = None
) -> Memberships:
    """Take collections of nodes at their word."""
    sizes = sizes or list(map(len, groups))
    members = flatten_nodes(groups, sum(sizes))
    return Memberships(members, group_numbers(sizes), names or range(len(groups)))


def _read_group(group: Any) -> Collection[Any]:
    if not is_collection(group):
        raise InvalidCommunities(
            f"The list mixes communities with single values such as {brief(group)}.",
            "Give every community as a set, even one of a single node.",
        )
    # The keys alone of {node: share} would count a share of 0 as membership.
    if isinstance(group, Mapping) and any(isinstance(share, Real) for share in group.values()):
        raise InvalidCommunities(
            "A community is a dict of numbers.",
            "Score {node: share} with cq.fuzzy_modularity, pass {node: label} without a list "
            "around it, or pass sets of nodes.",
        )
    return group if type(group) in PLAIN_GROUPS else as_list(read_column(group))


def _refuse_rows(rows: Sequence[Collection[Any]], width: int) -> None:
    """Refuse rows of one length, if one repeats a value or they are pairs that overlap."""
    if width == 2 and len(set(flatten(rows))) < 2 * len(rows):
        cause = "These are pairs that share a value, as the rows (node, label) of a table do."
    elif width > 2 and any(map(repeats_a_value, rows)):
        cause = "These rows are of one length and one repeats a value, as in an array of labels."
    else:
        return
    readings = []
    if len(rows) == 1:
        readings.append("If the row holds a label for each node, pass x[0], or x.ravel().")
    elif all(map({0, 1}.issuperset, rows)):
        readings.append(
            "If this is a membership matrix with a row for each node, pass "
            "cq.from_memberships(np.array(x), nodes=G)."
        )
    else:
        if width == 2 and len({next(iter(row)) for row in rows}) == len(rows):
            readings.append("If they are (node, label), pass dict(x).")
        elif width == 2:
            readings.append(AS_COLUMNS)
        readings += [AS_PATHS] if any(map(repeats_a_value, rows)) else [AS_LABELS, AS_PATHS]
    raise InvalidCommunities(cause, " ".join([*readings, AS_SETS]))


def _refuse_one_for_each_node(groups: Sequence[Collection[Any]]) -> None:
    """Refuse at least as many communities as nodes, if two are equal and not empty."""
    nodes: set[Hashable] = set()
    for start in range(0, len(groups), GROUPS_PER_STEP):
        nodes.update(*groups[start : start + GROUPS_PER_STEP])
        if len(nodes) > len(groups):
            return
    filled = list(filter(None, distinct_sets(groups)))
    if len(set(filled)) == len(filled):
        return
    readings = [AS_LABELS]
    if all(isinstance(group, (list, tuple)) for group in groups):
        is_column = all(len(group) == 1 for group in groups)
        readings.append(
            "If this is a column of labels, pass np.ravel(x)." if is_column else AS_PATHS
        )
    raise InvalidCommunities(
        "There are at least as many communities as nodes in them, and two are equal, as in a list "
        "with an entry for each node.",
        " ".join(readings),
        " If they are communities, pass each once: set(map(frozenset, x)).",
    )


def refuse_collections_by_key(values: Sequence[Any]) -> InvalidCommunities:
    """Return the error for a mapping whose values are collections."""
    as_path = (
        "If it maps each node to its path in a hierarchy, pass one level: "
        "{node: str(path[:depth]) for node, path in d.items()}."
    )
    ordered = all(isinstance(value, (tuple, list)) for value in values)
    if ordered and any(map(repeats_a_value, values)):
        return InvalidCommunities(
            "A value of this mapping repeats an item, so it lists neither members nor labels.",
            as_path,
        )
    return InvalidCommunities(
        "A mapping to collections is ambiguous.",
        "If it maps each name to its members, pass d.values(), or of a Series list(d). If it maps "
        "each node to several labels, pass cq.from_memberships(d).",
        f" {as_path}" if ordered else "",
    )


def repeats_a_value(row: Collection[Any]) -> bool:
    """Tell whether a value comes twice. Values that cannot be hashed do not count."""
    try:
        return len(set(row)) < len(row)
    except TypeError:
        return False


def distinct_sets(groups: Sequence[Collection[Any]]) -> list[frozenset[Hashable]]:
    """Freeze each group, but an object that is listed many times only once."""
    frozen: dict[frozenset[Hashable], frozenset[Hashable]] = {}
    by_identity = {
        key: frozen.setdefault(members := frozenset(group), members)
        for key, group in dict(zip(map(id, groups), groups, strict=True)).items()
    }
    return [by_identity[id(group)] for group in groups]
