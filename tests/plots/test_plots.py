"""What the charts hold."""

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest

import nx_commquality as cq

from ..samples import labels
from .figures import contrast, in_reading_order, is_inside, rendered

SLIDE = 13, 7.5


def sweep_chart(ax=None):
    G, louvain = nx.ring_of_cliques(4, 4), nx.community.louvain_communities
    sweep = cq.resolution_sweep(G, louvain, [0.1, 1, 9], truth=np.arange(16) // 4, seed=0)
    return cq.plot_sweep(sweep, ax=ax)


def null_chart(ax=None):
    return cq.plot_null(cq.modularity_test(nx.ring_of_cliques(4, 4), n_resamples=5, seed=0), ax=ax)


def contingency_chart(ax=None):
    return cq.plot_contingency(*labels([[20, 1, 0], [0, 9, 12], [5, 0, 3]]), ax=ax)


def test_contingency_has_the_optimal_matching_on_its_diagonal():
    ax = cq.plot_contingency(*labels([[3, 2, 1], [2, 0, 0]]))
    assert ax.images[0].get_array().filled(0).tolist() == [[2, 3, 1], [0, 2, 0]]
    assert [tick.get_text() for tick in ax.get_xticklabels()] == ["1", "0", "2"]
    assert "50 of 70 rows" in cq.plot_contingency(range(70), range(70)).get_title()


def test_sweep_and_null():
    G = nx.ring_of_cliques(4, 4)
    sweep = cq.resolution_sweep(G, nx.community.louvain_communities, [9, 0.01, 1], seed=0)
    ax = cq.plot_sweep(sweep)
    assert ax.get_lines()[1].get_ydata().tolist() == sweep["modularity"][[1, 2, 0]].tolist()
    result = cq.modularity_test(G, n_resamples=9, seed=0)
    null = cq.plot_null(result)
    assert sum(bar.get_height() for bar in null.patches) == 9
    assert null.get_lines()[0].get_xdata()[0] == result.statistic
    assert all(plot.get_xlabel() and plot.get_ylabel() for plot in (ax, null))


@pytest.mark.parametrize("style", ["default", "dark_background"])
def test_counts_show_on_their_cells_and_full_cells_stand_out_most(style):
    with plt.style.context(style):
        ax = contingency_chart()
    fill, paper = ax.images[0].to_rgba, ax.get_facecolor()
    assert len(ax.texts) == 6
    assert all(contrast(t.get_color(), fill(int(t.get_text()))) > 4 for t in ax.texts)
    assert contrast(fill(20), paper) > contrast(fill(1), paper)


@pytest.mark.parametrize("chart", [sweep_chart, null_chart])
def test_lines_show_on_a_dark_style(chart):
    with plt.style.context("dark_background"):
        figure = chart().figure
    assert all(contrast(line.get_color(), "black") > 3 for ax in figure.axes for line in ax.lines)


@pytest.mark.parametrize("chart", [sweep_chart, null_chart, contingency_chart])
def test_labels_grow_on_a_slide(chart):
    usual, slide = chart(), chart(plt.subplots(figsize=SLIDE)[1])
    assert slide.xaxis.label.get_fontsize() > 1.3 * usual.xaxis.label.get_fontsize()


@pytest.mark.parametrize("chart", [sweep_chart, null_chart])
@pytest.mark.parametrize(
    ("size", "style"), [((6.4, 4.8), "default"), (SLIDE, "default"), (SLIDE, "seaborn-v0_8-poster")]
)
def test_legend_is_on_the_page_and_clear_of_the_axis(chart, size, style):
    with plt.style.context(style):
        ax = chart(plt.subplots(figsize=size)[1])
        rendered(ax)
    box = ax.get_legend().get_window_extent()
    assert is_inside(box, ax.figure.bbox)
    assert not box.overlaps(ax.xaxis.label.get_window_extent())


def test_a_sweep_of_several_runs_shows_their_stability():
    G, louvain = nx.karate_club_graph(), nx.community.louvain_communities
    sweep = cq.resolution_sweep(G, louvain, [0.5, 2], runs=3, seed=0)
    lines = {line.get_label(): line for line in cq.plot_sweep(sweep).lines}
    assert lines["stability"].get_ydata().tolist() == sweep["stability"].tolist()


def test_a_legend_of_several_rows_reads_in_order():
    assert in_reading_order(sweep_chart()) == [
        *("Q at each resolution", "Q at 1", "nmi", "ari", "communities")
    ]
