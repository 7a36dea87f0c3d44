"""The unit of information that `base=` chooses."""

import math
from fractions import Fraction
from typing import SupportsFloat

from ..comparison.information import in_base
from .blocks import Math
from .notation import decimal
from .rational import LogSum, as_fraction

MAX_FACTORED = 10**9  # a larger base is taken as irrational: factoring it could take too long


class Unit:
    """Nats, bits or the unit of another base: its name, its logarithm, and amounts in it."""

    def __init__(self, base: float | None) -> None:
        self.per_nat = in_base(1.0, base)
        self.log, self.name = "ln", "nats"
        self._in_nats = None
        if base is not None and base != math.e:
            self.log = f"log_{{{decimal(base)}}}"
            self.name = "bits" if base == 2 else f"base {decimal(base)}"
            if base <= MAX_FACTORED and (exact := as_fraction(float(base))):
                self._in_nats = LogSum([(exact.numerator, 1), (exact.denominator, -1)])

    def amount(self, nats: SupportsFloat) -> float:
        """Convert from nats."""
        return float(nats) * self.per_nat

    def written(self, nats: SupportsFloat) -> Math:
        """Convert from nats, and write the number."""
        return decimal(self.amount(nats))

    def exact(self, nats: LogSum) -> Fraction | None:
        """Convert from nats, if that gives a rational number."""
        return nats.over(self._in_nats)
