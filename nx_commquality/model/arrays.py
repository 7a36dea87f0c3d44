"""Array idioms that the rest of the package shares."""

import struct
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import count
from operator import iadd
from typing import Any, SupportsFloat, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
Numbers: TypeAlias = NDArray[Any]
Values: TypeAlias = Sequence[Any] | Ints


def flatten(collections: Iterable[Iterable[Any]]) -> list[Any]:
    """Join collections into one list; `list.extend` beats `itertools.chain`."""
    return reduce(iadd, collections, [])


def pack(numbers: Sequence[Any], code: str = "q") -> Numbers:
    """Make an int64 ("q") or float64 ("d") array, or raise `struct.error`.

    Quicker than `np.array`, and stricter: it never reads "7" or 7.5 as 7.
    """
    packed = bytearray(struct.Struct(f"{len(numbers)}{code}").pack(*numbers))
    return np.frombuffer(packed, np.int64 if code == "q" else np.float64)


def as_integers(values: Values) -> Ints | None:
    """Return the values as an int64 array, if they are all integers that fit."""
    if isinstance(values, np.ndarray):
        return values
    try:
        return pack(values) if not values or hasattr(values[0], "__index__") else None
    except (struct.error, TypeError):
        return None


def as_list(values: Values) -> Sequence[Any]:
    """Return the values as Python objects."""
    return values.tolist() if isinstance(values, np.ndarray) else values


def largest(values: Numbers) -> Any:
    """Return the maximum, 0 if empty. On short arrays `argmax` costs far less than `max`."""
    return values.item(values.argmax()) if values.size else 0


def upper_bound(integers: Ints) -> int:
    """Return one more than the largest int64; a negative one counts as huge."""
    return int(largest(integers.view(np.uint64))) + 1 if integers.size else 0


def fits_table(slots: int, entries: int) -> bool:
    """Tell whether a lookup table of that many slots is about as small as its input."""
    return slots <= 4 * entries + 1024


def number_by_appearance(values: Sequence[Hashable]) -> tuple[Ints, list[Hashable]]:
    """Number the distinct values as they first appear: (a number per value, the values)."""
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    return pack(list(map(numbers.__getitem__, values))), list(numbers)


def number_integers(integers: Ints) -> tuple[Ints, Ints]:
    """Number the distinct integers in rising order: (a number per value, the values)."""
    low = int(integers.min()) if integers.size else 0
    span = int(largest(integers)) - low + 1
    if not fits_table(span, integers.size):
        distinct, numbers = np.unique(integers, return_inverse=True)
        return numbers, distinct
    offsets = integers - low if low else integers
    present = np.zeros(span, bool)
    present[offsets] = True
    distinct = np.flatnonzero(present)
    numbers = offsets if distinct.size == span else (present.cumsum() - 1).take(offsets)
    return numbers, distinct + low


def run_starts(ordered: Numbers) -> Mask:
    """Mark the first of each run of equal values."""
    starts = np.empty(ordered.size, bool)
    starts[:1] = True
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:])
    return starts


def sorted_distinct(codes: Ints) -> Ints:
    """Return each value once, in order. `np.unique` hashes first, which is slower here."""
    ordered = np.sort(codes)
    return ordered[run_starts(ordered)]


def histogram(codes: Ints, bound: int) -> tuple[Ints, Ints]:
    """Return the distinct codes, all below `bound`, in order, and how often each occurs."""
    if bound <= codes.size // 2 + 4096:
        counts = np.bincount(codes)
        distinct = counts.nonzero()[0]
        return distinct, counts[distinct]
    ordered: Numbers = codes.astype(np.uint32 if bound <= 2**32 else np.int64)
    ordered.sort()
    starts = run_starts(ordered).nonzero()[0]
    counts = np.empty_like(starts)
    np.subtract(starts[1:], starts[:-1], out=counts[:-1])
    counts[-1:] = ordered.size - starts[-1:]
    return ordered.take(starts), counts


def spans(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Expand each range(start, start + length): (which range, the value in it)."""
    which = np.arange(lengths.size).repeat(lengths)
    shift = starts - lengths.cumsum() + lengths
    return which, np.arange(which.size) + shift.take(which)


def batches(costs: Ints, budget: int) -> Iterator[slice]:
    """Cut a sequence into slices that cost about `budget` each, to bound memory."""
    spent = costs.cumsum()
    start = 0
    while start < costs.size:
        stop = int(spent.searchsorted(spent[start] + budget, "right"))
        yield slice(start, stop)
        start = stop


def sums(groups: Ints, values: Numbers | None, length: int) -> Floats:
    """Add the values (ones, if None) within each of `length` groups."""
    return np.bincount(groups, values, length).astype(float, copy=False)


def maxima(groups: Ints, values: Numbers, length: int) -> Numbers:
    """Take the largest value within each of `length` groups, and at least 0."""
    result = np.zeros(length, values.dtype)
    np.maximum.at(result, groups, values)
    return result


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
