"""`summarize`: a benchmark as mean ± sd, with the best in bold."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from ..extras import needs_full_extra
from ..model.arrays import Mask, Numbers
from ..model.errors import brief, check_choice
from ..reports.frames import higher_is_better, labelled_index, pandas
from .averages import KEYS, Averages, numeric_columns

if TYPE_CHECKING:
    import pandas as pd
    from pandas.io.formats.style import Styler


def summarize(
    results: pd.DataFrame,
    *,
    measures: Iterable[str] | str | None = None,
    columns: Literal["measure", "algorithm", "graph"] = "measure",
    digits: int = 3,
) -> Styler:
    """Turn a `benchmark` into a paper's table: mean ± sd, with each graph's best in bold.

    Parameters
    ----------
    results : pandas.DataFrame
        What `benchmark` returned, or some of its rows.
    measures : list of column names, optional
        By default the number of communities, every measure, and the seconds.
    columns : {"measure", "algorithm", "graph"}
        What goes across. With "algorithm" the graphs go down, and with "graph" the algorithms do.
        Several measures then stand side by side, each above its own columns.
    digits : int
        Decimal places. Means that are equal to these places are all bold.

    Returns
    -------
    pandas Styler
        It shows itself in Jupyter, prints as text, and has ``to_html()``, ``to_latex()`` and
        ``to_excel()``. ``.data`` is the table as a DataFrame of text.

    See Also
    --------
    rank_methods : Tests whether the methods differ over all the graphs.
    plot_benchmark : Draws the same means.

    Notes
    -----
    The sd is the sample's. A cell says if only some runs have a value, and is then never bold.
    If none has, it is "failed" or "interrupted" where no run finished, and otherwise "n/a".

    A measure under a name of your own has its direction in ``results.attrs["higher_is_better"]``,
    a dict that a CSV file does not keep. Without it, that measure has no bold.

    The LaTeX needs no package, and names stay text in every form. What you change with
    ``format``, ``format_index`` or ``relabel_index`` is written as you gave it, so it may hold
    LaTeX or HTML. As in pandas, those three do not reach Excel.

    Examples
    --------
    >>> graphs = {"karate": nx.karate_club_graph()}
    >>> algorithms = {"greedy": nx.community.greedy_modularity_communities}
    >>> results = cq.benchmark(graphs, algorithms, runs=2, weight=None)
    >>> print(cq.summarize(results, measures=["modularity"]))
                          modularity
    graph   algorithm
    karate  greedy     0.381 ± 0.000
    >>> print(cq.summarize(results, measures="modularity", columns="algorithm"))
    modularity         greedy
    karate      0.381 ± 0.000
    """
    with needs_full_extra():
        from .styler import Summary

    names = _names(results, measures)
    check_choice("layout for columns=", columns, ["measure", *KEYS])
    if not (isinstance(digits, (int, np.integer)) and digits >= 0):
        raise ValueError(f"digits must be a whole number, 0 or more, not {brief(digits)}.")
    averages = {name: Averages.of(results, name) for name in names}
    texts, styles = [], []
    for name, cells in averages.items():
        places = min(digits, 1) if name == "communities" else digits
        texts.append(_texts(cells, places))
        best = _best(cells, places, higher_is_better(results, name))
        styles.append(np.where(best, "font-weight: bold", ""))
    table, bold = (_laid_out(np.array(part), averages, columns) for part in (texts, styles))
    summary = Summary(table, table_attributes='class="tex2jax_ignore mathjax_ignore"')
    # A name such as 0.1 would otherwise show as 0.100000.
    summary.format_index(str, axis=0).format_index(str, axis=1)
    return summary.apply(lambda _: bold.to_numpy(), axis=None)


def _names(results: pd.DataFrame, measures: Iterable[str] | str | None) -> list[str]:
    numeric = numeric_columns(results)
    if measures is None or (isinstance(measures, str) and measures == "all"):
        # A table that was saved or joined has lost its directions, but not its order.
        placed = results.loc[:, "covered":"status"] if {"covered", "status"} <= {*results} else ()
        scores = [
            name
            for name in numeric
            if higher_is_better(results, name) is not None or (name in placed and name != "covered")
        ]
        measures = [name for name in ("communities", *scores, "seconds") if name in numeric]
    names = [measures] if isinstance(measures, str) else list(dict.fromkeys(measures))
    if not names:
        raise ValueError(f"There is nothing to show. Pass measures= from: {', '.join(numeric)}.")
    return names


def _texts(cells: Averages, places: int) -> Numbers:
    texts = cells.absence.astype(object)
    for at in zip(*cells.scored.nonzero(), strict=True):
        scored, runs = cells.scored[at], cells.runs[at]
        texts[at] = f"{cells.mean[at]:z.{places}f}"
        texts[at] += f" ± {cells.sd[at]:.{places}f}" if scored > 1 else ""
        texts[at] += f" ({scored} of {runs})" if scored < runs else ""
    return texts


def _best(cells: Averages, places: int, higher: bool | None) -> Mask:
    """Mark each graph's best means, as they are shown, among those that have all their runs."""
    if higher is None:
        return np.zeros(cells.mean.shape, bool)
    shown = np.array([[round(mean, places) for mean in row] for row in cells.mean.tolist()])
    merit = np.where(cells.is_partial, np.nan, shown if higher else -shown)
    best: Mask = merit == np.fmax.reduce(merit, axis=1, keepdims=True)
    return best


def _laid_out(cube: Numbers, averages: dict[str, Averages], across: str) -> Any:
    """Flatten a measures x graphs x algorithms array into a table."""
    pd = pandas()
    names, first = labelled_index(averages), next(iter(averages.values()))
    if across == "measure":
        rows = pd.MultiIndex.from_product([first.graphs, first.algorithms])
        return pd.DataFrame(cube.reshape(len(names), -1).T, rows, names)[first.runs.ravel() > 0]
    rows, columns = first.graphs, first.algorithms
    if across == "graph":
        rows, columns, cube = columns, rows, cube.swapaxes(1, 2)
    rows = rows.rename(None)  # or it would take a line of its own
    if len(names) == 1:
        return pd.DataFrame(cube[0], rows, columns.rename(names[0]))
    columns = pd.MultiIndex.from_product([names, columns], names=[None, None])
    return pd.DataFrame(np.hstack(list(cube)), rows, columns)
