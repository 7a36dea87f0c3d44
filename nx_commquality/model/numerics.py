"""Arithmetic with a stated answer at 0 and at the bounds."""

import math
from collections.abc import Iterator
from typing import Any, SupportsFloat

import numpy as np

from .arrays import Floats, Numbers, largest


def divide(top: Numbers, bottom: Numbers, otherwise: float) -> Floats:
    """Divide elementwise, with `otherwise` where the divisor is 0."""
    result = np.full(top.shape, otherwise, float)
    np.divide(top, bottom, out=result, where=bottom != 0)
    return result


def surprisal(shares: Any) -> Floats:
    """Return h(p) = -p ln p, with h(0) = 0."""
    result: Floats = -shares * np.log(np.where(shares > 0, shares, 1.0))
    return result


def clamp(score: SupportsFloat, low: float = 0.0, high: float = 1.0) -> float:
    """Undo rounding that took a score past a true bound, and turn -0.0 into 0.0."""
    return min(max(float(score), low), high) + 0.0


def exact_parts(values: Floats) -> Iterator[Floats]:
    """Split values of 0 or more into parts that add up to them, from the leading bits down.

    Within a part every sum is exact, even with each term twice, and so is a difference of sums.
    """
    bits = 52 - values.size.bit_length()
    while peak := largest(values):
        exponent = math.frexp(peak)[1] - bits
        part = np.ldexp(np.floor(np.ldexp(values, -exponent)), exponent)
        yield part
        values = values - part
