"""Worked steps for the comparisons that count pairs of nodes."""

from fractions import Fraction

from ..comparison.overlap import Overlap, PairCounts
from ..comparison.pairs import wallace_of
from ..model.arrays import Ints
from .blocks import Math
from .contingency import show_table
from .document import ZERO_OVER_ZERO, Working
from .notation import added, fraction, summed


def wallace(work: Working, overlap: Overlap) -> None:
    """Explain Wallace's two indices."""
    work.exact = _wallace(work, overlap)
    work.equation("(W_I, W_II)", "({}, {})".format(*map(fraction, work.exact)))


def mean_wallace(work: Working, overlap: Overlap) -> None:
    """Explain the mean of Wallace's indices."""
    first, second = _wallace(work, overlap)
    work.step("Their mean.")
    work.equation("W", "{W_I + W_II}/{2}", f"{{{fraction(first)} + {fraction(second)}}}/{{2}}")
    work.conclude("W", (first + second) / 2)


def rand_index(work: Working, overlap: Overlap) -> None:
    """Explain the Rand index."""
    a11, _, _, a00 = counts = _pairs(work, overlap)
    work.step("The share of the pairs on which the two agree.")
    work.equation("Rand", "{a_11 + a_00}/{N}", f"{{{a11} + {a00}}}/{{{sum(counts)}}}")
    work.conclude_ratio("Rand", a11 + a00, sum(counts))


def jaccard_index(work: Working, overlap: Overlap) -> None:
    """Explain the Jaccard index."""
    a11, a10, a01, _ = _pairs(work, overlap)
    work.step("Of the pairs that are together in either, the share together in both.")
    work.equation("Jaccard", "{a_11}/{a_11 + a_10 + a_01}", f"{{{a11}}}/{{{a11} + {a10} + {a01}}}")
    work.conclude_ratio("Jaccard", a11, a11 + a10 + a01)


def ari(work: Working, overlap: Overlap) -> None:
    """Explain the adjusted Rand index."""
    a11, a10, a01, _ = counts = _pairs(work, overlap)
    N, x, y = sum(counts), a11 + a10, a11 + a01
    chance, most = Fraction(x * y, N or 1), Fraction(x + y, 2)
    work.terms |= {"E": chance, "M": most}
    E, M = fraction(chance), fraction(most)
    work.step("By chance `a_11` would be `E`. It cannot exceed `M`.")
    work.equation("E", "{(a_11 + a_10) * (a_11 + a_01)}/{N}", f"{{{x} * {y}}}/{{{N}}} = {E}")
    work.equation("M", "{(a_11 + a_10) + (a_11 + a_01)}/{2}", f"{{{x} + {y}}}/{{2}} = {M}")
    work.step("How far `a_11` has come from `E` towards `M`.")
    work.equation(
        "ARI",
        "{a_11 - E}/{M - E}",
        f"{{{a11} - {E}}}/{{{M} - {E}}}",
        f"{{{fraction(a11 - chance)}}}/{{{fraction(most - chance)}}}",
    )
    work.conclude_ratio("ARI", a11 - chance, most - chance)


def _pairs(work: Working, overlap: Overlap) -> PairCounts:
    a11, a10, a01, a00 = counts = overlap.pair_counts
    N = sum(counts)

    def count(name: str, formula: str, sizes: Ints) -> None:
        sizes = sizes[sizes > 0]
        pairs = sizes * (sizes - 1) // 2
        terms = added((f"C({size}, 2)" for size in sizes), sizes.size)
        work.equation(name, formula, terms, summed(pairs.tolist(), pairs.sum()))

    show_table(work, overlap)
    work.step(
        "`x` nodes make `C(x, 2) = x(x - 1)/2` pairs. Count all pairs, then those that are "
        "together in both partitions, in the reference and in the candidate."
    )
    work.equation("N", f"C({overlap.n}, 2) = {N}")
    count("a_11", "sum_ij C(n_ij, 2)", overlap.counts)
    count("a_11 + a_10", "sum_i C(a_i, 2)", overlap.row_sizes)
    count("a_11 + a_01", "sum_j C(b_j, 2)", overlap.column_sizes)
    work.say("The other kinds of pair follow by subtraction.")
    work.equation("a_10", f"{a11 + a10} - {a11} = {a10}")
    work.equation("a_01", f"{a11 + a01} - {a11} = {a01}")
    work.equation("a_00", f"{N} - {a11}\n- {a10}\n- {a01} = {a00}")
    work.table(
        [
            ["pairs", "together in candidate", "apart in candidate"],
            ["together in reference", Math(f"a_11 = {a11}"), Math(f"a_10 = {a10}")],
            ["apart in reference", Math(f"a_01 = {a01}"), Math(f"a_00 = {a00}")],
        ]
    )
    work.terms |= {"N": N, "a_11": a11, "a_10": a10, "a_01": a01, "a_00": a00}
    return counts


def _wallace(work: Working, overlap: Overlap) -> tuple[Fraction, Fraction]:
    a11, a10, a01, _ = _pairs(work, overlap)
    work.step("The share of each side's pairs that the other keeps together.")
    indices = zip(("W_I", "W_II"), ("a_10", "a_01"), (a10, a01), wallace_of(overlap), strict=True)
    for symbol, name, alone, value in indices:
        work.terms[symbol] = exact = Fraction(a11, a11 + alone) if a11 + alone else Fraction(value)
        substituted = f"{{{a11}}}/{{{a11} + {alone}}} = {fraction(exact)}"
        work.equation(symbol, f"{{a_11}}/{{a_11 + {name}}}", substituted)
    if 0 in (a11 + a10, a11 + a01):
        work.say(ZERO_OVER_ZERO)
    return work.terms["W_I"], work.terms["W_II"]
