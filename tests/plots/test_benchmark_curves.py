"""`plot_benchmark` draws the means and sds that the runs have."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import nx_commquality as cq

from .figures import contrast, in_reading_order, is_inside, rendered

SD = 0.1 * 2**0.5


def results_of(graphs, methods=("z", "a")):
    """Two runs, 0.1 either side of a mean of 0.2 + graph / 10 + method / 2, by position."""
    rows = [
        (graph, method, 0.2 + i / 10 + j / 2 + noise, "ok")
        for i, graph in enumerate(graphs)
        for j, method in enumerate(methods)
        for noise in (-0.1, 0.1)
    ]
    return pd.DataFrame(rows, columns=["graph", "algorithm", "nmi", "status"])


def error_bars(ax, method):
    return np.array(ax.collections[method].get_segments())[:, :, 1]


def test_numbers_give_curves_in_their_order():
    ax = cq.plot_benchmark(results_of([0.5, 0.1, 0.3]))
    assert [line.get_label() for line in ax.lines] == in_reading_order(ax) == ["z", "a"]
    assert ax.lines[1].get_xydata() == pytest.approx(np.array([(0.1, 0.8), (0.3, 0.9), (0.5, 0.7)]))
    assert error_bars(ax, 1) == pytest.approx(np.add.outer([0.8, 0.9, 0.7], [-SD, SD]))
    assert ax.get_ylabel() == "nmi"


@pytest.mark.parametrize("graphs", [["b", "a"], [1, "karate"], [True, False], [(1, 2), (3, 4)]])
def test_other_names_give_bars(graphs):
    ax = cq.plot_benchmark(results_of(graphs))
    assert [text.get_text() for text in ax.get_xticklabels()] == list(map(str, graphs))
    bars = sorted((bar.get_x(), bar.get_height()) for bar in ax.patches)
    assert [height for _, height in bars] == pytest.approx([0.2, 0.7, 0.3, 0.8])
    assert error_bars(ax, 0) == pytest.approx(np.add.outer([0.2, 0.3], [-SD, SD]))


@pytest.mark.parametrize(
    ("graphs", "scale"), [([100, 1000, 10000], "log"), ([0.001, 0.1, 0.2, 0.3], "linear")]
)
def test_only_numbers_that_multiply_get_a_log_axis(graphs, scale):
    assert cq.plot_benchmark(results_of(graphs)).get_xscale() == scale


def test_missing_runs_show_on_a_curve():
    results = results_of([1, 2, 3])
    results.loc[[0, 4, 5], "status"] = "failed"
    results.loc[results["algorithm"] == "a", "nmi"] = np.nan
    ax = cq.plot_benchmark(results)
    curve, hollow, _ = ax.lines
    assert curve.get_ydata() == pytest.approx([0.3, np.nan, 0.4], nan_ok=True)
    assert hollow.get_xydata() == pytest.approx(np.array([(1, 0.3)]))
    assert in_reading_order(ax) == ["z", "a (no value)", "some runs missing"]


def test_a_missing_bar_is_not_read_as_zero():
    results = results_of(["g", "h"])
    results.loc[[0, 4, 5], "status"] = "failed"
    ax = cq.plot_benchmark(results)
    assert [text.get_text().strip() for text in ax.texts] == ["failed"]
    assert [bar.get_facecolor()[3] for bar in ax.patches] == [0, 1, 1]


def test_names_stay_text():
    ax = cq.plot_benchmark(results_of([r"$\nothing$", "g"], ["_a", "$x^$"]))
    assert in_reading_order(ax) == ["_a", "$x^$"]


def test_each_of_many_methods_has_its_own_look():
    ax = cq.plot_benchmark(results_of([1, 2], range(15)))
    assert len({(line.get_color(), line.get_linestyle()) for line in ax.lines}) == 15


@pytest.mark.parametrize("style", ["default", "dark_background"])
@pytest.mark.parametrize("size", [(4, 3), (13.33, 7.5)])
def test_it_suits_the_callers_axes(style, size):
    with plt.style.context(style):
        figure, ax = plt.subplots(figsize=size, layout="constrained")
        assert cq.plot_benchmark(results_of([1, 2], "abcdef"), ax=ax) is ax
        rendered(ax)
    assert is_inside(ax.get_legend().get_window_extent(), figure.bbox)
    assert ax.get_legend().get_texts()[0].get_fontsize() >= (15 if size[0] > 10 else 10)
    assert min(contrast(line.get_color(), ax.get_facecolor()) for line in ax.lines) > 2


def test_nothing_to_draw():
    with pytest.raises(ValueError, match="Unknown column 'ami'"):
        cq.plot_benchmark(results_of([1]), "ami")
    with pytest.raises(ValueError, match="No run has a value"):
        cq.plot_benchmark(results_of([1]).assign(status="failed"))
    assert not plt.get_fignums()
