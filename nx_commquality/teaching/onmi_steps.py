"""Worked steps for the overlapping NMI."""

from fractions import Fraction
from functools import cache
from itertools import islice, product
from typing import Any

import numpy as np

from ..comparison.covers import admissible_pairs, membership_entropy
from ..comparison.overlap import Overlap
from ..model.arrays import Floats, Ints, run_starts
from ..model.cover import NO_NODES, Cover
from .blocks import Math
from .document import Working
from .notation import added, decimal, label, members, rows_shown, summed, with_rest
from .rational import LogSum
from .units import Unit


class Side:
    """One cover's communities, each with its best match in the other.

    A community with no match is given an empty one, which tells nothing of it.
    """

    def __init__(self, cover: Cover, other: Cover, letters: str, pairs: tuple[Any, ...]) -> None:
        ours, theirs, both, shared = pairs
        self.cover, self.n, self.names = cover, cover.nodes.size, cover.community_names()
        self.present, self.size = np.flatnonzero(cover.sizes), cover.sizes
        self.letter, self.total = letters[0], f"H({letters[0].upper()})"
        self.plain, self.given = f"H({letters[0]})", f"H({letters[0]}|{letters[1].upper()})"
        order = np.lexsort((-shared, ours))
        best = order[run_starts(ours[order])] if order.size else order
        self.match = np.full(cover.count, -1)
        self.match_size, self.both = np.zeros((2, cover.count), np.int64)
        self.match[ours[best]], self.both[ours[best]] = theirs[best], both[best]
        self.match_size[ours[best]] = other.sizes[theirs[best]]
        self.entropy = membership_entropy(self.size, self.n)
        self.left = _conditional(self.size, self.match_size, self.both, self.n)

    def shown(self) -> list[int]:
        """Return the communities that a table shows."""
        shown: list[int] = self.present[: rows_shown(self.present.size)].tolist()
        return shown

    def exact_totals(self) -> tuple[LogSum, LogSum]:
        """Return the sums of H(x) and of H(x|Y)."""
        return _exact(self.size, self.match_size, self.both, self.n)

    def mean_share_left(self) -> tuple[list[float], Fraction | None]:
        """Return each H(x|Y) / H(x), and their mean if each is rational."""

        @cache
        def exact_share(size: int, match_size: int, both: int) -> Fraction | None:
            entropy, left = _exact(size, match_size, both, self.n)
            return left.over(entropy) if entropy else Fraction(1)

        shares = [self.left[c] / self.entropy[c] if self.entropy[c] else 1 for c in self.present]
        total = Fraction(0)
        for c in self.present:
            if (share := exact_share(self.size[c], self.match_size[c], self.both[c])) is None:
                return shares, None
            total += share
        return shares, total / len(shares)


def onmi(work: Working, overlap: Overlap, unit: Unit, variant: str) -> None:
    """Explain the overlapping NMI."""
    none = NO_NODES, NO_NODES, NO_NODES, np.empty(0)
    x, y, both, shared = map(np.concatenate, zip(none, *admissible_pairs(overlap), strict=True))
    X = Side(overlap.reference, overlap.candidate, "xy", (x, y, both, shared))
    Y = Side(overlap.candidate, overlap.reference, "yx", (y, x, both, shared))
    _entropies(work, unit, X, Y)
    if X.present.size and Y.present.size:
        _pairs(work, overlap, unit, X, Y, (x, y))
        _best_matches(work, unit, X, Y)
    if overlap.identical:
        work.say("The covers are equal, and equal covers score 1.")
        work.conclude("ONMI", Fraction(1))
    elif not (X.entropy.any() and Y.entropy.any()):
        work.say("One cover has no entropy, so the two share no information.")
        work.conclude("ONMI", Fraction(0))
    elif variant == "lfk":
        _mean_of_ratios(work, unit, X, Y)
    else:
        _ratio_of_sums(work, unit, X, Y, variant)


def _cells(size: Any, other_size: Any, both: Any, n: int) -> Ints:
    """Count the nodes in both communities, in the first only, in the other only and in neither."""
    return np.array([both, size - both, other_size - both, n - size - other_size + both])


def _conditional(size: Any, other_size: Any, both: Any, n: int) -> Floats:
    """Return H(x|y) in nats, in a form that is exactly 0 where y settles x."""
    from scipy.special import rel_entr

    given = np.array([other_size, n - other_size] * 2)
    nats: Floats = abs(rel_entr(_cells(size, other_size, both, n), given).sum(0)) / n
    return nats


def _exact(size: Any, other_size: Any, both: Any, n: int) -> tuple[LogSum, LogSum]:
    """Return H(x) and H(x|y), or their sums over several communities."""
    ours, theirs = (LogSum.entropy(np.append(s, n - s), n) for s in (size, other_size))
    return ours, LogSum.entropy(_cells(size, other_size, both, n).ravel(), n) - theirs


def _entropies(work: Working, unit: Unit, *sides: Side) -> None:
    n = work.terms["n"] = sides[0].n
    work.step(
        f"Each community `x` of the reference, and `y` of the candidate, asks of the `n = {n}` "
        f"nodes: in or out? With `h(p) = -p * {unit.log}(p)`, the answer has this entropy, in "
        f"{unit.name}."
    )
    for side in sides:
        rows: list[list[str]] = [[Math(side.letter), "members", "in + out", Math(side.plain)]]
        for c in side.shown():
            terms = Math(f"h({side.size[c]}/{n}) + h({n - side.size[c]}/{n})")
            names = label(side.names[c]), members(side.cover, c)
            rows.append([*names, terms, unit.written(side.entropy[c])])
        work.table(with_rest(rows, side.present.size), 2)
        work.terms[side.plain] = (side.entropy * unit.per_nat).tolist()


def _pairs(
    work: Working, overlap: Overlap, unit: Unit, X: Side, Y: Side, admissible: tuple[Ints, Ints]
) -> None:
    work.step(
        "For each pair of communities, `n_11` nodes are in both, `n_10` in `x` only, `n_01` in `y` "
        "only and `n_00` in neither. The two may match only if `agree > disagree`: otherwise `y` "
        "is no more like `x` than like its complement."
    )
    work.equation("agree", "h(n_11/n) + h(n_00/n)")
    work.equation("disagree", "h(n_10/n) + h(n_01/n)")
    count, table = X.present.size * Y.present.size, overlap.table()
    heads = "x", "y", "n_11", "n_10", "n_01", "n_00", "agree", "disagree"
    rows: list[list[str]] = [[*map(Math, heads), "may match"]]
    for x, y in islice(product(X.present, Y.present), rows_shown(count)):
        cells = _cells(X.size[x], Y.size[y], table[x, y], overlap.n)
        sums = (unit.written(LogSum.entropy(cells[two], overlap.n)) for two in ([0, 3], [1, 2]))
        verdict = "yes" if ((admissible[0] == x) & (admissible[1] == y)).any() else "no"
        rows.append([label(X.names[x]), label(Y.names[y]), *map(decimal, cells), *sums, verdict])
    work.table(with_rest(rows, count), 2)


def _best_matches(work: Working, unit: Unit, X: Side, Y: Side) -> None:
    work.step(
        "Given `y`, the entropy left in `x` is `agree + disagree - H(y)`. `H(x|Y)` is the least of "
        "these over the `y` that may match, or all of `H(x)` if none may. The other way is alike."
    )
    for side, other in ((X, Y), (Y, X)):
        rows: list[list[str]] = [[Math(side.letter), "best match", "working", Math(side.given)]]
        for c in side.shown():
            name, working = "none", side.plain
            if (match := side.match[c]) >= 0:
                cells = _cells(side.size[c], side.match_size[c], side.both[c], side.n)
                sums = [LogSum.entropy(cells[two], side.n) for two in ([0, 3], [1, 2])]
                name = label(other.names[match])
                working = "{} + {} - {}".format(*map(unit.written, [*sums, other.entropy[match]]))
            rows.append([label(side.names[c]), name, Math(working), unit.written(side.left[c])])
        work.table(with_rest(rows, side.present.size), 2)
        work.terms[side.given] = (side.left * unit.per_nat).tolist()


def _ratio_of_sums(work: Working, unit: Unit, X: Side, Y: Side, variant: str) -> None:
    (H_X, X_left), (H_Y, Y_left) = X.exact_totals(), Y.exact_totals()
    work.step("Add over each cover.")
    for side, other, totals in ((X, "Y", (H_X, X_left)), (Y, "X", (H_Y, Y_left))):
        names = side.total, f"H({side.letter.upper()}|{other})"
        parts = zip(names, (side.plain, side.given), (side.entropy, side.left), totals, strict=True)
        for name, part, values, total in parts:
            work.terms[name] = unit.amount(total)
            terms = summed((values[side.present] * unit.per_nat).tolist(), work.terms[name])
            work.equation(name, f"sum_{side.letter} {part} = {terms}")
    information = (H_X - X_left + H_Y - Y_left) * Fraction(1, 2)
    if variant == "max":
        form, most = "max({}, {})", max(H_X, H_Y, key=float)
    else:
        form, most = "({} + {}) / 2", (H_X + H_Y) * Fraction(1, 2)
    work.terms |= {"I": unit.amount(information), "M": unit.amount(most)}
    shared, M = unit.written(information), unit.written(most)
    substituted = "({} - {}\n+ {} - {}) / 2".format(*map(unit.written, (H_X, X_left, H_Y, Y_left)))
    work.step("The information `I` that the covers share, and `M`, which it cannot exceed.")
    work.equation("I", "(H(X) - H(X|Y)\n+ H(Y) - H(Y|X)) / 2", f"{substituted} = {shared}")
    substituted = form.format(unit.written(H_X), unit.written(H_Y))
    work.equation("M", form.format("H(X)", "H(Y)"), f"{substituted} = {M}")
    work.step("Divide.")
    work.equation("ONMI", "{I}/{M}", f"{{{shared}}}/{{{M}}}")
    work.conclude("ONMI", information.over(most))


def _mean_of_ratios(work: Working, unit: Unit, *sides: Side) -> None:
    work.step(
        "The mean share of its entropy that a community has left, in each cover. A community of "
        "all nodes has no entropy, and its share counts as 1."
    )
    exact = []
    for side, name in zip(sides, ("L_X", "L_Y"), strict=True):
        shares, mean = side.mean_share_left()
        exact.append(mean)
        work.terms[name] = L = float(np.mean(shares))
        ratios = (
            f"{{{unit.written(side.left[c])}}}/{{{unit.written(side.entropy[c])}}}"
            for c in side.present
        )
        work.equation(
            name,
            f"{{1}}/{{{len(shares)}}} * sum_{side.letter} {{{side.given}}}/{{{side.plain}}}",
            f"({added(ratios, len(shares))})/{len(shares)}",
            f"({added(map(decimal, shares), len(shares))})/{len(shares)} = {decimal(L)}",
        )
    substituted = "1 - {{{} + {}}}/{{2}}".format(*(decimal(work.terms[L]) for L in ("L_X", "L_Y")))
    work.step("What is not left is shared.")
    work.equation("ONMI", "1 - {L_X + L_Y}/{2}", substituted)
    first, second = exact
    work.conclude("ONMI", None if first is None or second is None else 1 - (first + second) / 2)
