"""Turn Python objects into arrays quickly, and back."""

import struct
from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from functools import reduce
from itertools import count
from operator import iadd
from typing import Any, TypeAlias

import numpy as np

from .arrays import INT, Floats, Ints, Numbers, number_integers, run_starts, upper_bound

Values: TypeAlias = Sequence[Any] | Ints  # a pandas Index counts as a sequence

BLOCK = 1 << 11  # so many Python objects stay in cache


def flatten(collections: Iterable[Iterable[Any]]) -> list[Any]:
    """Join collections into one list; `list.extend` beats `itertools.chain`."""
    return reduce(iadd, collections, [])


def int_array(naturals: Sequence[Any]) -> Ints:
    """Make an int64 array of integers from 0 up, or raise `TypeError` or `OverflowError`.

    Quicker than `np.array`, and stricter: it never reads "7" or 7.5 as 7.
    """
    return np.frombuffer(array("Q", naturals), INT)


def float_array(numbers: Sequence[Any]) -> Floats:
    """Make a read-only float64 array, or raise `struct.error`."""
    return np.frombuffer(struct.pack(f"{len(numbers)}d", *numbers))


def group_numbers(lengths: list[int], start: int = 0) -> Ints:
    """Number each entry of several lists by its list: [2, 1] gives [0, 0, 1]."""
    return np.arange(start, start + len(lengths)).repeat(int_array(lengths))


def as_integers(values: Values) -> Ints | None:
    """Return the values as an int64 array, if they are all integers that fit."""
    if isinstance(values, np.ndarray):
        return values
    if isinstance(values, range):
        return np.arange(values.start, values.stop, values.step)
    if len(values) and not hasattr(values[0], "__index__"):
        return None
    try:
        with suppress(OverflowError):
            if upper_bound(integers := int_array(values)) <= 2**63:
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
    return values.tolist() if hasattr(values, "tolist") else values


def take(values: Values, positions: Ints) -> Values:
    """Return the values at these positions."""
    if hasattr(values, "take"):
        return values.take(positions)
    if isinstance(values, range):
        return values.start + values.step * positions
    return list(map(values.__getitem__, positions.tolist()))


def number_strings(strings: Numbers) -> tuple[Ints, list[Any]]:
    """Number the distinct strings of an array, without making a Python object of each."""
    unit = np.uint8 if strings.dtype.kind == "S" else np.uint32
    letters: Numbers = np.ascontiguousarray(strings).view(unit).reshape(strings.size, -1)
    rng, bits = np.random.default_rng(0), min(strings.size.bit_length() + 1, 32)
    twin, table = np.empty(strings.size, INT), np.empty(1 << bits, INT)
    rows, left = np.arange(strings.size), letters
    # Strings that share a hash slot take one of them as their twin. Any that differ try again.
    while rows.size:
        factors = rng.integers(2**32, size=letters.shape[1], dtype=np.uint32)
        slots = (np.einsum("ij,j", left, factors) >> (32 - bits)).astype(INT)
        table[slots] = rows
        twin[rows] = chosen = table.take(slots)
        differing = np.flatnonzero(left != letters.take(chosen, 0)) // letters.shape[1]
        rows = rows.take(differing[run_starts(differing)])
        left = letters.take(rows, 0)
    numbers, distinct = number_integers(twin)
    return numbers, strings.take(distinct).tolist()


def number_by_appearance(values: Sequence[Hashable]) -> tuple[Ints, list[Hashable]]:
    """Number the distinct values as they first appear: (a number per value, the values)."""
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    return int_array(list(map(numbers.__getitem__, values))), list(numbers)
