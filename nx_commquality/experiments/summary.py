"""`summarize`: a benchmark as mean ± sd, with the best in bold."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from ..catalog import CATALOG
from ..extras import needs_full_extra
from ..model.errors import check_choice
from .runs import FAILED

if TYPE_CHECKING:
    import pandas as pd
    from pandas.io.formats.style import Styler

KEYS = ["graph", "algorithm"]


def summarize(
    results: pd.DataFrame, *, measures: Iterable[str] | str | None = None, digits: int = 3
) -> Styler:
    """Turn a `benchmark` into a paper's table: mean ± sd, with each graph's best in bold.

    Parameters
    ----------
    results : pandas.DataFrame
        What `benchmark` returned, or some of its rows.
    measures : list of column names, optional
        By default the number of communities, every measure, and the seconds.
    digits : int
        Decimal places. Means that are equal to these places are all bold.

    Returns
    -------
    pandas Styler
        It shows itself in Jupyter, prints as text, and has ``to_html()`` and ``to_latex()``.
        The LaTeX needs no package, and names stay text in every form. The sd is the sample's.
        A cell says if only some runs have a value, and is "n/a" if none has, or "failed" if every
        run failed. ``.data`` is the table as a DataFrame of text.

    Examples
    --------
    >>> graphs = {"karate": nx.karate_club_graph()}
    >>> algorithms = {"greedy": nx.community.greedy_modularity_communities}
    >>> results = cq.benchmark(graphs, algorithms, runs=2, weight=None)
    >>> print(cq.summarize(results, measures=["modularity"]))
                         modularity
    graph  algorithm
    karate greedy     0.381 ± 0.000
    """
    with needs_full_extra():
        import pandas as pd

        from .styler import Summary

    if not (isinstance(results, pd.DataFrame) and set(KEYS) <= set(results)):
        raise TypeError("summarize takes benchmark's table, with the columns graph and algorithm.")
    numeric = [str(name) for name in results.select_dtypes("number")]
    if measures is None or (isinstance(measures, str) and measures == "all"):
        ordered = ["communities", *(name for name in numeric if name in CATALOG), "seconds"]
        measures = [name for name in ordered if name in numeric]
    names = [measures] if isinstance(measures, str) else list(dict.fromkeys(measures))
    for name in names:
        check_choice("column", name, numeric)

    runs = results.groupby(KEYS, sort=False, dropna=False, observed=True)
    stats = [runs[names].mean(), runs[names].std(), runs[names].count()]
    cells, bold = (pd.DataFrame("", stats[0].index, names) for _ in range(2))
    notes = results["note"].astype(str) if "note" in results else pd.Series("", results.index)
    failed = notes.str.startswith(FAILED).groupby(runs.ngroup().to_numpy()).all().to_numpy()
    for name in names:
        places = min(digits, 1) if name == "communities" else digits
        rows = zip(*(stat[name] for stat in stats), runs.size(), strict=True)
        cells[name] = [_cell(mean, sd, count, total, places) for mean, sd, count, total in rows]
        cells.loc[failed, name] = "failed"
        if name in CATALOG:
            shown = stats[0][name].map(lambda mean: round(float(mean), digits))
            best = shown.groupby(level=0, sort=False).transform(
                "max" if CATALOG[name].higher_is_better else "min"
            )
            bold[name] = np.where(shown == best, "font-weight: bold", "")
    return Summary(cells).as_html().apply(lambda _: bold, axis=None)


def _cell(mean: Any, sd: Any, count: int, total: int, places: int) -> str:
    if not count:
        return "n/a"
    spread = f" ± {sd:.{places}f}" if count > 1 else ""
    return f"{mean:z.{places}f}{spread}" + (f" ({count} of {total})" if count < total else "")
