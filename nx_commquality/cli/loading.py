"""Read each file of communities under the flags that are meant for it."""

from __future__ import annotations

from argparse import Namespace
from contextlib import suppress
from typing import Any, NamedTuple

from ..files.communities import Options, read_file
from ..files.node_ids import GraphIds
from ..model.errors import InvalidCommunities, Option, counted
from ..model.memberships import Community
from .flags import FOR_TRUTH, as_truth_flag

COLUMNS = "node_column", "community_column"


class Loaded(NamedTuple):
    """A file's communities, whose nodes are strings, and the line that says how it was read."""

    path: str
    communities: list[set[Any]]
    nodes: set[Any]
    is_in_turn: bool
    is_table: bool
    note: str


def load_result(path: str, graph: GraphIds | None, flags: Namespace) -> Loaded:
    """Read a result. Among several, one that is no table needs no columns."""
    options = _options(flags)
    try:
        return _load(path, options, graph)
    except InvalidCommunities as error:
        if len(flags.files) > 1 and Option("community_column") in error.options:
            with suppress(InvalidCommunities):
                bare = options._replace(node_column=None, community_column=None)
                if not (loaded := _load(path, bare, graph)).is_table:
                    return loaded
        raise


def load_truth(path: str, graph: GraphIds | None, flags: Namespace) -> Loaded:
    """Read a truth, which may be laid out unlike the results.

    Their columns' names hold for it if it has them. Their format and their columns' numbers
    would fit any file, so these hold only if the truth is unclear and its error offers them.
    """
    shared = _options(flags)
    if shared.community_column is not None and flags.truth_column is None and path in flags.files:
        remedy = "Name the truth's column with ", Option("truth_column"), "."
        raise InvalidCommunities("The file holds a result too.", *remedy, where=path)
    own = shared._replace(**{name: getattr(flags, flag) for name, flag in FOR_TRUTH.items()})
    unset = {k: v for k, v in shared._asdict().items() if v is not None and getattr(own, k) is None}
    names: dict[str, Any] = {k: v for k, v in unset.items() if k != "format" and type(v) is str}
    if names:
        try:
            return _load(path, own._replace(**names), graph, is_truth=True)
        except InvalidCommunities as error:
            if not {*COLUMNS, "sheet"}.intersection(option.name for option in error.options):
                raise _for_truth(error) from None
    try:
        return _load(path, own, graph, is_truth=True)
    except InvalidCommunities as error:
        offered = {
            name: value
            for name, value in unset.items()
            if Option(name, value if name == "format" else None) in error.options
        }
        with suppress(InvalidCommunities):
            if offered:
                return _load(path, own._replace(**offered), graph, is_truth=True)
        raise _for_truth(error) from None


def _options(flags: Namespace) -> Options:
    return Options(*(getattr(flags, name) for name in Options._fields))


def _load(path: str, options: Options, graph: GraphIds | None, is_truth: bool = False) -> Loaded:
    communities, listing = read_file(path, options, graph, is_truth=is_truth)
    if graph is None:  # so that 7 matches 7, even if one file has other ids that are words
        communities = [set(map(str, community)) for community in communities]
    nodes = set().union(*communities)
    found = f"{counted(len(communities), 'community')}, {counted(len(nodes), 'node')}"
    note = f"{path}: Read as {listing.how}: {found}."
    as_given: list[set[Any]] = [c if type(c) is Community else Community(c) for c in communities]
    return Loaded(path, as_given, nodes, bool(listing.firsts), listing.is_table, note)


def _for_truth(error: InvalidCommunities) -> InvalidCommunities:
    return InvalidCommunities(error.message(as_truth_flag))
