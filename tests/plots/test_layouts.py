"""Where the nodes go."""

import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist, squareform

import nx_commquality as cq

from .figures import centres, radius, rendered


def placed(G, communities=(), **options):
    return centres(cq.draw_communities(G, communities, with_labels=False, **options))


def neighbours_agree(xy, labels):
    """The share of nodes whose nearest node on the page has their label."""
    return (labels[squareform(pdist(xy)).argsort(1)[:, 1]] == labels).mean()


def test_the_default_layout_ignores_the_communities():
    G = nx.karate_club_graph()
    assert (placed(G, "club") == placed(G, np.arange(34) % 5)).all()


@pytest.mark.parametrize("layout", ["edges", "communities"])
def test_the_seed_decides(layout):
    G = nx.karate_club_graph()
    first, again, other = (placed(G, "club", layout=layout, seed=seed) for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()


@pytest.mark.parametrize(
    "G", [nx.gnm_random_graph(120, 480, seed=0), nx.empty_graph(120), nx.complete_graph(120)]
)
def test_labels_that_the_edges_do_not_support_look_random(G):
    labels = np.arange(120) // 30  # chance is 1/4
    assert neighbours_agree(placed(G, labels), labels) < 0.4


@pytest.mark.parametrize(
    ("groups", "size", "inside", "between"), [(6, 10, 0.7, 0.03), (12, 50, 0.25, 0.005)]
)
def test_planted_groups_show(groups, size, inside, between):
    G = nx.planted_partition_graph(groups, size, inside, between, seed=0)
    assert neighbours_agree(placed(G), np.arange(len(G)) // size) > 0.9


@pytest.mark.parametrize(("cliques", "seed"), [(8, 0), (30, 0), (30, 1), (30, 2), (100, 0)])
def test_a_ring_of_cliques_is_a_ring(cliques, seed):
    xy = placed(nx.ring_of_cliques(cliques, 5), seed=seed)
    z = (xy - xy.mean(0)).reshape(cliques, 5, 2).mean(1) @ [1, 1j]
    turns = np.angle(np.roll(z, 1) / z) / (2 * np.pi)
    assert abs(turns.sum()) == pytest.approx(1)
    assert abs(np.sign(turns).sum()) == cliques
    assert abs(z).min() > 0.8 * abs(z).max()
    assert neighbours_agree(xy, np.arange(5 * cliques) // 5) == 1


def test_components_lie_apart_and_the_largest_keeps_its_room():
    parts = [nx.karate_club_graph(), nx.complete_graph(5), nx.path_graph(2), nx.empty_graph(9)]
    G = nx.disjoint_union_all(parts)
    xy = placed(G)
    for component in map(list, nx.connected_components(G)):
        is_in_its_box = ((xy >= xy[component].min(0)) & (xy <= xy[component].max(0))).all(1)
        assert is_in_its_box.sum() == len(component)
    assert np.ptp(xy[:34], axis=0).prod() > 0.3 * np.ptp(xy, axis=0).prod()


@pytest.mark.parametrize(
    "G", [nx.les_miserables_graph(), nx.star_graph(80), nx.complete_graph(25), nx.path_graph(30)]
)
def test_nodes_do_not_overlap(G):
    ax = cq.draw_communities(G, [set(G)])
    rendered(ax)
    assert pdist(ax.transData.transform(centres(ax))).min() > 2 * radius(ax)


def test_the_layout_by_communities_keeps_even_arbitrary_ones_together():
    G, labels = nx.gnm_random_graph(96, 300, seed=0), np.arange(96) // 8
    xy = placed(G, labels, layout="communities")
    assert (cdist(xy, xy.reshape(12, 8, 2).mean(1)).argmin(1) == labels).all()
    assert pdist(xy).min() > 0.7
