"""`score_table`, `similarity_matrix`, `community_table` and `node_table`."""

from itertools import combinations
from math import nan
from statistics import fmean, median, pstdev

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nx_commquality as cq

from .. import reference
from ..samples import BRIDGED, TRIANGLES, barbell, close, covers, graphs, partitions, sets


def over(top, bottom):
    return top / bottom if bottom else nan


def slow_community_row(G, c):
    g, rest = reference.Dense(G), set(G) - c
    cut, volume, rest_volume = g.cut(c), g.volume(c), g.volume(rest)
    odf = [g.between([v], rest) / g.out[v] if g.out[v] else 0 for v in c]
    middle = median(len(set(G[v]) - {v}) for v in G)
    U = nx.Graph(G)
    triangles = [t for t in combinations(c, 3) if all(U.has_edge(*e) for e in combinations(t, 2))]
    return {
        "size": len(c),
        "internal_weight": g.inner(c),
        "cut": cut,
        "volume": volume,
        "conductance": over(cut, min(volume, rest_volume)),
        "internal_density": reference.density(G, c) if len(c) > 1 else nan,
        "average_degree": over(g.between(c, c), len(c)),
        "expansion": over(cut, len(c)),
        "cut_ratio": over(cut, len(c) * len(rest)),
        "normalized_cut": over(cut, volume) + over(cut, rest_volume),
        "max_odf": max(odf) if volume else nan,
        "avg_odf": fmean(odf) if volume else nan,
        "flake_odf": over(sum(g.between([v], c) < g.out[v] / 2 for v in c), len(c)),
        "fomd": over(sum(len(set(G[v]) & c - {v}) > middle for v in c), len(c)),
        "components": nx.number_connected_components(U.subgraph(c)),
        "tpr": over(len(set().union(*triangles)), len(c)),
    }


@given(G=graphs(), data=st.data())
def test_community_table_equals_reference(G, data):
    cover = data.draw(covers(len(G)) | partitions(len(G)))
    table = cq.community_table(G, cover, resolution=2)
    for c, row in zip(cover, table.to_dict("records"), strict=True):
        expected = slow_community_row(G, c)
        assert {name: row[name] for name in expected} == close(expected)
    assert (table.isna().any(axis=1) == (table["note"] != "")).all()
    if G.size("weight"):
        assert table["modularity"].sum() == close(reference.eq(G, cover, resolution=2))
    else:
        assert table["modularity"].isna().all()


def test_community_table_agrees_with_networkx():
    G = nx.powerlaw_cluster_graph(300, 4, 0.2, seed=0)
    for (_, _, data), weight in zip(G.edges(data=True), np.linspace(0.1, 3, G.size()), strict=True):
        data["weight"] = weight
    cover = [set(range(200)), set(range(0, 300, 2)), set(range(250, 300))]
    for c, row in zip(cover, cq.community_table(G, cover).itertuples(), strict=True):
        assert row.conductance == close(nx.conductance(G, c, weight="weight"))
        assert row.normalized_cut == close(nx.normalized_cut_size(G, c, weight="weight"))
        assert row.tpr == close(fmean(map(bool, nx.triangles(G.subgraph(c)).values())))
    whole = cq.community_table(G, [set(G)]).iloc[0]
    assert whole["cut"] == 0
    assert np.isnan(whole["conductance"])


def test_rows_keep_the_order_and_the_labels_given():
    labelling = {5: 9, 4: 9, 3: "9", 2: "9", 1: -1}
    table = cq.community_table(barbell(), labelling, measures=["size"], missing="singletons")
    assert table["size"].to_dict() == {9: 2, "9": 2, -1: 1, "only 0": 1}
    assert list(table.index[:3]) == [9, "9", -1]
    named = cq.from_memberships({0: ["z"], 1: ["z", "a"]})
    assert list(cq.community_table(barbell(), named).index) == ["z", "a"]
    assert cq.community_table(barbell(), []).empty
    grid = nx.grid_2d_graph(2, 2)
    assert list(cq.node_table(grid, {v: v[0] for v in grid}).index) == list(grid)
    with pytest.raises(ValueError, match="Did you mean 'conductance'"):
        cq.community_table(barbell(), TRIANGLES, measures=["conductence"])


@given(G=graphs(), data=st.data())
def test_node_table_equals_reference(G, data):
    found, truth = data.draw(partitions(len(G))), data.draw(partitions(len(G)))
    table, g = cq.node_table(G, found, truth), reference.Dense(G)
    for number, c in enumerate(found):
        inner = {v: g.between([v], c) for v in c}
        for v in c:
            expected = {
                "community": number,
                "degree": g.out[v],
                "inside_share": over(inner[v], g.out[v]),
                "participation": 1 - sum(over(g.between([v], d), g.out[v]) ** 2 for d in found),
                "z_score": over(inner[v] - fmean(inner.values()), pstdev(inner.values())),
            }
            assert table.loc[v, list(expected)].to_dict() == close(expected)
    assert table["misplaced"].mean() == close(reference.classification_error(truth, found))
    matching = table[~table["misplaced"]].drop_duplicates(["community", "truth"])
    assert matching["community"].is_unique
    assert matching["truth"].is_unique
    assert (table.isna().any(axis=1) == (table["note"] != "")).all()


def test_node_table_with_nodes_left_out():
    table = cq.node_table(barbell(), sets("0123|4"), sets("12|345"), missing="ignore")
    assert table["misplaced"].tolist() == [pd.NA, False, False, True, False, pd.NA]
    assert table["community"].tolist() == [0, 0, 0, 0, 1, None]
    assert "no community" in table.loc[5, "note"]
    with pytest.raises(cq.InvalidCommunities, match="truth leaves out"):
        cq.node_table(barbell(), TRIANGLES, sets("012"))


def test_score_table_mixes_partitions_and_covers():
    G, truth = barbell(), sets("01|2345")
    results = {("split", 1): TRIANGLES, "shared": BRIDGED, "part": sets("012"), "none": []}
    table = cq.score_table(G, {name: (x for x in c) for name, c in results.items()}, iter(truth))
    assert list(table.index) == list(results)
    assert list(table) == [
        *["communities", "covered", "modularity", "coverage", "eq", "nmi", "ami", "ari"],
        *["onmi", "omega", "average_f1", "note"],
    ]
    assert table["communities"].tolist() == [2, 2, 1, 0]
    assert table["covered"].tolist() == [1, 1, 0.5, 0]
    assert table["modularity"].tolist() == close([5 / 14, nan, nan, nan])
    assert table["eq"].tolist() == close([5 / 14, 1 / 7, 5 / 28, 0])
    omegas = [reference.omega(truth, c) for c in results.values() if c]
    assert table["omega"].tolist() == close([*omegas, 0])
    causes = ["", "overlap", "leave out 3 nodes", "leave out 6 nodes"]
    assert all(cause in note for cause, note in zip(causes, table["note"], strict=True))
    assert table["note"].iloc[0] == ""


def test_score_table_keeps_going_past_undefined_cells_but_not_past_bad_input():
    results = {"one": sets("012345"), "two": TRIANGLES}
    table = cq.score_table(barbell(), results, measures=["z_modularity"])
    assert table["z_modularity"].tolist() == close([nan, 5 / 7])
    with pytest.raises(cq.InvalidCommunities, match="Result 'typo': The graph lacks"):
        cq.score_table(barbell(), {"typo": sets("019")})
    with pytest.raises(cq.InvalidCommunities, match="truth leaves out"):
        cq.score_table(barbell(), results, sets("01"))


@pytest.mark.parametrize(
    ("measure", "runs"),
    [
        ("ari", [TRIANGLES, sets("01|23|45"), sets("0|12345")]),
        ("purity", [TRIANGLES, sets("01|23|45"), sets("0|12345")]),
        ("onmi", [sets("012|23"), sets("01|123"), sets("0123|3456789")]),
    ],
)
def test_similarity_matrix(measure, runs):
    matrix = cq.similarity_matrix(map(iter, runs), measure)
    expected = [[getattr(reference, measure)(X, Y) for Y in runs] for X in runs]
    assert matrix.to_numpy() == close(np.array(expected))


def test_similarity_matrix_with_nodes_left_out():
    runs = {"a": TRIANGLES, "b": sets("01|34")}
    assert (cq.similarity_matrix(runs, missing="ignore") == 1).all(axis=None)
    with pytest.raises(cq.InvalidCommunities, match="Runs 'a' and 'b'"):
        cq.similarity_matrix(runs)
