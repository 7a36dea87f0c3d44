"""Read edge weights, from any kind of graph."""

import struct
from collections.abc import Hashable, Iterable, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from ..model.arrays import Floats
from ..model.conversion import float_array
from ..model.errors import UNWEIGHTED, InvalidWeight, brief, counted, examples

PLAIN_NUMBERS = frozenset({int, float, bool, np.float64, np.int64})


class _Default(str):
    """Equal to "weight", yet told apart from a `weight="weight"` that a caller wrote."""

    def __reduce__(self) -> str:
        return "DEFAULT_WEIGHT"


DEFAULT_WEIGHT: Hashable = _Default("weight")


def as_weights(values: Sequence[Any], types_seen: set[type]) -> Floats:
    """Convert weights. If any is not a number all become NaN, which the caller refuses."""
    types = set(map(type, values))
    types_seen |= types
    if types <= PLAIN_NUMBERS or all(issubclass(t, (Real, Decimal, np.bool_)) for t in types):
        try:
            return float_array(values)
        except struct.error:
            pass
    return np.full(len(values), np.nan)


def all_finite(weights: Floats | None) -> bool:
    """Tell whether all the weights can be used."""
    return weights is None or np.count_nonzero(np.isfinite(weights)) == weights.size


def unknown_weight(weight: Hashable, attributes: Iterable[Hashable]) -> InvalidWeight:
    """Return the error for a `weight=` that no edge has."""
    names = dict.fromkeys(attributes)
    return InvalidWeight(
        f"No edge has the attribute {brief(weight)}.",
        f"The edges have: {examples(names, len(names)) or 'no attributes'}. ",
        *("Pass ", UNWEIGHTED, " to ignore weights."),
    )


def unusable_weights(edges: Iterable[tuple[Any, Any, Any]]) -> InvalidWeight:
    """Return the error that names those of the edges (u, v, weight) with a bad weight."""
    bad = [edge for edge in edges if not all_finite(as_weights(edge[2:], set()))]
    return InvalidWeight(
        f"The weight is not a finite number on {counted(len(bad), 'edge')}: "
        f"{examples(bad, len(bad))}.",
        *("Correct them, or pass ", UNWEIGHTED, " to ignore weights."),
    )
