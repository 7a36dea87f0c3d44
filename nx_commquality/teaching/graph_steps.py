"""Worked steps for Q and EQ."""

from fractions import Fraction

import numpy as np

from ..model.arrays import Floats, Ints
from ..quality.tally import Tally
from .blocks import Math
from .document import Working
from .modularity_shares import Shares
from .notation import (
    ABRIDGED_TERMS,
    MAX_ROWS,
    MORE,
    Number,
    added,
    as_given,
    common_denominator,
    fraction,
    label,
    listing,
    members,
    over,
    rows_shown,
    terms_shown,
    with_rest,
)

MAX_COUNTED_EDGES = 1000  # in a larger graph, only the first community is counted out
MATRIX_SIZE = 6


class ModularitySteps:
    """From the formula on the API page, by counting edges, to the sum of (e_ii - a_i^2)."""

    def __init__(self, work: Working, tally: Tally, symbol: str, resolution: float) -> None:
        self.work, self.tally, self.symbol = work, tally, symbol
        self.cover, self.directed = tally.cover, tally.graph.directed
        self.shares = shares = Shares(tally, resolution)
        self.names = self.cover.community_names()
        self.present = np.flatnonzero(tally.size)
        self.W = "m" if self.directed else "2m"
        self.gamma = "" if resolution == 1 else "gamma * "
        self.chance = "a_i^out * a_i^in" if self.directed else "a_i^2"
        self.a = {"a_i^out": shares.out, "a_i^in": shares.into}
        self.degrees = {"k_v^out": tally.graph.out_degree, "k_v^in": tally.graph.in_degree}
        if not self.directed:
            self.a, self.degrees = {"a_i": shares.out}, {"k_v": tally.graph.out_degree}

        # Each quantity keeps one denominator throughout: 2m, or the least multiple that serves.
        count = self.present.size
        shown = self.present[: max(rows_shown(count), terms_shown(count))]
        self.e = shares.between(self.present[:MATRIX_SIZE])
        W = int(shares.W) if shares.W % 1 == 0 else 1
        e = [*(shares.inside[c] for c in shown), *(e_ij for row in self.e for e_ij in row)]
        self.e_over = common_denominator(e, W)
        self.a_over = common_denominator([a[c] for a in self.a.values() for c in shown], W)
        self.chance_over = common_denominator([], self.a_over and self.a_over**2)
        terms = [*(shares.terms[c] for c in shown), shares.total]
        self.term_over = common_denominator([*terms, *e], self.chance_over)

    def write(self) -> None:
        """Add all the steps."""
        shares = self.shares
        self.work.terms |= {"m": shares.W if self.directed else shares.W / 2, self.W: shares.W}
        self.work.terms |= {"e_ii": shares.inside, **self.a, self.chance: shares.chance}
        self.work.terms["term"] = shares.terms
        self._formula()
        self._degrees()
        self._counting()
        self._short_form()
        self._terms()
        self.work.conclude(self.symbol, Fraction(shares.total) if shares.is_exact else None)

    def _formula(self) -> None:
        W, gamma = self.W, self.gamma
        text = "Each community `i` adds the share of the edges that lie inside it, less the share "
        text += "that chance would put there. The graph's edges weigh `m` in all. "
        if self.symbol == "Q":
            text += "Those inside `i` weigh `m_i`, and `vol_i` is the sum of its members' degrees."
            chance = "{vol_i^out * vol_i^in}/{m^2}" if self.directed else "({vol_i}/{2m})^2"
            formula = f"sum_i [{{m_i}}/{{m}} - {gamma}{chance}]"
        else:
            text += "`A_uv` is the weight of the edge from `u` to `v`, or 0. Node `v` has the "
            text += "degree `k_v`, and is in `O_v` communities."
            degrees = "k_u^out * k_v^in" if self.directed else "k_u * k_v"
            formula = f"{{1}}/{{{W}}} * sum_i sum_{{u, v in i}} {{1}}/{{O_u * O_v}}\n"
            formula += f"* [A_uv - {gamma}{{{degrees}}}/{{{W}}}]"
        if gamma:
            text += f" The resolution is `gamma = {as_given(self.shares.gamma)}`."
        self.work.say(text)
        self.work.equation(self.symbol, formula)

    def _degrees(self) -> None:
        cover, shared = self.cover, self.symbol == "EQ"
        rows = [["node", "in community", *map(Math, [*self.degrees, *["O_v"] * shared])]]
        for v, node in enumerate(cover.nodes.at(np.arange(rows_shown(self.tally.n)))):
            count = int(cover.multiplicity[v])
            homes = (self.names[c] for c in cover.community[cover.first[v] :][:count])
            numbers = [*(degree[v] for degree in self.degrees.values()), *[count] * shared]
            rows.append([label(node), listing(homes, count), *map(self._weight, numbers)])
        subject = "The out-degrees, like the in-degrees," if self.directed else "The degrees"
        text = f"{subject} add up to `{self.W} = {self._weight(self.shares.W)}`."
        if self.tally.graph.edges.weights is not None:
            text += " They add the edges' weights; to count edges, pass weight=None."
        if cover.left_out.size:
            text += f" A node in no community has no term, but its degree counts in `{self.W}`."
        self.work.step(text)
        self.work.table(with_rest(rows, self.tally.n), 2)

    def _counting(self) -> None:
        is_small = self.tally.graph.edges.tail.size <= MAX_COUNTED_EDGES
        counted = self.present[: None if is_small and self.present.size <= MAX_ROWS else 1]
        if self.directed:
            text = "Count the arcs `inside` each community. Then add its members' out-degrees, "
            text += "which count arcs' `tails`, and their in-degrees, which count `heads`."
        else:
            text = "Count the edges `inside` each community, twice, as each has two ends. Then "
            text += "add its members' degrees, which count all the edges' `ends` that it holds."
        if self.symbol == "EQ":
            text += " A node counts with the share `1/O_v`, and an edge with the product of its "
            text += "two nodes' shares."
        text += f" Divide by `{self.W}`."
        if counted.size < self.present.size:
            text += " Here is the first community."
        self.work.step(text)
        batches = [
            np.stack([edge, self.cover.community[tail]])
            for (edge, tail, _), _ in self.tally.inside()
        ]
        edges, homes = np.concatenate(batches, axis=1)
        for c in counted.tolist():
            self._count_edges(c, np.sort(edges[homes == c]))
            names = ("tails", "heads") if self.directed else ("ends",)
            for name, degree, a in zip(names, self.degrees.values(), self.a.values(), strict=True):
                terms = self._degree_terms(self.cover.member[self.cover.community == c], degree)
                self.work.equation(name, f"{self._share(terms)} = {over(a[c], self.a_over)}")

    def _count_edges(self, community: int, edges: Ints) -> None:
        tail, head, weights = self.tally.graph.edges.where(edges[: terms_shown(edges.size)])
        divisors = self.cover.multiplicity[tail] * self.cover.multiplicity[head]
        described, terms = [], []
        for number, ends in enumerate(zip(*map(self.cover.nodes.at, (tail, head)), strict=True)):
            weight = "1" if weights is None else self._weight(weights[number])
            facts = {"weight": weight, "share": fraction(Fraction(1, int(divisors[number])))}
            facts = {name: value for name, value in facts.items() if value != "1"}
            note = ", ".join(f"{name} {value}" for name, value in facts.items())
            link = " to " if self.directed else "-"
            described.append(link.join(map(label, ends)) + (note and f" ({note})"))
            terms.append(" * ".join(facts.values()) or "1")
        if edges.size > len(described):
            described.append(f"and {edges.size - ABRIDGED_TERMS:,} more")
        self.work.caption(
            f"Community {label(self.names[community])} ({members(self.cover, community)}) has "
            + (f"inside: {', '.join(described)}." if described else "no edge inside.")
        )
        count = ("" if self.directed else "2") + self._share(added(terms, edges.size))
        self.work.equation(
            "inside", f"{count} = {over(self.shares.inside[community], self.e_over)}"
        )

    def _degree_terms(self, nodes: Ints, degree: Floats) -> str:
        O_v = self.cover.multiplicity
        terms = (self._weight(degree[v]) + (f" * 1/{O_v[v]}" if O_v[v] > 1 else "") for v in nodes)
        return added(terms, nodes.size)

    def _share(self, terms: str) -> str:
        W = self._weight(self.shares.W)
        return f"({terms})/{W if W.replace('.', '').isdigit() else f'({W})'}"

    def _short_form(self) -> None:
        W, gamma = self.W, self.gamma
        a = (
            "`a_i^out` for `tails` and `a_i^in` for `heads`"
            if self.directed
            else "`a_i` for `ends`"
        )
        text, sides = f"Write `e_ii` for `inside`, and {a}. ", []
        if self.symbol == "Q":
            volumes = "the volumes over `m`" if self.directed else "`vol_i/(2m)`"
            text += f"These are the formula's `m_i/m` and {volumes}."
        else:
            text += "Split the formula's bracket in two. The part with `A_uv` is `e_ii`. The other "
            text += "is a sum over `u` times a sum over `v`, "
            text += "which are those two." if self.directed else "and each of these is `a_i`."
            ends = [f"(sum_{{{v} in i}} {{k_{v}{way}}}/{{{W} * O_{v}}})" for v, way in self._ways()]
            inside = f"sum_{{u, v in i}} {{A_uv}}/{{{W} * O_u * O_v}}"
            sides = [f"sum_i [{inside}\n- {gamma}{ends[0]}\n* {ends[1]}]"]
        self.work.step(text)
        self.work.equation(self.symbol, *sides, f"sum_i (e_ii - {gamma}{self.chance})")
        self._matrix()

    def _ways(self) -> list[tuple[str, str]]:
        return [("u", "^out"), ("v", "^in")] if self.directed else [("u", ""), ("v", "")]

    def _matrix(self) -> None:
        shown = self.present[:MATRIX_SIZE].tolist()
        more = [MORE] * (self.present.size > len(shown))
        rows = [[Math("e_ij"), *(label(self.names[c]) for c in shown), *more, *map(Math, self.a)]]
        for c, row in zip(shown, self.e, strict=True):
            e = (over(e_ij, self.e_over) for e_ij in row)
            a = (over(a[c], self.a_over) for a in self.a.values())
            rows.append([label(self.names[c]), *e, *more, *a])
        text = "Counted alike, `e_ij` is the share that leads from community `i` to community `j`."
        if not self.directed:
            text += " An edge between the two counts once in `e_ij` and once in `e_ji`."
        self.work.say(text)
        self.work.table(with_rest(rows, self.present.size))

    def _terms(self) -> None:
        shares, total = self.shares, self.present.size

        def numbers(c: int) -> list[Math]:
            values = shares.inside[c], shares.chance[c], shares.terms[c]
            return list(map(over, values, (self.e_over, self.chance_over, self.term_over)))

        rows = [["community", "members", Math("e_ii"), Math(self.chance), "term"]]
        for c in self.present[: rows_shown(total)].tolist():
            rows.append([label(self.names[c]), members(self.cover, c), *numbers(c)])
        self.work.step("Work out each community's term, and add the terms.")
        self.work.table(with_rest(rows, total), 2)
        shown = [numbers(c) for c in self.present[: terms_shown(total)].tolist()]
        factor = self.gamma and f"{as_given(self.shares.gamma)} * "
        self.work.equation(
            self.symbol,
            added((f"({e} - {factor}{chance})" for e, chance, _ in shown), total),
            added((term for _, _, term in shown), total),
            over(shares.total, self.term_over),
        )

    def _weight(self, value: Number) -> Math:
        return as_given(self.shares.weight(value))
