"""Read several results, such as the runs of one method."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, TypeAlias

from ..model.errors import InvalidCommunities, brief, naming
from ..model.memberships import Memberships
from .communities import Communities, read_memberships
from .kinds import full_name, is_a, is_collection

Runs: TypeAlias = Mapping[Any, Communities] | Iterable[Communities]


def read_runs(runs: Any, G: object = None) -> dict[Hashable, Memberships]:
    """Read a list or a dict of results, or a DataFrame with a column of labels for each."""
    if not is_collection(runs):
        raise InvalidCommunities(f"runs is a list or a dict of results, not {full_name(runs)}.")
    listed = {}
    is_named = is_a(runs, Mapping, "pandas.DataFrame")
    for name, run in runs.items() if is_named else enumerate(runs):
        with naming(f"Run {brief(name)}"):
            if isinstance(run, (set, frozenset)) and run and not is_collection(next(iter(run))):
                raise InvalidCommunities(
                    "This is one community, so runs is a single result.", "Pass a list of results."
                )
            listed[name] = read_memberships(run, G)
    if not listed:
        raise InvalidCommunities("There are no runs.")
    return listed
