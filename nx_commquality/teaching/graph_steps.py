"""Worked steps for Q and EQ."""

from fractions import Fraction
from math import lcm

import numpy as np

from ..model.arrays import Ints
from ..quality.modularity import expected_shares, modularity_terms
from ..quality.tally import Tally
from .document import Block, Equation, Math, Table
from .notation import (
    MAX_COLUMNS,
    MAX_DENOMINATOR,
    MORE,
    added,
    decimal,
    fractions,
    label,
    listing,
    result,
    rows_shown,
    with_rest,
)


class ModularitySteps:
    """Q = sum of (e_ii - a_i^2), from the degrees to the result."""

    def __init__(self, tally: Tally, symbol: str, resolution: float) -> None:
        self.tally, self.symbol, self.gamma = tally, symbol, float(resolution)
        self.names = tally.cover.community_names()
        self.present = np.flatnonzero(tally.size)
        self.directed = tally.graph.directed
        self.W = "m" if self.directed else "2m"
        self.a_over = self.e_over = self.term_over = None
        weights = tally.graph.edges.weights
        if weights is None or (weights % 1 == 0).all():
            # With whole weights, each quantity is a whole number over one of these.
            shares = lcm(*np.flatnonzero(np.bincount(tally.cover.multiplicity)[1:]) + 1)
            self.a_over = round(tally.W) * shares
            self.e_over = self.a_over * shares
            self.term_over = self.a_over**2 * Fraction(str(self.gamma)).denominator

    def blocks(self, value: float) -> list[Block]:
        """Return the steps that end in the score `value`."""
        chance = "a_i^out * a_i^in" if self.directed else "a_i^2"
        formula = f"sum_i (e_ii - {'' if self.gamma == 1 else 'gamma * '}{chance})"
        resolution = (
            "" if self.gamma == 1 else f" The resolution is `gamma = {decimal(self.gamma)}`."
        )
        return [
            "Each community adds the share of the edges that lie inside it, less the share that "
            f"chance would put there.{resolution}",
            Equation(self.symbol, [formula]),
            *self._degrees(),
            *self._matrix(),
            *self._terms(chance),
            Equation(self.symbol, [result(value, self.term_over)]),
        ]

    def _degrees(self) -> list[Block]:
        tally, cover, network = self.tally, self.tally.cover, self.tally.graph
        degrees = {"k_v": network.out_degree}
        if self.directed:
            degrees = {"k_v^out": network.out_degree, "k_v^in": network.in_degree}
        shared = self.symbol == "EQ"
        rows = [["node", "in community", *map(Math, [*degrees, *["O_v"] * shared])]]
        for v, node in enumerate(cover.nodes.at(np.arange(rows_shown(tally.n)))):
            count = int(cover.multiplicity[v])
            homes = (self.names[c] for c in cover.community[cover.first[v] :][:count])
            numbers = [
                *(degree[v] for degree in degrees.values()),
                *[count] * shared,
            ]
            rows.append([label(node), listing(homes, count), *map(decimal, numbers)])
        text = f"Step 1. The degrees add up to `{self.W} = {decimal(tally.W)}`."
        if self.directed:
            text = text.replace("The degrees", "The out-degrees, like the in-degrees,")
        if network.edges.weights is not None:
            text += " They add the edges' weights; to count edges, pass weight=None."
        if shared:
            text += " A node in `O_v` communities counts in each with the share `1/O_v`."
        if cover.left_out.size:
            text += f" A node in no community has no term, but its degree counts in `{self.W}`."
        return [text, Table(with_rest(rows, tally.n), 2)]

    def _matrix(self) -> list[Block]:
        tally, shown = self.tally, self.present[:MAX_COLUMNS]
        e = fractions((tally.between(shown) / tally.W).ravel(), self.e_over)
        volumes = {"a_i^out": tally.volume, "a_i^in": tally.in_volume}
        volumes = volumes if self.directed else {"a_i": tally.volume}
        a = [fractions(volume[shown] / tally.W, self.a_over) for volume in volumes.values()]
        more = [MORE] * (self.present.size > shown.size)
        names = [label(self.names[c], 12) for c in shown]
        rows = [[Math("e_ij"), *names, *more, *map(Math, volumes)]]
        for i, name in enumerate(names):
            rows.append([name, *e[i * shown.size :][: shown.size], *more, *(side[i] for side in a)])
        text = "Step 2. `e_ij` is the weight that leads from community `i` to community `j`, "
        text += f"over `{self.W}`. " + ("" if self.directed else "Each edge counts both ways. ")
        if self.symbol == "EQ":
            text += "An edge counts with the product of its two ends' shares. "
        members = "the members' degrees" + (", times their shares," if self.symbol == "EQ" else "")
        text += f"`a_i` is the sum of {members} over `{self.W}`."
        return [text, Table(with_rest(rows, self.present.size))]

    def _terms(self, chance: str) -> list[Block]:
        tally, total = self.tally, self.present.size
        shown = self.present[: rows_shown(total)]
        inside = fractions(tally.inner[shown] / tally.m, self.e_over)
        expected = fractions(expected_shares(tally)[shown], self.a_over and self.a_over**2)
        terms = fractions(modularity_terms(tally, self.gamma)[shown], self.term_over)
        rows = [["community", "members", Math("e_ii"), Math(chance), "term"]]
        for c, *numbers in zip(shown.tolist(), inside, expected, terms, strict=True):
            rows.append([label(self.names[c]), self._members(c), *numbers])
        factor = "" if self.gamma == 1 else f"{decimal(self.gamma)} * "
        substituted = [f"({e} - {factor}{a})" for e, a in zip(inside, expected, strict=True)]
        return [
            "Step 3. Each community's term. Each column's fractions share a denominator."
            if self.term_over and self.term_over <= MAX_DENOMINATOR
            else "Step 3. Each community's term.",
            Table(with_rest(rows, total), 2),
            "Step 4. Add the terms.",
            Equation(
                self.symbol,
                [added(substituted, total, 3 if self.gamma == 1 else 2), added(terms, total)],
            ),
        ]

    def _members(self, community: int) -> str:
        cover = self.tally.cover
        members: Ints = cover.member[cover.community == community]
        return listing(cover.nodes.at(members[:30]), members.size)
