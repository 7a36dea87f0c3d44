"""`missing=` and `nodes=`: which nodes a comparison ranges over, by each way in."""

import networkx as nx
import pytest

import nx_commquality as cq

from .. import reference
from ..samples import BRIDGED, TRIANGLES, barbell, close, sets


def test_a_result_that_leaves_out_the_hard_nodes_gains_nothing():
    G, easy = nx.karate_club_graph(), [{0, 1, 3}, {29, 32, 33}]
    clubs = dict(G.nodes(data="club"))
    truth = [{v for v in G if clubs[v] == club} for club in ("Mr. Hi", "Officer")]
    expected = close(reference.nmi(truth, easy + [{v} for v in set(G).difference(*easy)]))
    options = {"missing": "ignore", "measures": "nmi"}
    assert cq.evaluate(G, easy, "club", **options)["nmi"] == expected
    assert cq.compare(clubs, easy, **options)["nmi"] == expected
    assert cq.score_table(G, {"easy": easy}, "club", **options).loc["easy", "nmi"] == expected
    assert cq.nmi(clubs, easy, missing="ignore") == 1
    assert cq.similarity_matrix([clubs, easy], "nmi", missing="ignore").loc[0, 1] == 1
    assert cq.compare(clubs, easy, measures="nmi", nodes=set().union(*easy))["nmi"] == 1


@pytest.mark.parametrize("name", ["onmi", "omega", "average_f1"])
def test_measures_for_covers_follow_missing_in_reports(name):
    slow, found = getattr(reference, name), sets("012|23")
    for missing, expected in [
        (None, slow(TRIANGLES, found)),
        ("ignore", slow(TRIANGLES, found)),
        ("singletons", slow(TRIANGLES, sets("012|23|4|5"))),
    ]:
        assert cq.compare(TRIANGLES, found, measures=name, missing=missing) == {
            name: close(expected)
        }
    assert slow(TRIANGLES, found) != close(slow(TRIANGLES, sets("012|23|4|5"))) or name == "omega"
    with pytest.raises(cq.InvalidCommunities, match="candidate leaves out 2"):
        cq.compare(TRIANGLES, found, measures=name, missing="raise")


def test_a_truth_with_nodes_that_the_graph_lacks():
    G, truth = barbell(), sets("0128|345|9")
    for options in ({"missing": "ignore"}, {"nodes": G}, {"nodes": range(5)}):
        assert cq.evaluate(G, TRIANGLES, truth, measures="ari", **options) == {"ari": 1}
    assert not cq.node_table(G, TRIANGLES, truth, missing="ignore")["misplaced"].any()
    for options in ({}, {"missing": "singletons"}, {"nodes": range(9)}):
        with pytest.raises(cq.InvalidCommunities, match=r'lacks 2.*missing="ignore" or nodes=G'):
            cq.evaluate(G, TRIANGLES, truth, **options)
    with pytest.raises(cq.InvalidCommunities, match="of this graph"):
        cq.evaluate(G, TRIANGLES, sets("89"), missing="ignore")


def test_a_result_that_finds_only_unlabelled_nodes():
    scores = cq.evaluate(barbell(), sets("345"), sets("01|2"), missing="ignore")
    assert scores == close({"eq": 5 / 28, "onmi": 0, "omega": 0, "average_f1": 0})
    with pytest.raises(cq.InvalidCommunities, match="no node in common"):
        cq.compare(sets("01|2"), sets("345"), missing="ignore")


def test_errors_have_fields():
    with pytest.raises(cq.InvalidCommunities) as caught:
        cq.score_table(barbell(), {"x": TRIANGLES}, sets("012"))
    error = caught.value
    assert error.cause == "The truth leaves out 3 nodes (3, 4, 5)."
    assert str(error) == f"{error.cause} {error.remedy}"
    assert [option.name for option in error.options] == ["missing", "nodes", "missing"]
    assert "pass --missing." in error.message(lambda option: f"--{option.name}")


def test_missing_in_comparisons():
    X, Y = sets("012|34"), sets("12|345")
    expected = reference.ari(sets("012|34|5"), sets("0|12|345"))
    assert cq.ari(X, Y, missing="singletons") == close(expected)
    assert cq.ari(X, Y, missing="ignore") == 1
    for missing in ("ignore", "singletons"):
        with pytest.raises(cq.InvalidCommunities, match="differ in type"):
            cq.ari(X, [set(map(str, c)) for c in X], missing=missing)
    with pytest.raises(cq.InvalidCommunities, match=r"cq\.onmi"):
        cq.nmi(BRIDGED, TRIANGLES)


def test_nodes_option():
    X, Y = sets("0123|345"), sets("012|2345")
    for name in ("onmi", "omega"):
        ours, slow = getattr(cq, name), getattr(reference, name)
        assert ours(X, Y, nodes=iter(range(9))) == close(slow(X, Y, nodes=range(9)))
        assert ours(X, Y, nodes=[1, 2, 3, 4]) == close(slow(sets("123|34"), sets("12|234")))
    assert cq.average_f1(sets("01"), sets("23"), nodes=range(4)) == 0
    with pytest.raises(cq.InvalidCommunities, match="no node in common"):
        cq.onmi(sets("01"), sets("23"))
    with pytest.raises(cq.InvalidCommunities, match="candidate holds none"):
        cq.onmi(sets("01"), sets("23"), nodes=[0, 1])


def test_nothing_is_left_to_compare_on():
    with pytest.raises(cq.UndefinedScore, match="No node is left"):
        cq.ari(TRIANGLES, [], missing="ignore")
    with pytest.raises(cq.InvalidCommunities, match="differ in type"):
        cq.onmi(TRIANGLES, BRIDGED, nodes=list("012345"))


@pytest.mark.parametrize("missing", [None, "raise"])
def test_a_measure_for_partitions_refuses_a_result_with_gaps(missing):
    with pytest.raises(cq.InvalidCommunities, match="candidate leaves out 2"):
        cq.compare(TRIANGLES, sets("01|34"), measures="nmi", missing=missing)
