"""Edges, arrows, nodes and rings. Sizes are in points. Importing this needs matplotlib."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import Collection, LineCollection, PathCollection
from matplotlib.colors import to_rgb
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform

from ..model.arrays import Floats, Mask
from ..model.cover import Cover
from ..model.graph import Edges
from ..quality.inside import in_some_community
from .canvas import GREY, Theme, ink_on
from .colouring import Colouring

DARK_GREY = "#666666"
# Shapes are drawn around a node of diameter 1, as `scatter` draws its markers.
DISC = Path.circle(radius=0.5)
RING = 1.36  # the outer radius of a ring, in node radii
RING_SHAPE = Path.make_compound_path(
    Path.circle(radius=RING / 2),
    Path(np.asarray(DISC.vertices) * [1.08, -1.08], DISC.codes),  # wound backwards, to cut a hole
)
ARROWHEAD = np.array([0, 1 + 0.36j, 0.8, 1 - 0.36j, 0])  # x + iy, with its tip at 0


def left_out_colour(theme: Theme) -> Any:
    """Return the grey of a node that is in no community."""
    return to_rgb(DARK_GREY if theme.is_dark else GREY)


def draw_edges(
    ax: Axes, xy: Floats, edges: Edges, cover: Cover, width: float, theme: Theme
) -> tuple[Collection, Floats]:
    """Draw the edges, those between communities fainter. Also return each one's colour."""
    inside = in_some_community(edges, cover)
    opacity = float(np.clip(22 / np.sqrt(inside.size + 1), 0.1, 1))
    colours = np.array([(*theme.faded(s), opacity) for s in (0.36, 0.66)])[inside.astype(int)]
    # Opposite arcs share one line, and the darker lines go on top.
    once = np.unique(np.sort([edges.tail, edges.head], 0).T @ [len(xy), 1], return_index=True)[1]
    order = once[inside[once].argsort(kind="stable")]
    segments: Any = np.stack([xy[edges.tail], xy[edges.head]], 1)[order]
    lines = LineCollection(segments, colors=colours[order], lw=width, zorder=1, label="_edges")
    ax.add_collection(lines, autolim=False)
    return lines, colours


def draw_arrows(
    ax: Axes, xy: Floats, edges: Edges, rim: Floats, radius: float, length: float, colours: Floats
) -> Collection:
    """Put an arrowhead on each arc, with its tip on the rim of the node that it leads to."""
    backwards = np.exp(1j * np.angle((xy[edges.tail] - xy[edges.head]) @ [1, 1j]))
    corners = (rim[edges.head, None] + length * ARROWHEAD) * backwards[:, None] / (2 * radius)
    heads = [Path(head, closed=True) for head in np.stack([corners.real, corners.imag], 2)]
    return _stamp(ax, heads, xy[edges.head], radius, fc=colours, lw=0, zorder=1.5, label="_arrows")


def draw_nodes(
    ax: Axes, xy: Floats, colouring: Colouring, radius: float, theme: Theme
) -> Collection:
    """Draw a disc for each node, or a pie with a slice for each of its communities."""
    cover, colours = colouring
    bearings = _bearings(cover, xy)
    shapes, fills = [], []
    for first, count in zip(cover.first.tolist(), cover.multiplicity.tolist(), strict=True):
        own = slice(first, first + count)
        shapes += _slices(bearings[own]) if count > 1 else [DISC]
        fills += [colours[c] for c in cover.community[own].tolist()] or [left_out_colour(theme)]
    centres = xy.repeat(cover.multiplicity.clip(1), 0)
    # A line between slices would run through the name.
    widths = [min(0.06 * radius, 0.8) * (shape is DISC) for shape in shapes]
    outline = {"ec": [theme.paper], "lw": widths}
    return _stamp(ax, shapes, centres, radius, fc=fills, zorder=2, label="_nodes", **outline)


def draw_rings(ax: Axes, xy: Floats, ringed: Mask, radius: float, theme: Theme) -> Collection:
    """Ring some nodes, in black and white so that one of the two shows on any background."""
    style = {"fc": theme.ink, "ec": ink_on(theme.ink), "lw": 0.06 * radius}
    return _stamp(ax, [RING_SHAPE], xy[ringed], radius, zorder=3, label="_misplaced", **style)


def _stamp(
    ax: Axes, shapes: list[Path], centres: Floats, radius: float, **style: Any
) -> Collection:
    stamps = PathCollection(
        shapes, [(2 * radius) ** 2], offsets=centres, offset_transform=ax.transData, **style
    )
    stamps.set_transform(IdentityTransform())
    return ax.add_collection(stamps, autolim=False)


def _bearings(cover: Cover, xy: Floats) -> Floats:
    """Return, for each membership, the angle from the node to the middle of the community."""
    # Shared nodes count for little: they lie between communities, not in the middle of one.
    weights = cover.matrix(cover.multiplicity[cover.member] ** -2.0)
    z = xy @ [1, 1j]
    totals, masses = (weights.T @ z)[cover.community], weights.sum(0)[cover.community]
    bearings: Floats = np.angle(totals - masses * z[cover.member])
    return bearings


def _slices(bearings: Floats) -> list[Path]:
    """Cut a disc into equal slices, turned so that each comes as near its bearing as it can."""
    step = 2 * np.pi / bearings.size
    middles = step * bearings.argsort().argsort()
    middles += np.angle(np.exp(1j * (bearings - middles)).sum())
    wedges = [Path.wedge(*np.degrees([m - step / 2, m + step / 2])) for m in middles]
    return [Path(np.divide(wedge.vertices, 2), wedge.codes) for wedge in wedges]
