"""Measure names and find room for them. Sizes are in points. Importing this needs matplotlib."""

from collections.abc import Sequence

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from ..model.arrays import Floats
from .fonts import literal_text

# Where a name may stand beside its node, the best places first.
DIRECTIONS = np.array([(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)])
SWEEPS = 3
MAX_AVOIDED, SQUARES = 500, 12  # lines, and squares for each
CLASH, NEARNESS = 4, 0.2  # the costs of covering another text, and the space around an obstacle


def half_sizes(texts: Sequence[str]) -> Floats:
    """Return half of each text's width and height, at a font size of 1."""
    font = FontProperties(family=literal_text(texts)["fontfamily"], size=100)
    widths = [text_to_path.get_text_width_height_descent(text, font, False)[0] for text in texts]
    return np.stack([np.array(widths) / 200, np.full(len(texts), 0.55)], 1)


def places_beside(
    anchors: Floats,
    gaps: Floats,
    halves: Floats,
    obstacles: Floats,
    costs: Floats,
    frame: Floats,
    lines: Floats,
) -> Floats:
    """Return a centre for each text, at its gap from its anchor, where it covers the least.

    Rectangles are (left, bottom, right, top). To cover an obstacle has its cost for each unit of
    area, and the rectangles of `lines` cost 1. Texts keep within the frame.
    """
    units = DIRECTIONS / np.hypot(*DIRECTIONS.T)[:, None]
    centres = anchors[:, None] + gaps[:, None, None] * units + halves[:, None] * DIRECTIONS
    options = np.concatenate([centres - halves[:, None], centres + halves[:, None]], 2)
    # A text that only comes near another node could be taken for that node's.
    surroundings = obstacles + 1.5 * halves[:, 1].max() * np.array([-1, -1, 1, 1])
    obstacles = np.vstack([obstacles, surroundings, lines])
    costs = np.concatenate([costs, np.full(costs.size, NEARNESS), np.ones(len(lines))])
    fixed = np.array([_overlaps(boxes, obstacles) @ costs for boxes in options])
    fixed -= 2 * CLASH * np.array([_overlaps(boxes, frame[None])[:, 0] for boxes in options])
    fixed += 0.02 * halves.prod(1)[:, None] * np.arange(len(DIRECTIONS))
    chosen, taken = np.zeros(len(anchors), int), np.zeros((len(anchors), 4))
    for i in np.tile(np.argsort(-fixed.mean(1)), SWEEPS):
        taken[i] = 0
        chosen[i] = (fixed[i] + CLASH * _overlaps(options[i], taken).sum(1)).argmin()
        taken[i] = options[i, chosen[i]] + halves[i, 1] * np.array([-1, -0.2, 1, 0.2])  # a space
    places: Floats = centres[np.arange(len(anchors)), chosen]
    return places


def along(starts: Floats, ends: Floats, width: float) -> Floats:
    """Stand in for lines by rows of squares of the same area; for none, if lines are everywhere."""
    if len(starts) > MAX_AVOIDED:
        return np.empty((0, 4))
    centres = np.linspace(starts, ends, SQUARES + 2)[1:-1].reshape(-1, 2)
    sides = np.sqrt(np.hypot(*(ends - starts).T) * width / SQUARES)
    return rectangles(centres, np.tile(sides, SQUARES)[:, None] / 2)


def rectangles(centres: Floats, halves: Floats) -> Floats:
    """Return the rectangles with these centres and half sizes."""
    return np.hstack([centres - halves, centres + halves])


def _overlaps(some: Floats, others: Floats) -> Floats:
    """Return the area that each of some rectangles shares with each of the others."""
    width, height = (
        np.minimum.outer(some[:, k + 2], others[:, k + 2])
        - np.maximum.outer(some[:, k], others[:, k])
        for k in (0, 1)
    )
    areas: Floats = width.clip(0) * height.clip(0)
    return areas
