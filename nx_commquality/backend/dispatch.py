"""The backend `commquality`. NetworkX's own results and exceptions hold here.

Ordinary input is scored with our formulas. Whatever we would refuse or read differently goes
back to NetworkX.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any

import networkx as nx

from ..inputs.groups import PLAIN_GROUPS, as_memberships
from ..inputs.networkx_graphs import read_adjacency
from ..inputs.placement import on_graph
from ..inputs.weights import PLAIN_NUMBERS
from ..quality.modularity import eq_of
from ..quality.tally import Tally

# Below this dispatch eats the gain, and a last digit could break a tie in naive greedy search.
MIN_NODES = 100


def convert_from_nx(G: nx.Graph[Any], **_: object) -> nx.Graph[Any]:
    """Return the graph itself: a converted copy would go stale when a weight is edited."""
    # The dispatcher will store the result in our slot of its cache. With the slot detached,
    # nothing stays on the graph and no cache warning follows.
    cache = getattr(G, "__networkx_cache__", None) or {}
    backends = cache.get("backends", {})
    backends.pop("commquality", None)
    if not backends:
        cache.pop("backends", None)
    return G


def convert_to_nx(result: object, **_: object) -> object:
    """Return the result, which is a plain number."""
    return result


def should_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    """Decline, under `backend_priority`, what we would not speed up.

    The communities may be a generator, so they are not looked at.
    """
    G = args[0] if args else kwargs["G"]
    return len(G) >= MIN_NODES or f"graphs under {MIN_NODES} nodes gain nothing"


def modularity(
    G: nx.Graph[Any], communities: Iterable[Any], weight: Hashable = "weight", resolution: float = 1
) -> Any:
    """Answer `nx.community.modularity`."""
    return _answer("modularity", G, list(communities), weight, resolution)


def overlapping_modularity(
    G: nx.Graph[Any],
    communities: Iterable[Any],
    *,
    weight: Hashable = "weight",
    resolution: float = 1,
) -> Any:
    """Answer `nx.community.overlapping_modularity`."""
    return _answer("overlapping_modularity", G, list(communities), weight, resolution)


def _answer(
    name: str, G: nx.Graph[Any], communities: list[Any], weight: Hashable, resolution: float
) -> Any:
    try:
        tally = _ordinary(G, communities, weight, may_overlap=name != "modularity")
        if tally and type(resolution) in PLAIN_NUMBERS:
            return eq_of(tally, resolution)
    except (ValueError, TypeError):
        pass  # we refuse this input, so NetworkX decides what it means
    function = getattr(nx.community, name)
    return function(G, communities, weight=weight, resolution=resolution, backend="networkx")


def _ordinary(
    G: nx.Graph[Any], communities: list[Any], weight: Hashable, *, may_overlap: bool
) -> Tally | None:
    """Read the input, unless NetworkX would read it differently."""
    if type(G).adjacency is not nx.Graph.adjacency:
        return None
    if not set(map(type, communities)) <= PLAIN_GROUPS:
        return None
    listed = as_memberships(communities)
    graph, weight_types = read_adjacency(G, weight)
    cover = on_graph(listed, graph)
    no_repeats = cover.community.size == listed.community.size
    is_whole = cover.is_partition or (may_overlap and not cover.left_out.size)
    plain_weights = weight_types <= PLAIN_NUMBERS and not graph.is_extreme
    return Tally(graph, cover) if no_repeats and is_whole and plain_weights else None
