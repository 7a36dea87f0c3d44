"""`evaluate` and `compare`: which measures they choose, and on which nodes."""

import networkx as nx
import pytest

import nx_commquality as cq

from .. import reference
from ..samples import BRIDGED, TRIANGLES, barbell, close, sets

PARTITION, COVER = ["nmi", "ami", "ari"], ["onmi", "omega", "average_f1"]


@pytest.mark.parametrize(
    ("candidate", "truth", "on_graph", "against"),
    [
        (sets("01|2345"), TRIANGLES, ["modularity", "coverage"], PARTITION),
        (TRIANGLES, BRIDGED, ["modularity", "coverage"], COVER),
        (BRIDGED, TRIANGLES, ["eq"], COVER),
        (sets("012|34"), TRIANGLES, ["eq"], COVER),
    ],
)
def test_default_measures(candidate, truth, on_graph, against):
    G = barbell()
    scores = {name: getattr(reference, name)(G, candidate) for name in on_graph}
    comparisons = {name: getattr(reference, name)(truth, candidate) for name in against}
    assert cq.evaluate(G, iter(candidate), iter(truth)) == close(scores | comparisons)
    assert cq.evaluate(G, candidate) == close(scores)
    assert cq.compare(iter(truth), iter(candidate)) == close(comparisons)


def test_all_means_all_that_have_a_value():
    everything = set(cq.evaluate(barbell(), TRIANGLES, TRIANGLES, measures="all"))
    assert {"eq", "map_equation", "z_modularity", "purity", "omega"} <= everything
    assert not {"cpm", "bipartite_modularity", "fuzzy_modularity"} & everything
    assert "z_modularity" not in cq.evaluate(barbell(), sets("012345"), measures="all")
    directed = cq.evaluate(barbell().to_directed(), BRIDGED, TRIANGLES, measures="all")
    assert list(directed) == [
        *["coverage", "eq", "nicosia_modularity", "conductance", "internal_density"],
        *COVER,
        "average_jaccard",
        "overlap_f1",
    ]
    signed = barbell()
    signed[2][3]["weight"] = -1
    unweighted = {"performance", "significance", "lazar_modularity", "internal_density"}
    assert set(cq.evaluate(signed, TRIANGLES, measures="all")) == {"signed_modularity", *unweighted}
    with pytest.raises(cq.UndefinedScore):
        cq.evaluate(nx.empty_graph(6), TRIANGLES)


def test_a_partial_truth_needs_a_decision():
    G, truth = barbell(), sets("01|34")
    for report in (
        lambda found, **options: cq.evaluate(G, found, truth, **options),
        lambda found, **options: cq.compare(truth, found, **options),
    ):
        with pytest.raises(cq.InvalidCommunities, match=r"missing=.*nodes="):
            report(TRIANGLES)
        assert report(TRIANGLES, missing="ignore")["ari"] == 1
        assert report(TRIANGLES, nodes=[0, 1, 3, 4])["ari"] == 1
        assert report(sets("012|2345"), missing="ignore")["onmi"] == 1
        assert report(TRIANGLES, nodes=G)["onmi"] == close(reference.onmi(truth, TRIANGLES))
        alone = reference.ari(sets("01|34|2|5"), TRIANGLES)
        assert report(TRIANGLES, missing="singletons")["ari"] == close(alone)
        # Labelled nodes that the candidate leaves out still count against it.
        missed = reference.average_f1(truth, sets("01"))
        assert report(sets("012"), missing="ignore")["average_f1"] == close(missed)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"measures": ["modularty"]}, ValueError, "Did you mean 'modularity'.*omega"),
        ({"resoluton": 2}, TypeError, "Did you mean 'resolution'.*average_method"),
        ({"measures": ["nmi"]}, ValueError, "needs a truth"),
        ({"measures": ["cpm"]}, ValueError, "resolution="),
        ({"measures": []}, ValueError, "empty"),
        ({"missing": "drop"}, ValueError, "singletons"),
    ],
)
def test_bad_requests(options, error, message):
    with pytest.raises(error, match=message):
        cq.evaluate(barbell(), TRIANGLES, **options)


def test_compare_has_no_graph():
    with pytest.raises(ValueError, match="needs a graph"):
        cq.compare(TRIANGLES, TRIANGLES, measures=["eq"])
