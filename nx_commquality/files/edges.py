"""What the graph formats share: weights as text, and edges that a file repeats."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..model.arrays import Ints, Numbers, run_starts
from ..model.errors import brief
from .source import Source


def read_weight(cell: str, line: int, source: Source) -> float:
    """Read a finite number. A comma is a decimal mark, unless it could as well mark thousands."""
    is_decimal = "," in cell and not re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell)
    try:
        value = float(cell.replace(",", ".") if is_decimal else cell)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise source.error(f"The weight {brief(cell)} is not a plain, finite number.", line)
    return value


def without_repeats(
    nodes: Sequence[Any],
    ends: tuple[Ints, Ints],
    weights: Numbers | None,
    directed: bool,
    source: Source,
    lines: Ints | None = None,
) -> Ints:
    """Return where each edge first occurs. A repeat with another weight is refused."""
    tail, head = ends if directed else (np.minimum(*ends), np.maximum(*ends))
    codes = tail * len(nodes) + head
    order = codes.argsort(kind="stable")
    is_first = run_starts(codes.take(order))
    if weights is not None and (clash := order[run_starts(weights.take(order)) & ~is_first]).size:
        edge = int(clash.min())
        u, v = (brief(nodes[end.item(edge)]) for end in ends)
        flags = "--unweighted" if directed else "--directed or --unweighted"
        raise source.error(
            f"The edge {u} - {v} comes again with another weight. "
            f"Add such weights up first, or pass {flags}.",
            None if lines is None else lines.item(edge),
        )
    return order[is_first]
