"""Give each community a colour."""

import re
from collections.abc import Hashable, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..comparison.assignment import best_matching, judged_overlap
from ..model.arrays import Floats, Ints
from ..model.cover import Cover
from ..model.errors import brief, examples
from .canvas import COLOURS

Colours: TypeAlias = Sequence[Any] | Mapping[Any, Any] | str | None

# After the seven that are safe for the colour-blind; none is grey, or lost on white or on black.
FURTHER_COLOURS = [
    *("#8E4FD1", "#A6D854", "#8C5A2B", "#7FE5D3", "#C2185B", "#FFB3A7", "#5F7F1F"),
    *("#C5B8FF", "#F23CD4", "#1B7A80", "#C9B37E", "#4B4BFF", "#1ED31E"),
]


class Colouring(NamedTuple):
    """Communities, and the colour of each that is not empty, in the order of the legend."""

    cover: Cover
    colours: dict[int, str]


def coloured(cover: Cover, xy: Floats, given: Colours) -> Colouring:
    """Colour one set of communities."""
    order = _legend_order(cover)
    groups = [cover.member[cover.community == c] for c in order]
    colours = _chosen(groups, _labels(cover, order), xy, given)
    return Colouring(cover, dict(zip(order, colours, strict=True)))


def coloured_alike(
    reference: Cover, candidate: Cover, xy: Floats, given: Colours
) -> tuple[Colouring, Colouring]:
    """Colour two sets of communities: one colour for a matched pair, and others for the rest."""
    overlap = judged_overlap(reference, candidate)
    cells = best_matching(overlap)
    partner = dict(zip(overlap.columns[cells].tolist(), overlap.rows[cells].tolist(), strict=True))
    rows, columns = _legend_order(reference), _legend_order(candidate)
    groups = {row: reference.member[reference.community == row] for row in rows}
    for column in columns:
        group = partner.setdefault(column, reference.count + column)
        members = candidate.member[candidate.community == column]
        groups[group] = np.union1d(groups.get(group, members), members)
    chosen = _chosen(list(groups.values()), _labels(reference, rows), xy, given)
    colours = dict(zip(groups, chosen, strict=True))
    return (
        Colouring(reference, {row: colours[row] for row in rows}),
        Colouring(candidate, {column: colours[partner[column]] for column in columns}),
    )


def _labels(cover: Cover, communities: list[int]) -> list[Hashable]:
    names = cover.community_names()
    return [names[community] for community in communities]


def _legend_order(cover: Cover) -> list[int]:
    """Sort the communities by label: numbers first, and "c2" before "c10"."""
    names = cover.community_names()

    def key(community: int) -> tuple[bool, Any]:
        if isinstance(name := names[community], Real):
            return False, name
        pieces = re.split(r"(\d{1,30})", str(name).casefold())
        return True, [int(piece) if i % 2 else piece for i, piece in enumerate(pieces)]

    return sorted(np.flatnonzero(cover.sizes).tolist(), key=key)


def _chosen(groups: list[Ints], labels: list[Hashable], xy: Floats, given: Colours) -> list[str]:
    """Colour groups of nodes, of which the first few have labels."""
    if hasattr(given, "items"):
        by_label = dict(given.items())  # type: ignore[union-attr]
        fixed = {i: _hex(by_label[name]) for i, name in enumerate(labels) if name in by_label}
        if labels and by_label and not fixed:
            raise ValueError(
                f"colors= names none of the communities: {examples(labels, len(labels))}."
            )
        palette = _palette(None, len(groups))
        palette = [colour for colour in palette if colour not in fixed.values()] or palette
    else:
        fixed, palette = {}, _palette(given, len(groups))
        if len(palette) >= len(labels):  # enough for the reference, so the unmatched repeat none
            palette += [colour for colour in _palette(None, 0) if colour not in palette]
    free = [i for i in range(len(groups)) if i not in fixed]
    choices = _far_apart([groups[i] for i in free], xy, len(palette))
    colours = fixed | {i: palette[choice] for i, choice in zip(free, choices, strict=True)}
    return [colours[i] for i in range(len(groups))]


def _palette(given: Any, count: int) -> list[str]:
    """Read a list of colours, one colour, or a colormap or its name."""
    from matplotlib import colormaps
    from matplotlib.colors import Colormap, is_color_like

    if given is None:
        given = COLOURS + FURTHER_COLOURS
    elif isinstance(given, str) and given in colormaps and not is_color_like(given):
        given = colormaps[given]
    if isinstance(given, Colormap):
        is_gradient = len(COLOURS + FURTHER_COLOURS) < given.N
        given = given(np.linspace(0, 1, max(count, 1)) if is_gradient else np.arange(given.N))
    colours = [given] if isinstance(given, str) or not np.iterable(given) else list(given)
    if not colours:
        raise ValueError("colors= holds no colour.")
    return list(map(_hex, colours))


def _hex(colour: Any) -> str:
    from matplotlib.colors import is_color_like, to_hex

    if not is_color_like(colour):
        raise ValueError(
            f"{brief(colour)} is no colour. colors= takes a list with a colour for each "
            "community, a dict from labels to colours, or the name of a colormap."
        )
    return to_hex(colour, keep_alpha=True)


def _far_apart(groups: list[Ints], xy: Floats, available: int) -> list[int]:
    """Number the colours in turn. When they run out, reuse the one that is farthest away."""
    from scipy.spatial.distance import cdist

    if len(groups) <= available:
        return list(range(len(groups)))
    clearance = np.full((available, len(xy)), np.inf)  # from each colour to each node
    choices = []
    for members in groups:
        choice = int(clearance[:, members].min(1).argmax())
        clearance[choice] = np.minimum(clearance[choice], cdist(xy[members], xy).min(0))
        choices.append(choice)
    return choices
