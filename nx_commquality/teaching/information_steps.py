"""Worked steps for entropy, and for the comparisons that are made of entropies."""

from fractions import Fraction
from math import isclose

import numpy as np

from ..comparison.information import mean_entropy
from ..comparison.overlap import Overlap
from ..model.arrays import Ints
from .blocks import Math
from .chance_steps import exact_expectation, show_expectation
from .contingency import show_table
from .document import Working
from .notation import added, decimal, label, members, rows_shown, summed, with_rest
from .rational import LogSum, square_root
from .units import Unit

MEANS = {
    "arithmetic": "({} + {}) / 2",
    "geometric": "sqrt({} * {})",
    "max": "max({}, {})",
    "min": "min({}, {})",
}


def entropy(work: Working, overlap: Overlap, unit: Unit) -> None:
    """Explain the entropy of the reference."""
    cover, sizes = overlap.reference, overlap.row_sizes
    names, present = cover.community_names(), np.flatnonzero(sizes)
    rows: list[list[str]] = [["community", "members", Math("a_i")]]
    for c in present[: rows_shown(present.size)].tolist():
        rows.append([label(names[c]), members(cover, c), decimal(sizes[c])])
    work.terms |= {"n": overlap.n, "a_i": sizes.tolist()}
    work.step(f"Community `i` holds `a_i` of the `n = {overlap.n}` nodes.")
    work.table(with_rest(rows, present.size), 2)
    work.step(
        f"To learn that a node is in community `i` is worth `{unit.log}(n/a_i)`, in {unit.name}. "
        "The entropy is the mean of that over the nodes."
    )
    work.conclude("H", unit.exact(_entropy(work, unit, "H", "a_i", sizes)))


def mutual_information(work: Working, overlap: Overlap, unit: Unit) -> None:
    """Explain the mutual information."""
    *_, information = _information(work, overlap, unit)
    work.conclude("I", unit.exact(information))


def variation_of_information(work: Working, overlap: Overlap, unit: Unit) -> None:
    """Explain the variation of information."""
    H_X, H_Y, information = _information(work, overlap, unit)
    x, y, shared = (unit.written(nats) for nats in (H_X, H_Y, information))
    work.step("The information that only one of the two holds.")
    work.equation("VI", "H(X) + H(Y) - 2 * I", f"{x} + {y} - 2 * {shared}")
    work.conclude("VI", unit.exact(H_X + H_Y - information * 2))


def nmi(work: Working, overlap: Overlap, unit: Unit, average_method: str) -> None:
    """Explain the normalised mutual information."""
    H_X, H_Y, information = _information(work, overlap, unit)
    mean = _mean(work, overlap, unit, average_method)
    work.step("Divide.")
    work.equation("NMI", "{I}/{M}", f"{{{unit.written(information)}}}/{{{unit.written(mean)}}}")
    if mean:
        work.conclude("NMI", information.over(_exact_mean(H_X, H_Y, average_method)))
    else:
        work.conclude_ratio("NMI", 0, 0)


def ami(work: Working, overlap: Overlap, unit: Unit, average_method: str) -> None:
    """Explain the adjusted mutual information."""
    H_X, H_Y, information = _information(work, overlap, unit)
    mean = _mean(work, overlap, unit, average_method)
    chance = show_expectation(work, overlap, unit)
    observed, M, E = map(unit.written, (float(information), mean, chance))
    work.step("How far `I` has come from `E[I]` towards `M`.")
    work.equation("AMI", "{I - E[I]}/{M - E[I]}", f"{{{observed} - {E}}}/{{{M} - {E}}}")
    if overlap.trivial and isclose(mean, chance):
        work.conclude_ratio("AMI", 0, 0)
    elif overlap.trivial or overlap.identical:
        work.conclude("AMI", Fraction(work.value))
    elif (expected := exact_expectation(overlap)) is None:
        work.conclude("AMI", None)
    else:
        most = _exact_mean(H_X, H_Y, average_method)
        work.conclude("AMI", (information - expected).over(most and most - expected))


def _entropy(work: Working, unit: Unit, name: str, size: str, sizes: Ints) -> LogSum:
    sizes, n = sizes[sizes > 0], int(sizes.sum())
    nats = LogSum.entropy(sizes, n)
    work.terms[name] = amount = unit.amount(nats)
    work.equation(
        name,
        f"sum_{size.partition('_')[2]} {size}/n * {unit.log}(n/{size})",
        added((f"{count}/{n} * {unit.log}({n}/{count})" for count in sizes), sizes.size),
        summed((sizes / n * np.log(n / sizes) * unit.per_nat).tolist(), amount),
    )
    return nats


def _information(work: Working, overlap: Overlap, unit: Unit) -> tuple[LogSum, LogSum, LogSum]:
    """Add the steps up to I, and return H(X), H(Y) and I."""
    show_table(work, overlap)
    work.step(f"The entropies of the rows, the columns and the cells, in {unit.name}.")
    H_X = _entropy(work, unit, "H(X)", "a_i", overlap.row_sizes)
    H_Y = _entropy(work, unit, "H(Y)", "b_j", overlap.column_sizes)
    joint = _entropy(work, unit, "H(X, Y)", "n_ij", overlap.counts)
    information = H_X + H_Y - joint
    work.terms["I"] = unit.amount(information)
    substituted = "{} + {} - {} = {}".format(*map(unit.written, (H_X, H_Y, joint, information)))
    work.step("The information that the two partitions share.")
    work.equation("I", "H(X) + H(Y) - H(X, Y)", substituted)
    return H_X, H_Y, information


def _mean(work: Working, overlap: Overlap, unit: Unit, method: str) -> float:
    mean = mean_entropy(overlap, method)
    work.terms["M"] = unit.amount(mean)
    substituted = MEANS[method].format(*map(unit.written, overlap.entropies[:2]))
    which = {"max": "larger", "min": "smaller"}.get(method, f"{method} mean")
    work.step(f"`M` is the {which} of the two entropies. `I` cannot exceed it.")
    work.equation(
        "M", MEANS[method].format("H(X)", "H(Y)"), f"{substituted} = {unit.written(mean)}"
    )
    return mean


def _exact_mean(H_X: LogSum, H_Y: LogSum, method: str) -> LogSum | None:
    if method == "geometric":
        root = square_root(H_X.over(H_Y))
        return None if root is None else H_Y * root
    if method == "arithmetic":
        return (H_X + H_Y) * Fraction(1, 2)
    return sorted((H_X, H_Y), key=float)[method == "max"]
