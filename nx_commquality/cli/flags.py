"""Spell the options that an error names as the command's flags."""

import shlex

from ..model.errors import UNWEIGHTED, Option
from ..quality.domain import AS_UNDIRECTED

# A truth's own flag for each option of `read_communities`.
FOR_TRUTH = {
    "format": "truth_format",
    "node_column": "truth_node_column",
    "community_column": "truth_column",
    "sheet": "truth_sheet",
}
OTHERWISE_NAMED = {"nodes": "--all-nodes", "graph": "the graph to `score`"}


def as_flag(option: Option) -> str:
    """Write an option as it is typed on the command line."""
    if option == UNWEIGHTED:
        return "--unweighted"
    if option == AS_UNDIRECTED:
        return "--undirected, without --directed"
    flag = OTHERWISE_NAMED.get(option.name, f"--{option.name.replace('_', '-')}")
    return flag if option.value is None else f"{flag} {shlex.quote(str(option.value))}"


def as_truth_flag(option: Option) -> str:
    """Write an option as it is typed for the truth."""
    return as_flag(option._replace(name=FOR_TRUTH.get(option.name, option.name)))
