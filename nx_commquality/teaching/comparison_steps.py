"""Worked steps for the comparisons of two partitions."""

from collections.abc import Callable
from math import lcm, log
from typing import Any

import numpy as np

from ..comparison.assignment import best_matching
from ..comparison.chance import expected_mutual_information
from ..comparison.information import mean_entropy, mutual_information_of
from ..comparison.matching import column_maxima, row_maxima
from ..comparison.overlap import Overlap
from ..comparison.pairs import wallace_of
from ..model.arrays import Ints
from .document import Block, Equation, Math, Table
from .notation import (
    MAX_COLUMNS,
    MAX_ROWS,
    MORE,
    added,
    decimal,
    fraction,
    label,
    result,
    rows_shown,
    with_rest,
)

ZERO_OVER_ZERO = "A ratio of 0 to 0 counts as 1 if the partitions are equal, and otherwise as 0."
MEANS = {
    "arithmetic": "({} + {}) / 2",
    "geometric": "sqrt({} * {})",
    "max": "max({}, {})",
    "min": "min({}, {})",
}


def wallace(overlap: Overlap, value: Any) -> list[Block]:
    """Explain Wallace's two indices."""
    a11, a10, a01, _ = overlap.pair_counts
    steps = _wallace(overlap)
    pair = fraction(value.W_I, a11 + a10), fraction(value.W_II, a11 + a01)
    return [*steps, Equation("(W_I, W_II)", ["({}, {})".format(*pair)])]


def mean_wallace(overlap: Overlap, value: float) -> list[Block]:
    """Explain the mean of Wallace's indices."""
    a11, a10, a01, _ = overlap.pair_counts
    overs = a11 + a10 or 1, a11 + a01 or 1
    first, second = map(fraction, wallace_of(overlap), overs)
    sides = ["{W_I + W_II}/{2}", f"{{{first} + {second}}}/{{2}}"]
    return [*_wallace(overlap), "Their mean:", *_ending("W", sides, value, 2 * lcm(*overs))]


def rand_index(overlap: Overlap, value: float) -> list[Block]:
    """Explain the Rand index."""
    a11, _, _, a00 = overlap.pair_counts
    N = sum(overlap.pair_counts)
    sides = ["{a_11 + a_00}/{N}", f"{{{a11} + {a00}}}/{{{N}}}"]
    text = "Step 3. The share of the pairs on which the two agree."
    return [*_pairs(overlap), text, *_ending("Rand", sides, value, N)]


def jaccard_index(overlap: Overlap, value: float) -> list[Block]:
    """Explain the Jaccard index."""
    a11, a10, a01, _ = overlap.pair_counts
    sides = ["{a_11}/{a_11 + a_10 + a_01}", f"{{{a11}}}/{{{a11} + {a10} + {a01}}}"]
    text = "Step 3. Of the pairs that are together in either, the share together in both."
    return [*_pairs(overlap), text, *_ending("Jaccard", sides, value, a11 + a10 + a01)]


def ari(overlap: Overlap, value: float) -> list[Block]:
    """Explain the adjusted Rand index."""
    a11, a10, a01, _ = overlap.pair_counts
    N, x, y = sum(overlap.pair_counts), a11 + a10, a11 + a01
    E, M = fraction(x * y / (N or 1), N), fraction((x + y) / 2, 2)
    sides = ["{a_11 - E}/{M - E}", f"{{{a11} - {E}}}/{{{M} - {E}}}"]
    return [
        *_pairs(overlap),
        "Step 3. By chance `a_11` would be `E`. It cannot exceed `M`.",
        Equation("E", ["{(a_11 + a_10) * (a_11 + a_01)}/{N}", f"{{{x} * {y}}}/{{{N}}} = {E}"]),
        Equation("M", ["{(a_11 + a_10) + (a_11 + a_01)}/{2}", f"{{{x} + {y}}}/{{2}} = {M}"]),
        "Step 4. How far `a_11` has come from `E` towards `M`.",
        *_ending("ARI", sides, value, N * (x + y) - 2 * x * y),
    ]


def classification_error(overlap: Overlap, value: float) -> list[Block]:
    """Explain the classification error."""
    cells = np.sort(best_matching(overlap))
    X, Y = overlap.reference.community_names(), overlap.candidate.community_names()
    rows: list[list[str]] = [["reference", "candidate", Math("n_ij")]]
    for cell in cells[: rows_shown(cells.size)]:
        names = X[overlap.rows[cell]], Y[overlap.columns[cell]]
        rows.append([*map(label, names), decimal(overlap.counts[cell])])
    sides = ["1 - {kept}/{n}", f"1 - {{{overlap.counts[cells].sum()}}}/{{{overlap.n}}}"]
    return [
        *_contingency(overlap),
        "Step 2. Match the communities one to one, so as to keep as many nodes as possible.",
        Table(with_rest(rows, cells.size), 2),
        Equation("kept", [_total(overlap.counts[cells])]),
        "Step 3. All other nodes are misplaced.",
        *_ending("error", sides, value, overlap.n),
    ]


def van_dongen(overlap: Overlap, value: float) -> list[Block]:
    """Explain the van Dongen distance."""
    R, C = row_maxima(overlap), column_maxima(overlap)
    sides = ["1 - {R + C}/{2 * n}", f"1 - {{{R.sum()} + {C.sum()}}}/{{2 * {overlap.n}}}"]
    return [
        *_contingency(overlap),
        "Step 2. Add the largest cell of each row, and the largest of each column.",
        Equation("R", [f"sum_i max_j n_ij = {_total(R[R > 0])}"]),
        Equation("C", [f"sum_j max_i n_ij = {_total(C[C > 0])}"]),
        "Step 3. The share of the nodes that lie outside those cells.",
        *_ending("D", sides, value, 2 * overlap.n),
    ]


def mutual_information(overlap: Overlap, value: float, base: float | None) -> list[Block]:
    """Explain the mutual information."""
    steps = _information(overlap)
    if base is not None:
        nats = decimal(mutual_information_of(overlap))
        steps += [
            f"Step 4. Convert from nats to base {decimal(base)}.",
            Equation(
                "I", [f"{{{nats}}}/{{ln {decimal(base)}}} = {{{nats}}}/{{{decimal(log(base))}}}"]
            ),
        ]
    return [*steps, Equation("I", [result(value)])]


def nmi(overlap: Overlap, value: float, average_method: str) -> list[Block]:
    """Explain the normalised mutual information."""
    mean = mean_entropy(overlap, average_method)
    sides = ["{I}/{M}", f"{{{decimal(mutual_information_of(overlap))}}}/{{{decimal(mean)}}}"]
    return [
        *_information(overlap),
        *_mean(overlap, average_method),
        "Step 5. Divide.",
        *_ending("NMI", sides, value, None if mean else 0),
    ]


def ami(overlap: Overlap, value: float, average_method: str) -> list[Block]:
    """Explain the adjusted mutual information."""
    information, mean = mutual_information_of(overlap), mean_entropy(overlap, average_method)
    chance = information if overlap.trivial else expected_mutual_information(overlap)
    observed, M, E = map(decimal, (information, mean, chance))
    sides = ["{I - E[I]}/{M - E[I]}", f"{{{observed} - {E}}}/{{{M} - {E}}}"]
    return [
        *_information(overlap),
        *_mean(overlap, average_method),
        "Step 5. Deal the nodes at random into communities of the same sizes. A cell then holds "
        "`k` nodes with the hypergeometric probability `P_ij(k)`, and `I` has this mean.",
        Equation("E[I]", ["sum_ij sum_k P_ij(k) * k/n * ln({n * k}/{a_i * b_j})", E]),
        "Step 6. How far `I` has come from `E[I]` towards `M`.",
        *_ending("AMI", sides, value, None if mean != chance else 0),
    ]


STEPS: dict[str, tuple[str, Callable[..., list[Block]]]] = {
    "wallace": ("Wallace's indices", wallace),
    "mean_wallace": ("Mean Wallace index", mean_wallace),
    "rand_index": ("Rand index", rand_index),
    "ari": ("Adjusted Rand index", ari),
    "jaccard_index": ("Jaccard index", jaccard_index),
    "classification_error": ("Classification error", classification_error),
    "van_dongen": ("van Dongen distance", van_dongen),
    "mutual_information": ("Mutual information", mutual_information),
    "nmi": ("Normalised mutual information", nmi),
    "ami": ("Adjusted mutual information", ami),
}


def _ending(symbol: str, sides: list[str], value: float, denominator: int | None) -> list[Block]:
    """Write the formula, its substitution and the result. A denominator of 0 means 0/0."""
    convention = [ZERO_OVER_ZERO] * (denominator == 0)
    return [Equation(symbol, sides), *convention, Equation(symbol, [result(value, denominator)])]


def _total(counts: Ints) -> str:
    terms = added(list(map(decimal, counts[:MAX_ROWS])), counts.size, 10)
    return terms if counts.size == 1 else f"{terms} = {counts.sum()}"


def _contingency(overlap: Overlap) -> list[Block]:
    X, Y = overlap.reference.community_names(), overlap.candidate.community_names()
    all_rows, all_columns = np.flatnonzero(overlap.row_sizes), np.flatnonzero(overlap.column_sizes)
    rows, columns = all_rows[: rows_shown(all_rows.size)], all_columns[: 2 * MAX_COLUMNS]
    more = [MORE] * (all_columns.size > columns.size)
    table = [[Math("n_ij"), *(label(Y[j], 12) for j in columns), *more, Math("a_i")]]
    for i, counts in zip(rows, overlap.table()[rows][:, columns].toarray(), strict=True):
        table.append([label(X[i]), *map(decimal, counts), *more, decimal(overlap.row_sizes[i])])
    sums = [Math("b_j"), *map(decimal, overlap.column_sizes[columns]), *more, decimal(overlap.n)]
    return [
        f"Step 1. The contingency table of the `n = {overlap.n}` nodes. `n_ij` of them are in "
        "community `i` of the reference (a row) and in community `j` of the candidate (a column).",
        Table([*with_rest(table, all_rows.size), sums]),
    ]


def _pairs(overlap: Overlap) -> list[Block]:
    a11, a10, a01, a00 = overlap.pair_counts

    def pairs(sizes: Ints) -> str:
        sizes = sizes[sizes > 1]
        return _total(sizes * (sizes - 1) // 2) if sizes.size else "0"

    return [
        *_contingency(overlap),
        f"Step 2. `x` nodes make `C(x, 2)` pairs, so `N = {a11 + a10 + a01 + a00}` in all. "
        "Count those together in both partitions, in the reference and in the candidate.",
        Equation("a_11", [f"sum_ij C(n_ij, 2) = {pairs(overlap.counts)}"]),
        Equation("a_11 + a_10", [f"sum_i C(a_i, 2) = {pairs(overlap.row_sizes)}"]),
        Equation("a_11 + a_01", [f"sum_j C(b_j, 2) = {pairs(overlap.column_sizes)}"]),
        Table(
            [
                ["pairs", "together in candidate", "apart in candidate"],
                ["together in reference", Math(f"a_11 = {a11}"), Math(f"a_10 = {a10}")],
                ["apart in reference", Math(f"a_01 = {a01}"), Math(f"a_00 = {a00}")],
            ]
        ),
    ]


def _wallace(overlap: Overlap) -> list[Block]:
    a11, a10, a01, _ = overlap.pair_counts
    steps = [
        *_pairs(overlap),
        "Step 3. The share of each side's pairs that the other keeps together.",
    ]
    indices = zip(("W_I", "W_II"), ("a_10", "a_01"), (a10, a01), wallace_of(overlap), strict=True)
    for symbol, name, alone, value in indices:
        substituted = f"{{{a11}}}/{{{a11} + {alone}}} = {fraction(value, a11 + alone)}"
        steps.append(Equation(symbol, [f"{{a_11}}/{{a_11 + {name}}}", substituted]))
    return steps + [ZERO_OVER_ZERO] * (0 in (a11 + a10, a11 + a01))


def _information(overlap: Overlap) -> list[Block]:
    steps = [
        *_contingency(overlap),
        "Step 2. The entropies of the rows, the columns and the cells, in nats.",
    ]
    parts = zip(
        ("H(X)", "H(Y)", "H(X, Y)"),
        (
            "sum_i a_i/n * ln(n/a_i)",
            "sum_j b_j/n * ln(n/b_j)",
            "sum_ij n_ij/n * ln(n/n_ij)",
        ),
        (overlap.row_sizes, overlap.column_sizes, overlap.counts),
        overlap.entropies,
        strict=True,
    )
    for symbol, formula, sizes, entropy in parts:
        sizes, n = sizes[sizes > 0], overlap.n
        terms = [f"{size}/{n} * ln({n}/{size})" for size in sizes[:4]]
        steps.append(Equation(symbol, [formula, added(terms, sizes.size), decimal(entropy)]))
    substituted = "{} + {} - {}".format(*map(decimal, overlap.entropies))
    sides = ["H(X) + H(Y) - H(X, Y)", f"{substituted} = {decimal(mutual_information_of(overlap))}"]
    return [*steps, "Step 3. The information that the two partitions share.", Equation("I", sides)]


def _mean(overlap: Overlap, method: str) -> list[Block]:
    substituted = MEANS[method].format(*map(decimal, overlap.entropies[:2]))
    sides = [
        MEANS[method].format("H(X)", "H(Y)"),
        f"{substituted} = {decimal(mean_entropy(overlap, method))}",
    ]
    return [
        "Step 4. The mean `M` of the two entropies, which `I` cannot exceed.",
        Equation("M", sides),
    ]
