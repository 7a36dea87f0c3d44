"""The numbers behind the steps of Q and EQ: fractions where the input allows, else floats."""

from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any

import numpy as np

from ..model.arrays import Ints
from ..model.graph import Edges
from ..quality.tally import Tally
from .notation import Number
from .rational import as_fraction, denominator_of, scaled_sums

EXACT_SUMS = 2**53  # floats add whole numbers exactly up to here
EXACT_ROUNDING = 10**12  # a computed share can be rounded back to a denominator up to here


class Shares:
    """Each community's e_ii, a_i, chance and term, and their total."""

    def __init__(self, tally: Tally, resolution: float) -> None:
        self.tally = tally
        tail, head, weights = tally.graph.edges
        unit, gamma = 1 if weights is None else denominator_of(weights), as_fraction(resolution)
        W: Any = tally.W
        top: Any
        if unit is not None and gamma is not None and W * unit < EXACT_SUMS:
            weights = np.ones(tail.size) if weights is None else np.round(weights * unit)
            whole = Tally(tally.graph.with_edges(Edges(tail, head, weights)), tally.cover)
            counts = np.unique(tally.cover.multiplicity)
            scale, W = lcm(*counts[counts > 0].tolist()), int(whole.W)
            inner, volume, in_volume = _whole_sums(whole, scale)
            top, bottom = gamma.as_integer_ratio()
            self.is_exact = True
        else:
            inner, volume, in_volume = tally.inner, tally.volume, tally.in_volume
            top, bottom, scale, unit = resolution, 1, 1, 1
            self.is_exact = False
        inner = inner * (1 if tally.graph.directed else 2)
        terms = inner * (W * bottom) - volume * in_volume * top
        self._e_over, a_over = W * scale**2, W * scale
        self._unit = unit
        (self.gamma,) = self._divided([top], bottom)
        (self.W,) = self._divided([W], unit)
        self.inside = self._divided(inner, self._e_over)
        self.out, self.into = self._divided(volume, a_over), self._divided(in_volume, a_over)
        self.chance = self._divided(volume * in_volume, a_over**2)
        self.terms = self._divided(terms, a_over**2 * bottom)
        (self.total,) = self._divided([terms.sum()], a_over**2 * bottom)

    def weight(self, value: Number) -> Number:
        """Return a weight, or a sum of weights, free of rounding if the shares are exact."""
        return Fraction(round(value * self._unit), self._unit) if self.is_exact else value

    def between(self, chosen: Ints) -> list[list[Number]]:
        """Return e_ij for a few communities."""
        shares: list[list[Number]] = (self.tally.between(chosen) / self.tally.W).tolist()
        if not self.is_exact or self._e_over > EXACT_ROUNDING:
            return shares
        return [self._divided([round(e * self._e_over) for e in r], self._e_over) for r in shares]

    def _divided(self, tops: Any, bottom: Any) -> list[Number]:
        if not self.is_exact:
            return list(map(float, np.divide(tops, bottom)))
        return list(map(cache(lambda top: Fraction(top, bottom)), tops))


def _whole_sums(whole: Tally, scale: int) -> tuple[Any, Any, Any]:
    """Return m_c times scale^2, and both volumes times scale, for whole weights."""
    cover, graph = whole.cover, whole.graph
    O_v: Ints = cover.multiplicity[cover.member]
    inner = np.zeros(cover.count, object)
    for (_, tail, head), weights in whole.inside():
        weights = np.ones(tail.size) if weights is None else weights
        groups, divisors = cover.community[tail], O_v[tail] * O_v[head]
        inner += scaled_sums(groups, weights, divisors, scale**2, cover.count)

    def volume(degree: Any) -> Any:
        return scaled_sums(cover.community, degree[cover.member], O_v, scale, cover.count)

    out = volume(graph.out_degree)
    return inner, out, volume(graph.in_degree) if graph.directed else out
