"""Number, count and group arrays of integers."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
Numbers: TypeAlias = NDArray[Any]

INT, UNSIGNED = np.dtype(np.int64), np.dtype(np.uint64)
CHUNK = 1 << 15  # so many array entries stay in cache


def largest(values: Numbers) -> Any:
    """Return the maximum, 0 if empty. On short arrays `argmax` costs far less than `max`."""
    return values.item(values.argmax()) if values.size else 0


def upper_bound(integers: Ints) -> int:
    """Return one more than the largest int64; a negative one counts as huge."""
    unsigned = integers.view(UNSIGNED)
    return int(unsigned.item(unsigned.argmax())) + 1 if unsigned.size else 0


def fits_table(slots: int, entries: int) -> bool:
    """Tell whether a lookup table of that many slots is about as small as its input."""
    return slots <= 4 * entries + 1024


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


def inverse(order: Ints) -> Ints:
    """Return each position's place in an order: its `argsort`, without sorting."""
    places = np.empty_like(order)
    places[order] = np.arange(order.size)
    return places


def run_starts(ordered: Numbers) -> Mask:
    """Mark the first of each run of equal values."""
    starts = np.empty(ordered.size, bool)
    starts[:1] = True
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:])
    return starts


def sorted_distinct(codes: Ints) -> Ints:
    """Return each value once, in order. `np.unique` hashes first, which is slower here."""
    ordered = _sorted(codes, upper_bound(codes)).astype(INT, copy=False)
    is_first = run_starts(ordered)
    return ordered if np.count_nonzero(is_first) == is_first.size else ordered[is_first]


def _sorted(codes: Ints, bound: int) -> Numbers:
    ordered: Numbers = codes.astype(np.uint32 if bound <= 2**32 else INT)  # half as wide is quicker
    ordered.sort()
    return ordered


def cross_table(rows: Ints, columns: Ints, height: int, width: int) -> Numbers:
    """Count each (row, column) in a dense table."""
    table = np.zeros(height * width, np.int32 if rows.size < 2**31 else INT)
    one = table.dtype.type(1)
    for start in range(0, rows.size, CHUNK):
        codes = rows[start : start + CHUNK] * width
        codes += columns[start : start + CHUNK]
        np.add.at(table, codes, one)
    return table.reshape(height, width)


def histogram(codes: Ints, bound: int) -> tuple[Ints, Ints]:
    """Return the distinct codes, all below `bound`, in order, and how often each occurs."""
    if bound <= codes.size // 2 + 4096:
        counts = np.bincount(codes)
        distinct = counts.nonzero()[0]
        return distinct, counts[distinct]
    ordered = _sorted(codes, bound)
    starts = run_starts(ordered).nonzero()[0]
    counts = np.empty_like(starts)
    np.subtract(starts[1:], starts[:-1], out=counts[:-1])
    counts[-1:] = ordered.size - starts[-1:]
    return ordered.take(starts), counts


def expand_ranges(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Expand each range(start, start + length): (which range, the value in it)."""
    which = np.arange(lengths.size).repeat(lengths)
    shift = starts - lengths.cumsum() + lengths
    values = shift.take(which)
    values += np.arange(which.size)
    return which, values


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
