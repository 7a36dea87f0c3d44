"""Exact arithmetic, for the fractions in worked steps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import fsum, isqrt, lcm, log
from typing import Any

import numpy as np

from ..model.arrays import Floats, Ints, Numbers
from .notation import MAX_DENOMINATOR


def as_fraction(value: float) -> Fraction | None:
    """Return the fraction with a small denominator that a float stands for, as 0.1 for 1/10."""
    nearest = Fraction(value).limit_denominator(MAX_DENOMINATOR)
    return nearest if float(nearest) == value else None


def denominator_of(values: Floats) -> int | None:
    """Return the small denominator that makes all of these floats whole numbers, if any does."""
    denominator = 1
    while (others := values[np.round(values * denominator) / denominator != values]).size:
        first = as_fraction(others.item(0))
        previous, denominator = denominator, lcm(denominator, first.denominator if first else 1)
        if not previous < denominator <= MAX_DENOMINATOR:
            return None
    return denominator


def scaled_sums(groups: Ints, wholes: Numbers, divisors: Ints, scale: int, count: int) -> Any:
    """Add `wholes * scale / divisors` within each group, in Python's integers."""
    bound = int(divisors.max(initial=0)) + 1
    codes, which = np.unique(groups * bound + divisors, return_inverse=True)
    totals = np.bincount(which, wholes, codes.size).astype(np.int64).astype(object)
    result = np.zeros(count, object)
    np.add.at(result, codes // bound, totals * (scale // (codes % bound).astype(object)))
    return result


def square_root(value: Fraction | None) -> Fraction | None:
    """Return the square root, if it is rational."""
    if value is None:
        return None
    root = Fraction(isqrt(value.numerator), isqrt(value.denominator))
    return root if root**2 == value else None


class LogSum:
    """A sum of rational multiples of logarithms of whole numbers, such as an entropy.

    It is held as a multiple of ln p for each prime p. No such sum is 0 unless each multiple is,
    so two sums have a rational ratio exactly if their multiples are in proportion.
    """

    def __init__(self, terms: Iterable[tuple[int, Fraction | int]] = ()) -> None:
        """Add up `multiple * ln(number)`, from pairs `(number, multiple)`."""
        multiples: dict[int, Fraction] = {}
        for number, multiple in terms:
            for prime in _prime_factors(number):
                multiples[prime] = multiples.get(prime, Fraction(0)) + multiple
        self._multiples = {prime: multiple for prime, multiple in multiples.items() if multiple}

    @classmethod
    def entropy(cls, counts: Ints, n: int) -> LogSum:
        """Return the sum of `count/n * ln(n/count)`."""
        times = Counter(counts[counts > 0].tolist())
        below = ((count, Fraction(-count * often, n)) for count, often in times.items())
        return cls([(n, Fraction(int(counts.sum()), n)), *below])

    def __add__(self, other: LogSum) -> LogSum:
        return LogSum([*self._multiples.items(), *other._multiples.items()])

    def __sub__(self, other: LogSum) -> LogSum:
        return self + other * -1

    def __mul__(self, factor: Fraction | int) -> LogSum:
        return LogSum((prime, multiple * factor) for prime, multiple in self._multiples.items())

    def __bool__(self) -> bool:
        return bool(self._multiples)

    def __float__(self) -> float:
        return fsum(multiple * log(prime) for prime, multiple in self._multiples.items())

    def over(self, other: LogSum | None) -> Fraction | None:
        """Divide, if the ratio is rational. None stands for a number that is no such sum."""
        if not self:
            return Fraction(0)
        if other is None or self._multiples.keys() != other._multiples.keys():
            return None
        ratios = {multiple / other._multiples[p] for p, multiple in self._multiples.items()}
        return ratios.pop() if len(ratios) == 1 else None


@lru_cache(4096)
def _prime_factors(number: int) -> tuple[int, ...]:
    for divisor in range(2, isqrt(number) + 1):
        if number % divisor == 0:
            return divisor, *_prime_factors(number // divisor)
    return (number,) if number > 1 else ()
