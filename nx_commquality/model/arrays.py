"""Array idioms that the rest of the package shares."""

import struct
from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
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

INT, UNSIGNED = np.dtype(np.int64), np.dtype(np.uint64)
BLOCK = 1 << 11  # so many Python objects stay in cache
CHUNK = 1 << 15  # and so many array entries


def flatten(collections: Iterable[Iterable[Any]]) -> list[Any]:
    """Join collections into one list; `list.extend` beats `itertools.chain`."""
    return reduce(iadd, collections, [])


def pack(naturals: Sequence[Any]) -> Ints:
    """Make an int64 array of integers from 0 up, or raise `TypeError` or `OverflowError`.

    Quicker than `np.array`, and stricter: it never reads "7" or 7.5 as 7.
    """
    return np.frombuffer(array("Q", naturals), INT)


def pack_floats(numbers: Sequence[Any]) -> Floats:
    """Make a read-only float64 array, or raise `struct.error`."""
    return np.frombuffer(struct.pack(f"{len(numbers)}d", *numbers))


def owners(lengths: list[int], start: int = 0) -> Ints:
    """Number each entry of several lists by its list: [2, 1] gives [0, 0, 1]."""
    return np.arange(start, start + len(lengths)).repeat(pack(lengths))


def as_integers(values: Values) -> Ints | None:
    """Return the values as an int64 array, if they are all integers that fit."""
    if isinstance(values, np.ndarray):
        return values
    if values and not hasattr(values[0], "__index__"):
        return None
    try:
        with suppress(OverflowError):
            if upper_bound(integers := pack(values)) <= 2**63:
                return integers
        return np.frombuffer(array("q", values), INT)  # slower, but it takes a sign
    except (OverflowError, TypeError):
        return None


def flatten_nodes(groups: Sequence[Iterable[Any]], total: int) -> Values:
    """Join groups that hold `total` nodes; as an array if these are many, and integers."""
    if total <= BLOCK:
        return flatten(groups)
    # Each integer is an object somewhere in memory: convert it while it is in cache.
    step, blocks = len(groups) * BLOCK // total + 1, []
    for start in range(0, len(groups), step):
        if (block := as_integers(flatten(groups[start : start + step]))) is None:
            return flatten(groups)
        blocks.append(block)
    return np.concatenate(blocks)


def as_list(values: Values) -> Sequence[Any]:
    """Return the values as Python objects."""
    return values.tolist() if isinstance(values, np.ndarray) else values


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


def spans(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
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
