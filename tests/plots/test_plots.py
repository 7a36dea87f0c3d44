"""What the plots hold."""

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from matplotlib.colors import to_hex
from scipy.spatial.distance import cdist, pdist

import nx_commquality as cq
from nx_commquality.plots.canvas import GREY

from ..samples import TRIANGLES, barbell, labels, sets


def shapes(ax, name):
    return next(collection for collection in ax.collections if collection.get_label() == name)


def centres(collection):
    return np.array([path.get_extents().get_points().mean(0) for path in collection.get_paths()])


def test_pies_grey_nodes_and_rings():
    pos = {v: (v, v % 2) for v in range(6)}
    ax = cq.draw_communities(barbell(), sets("012|234"), truth=sets("0|1234"), pos=pos)
    fills = [to_hex(colour).upper() for colour in shapes(ax, "_nodes").get_facecolors()]
    first, second = fills[0], fills[-2]
    assert first != second
    assert fills == [first, first, first, second, second, second, GREY]
    assert centres(shapes(ax, "_misplaced")).round(6).tolist() == [[1, 1]]


def test_layout_is_repeatable_and_keeps_communities_together():
    G, planted = nx.planted_partition_graph(12, 8, 0.7, 0.03, seed=0), np.arange(96) // 8
    first, again, other = (
        centres(shapes(cq.draw_communities(G, planted, seed=seed), "_nodes")) for seed in (1, 1, 2)
    )
    assert (first == again).all()
    assert (first != other).any()
    assert (cdist(first, first.reshape(12, 8, 2).mean(1)).argmin(1) == planted).all()
    assert pdist(first).min() > 0.7


@pytest.mark.parametrize(
    ("G", "communities"),
    [
        (nx.empty_graph(1), [{0}]),
        (nx.empty_graph(4), []),
        (nx.MultiDiGraph([(0, 0), (0, 1), (0, 1)]), [{0, 1}, set(), {1}]),
    ],
)
def test_odd_graphs_can_be_drawn(G, communities):
    _, ax = plt.subplots()
    assert cq.draw_communities(G, communities, ax=ax) is ax
    assert np.isfinite(centres(shapes(ax, "_nodes"))).all()


def test_large_graphs_are_refused():
    with pytest.raises(ValueError, match=r"limit is 2,000.*subgraph"):
        cq.draw_communities(nx.empty_graph(2001), [])


def test_names_are_not_typeset():
    labelling = {v: ["_a", r"$\nope$"][v // 3] for v in range(6)}
    drawing = cq.draw_communities(barbell(), labelling)
    assert [text.get_text() for text in drawing.get_legend().get_texts()] == ["_a", r"$\nope$"]
    for ax in (drawing, cq.plot_contingency(labelling, TRIANGLES)):
        ax.figure.canvas.draw()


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
