"""The parameters of an LFR graph: their checks, and the two power laws that they define."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from numbers import Real

import numpy as np

from ..model.arrays import Floats, Ints
from ..model.errors import brief

MOST_ENTRIES = 10**8  # edges, and memberships
STEEPEST = 20  # a larger exponent could underflow


def whole(name: str, given: object, least: int) -> int:
    """Return a count as an int, or refuse it. A whole float, as from `0.1 * n`, is a count."""
    if isinstance(given, Real) and least <= float(given) < math.inf and not float(given) % 1:
        return int(float(given))
    raise ValueError(f"{name} must be a whole number, {least} or more, not {brief(given)}.")


def between(name: str, given: object, low: float, high: float) -> float:
    """Return a number as a float, or refuse it."""
    if isinstance(given, Real) and low <= float(given) <= high:
        return float(given)
    raise ValueError(f"{name} must be a number from {low:,} to {high:,}, not {brief(given)}.")


@dataclass(frozen=True)
class Settings:
    """The arguments of `lfr_benchmark`. Those that contradict each other raise."""

    n: int
    mu: float
    average_degree: float
    max_degree: int
    tau1: float
    tau2: float
    min_community: int
    max_community: int
    overlapping_nodes: int
    memberships: int

    def __post_init__(self) -> None:
        if max(self.n * self.average_degree / 2, self.places) > MOST_ENTRIES:
            raise ValueError(
                f"The limit is {MOST_ENTRIES:,} edges and as many memberships. "
                "Lower n, average_degree or memberships."
            )
        if self.max_degree >= self.n:
            raise ValueError(
                f"max_degree={self.max_degree} needs more than n={self.n} nodes. Raise n, or lower "
                "max_degree, and with it average_degree and min_community."
            )
        if self.average_degree > self.max_degree:
            raise ValueError(
                f"average_degree={self.average_degree:g} is above max_degree={self.max_degree}. "
                "Lower the first, or raise the second."
            )
        if self.average_degree == self.max_degree and self.n * self.max_degree % 2:
            raise ValueError(
                f"{self.n} nodes of degree {self.max_degree} have an odd number of edge ends. "
                "Change n, or raise max_degree."
            )
        if self.overlapping_nodes > self.n:
            raise ValueError(f"overlapping_nodes={self.overlapping_nodes} is above n. Lower it.")
        self._check_sizes()
        self._check_hubs()

    def _check_sizes(self) -> None:
        low, high = self.min_community, min(self.max_community, self.n)
        if low > high:
            bound = "max_community" if high < self.n else "n"
            raise ValueError(f"min_community={low} is above {bound}={high}. Lower min_community.")
        if not self.community_counts(low, high):
            remedy = "Lower min_community, raise max_community, or change n."
            if self.fewest_communities * low > self.places:
                remedy = (
                    f"Raise n, or lower min_community{' or memberships' * (self.places > self.n)}."
                )
            raise ValueError(
                f"No {self.fewest_communities} or more communities of {low} to {high} nodes have "
                f"{self.places} members in all. {remedy}"
            )

    def _check_hubs(self) -> None:
        outer = math.floor(self.mu * self.max_degree)
        if outer > self.n - self.min_community:
            raise ValueError(
                f"At mu={self.mu:g}, a node of max_degree={self.max_degree} needs {outer} nodes "
                "outside its community. Raise n, or lower min_community or max_degree."
            )
        inner = math.floor((1 - self.mu) * self.max_degree + 1e-9)
        if self.overlapping_nodes == self.n:
            inner = math.ceil(inner / self.memberships)
        if inner >= self.largest_community:
            cause = (
                f"At mu={self.mu:g}, a node of max_degree={self.max_degree} has {inner} neighbours "
                "in one community"
            )
            if inner >= self.max_community:
                raise ValueError(
                    f"{cause}. Raise max_community to {inner + 1} or more, or lower max_degree."
                )
            raise ValueError(
                f"{cause}, and so large a one leaves too few of n={self.n} nodes for its outer "
                "edges. Raise n, or lower max_degree."
            )

    @property
    def places(self) -> int:
        """The number of memberships, which the sizes add up to."""
        return self.n + self.overlapping_nodes * (self.memberships - 1)

    @property
    def fewest_communities(self) -> int:
        """A shared node needs its number of them, and an outer edge needs one more."""
        return (self.memberships if self.overlapping_nodes else 1) + (self.mu > 0)

    @property
    def largest_community(self) -> int:
        """The outer edges of a community with over half the nodes would find too few ends."""
        half = math.ceil(self.places / 2) if self.mu else self.n
        return min(self.max_community, self.n, half)

    def community_counts(self, low: int, high: int) -> range:
        """Return how many communities there can be, if their sizes lie within these bounds."""
        fewest = max(math.ceil(self.places / high), self.fewest_communities)
        return range(fewest, self.places // low + 1)

    @cached_property
    def degree_law(self) -> tuple[Ints, Floats]:
        """The degrees and their weights. The lowest has the share that makes the mean exact."""
        degrees = np.arange(1, self.max_degree + 1)
        weights: Floats = degrees.astype(float) ** -self.tau1
        # For each lowest degree: the weighted sum of (degree - the mean that was asked for).
        surplus = (weights * (degrees - self.average_degree))[::-1].cumsum()[::-1]
        if surplus[0] > 1e-9:
            raise ValueError(
                f"With tau1={self.tau1:g} and max_degree={self.max_degree}, the mean degree is at "
                f"least {np.average(degrees, weights=weights):.3g}. "
                "Raise average_degree or tau1, or lower max_degree."
            )
        lowest = max(int(np.count_nonzero(surplus < 0)) - 1, 0)
        if self.average_degree == self.max_degree:
            lowest = self.max_degree - 1
        elif surplus[lowest] < 0:
            weights[lowest] = surplus[lowest + 1] / (self.average_degree - degrees[lowest])
        return degrees[lowest:], weights[lowest:]

    @property
    def min_degree(self) -> int:
        """The lowest degree, which follows from the mean."""
        return int(self.degree_law[0][0])

    def draw_degrees(self, rng: np.random.Generator) -> Ints:
        """Draw the degrees, in rising order and with an even sum.

        One comes from each n-th of the law, so that every graph has the mean that was asked for.
        """
        values, weights = self.degree_law
        quantiles = (np.arange(self.n) + rng.random(self.n)) / self.n
        degrees: Ints = values[weights.cumsum()[:-1].searchsorted(quantiles * weights.sum())]
        if degrees.sum() % 2:
            degrees[0] += 1 if degrees[0] < self.max_degree else -1
        return degrees

    def draw_sizes(self, low: int, high: int, rng: np.random.Generator) -> Ints:
        """Draw the communities' sizes within these bounds, in falling order."""
        counts, values = self.community_counts(low, high), np.arange(low, high + 1)
        weights = values**-self.tau2
        drawn = rng.choice(values, counts[-1], p=weights / weights.sum())
        nearest = int(abs(drawn.cumsum() - self.places).argmin()) + 1
        sizes = drawn[: max(nearest, counts[0])]
        # Spread what is missing, or too much, over the communities that have room for it.
        missing = self.places - int(sizes.sum())
        room = high - sizes if missing > 0 else sizes - low
        sizes += np.sign(missing) * rng.multivariate_hypergeometric(room, abs(missing))
        return -np.sort(-sizes)
