"""igraph's graphs, and the result objects of other packages."""

import networkx as nx
import pytest

import nx_commquality as cq

from .. import reference
from ..samples import TRIANGLES, barbell, close, sets

ig = pytest.importorskip("igraph")

LABELS = [0, 0, 0, 1, 1, 1]


def clustering(names, labels=LABELS):
    g = ig.Graph(list(barbell().edges))
    g.vs["name"] = names
    return ig.VertexClustering(g, labels)


def test_leiden_on_a_graph_with_nodes_out_of_order():
    leidenalg = pytest.importorskip("leidenalg")
    G = nx.Graph(nx.karate_club_graph().edges)
    g = ig.Graph.from_networkx(G)
    found = leidenalg.find_partition(g, leidenalg.ModularityVertexPartition, seed=1)
    assert cq.modularity(G, found) == cq.modularity(g, found) == close(found.quality())
    assert cq.community_table(G, found)["size"].tolist() == found.sizes()


def test_cdlib_and_networkit_detectors():
    algorithms, nk = map(pytest.importorskip, ["cdlib.algorithms", "networkit"])
    G = nx.Graph(nx.les_miserables_graph().edges)
    found = algorithms.greedy_modularity(G)
    assert cq.modularity(G, found) == close(found.newman_girvan_modularity().score)
    H = nx.convert_node_labels_to_integers(G)
    g = nk.nxadapter.nx2nk(H)
    found = nk.community.PLM(g).run().getPartition()
    assert cq.modularity(H, found) == close(nk.community.Modularity().getQuality(found, g))
    with pytest.raises(TypeError, match=r"networkit\.graph\.Graph.*from_edges"):
        cq.modularity(g, found)


@pytest.mark.parametrize("names", [list("fedcba"), [6, 5, 4, 3, 2, 1], list(range(6))])
def test_whichever_of_names_and_indices_are_the_nodes(names):
    found, named = clustering(names), nx.relabel_nodes(barbell(), dict(enumerate(names)))
    for G in (barbell(), named, found.graph):
        assert cq.modularity(G, found) == close(5 / 14)
    assert cq.ari(TRIANGLES, found) == cq.ari([names[:3], names[3:]], found) == 1
    assert cq.ari(found, clustering(names[::-1])) == 1


def test_a_truth_on_some_of_the_names():
    found = clustering(list("abcdef"))
    for truth in ([set("ab"), set("de")], [set("abx"), set("de")], sets("01|34"), sets("019|34")):
        assert cq.ari(truth, found, missing="ignore") == 1
    with pytest.raises(cq.InvalidCommunities, match="no node in common"):
        cq.ari([set("xy")], found)


def test_names_and_indices_that_both_fit():
    found = clustering([3, 1, 2, 0, 4, 5])
    assert cq.modularity(found.graph, found) == close(5 / 14)
    for call in (lambda: cq.modularity(barbell(), found), lambda: cq.ari(TRIANGLES, found)):
        with pytest.raises(cq.InvalidCommunities, match="Both the names and the indices"):
            call()


def test_names_that_repeat():
    found = clustering(list("aabcde"))
    assert cq.modularity(barbell(), found) == close(5 / 14)
    with pytest.raises(cq.InvalidCommunities, match="share a name"):
        cq.ari([set("ab"), set("cde")], found)
    with pytest.raises(cq.InvalidCommunities, match="repeats 1 node"):
        cq.modularity(found.graph, LABELS)


def test_flat_labels_compare_only_with_a_result_that_has_no_names():
    assert cq.ari([0, 0, 1, 1, 2, 2], ig.Clustering(LABELS)) == close(8 / 33)
    with pytest.raises(cq.InvalidCommunities, match="lengths differ"):
        cq.ari([0, 0, 1], ig.Clustering(LABELS))
    with pytest.raises(cq.InvalidCommunities, match="order would be a guess"):
        cq.ari(LABELS, clustering(list("abcdef")))


def test_result_objects_are_taken_at_their_word():
    cdlib = pytest.importorskip("cdlib")
    groups = [[0, 1], [1, 2], [0, 1]]
    expected = close(reference.eq(barbell(), list(map(set, groups))))
    assert cq.eq(barbell(), ig.VertexCover(ig.Graph(6), groups)) == expected
    assert cq.eq(barbell(), cdlib.NodeClustering(groups, None)) == expected
    with pytest.raises(cq.InvalidCommunities, match="communities of edges"):
        cq.eq(barbell(), cdlib.EdgeClustering([[(0, 1), (1, 2)]], None))


def test_attributes_of_an_igraph_graph():
    g, G = ig.Graph(list(barbell().edges)), barbell()
    g.vs[:3]["side"], g.es[0]["length"], G[0][1]["length"] = "x", 5, 5
    assert cq.eq(g, "side") == close(5 / 28)
    assert cq.eq(g, TRIANGLES, weight="length") == close(
        reference.eq(G, TRIANGLES, weight="length")
    )
    assert cq.onmi(sets("01"), sets("012"), nodes=g) == close(
        reference.onmi(sets("01"), sets("012"), nodes=range(6))
    )
    with pytest.raises(cq.InvalidCommunities, match=r"No node has.*'side'"):
        cq.eq(g, "sied")
    with pytest.raises(cq.InvalidWeight, match=r"No edge has.*'length'"):
        cq.eq(g, TRIANGLES, weight="lenght")
    g.es[1]["length"] = "far"
    with pytest.raises(cq.InvalidWeight, match=r"1 edge: \(0, 2, 'far'\)"):
        cq.eq(g, TRIANGLES, weight="length")


def test_a_truth_on_some_of_the_names_that_meets_the_indices_too():
    found = clustering([4, 5, 6, 7, 8, 9])
    assert cq.ari(sets("56|78"), found, missing="ignore") == 1
    assert cq.ari([{4, 5, 6, 10}, {7, 8, 9}], found, missing="ignore") == 1
