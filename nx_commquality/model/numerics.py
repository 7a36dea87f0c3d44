"""Arithmetic with a stated answer at 0 and at the bounds."""

from typing import Any, SupportsFloat

import numpy as np

from .arrays import Floats, Numbers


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
