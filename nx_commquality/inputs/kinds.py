"""Tell other packages' types by their names, so that none of those packages is imported."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

import numpy as np

Kind: TypeAlias = type | str  # a class, or "package.Class"
Reader = TypeVar("Reader")

SPARSE = "scipy.sparray", "scipy.spmatrix"
TABLES = "pandas.DataFrame", "polars.DataFrame", "polars.LazyFrame", "pyarrow.Table"
COLUMNS = (
    "numpy.ndarray",
    "pandas.Series",
    "pandas.Index",
    "pandas.ExtensionArray",
    "polars.Series",
    "pyarrow.Array",
    "pyarrow.ChunkedArray",
)


@lru_cache(1024)
def _derives(cls: Any, kinds: tuple[Kind, ...]) -> bool:
    names = {f"{base.__module__.partition('.')[0]}.{base.__name__}" for base in cls.__mro__}
    return any(kind in names if isinstance(kind, str) else issubclass(cls, kind) for kind in kinds)


def is_a(value: object, *kinds: Kind) -> bool:
    """Tell whether a value is an instance of one of these."""
    cls: Any = type(value)
    return _derives(cls, kinds)


def by_type(table: Sequence[tuple[tuple[Kind, ...], Reader]]) -> Callable[[type], Reader]:
    """Return a function that gives a class the reader of the first row that it fits."""

    def reader_of(cls: Any) -> Reader:
        return next(reader for kinds, reader in table if _derives(cls, kinds))

    return lru_cache(256)(reader_of)


def full_name(value: object) -> str:
    """Name a value's class, with its module."""
    cls = type(value)
    return f"{cls.__module__}.{cls.__qualname__}".removeprefix("builtins.")


def is_collection(value: object) -> bool:
    """Tell whether a value is a collection: any iterable but text."""
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes))
