"""Build DataFrames that keep the user's labels as they are."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ..extras import needs_full_extra
from ..model.arrays import Mask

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
