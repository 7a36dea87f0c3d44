"""Read one column of values: a list, an iterator, or an array of NumPy, pandas, polars or Arrow."""

from collections.abc import Iterator
from inspect import GEN_CREATED, getgeneratorstate, isgenerator
from itertools import chain, islice
from typing import Any

import numpy as np

from ..model.arrays import Ints, Numbers
from ..model.conversion import BLOCK, Values, number_strings
from ..model.errors import InvalidCommunities
from ..model.nodes import unhashable
from .kinds import COLUMNS, is_a, is_collection


def as_numbers(column: Any) -> Numbers | None:
    """Return a column as a NumPy array, if its type is numeric and nothing in it is masked."""
    if not is_a(column, *COLUMNS):
        return None
    if is_a(column, "polars.Series"):
        plain = (column.dtype.is_integer() or column.dtype.is_float()) and not column.null_count()
    elif is_a(column, "pyarrow.Array", "pyarrow.ChunkedArray"):
        plain = str(column.type).startswith(("int", "uint", "float", "double"))
        plain = plain and not column.null_count
    else:
        plain = isinstance(column.dtype, np.dtype) and not is_a(column, "numpy.MaskedArray")
    if plain and (array := np.asarray(column)).ndim == 1 and array.dtype.kind in "iuf":
        return array
    return None


def as_codes(column: Any) -> tuple[Ints, list[Any]] | None:
    """Number a column's values where its type spares hashing each: (codes, values). Null is -1."""
    if type(column) is np.ndarray and column.ndim == 1 and column.dtype.kind in "SU":
        return number_strings(column) if column.size > BLOCK else None
    if not is_a(getattr(column, "dtype", None), "pandas.ExtensionDtype"):
        return None
    array = getattr(column, "array", column)
    if is_a(array, "pandas.Categorical"):
        codes, values = array.codes, array.categories
    elif array.dtype.kind == "O" and array.dtype.type is not str:  # may hold collections
        return None
    else:
        codes, values = array.factorize()
    return codes.astype(np.int64, copy=False), values.tolist()


def read_column(column: Any) -> Values:
    """Return the values as a list, or as an int64 array where their type is integer."""
    if isinstance(column, list):
        return column
    if (array := as_numbers(column)) is not None and np.can_cast(array.dtype, np.int64):
        return np.ascontiguousarray(array, np.int64)
    for method in ("to_pylist", "tolist", "to_list"):
        if hasattr(column, method):
            return list(getattr(column, method)())
    return _consume(column) if isinstance(column, Iterator) else list(column)


def _consume(items: Iterator[Any]) -> list[Any]:
    is_fresh = isgenerator(items) and getgeneratorstate(items) == GEN_CREATED
    first = list(islice(items, 1))
    if not (first or is_fresh):
        raise InvalidCommunities(
            "The iterator yields nothing, so it was probably used up, as by a cell run twice.",
            "Keep the result as list(...) when you first get it. If nothing was found, pass [].",
        )
    if first and isinstance(first[0], Iterator):
        # Read each inner iterator before the outer one moves on, which may invalidate it.
        return list(map(_read_now, chain(first, items)))
    return [*first, *items]


def _read_now(item: Any) -> Any:
    """Read an inner iterator now. The keys of a dict are a set that keeps its order."""
    try:
        return dict.fromkeys(item).keys() if is_collection(item) else item
    except TypeError as error:
        raise unhashable(error) from None
