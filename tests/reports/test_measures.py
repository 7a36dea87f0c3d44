"""`measures=`: names, our functions, partials and a user's own."""

import io
from functools import partial

import networkx as nx
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

import nx_commquality as cq
from nx_commquality.reports.frames import higher_is_better

from .. import reference
from ..samples import BRIDGED, TRIANGLES, barbell, close, sets

THIRDS = sets("01|23|45")


def test_functions_and_partials_beside_names():
    G = barbell()
    G[0][1]["weight"] = 3
    measures = {
        "Q": cq.modularity,
        "plain": partial(cq.modularity, weight=None),
        "fine": partial(cq.modularity, resolution=3),
        "name": "ami",
        "sklearn's": partial(cq.ami, average_method="arithmetic"),
    }
    expected = {
        "Q": reference.modularity(G, THIRDS, resolution=2),
        "plain": reference.modularity(barbell(), THIRDS, resolution=2),
        "fine": reference.modularity(G, THIRDS, resolution=3),
        "name": reference.ami(TRIANGLES, THIRDS),
        "sklearn's": reference.ami(TRIANGLES, THIRDS, "arithmetic"),
    }
    options = {"measures": measures, "resolution": 2}
    assert cq.evaluate(G, THIRDS, TRIANGLES, **options) == close(expected)
    table = cq.score_table(G, {"x": THIRDS}, TRIANGLES, **options)
    assert table.loc["x", list(expected)].to_dict() == close(expected)
    assert list(
        cq.evaluate(G, THIRDS, measures=[partial(cq.cpm, resolution=1), cq.eq, "coverage"])
    ) == ["cpm", "eq", "coverage"]


def test_a_partial_has_its_own_scope():
    truth, part = sets("01|34"), sets("012")
    measures = {"alone": partial(cq.eq, missing="singletons"), "eq": cq.eq}
    assert cq.evaluate(barbell(), part, measures=measures) == close({"alone": 9 / 98, "eq": 5 / 28})
    measures = {
        "known": partial(cq.ari, missing="ignore"),
        "all": partial(cq.omega, nodes=range(8)),
    }
    expected = {"known": 1, "all": reference.omega(truth, TRIANGLES, range(8))}
    assert cq.compare(truth, TRIANGLES, measures=measures) == close(expected)
    with pytest.raises(cq.InvalidCommunities, match="truth leaves out"):
        cq.compare(truth, TRIANGLES, measures=[*measures.values(), "nmi"])


def test_what_a_users_function_is_given():
    G, seen = barbell(), []

    def spy(first, found, weight="unset", resolution=1, k=0):
        seen.append((first, found, weight, resolution, k))
        return 1

    labels = ["b", "b", "a", "a", None, "c"]
    measures = {"g": cq.Measure(spy, "graph"), "t": cq.Measure(partial(spy, k=5), "truth")}
    scores = cq.evaluate(
        G, labels, [set(), *sets("012|34")], measures=measures, missing="ignore", weight=None, k=2
    )
    assert scores == {"g": 1.0, "t": 1.0}
    assert seen == [
        (G, sets("01|23|5"), None, 1, 2),
        (sets("012|34"), sets("01|23"), "unset", 1, 5),
    ]


def test_a_users_measure_in_the_tables():
    count = cq.Measure(lambda X, Y: len(X) / (len(Y) - 3), "truth", higher_is_better=False)
    table = cq.score_table(
        barbell(), {"a": BRIDGED, "b": THIRDS}, TRIANGLES, measures={"c": count, "v": cq.van_dongen}
    )
    assert table["c"].tolist() == close([-2, float("nan")])
    assert "c: Failed with ZeroDivisionError" in table.loc["b", "note"]
    assert [higher_is_better(table, name) for name in ("c", "v", "ari", "covered")] == [
        False,
        False,
        True,
        None,
    ]
    gap = cq.Measure(lambda X, Y: len(X) - len(Y), "truth")
    assert cq.similarity_matrix([TRIANGLES, THIRDS], gap).to_numpy().tolist() == [[0, -1], [1, 0]]
    with pytest.raises(ZeroDivisionError):
        cq.compare(TRIANGLES, THIRDS, measures=count)


def test_columns_of_communities_come_from_the_same_mechanism():
    G = barbell()
    measures = {
        "n": "size",
        "phi": cq.conductance,
        "Q0": partial(cq.modularity, resolution=0),
        "edges": cq.Measure(lambda G, found: [G.subgraph(c).size() for c in found], "graph"),
    }
    table = cq.community_table(G, [{0, 1}, set(), {2, 3, 4, 5}], measures=measures)
    assert list(table) == [*measures, "note"]
    assert table["edges"].tolist() == [1, 0, 4]
    assert table["Q0"].tolist() == close([1 / 7, 0, 4 / 7])
    assert table["phi"][0] == nx.conductance(G, {0, 1})
    with pytest.raises(TypeError, match="each of the 2 communities"):
        cq.community_table(G, TRIANGLES, measures=cq.Measure(lambda G, found: 1, "graph"))


def test_a_measure_gets_only_the_options_of_its_public_function():
    shares = [dict.fromkeys(c, 1) for c in TRIANGLES]
    scores = cq.evaluate(barbell(), shares, measures="fuzzy_modularity", resolution=5)
    assert scores == {"fuzzy_modularity": close(5 / 14)}


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"measures": [len]}, TypeError, r"cq\.Measure"),
        ({"measures": [partial(cq.eq, barbell())]}, TypeError, r"cq\.Measure"),
        ({"measures": [cq.eq, partial(cq.eq, resolution=2)]}, ValueError, "Two measures"),
        ({"measures": {"note": cq.eq}}, ValueError, "another name"),
        ({"measures": [partial(cq.eq, gamma=2)]}, TypeError, "Unknown option of eq"),
        ({"measures": [partial(cq.conductance, average="mean")]}, ValueError, "uniform, size"),
        ({"measures": ["eq", "fuzzy_modularity"]}, ValueError, "alone"),
        ({"measures": [cq.Measure(lambda G, c: "7", "graph")]}, TypeError, "not a number"),
        ({"variant": "min"}, ValueError, "max, sum, lfk"),
        ({"base": -1}, ValueError, "base"),
    ],
)
def test_bad_measures(options, error, message):
    with pytest.raises(error, match=message):
        cq.evaluate(barbell(), TRIANGLES, **options)


def test_a_measure_is_checked_when_it_is_made():
    with pytest.raises(ValueError, match="graph, truth"):
        cq.Measure(len, against="network")
    with pytest.raises(TypeError, match="takes a function"):
        cq.Measure("nmi", against="truth")


def test_a_function_of_label_arrays_does_not_take_sets_for_labels():
    for score in (adjusted_rand_score, lambda X, Y: normalized_mutual_info_score(X, Y)):
        with pytest.raises(TypeError, match="lists of sets"):
            cq.compare(TRIANGLES, sets("01|2345"), measures=cq.Measure(score, "truth"))


def test_a_saved_table_keeps_its_measures_in_the_summary():
    methods, measures = {"greedy": nx.community.greedy_modularity_communities}, {"Q": cq.modularity}
    results = cq.benchmark({"T": barbell()}, methods, runs=1, measures=measures)
    saved = pd.read_csv(io.StringIO(results.to_csv()))
    assert list(cq.summarize(saved).data) == ["communities", "Q", "seconds"]
