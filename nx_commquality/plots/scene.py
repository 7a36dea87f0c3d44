"""`Scene`: a graph with its nodes placed, and the sizes that the caller fixed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from ..model.arrays import Floats
from ..model.conversion import as_list
from ..model.cover import Cover
from ..model.errors import check_choice, non_negative
from ..model.graph import IndexedGraph
from ..teaching.notation import label
from .community_layout import community_layout
from .edge_layout import edge_layout

Positions: TypeAlias = Mapping[Any, Sequence[float]]
Layout: TypeAlias = Literal["edges", "communities"]

MAX_NAMED = 60


class Scene(NamedTuple):
    """What all panels of a picture share. A size of None follows the axes."""

    network: IndexedGraph
    xy: Floats
    spacing: float  # the distance between close nodes
    is_given: bool  # the caller placed the nodes
    names: list[str]  # none, or one for each node
    node_size: float | None
    font_size: float | None
    edge_width: float | None

    @classmethod
    def arrange(
        cls,
        network: IndexedGraph,
        cover: Cover,
        pos: Positions | None,
        layout: Layout,
        seed: int | None,
        with_labels: bool | None,
        **sizes: float | None,
    ) -> Scene:
        """Check the options, and place the nodes."""
        check_choice("layout=", layout, ("edges", "communities"))
        for name, size in sizes.items():
            if size is not None:
                sizes[name] = non_negative(f"{name}=", size)
        if pos is not None:
            xy = _read_positions(pos, network)
        elif layout == "edges":
            xy = edge_layout(network, seed)
        else:
            xy = community_layout(network, cover, seed)
        if with_labels is None:
            with_labels = len(xy) <= MAX_NAMED
        nodes = as_list(network.nodes.nodes) if with_labels and sizes["font_size"] != 0 else []
        return cls(
            network, xy, _spacing(xy), pos is not None, [label(node) for node in nodes], **sizes
        )

    def inches(self) -> tuple[float, float]:
        """Choose the width and height of a new figure, so that the nodes and names have room."""
        span = np.ptp(self.xy, axis=0) / self.spacing + 1
        has_long_names = any(len(name.encode()) > 3 for name in self.names)  # CJK takes 3 bytes
        unit = 0.7 if has_long_names else 0.46 if self.names else 0.2
        width, height = (
            span * np.clip(unit * span.max(), 4.5, 10 if self.names else 6.5) / span.max()
        )
        return max(width, 4.5) + 0.9, max(height, 2) + 0.5  # with room for a legend


def _read_positions(pos: Positions, network: IndexedGraph) -> Floats:
    if not isinstance(pos, Mapping):
        raise TypeError(
            "pos is a dict from each node to its position, such as nx.spring_layout(G) or "
            f"dict(zip(nodes, coordinates)), not a {type(pos).__name__}."
        )
    nodes = as_list(network.nodes.nodes)
    if (absent := np.flatnonzero([node not in pos for node in nodes])).size:
        raise ValueError(f"pos has no position for {network.nodes.describe(absent)}.")
    places = [np.asarray(pos[node], float) for node in nodes]
    is_bad = [place.shape != (2,) or not np.isfinite(place).all() for place in places]
    if (bad := np.flatnonzero(is_bad)).size:
        raise ValueError(f"pos needs two finite numbers for {network.nodes.describe(bad)}.")
    return np.array(places)


def _spacing(xy: Floats) -> float:
    """Measure how near close nodes are. A few that nearly coincide do not shrink all others."""
    from scipy.spatial import KDTree

    if not (side := float(np.ptp(xy, axis=0).max())):
        return 1.0
    nearest = KDTree(xy).query(xy, [2])[0]
    return max(float(np.quantile(nearest, 0.1)), 0.22 * side / len(xy) ** 0.75)
