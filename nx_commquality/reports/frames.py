"""Build DataFrames that keep the user's labels as they are."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ..catalog import CATALOG
from ..extras import needs_full_extra
from ..model.arrays import Ints, Mask
from .request import Request

if TYPE_CHECKING:
    import pandas as pd


def pandas() -> Any:
    """Import pandas. Reports call this first, so that no work is done in vain."""
    with needs_full_extra():
        import pandas

    return pandas


def labelled_index(labels: Iterable[Hashable], name: str | None = None) -> Any:
    """Make an index in which a tuple stays one label, and 1 never becomes 1.0."""
    labels = list(labels)
    dtype = None if len(set(map(type, labels))) == 1 else object
    return pandas().Index(labels, dtype, name=name, tupleize_cols=False)


def take_labels(names: list[Hashable], numbers: Ints) -> Any:
    """Return the name of each number, and None for -1."""
    return labelled_index([*names, None] if (numbers < 0).any() else names).take(numbers).array


def frame(
    columns: Mapping[str, Any], labels: Iterable[Hashable] | None = None, name: str | None = None
) -> pd.DataFrame:
    """Make a table from its columns and the labels of its rows."""
    index = None if labels is None else labelled_index(labels, name)
    table: pd.DataFrame = pandas().DataFrame(columns, index)
    return table


def notes(reasons: Iterable[tuple[str, Mask]], rows: int) -> list[str]:
    """Join, for each row, the reasons that apply to it."""
    joined = np.full(rows, "", object)
    for reason, applies in reasons:
        joined[applies] += f"{reason} "
    return list(map(str.rstrip, joined))


def with_directions(table: pd.DataFrame, request: Request) -> pd.DataFrame:
    """Record which way is better for each measure that was named, for `higher_is_better`."""
    if request.named:
        directions = {name: c.measure.higher_is_better for name, c in request.named.items()}
        table.attrs["higher_is_better"] = directions
    return table


def higher_is_better(table: pd.DataFrame, column: Hashable) -> bool | None:
    """Tell which way is better in a column of scores; None if it holds no measure."""
    known = {name: row.higher_is_better for name, row in CATALOG.items()}
    direction: bool | None = (known | table.attrs.get("higher_is_better", {})).get(column)
    return direction
