"""Read back what a figure shows."""

import numpy as np
from matplotlib.colors import to_hex, to_rgb


def marks(ax, kind):
    return next((c for c in ax.collections if c.get_label() == f"_{kind}"), None)


def centres(ax, kind="nodes"):
    return np.asarray(marks(ax, kind).get_offsets())


def fills(ax):
    return [to_hex(colour) for colour in marks(ax, "nodes").get_facecolors()]


def ringed(ax):
    """The positions in the graph of the nodes of a partition that have a ring."""
    rings = [] if marks(ax, "misplaced") is None else centres(ax, "misplaced").tolist()
    return [v for v, centre in enumerate(centres(ax).tolist()) if centre in rings]


def radius(ax):
    """A node's radius in pixels."""
    return np.sqrt(marks(ax, "nodes").get_sizes()[0]) / 2 * ax.figure.dpi / 72


def rendered(ax):
    """The figure's pixels, by x and then y, from the bottom left."""
    ax.figure.canvas.draw()
    return np.asarray(ax.figure.canvas.buffer_rgba())[::-1, :, :3].transpose(1, 0, 2) / 255


def colour_at(ax, centre, angle=0, radii=0):
    """The colour so many node radii from a point of the layout."""
    pixels = rendered(ax)
    step = radii * radius(ax) * np.array([np.cos(angle), np.sin(angle)])
    x, y = (ax.transData.transform(centre) + step).astype(int)
    return to_hex(pixels[x, y])


def legend_texts(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def in_reading_order(ax):
    rendered(ax)
    line = ax.get_legend().get_texts()[0].get_window_extent().height
    boxes = {text.get_text(): text.get_window_extent() for text in ax.get_legend().get_texts()}
    top = max(box.y0 for box in boxes.values())
    return sorted(boxes, key=lambda name: (round((top - boxes[name].y0) / line), boxes[name].x0))


def is_inside(box, frame):
    return (box.min >= frame.min - 1).all() and (box.max <= frame.max + 1).all()


def contrast(first, second):
    """WCAG 2's contrast ratio."""
    channels = np.array([to_rgb(first), to_rgb(second)])
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    dark, light = sorted(linear @ [0.2126, 0.7152, 0.0722])
    return (light + 0.05) / (dark + 0.05)
