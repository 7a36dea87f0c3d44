"""Fit a drawn graph to its axes. Sizes are in points. Importing this needs matplotlib."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.text import Text

from ..model.arrays import Floats, Mask
from ..teaching.notation import label
from . import canvas, marks
from .canvas import SMALLEST_TEXT, TEXT_GROWTH, Theme, extent, ink_on
from .colouring import Colouring
from .fonts import literal_text
from .legend import draw_legend, lists_communities
from .lettering import along, half_sizes, places_beside, rectangles
from .resizing import Resizer
from .scene import Scene

SMALLEST_RADIUS = 1.2
# In distances between close nodes: smaller, as more must show between them.
RADIUS, RADIUS_WITH_NAMES, RADIUS_WITH_ARROWS, RADIUS_BESIDE_NAMES = 0.37, 0.34, 0.28, 0.25
NAME_COVER = 0.075  # the most of the picture that names beside nodes may cover
MAX_TAGGED = 60
MAX_STRETCH = 1.6


class Panel(NamedTuple):
    """One set of communities to draw, and the nodes to ring."""

    ax: Axes
    colouring: Colouring
    ringed: Mask


class Fit(NamedTuple):
    """The sizes at which a scene fills some room."""

    scale: float  # points for each unit of the layout
    margin: Floats  # around the nodes' centres, across and up
    radius: float
    font_size: float
    names_are_inside: bool


def draw_panels(scene: Scene, panels: Sequence[Panel], titles: Sequence[str] = ()) -> None:
    """Draw a scene in each panel, at one scale and in the same place."""
    for panel in panels:
        panel.ax.set_axis_off()
    room = np.min([canvas.room(panel.ax) for panel in panels], 0)
    text_size = min(canvas.text_size(panel.ax) for panel in panels)
    for (ax, *_), title in zip(panels, titles, strict=False):
        size = 1.2 * (scene.font_size or text_size)
        if ax.get_title() in ("", title):  # the caller's own title stays
            ax.set_title(title, size=size, color=Theme.behind(ax).ink, pad=0.8 * size)
    span = np.ptp(scene.xy, axis=0)
    is_below, key = _draw_legends(panels, room, span + scene.spacing, scene.font_size or text_size)
    reserved = key * ([0, 1] if is_below else [1, 0])
    halves = half_sizes(scene.names)
    left = np.maximum(room - reserved, room / 3)
    fit = _fit(scene, left, halves, text_size)
    if not (fit.names_are_inside or scene.is_given):
        # Names need width, so use what wide axes have to spare, less a share for the legend.
        spare = 0.8 * room[0] / room[1] * span[1] / max(span[0], scene.spacing)
        stretch = [np.clip(spare, 1, MAX_STRETCH), 1]
        scene, span = scene._replace(xy=scene.xy * stretch), span * stretch
        fit = _fit(scene, left, halves, text_size)

    graph = span * fit.scale + 2 * fit.margin
    whole = np.maximum(graph + reserved, key)
    middle = scene.xy.min(0) + span / 2
    low = middle + (reserved * [0.5, -0.5] - whole / 2) / fit.scale
    high = low + whole / fit.scale
    anchor = (0.5, key[1] / whole[1]) if is_below else (1 - key[0] / whole[0], 0.5)
    frame = rectangles(middle * fit.scale, graph / 2)
    for panel in panels:
        ax, resizer = panel.ax, Resizer(whole[0])
        ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
        ax.set_aspect("equal", adjustable="box")
        ax.add_artist(resizer)
        if legend := ax.get_legend():
            legend.set_loc("upper center" if is_below else "center left")
            legend.set_bbox_to_anchor(anchor)
            if scene.font_size is None:
                resizer.follow([*legend.texts, legend.get_title()], "fontsize", TEXT_GROWTH)
                resizer.follow(legend.get_lines(), "markersize", TEXT_GROWTH)
        _draw_marks(scene, panel, fit, text_size, resizer)
        texts, taken = _write_names(scene, panel, panels[-1].ringed, fit, halves, frame)
        texts += _write_tags(scene, panel, fit, scene.font_size or 0.8 * text_size, taken, frame)
        if scene.font_size is None:
            resizer.follow(texts, "fontsize")


def _draw_legends(
    panels: Sequence[Panel], room: Floats, shape: Floats, size: float
) -> tuple[bool, Floats]:
    """Draw legends below or beside, whichever leaves a larger graph. Say which, and their size."""

    def draw(height: float | None) -> Floats:
        legends = [
            draw_legend(ax, colouring, bool(ringed.any()), size, height, Theme.behind(ax))
            for ax, colouring, ringed in panels
        ]
        largest: Floats = np.max(list(map(extent, legends)), 0)
        return largest

    def scale(option: tuple[bool, float | None]) -> float:
        is_below, key = option[0], draw(option[1])
        left = room - key * ([0, 1] if is_below else [1, 0])
        return -np.inf if is_below and key[0] > room[0] else float((left / shape).min())

    is_below, height = max([(True, None), (False, room[1]), (True, room[1])], key=scale)
    return is_below, draw(height)


def _fit(scene: Scene, room: Floats, halves: Floats, text_size: float) -> Fit:
    """Fill the room. Names go inside the nodes unless that would make them much smaller."""
    span = np.ptp(scene.xy, axis=0)

    def fitted(share: float, padding: Any) -> tuple[float, Floats, float]:
        scale = ((room - 2 * padding).clip(room / 3) / (span + scene.spacing)).min()
        radius = float(np.clip(share * scene.spacing * scale, SMALLEST_RADIUS, 2.2 * text_size))
        if scene.node_size is not None:
            radius = max(np.sqrt(scene.node_size) / 2, 1e-3)  # arrows are measured in radii
        margin = np.minimum(1.1 * marks.RING * radius + padding, room / 3)
        scale = ((room - 2 * margin) / np.maximum(span, scene.spacing)).min()
        return scale, margin, radius

    share = RADIUS_WITH_NAMES if scene.names else RADIUS
    scale, margin, radius = fitted(RADIUS_WITH_ARROWS if scene.network.directed else share, 0)
    if not scene.names:
        return Fit(scale, margin, radius, text_size, True)
    inside = 0.92 * radius / np.hypot(*halves.T).max()
    area = ((span + scene.spacing) * scale).prod()
    uncrowded = np.sqrt(NAME_COVER * area / (4 * halves.prod(1).sum() + 1))
    beside = float(np.clip(uncrowded, SMALLEST_TEXT, text_size))
    if inside >= (scene.font_size or 0.7 * beside):
        return Fit(scale, margin, radius, scene.font_size or min(inside, 1.6 * text_size), True)
    size = scene.font_size or beside
    return Fit(*fitted(RADIUS_BESIDE_NAMES, size * halves.max(0) * [0.7, 2]), size, False)


def _draw_marks(scene: Scene, panel: Panel, fit: Fit, text_size: float, resizer: Resizer) -> None:
    (ax, colouring, ringed), xy, edges = panel, scene.xy, scene.network.edges
    theme, radius = Theme.behind(ax), fit.radius
    width = scene.edge_width
    if width is None:
        width = text_size * float(np.clip(1 / np.sqrt(edges.tail.size + 1), 0.035, 0.14))
    lines, colours = marks.draw_edges(ax, xy, edges, colouring.cover, width, theme)
    stamps = [marks.draw_nodes(ax, xy, colouring, radius, theme)]
    if ringed.any():
        stamps.append(marks.draw_rings(ax, xy, ringed, radius, theme))
    if scene.network.directed and width:
        rim, length = radius * np.where(ringed, marks.RING, 1), 0.35 * radius + 3 * width
        stamps.append(marks.draw_arrows(ax, xy, edges, rim, radius, length, colours))
    if scene.edge_width is None:
        resizer.follow([lines], "linewidth")
    if scene.node_size is None:
        resizer.follow(stamps, "sizes", 2)
        resizer.follow(stamps, "linewidth")


def _write_names(
    scene: Scene, panel: Panel, ringed: Mask, fit: Fit, halves: Floats, frame: Floats
) -> tuple[list[Text], Floats]:
    """Write the nodes' names. Also return the rectangles that nodes and names now take."""
    theme, points = Theme.behind(panel.ax), scene.xy * fit.scale
    rim = fit.radius * np.where(ringed, marks.RING, 1)
    taken = rectangles(points, rim[:, None])
    if not scene.names:
        return [], taken
    styles: list[dict[str, Any]]
    if fit.names_are_inside:
        styles = [{"color": ink_on(fill)} for fill in _mean_fills(panel.colouring, theme)]
    else:
        halves, costs = halves * fit.font_size, np.where(ringed, 20.0, 2.0)
        gaps, (tail, head, _) = rim + 0.15 * fit.font_size, scene.network.edges
        lines = along(points[tail], points[head], 0.3 * fit.font_size)
        points = places_beside(points, gaps, halves, taken, costs, frame, lines)
        taken = np.vstack([taken, rectangles(points, halves)])
        backing = {"boxstyle": "round,pad=0.04", "fc": theme.paper, "ec": "none", "alpha": 0.7}
        styles = [{"color": theme.ink, "bbox": backing}] * len(points)
    return _write(panel.ax, points / fit.scale, scene.names, fit.font_size, styles), taken


def _mean_fills(colouring: Colouring, theme: Theme) -> Floats:
    cover, colours = colouring
    palette = to_rgba_array([colours.get(c, "none") for c in range(cover.count)])[:, :3]
    fills: Floats = cover.matrix(1 / cover.multiplicity[cover.member]) @ palette
    fills[cover.left_out] = marks.left_out_colour(theme)
    return fills.clip(0, 1)


def _write_tags(
    scene: Scene, panel: Panel, fit: Fit, size: float, taken: Floats, frame: Floats
) -> list[Text]:
    """Name the communities where they lie, if the legend cannot."""
    (cover, colours), theme = panel.colouring, Theme.behind(panel.ax)
    tagged = [community for community in colours if cover.sizes[community] > 1]
    if lists_communities(panel.colouring) or not tagged or len(colours) > MAX_TAGGED:
        return []
    names = cover.community_names()
    texts, anchors, gaps = [label(names[c], 12) for c in tagged], [], []
    for community in tagged:
        points = scene.xy[cover.member[cover.community == community]] * fit.scale
        anchors.append(points[np.hypot(*(points - np.median(points, 0)).T).argmin()])
        spread = np.median(np.hypot(*(points - anchors[-1]).T))
        gaps.append(min(fit.radius + spread, scene.spacing * fit.scale))
    halves = (half_sizes(texts) + 0.2) * size
    costs = np.ones(len(taken))
    places = places_beside(
        np.array(anchors), np.array(gaps), halves, taken, costs, frame, taken[:0]
    )
    box = {"boxstyle": "round,pad=0.18", "ec": theme.paper, "lw": size / 10}
    styles = [{"color": ink_on(colours[c]), "bbox": box | {"fc": colours[c]}} for c in tagged]
    return _write(panel.ax, places / fit.scale, texts, size, styles)


def _write(
    ax: Axes, places: Floats, texts: Sequence[str], size: float, styles: list[dict[str, Any]]
) -> list[Text]:
    common = {"ha": "center", "va": "center_baseline", "zorder": 4, **literal_text(texts)}
    return [
        ax.text(x, y, text, size=size, in_layout=False, **common, **style)
        for (x, y), text, style in zip(places.tolist(), texts, styles, strict=True)
    ]
