"""Read fuzzy communities: one {node: share} each."""

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from ..model.conversion import flatten, float_array, group_numbers
from ..model.errors import InvalidCommunities, counted, examples, measure_option
from ..model.memberships import Memberships
from .columns import read_column
from .kinds import is_a, is_collection

SHARE_TOLERANCE = 1e-6  # shares may have been float32


def read_shares(given: Iterable[Mapping[Any, float]] | Memberships) -> Memberships:
    """Read the members and their shares."""
    if isinstance(given, Memberships):
        return given
    groups: Any = read_column(given) if is_collection(given) else [given]
    if not all(is_a(group, Mapping, "pandas.Series") for group in groups):
        raise InvalidCommunities(
            "Fuzzy communities are a list with one {node: share} for each community.",
            *("Score plain sets with ", measure_option("eq"), "."),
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
    return Memberships(members, community, range(len(groups)), shares=float_array(shares))
