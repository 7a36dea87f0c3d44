"""The mean over runs of each method on each graph: what summaries, ranks and curves start from."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..model.arrays import Floats, Ints, Mask, Numbers
from ..model.errors import check_choice
from ..reports.frames import labelled_index, pandas

if TYPE_CHECKING:
    import pandas as pd

KEYS = ["graph", "algorithm"]


def numeric_columns(results: pd.DataFrame) -> list[str]:
    """Check that this is a table from `benchmark`, and name its columns of numbers."""
    if not (isinstance(results, pandas().DataFrame) and set(KEYS) <= set(results)):
        raise TypeError("results must be benchmark's table, with the columns graph and algorithm.")
    if results.empty:
        raise ValueError("results has no rows.")
    return [str(name) for name in results.select_dtypes("number") if name not in KEYS]


class Averages(NamedTuple):
    """One measure. Each array has a row for each graph and a column for each algorithm."""

    graphs: pd.Index[Any]
    algorithms: pd.Index[Any]
    mean: Floats
    sd: Floats
    scored: Ints  # the runs that have a value
    runs: Ints
    absence: Numbers  # why a cell has no mean: "failed", "interrupted" or "n/a"

    @classmethod
    def of(cls, results: pd.DataFrame, measure: str) -> Averages:
        """Average a column, with the names in the order in which they first come."""
        check_choice("column", measure, numeric_columns(results))
        pd = pandas()
        (row, graphs), (column, algorithms) = (
            results[key].factorize(use_na_sentinel=False) for key in KEYS
        )
        shape, cell = (len(graphs), len(algorithms)), row * len(algorithms) + column

        def count(rows: Any) -> Ints:
            return np.bincount(cell[rows], minlength=shape[0] * shape[1]).reshape(shape)

        status = results.get("status", pd.Series("ok", results.index))
        failed, interrupted = (status.isin([name]).to_numpy() for name in ("failed", "interrupted"))
        finished = ~(failed | interrupted)
        values = np.where(finished, results[measure].to_numpy(float, na_value=np.nan), np.nan)
        statistics = pd.Series(values).groupby(cell).agg(["mean", "std"])
        mean, sd = statistics.reindex(range(shape[0] * shape[1])).to_numpy().T.reshape(2, *shape)
        causes = [count(finished) > 0, count(failed) > 0, count(interrupted) > 0]
        return cls(
            labelled_index(graphs, "graph"),
            labelled_index(algorithms, "algorithm"),
            mean,
            sd,
            count(~np.isnan(values)),
            count(slice(None)),
            np.select(causes, ["n/a", "failed", "interrupted"], "n/a"),
        )

    @property
    def is_partial(self) -> Mask:
        """Mark the means that lack some of their runs."""
        return (self.scored > 0) & (self.scored < self.runs)
