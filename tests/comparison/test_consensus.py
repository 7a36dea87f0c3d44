"""`consensus`, stability and best matches, against their definitions."""

from math import nan
from statistics import fmean

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nx_commquality as cq
from nx_commquality.comparison import consensus, overlap
from nx_commquality.inputs.communities import read_memberships
from nx_commquality.inputs.placement import aligned

from .. import reference
from ..samples import (
    TRIANGLES,
    barbell,
    blocks,
    close,
    covers,
    graphs,
    partitions,
    random_cover,
    sets,
)


def total_accuracy(centre, runs):
    return sum(reference.accuracy(centre, run) for run in runs)


@given(runs=st.lists(partitions(7), min_size=1, max_size=6), random=st.randoms())
def test_consensus_beats_every_run_whatever_their_order(runs, random):
    found = cq.consensus(runs)
    assert sorted(v for c in found for v in c) == list(range(7))
    assert total_accuracy(found, runs) >= max(total_accuracy(run, runs) for run in runs) - 1e-9
    shuffled = [random.sample(run, len(run)) for run in random.sample(runs, len(runs))]
    named = cq.consensus([[set(map(str, c)) for c in run] for run in shuffled])
    assert [set(map(int, c)) for c in named] == found


@pytest.mark.parametrize("most_starts", [3, 100])
def test_consensus_splits_what_every_run_merges_somewhere(most_starts, monkeypatch):
    monkeypatch.setattr(consensus, "MOST_STARTS", most_starts)
    truth = np.arange(12).repeat(np.arange(5, 17))
    runs = [np.where(truth == c, c + 1, truth) for c in range(0, 12, 2)]
    assert cq.consensus(runs) == cq.consensus(pd.DataFrame(runs).T) == blocks(truth)[::-1]


def test_consensus_of_runs_that_are_not_partitions_of_one_set():
    runs = [TRIANGLES, sets("01|34"), sets("01|34")]
    assert cq.consensus(runs, missing="ignore") == sets("01|34")
    assert cq.consensus(runs, missing="singletons") == sets("01|34|2|5")
    for bad, cause in [
        (runs, "Run 1: It leaves out"),
        ([sets("01|12")], "overlap"),
        (TRIANGLES, "single result"),
        ([], "no runs"),
        (None, "NoneType"),
    ]:
        with pytest.raises(cq.InvalidCommunities, match=cause):
            cq.consensus(bad)


@given(G=graphs(), data=st.data())
def test_stability_and_the_rows_of_a_cover(G, data):
    either = covers(len(G)) | partitions(len(G))
    found, runs = data.draw(either), data.draw(st.lists(either, min_size=1, max_size=3))
    expected = [
        fmean(max(reference.jaccard(c, d) for d in run) for run in runs) if c else nan
        for c in found
    ]
    assert cq.community_table(G, found, runs=runs)["stability"].tolist() == close(expected)

    table, g = cq.node_table(G, found, runs=runs, missing="ignore"), reference.Dense(G)
    whole = found + [{v} for v in set(G).difference(*found)]
    counts = reference.overlap_counts(whole)
    rows = [(v, i, c) for v in G for i, c in enumerate(whole) if v in c]
    for (v, i, c), row in zip(rows, table.itertuples(), strict=True):
        assert row.Index == v
        if g.out[v]:
            shares = [sum(g.A[v, u] / counts[u] for u in d) / g.out[v] for d in whole]
            assert row.participation == close(1 - sum(share**2 for share in shares))
        if i < len(found):
            homes = [[d for d in run if v in d] or [{v}] for run in runs]
            stability = fmean(max(len(c & d) / max(len(c), len(d)) for d in ds) for ds in homes)
            assert (row.community, row.stability) == (i, close(stability))
            assert row.inside_share == close(g.between([v], c) / g.out[v] if g.out[v] else nan)


def test_node_table_of_a_cover_against_a_truth():
    table = cq.node_table(barbell(), sets("0123|2345"), sets("012|2345"))
    assert list(table.index) == [0, 1, 2, 2, 3, 3, 4, 5]
    assert table["truth"].tolist() == [0, 0, (0, 1), (0, 1), 1, 1, 1, 1]
    assert table["misplaced"].tolist() == [False] * 4 + [True] + [False] * 3
    K = nx.karate_club_graph()
    assert cq.node_table(K, nx.community.k_clique_communities(K, 3)).loc[9, "community"] is None


@given(X=covers(8), Y=covers(8))
def test_match_communities(X, Y):
    table = cq.match_communities(X, Y, nodes=range(8))
    backwards = cq.match_communities(X, Y[::-1], nodes=range(8))
    for x, row, other in zip(X, table.itertuples(), backwards["match"], strict=True):
        if not any(x & y for y in Y):
            assert (row.match, row.shared, row.match_size, row.size) == (None, 0, 0, len(x))
            continue
        y = Y[row.match]
        assert y == Y[::-1][other]
        assert row.jaccard == close(max(reference.jaccard(x, y) for y in Y))
        shared = len(x & y)
        expected = shared, len(y), shared / len(y), shared / len(x), 2 * shared / (len(x) + len(y))
        assert (row.shared, row.match_size, row.precision, row.recall, row.f1) == close(expected)


def test_matches_keep_the_labels():
    table = cq.match_communities(
        {2: "z", 3: "z", 0: "a"}, {0: 7, 1: 7, 2: 5, 3: 5}, missing="ignore"
    )
    assert table[["match", "f1"]].T.to_dict("list") == {"z": [5, 1], "a": [7, 1]}


@pytest.mark.parametrize("seed", range(4))
def test_hubs_are_compared_in_pieces(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    X, Y = (
        [c | {0} for c in random_cover(rng, 60, 40, 4)] + random_cover(rng, 60, 3, 60) + [{59}]
        for _ in "XY"
    )
    whole = cq.match_communities(X, Y)
    monkeypatch.setattr(overlap, "PIECE", 50)
    monkeypatch.setattr(overlap, "MOST_CELLS", 0)
    for name in ("onmi", "omega", "average_f1", "average_jaccard"):
        assert getattr(cq, name)(X, Y) == close(getattr(reference, name)(X, Y))
    assert cq.match_communities(X, Y).equals(whole)


def test_a_hub_past_the_limit_is_refused_at_once():
    X, Y = ([{"hub", v, v + shift} for v in range(50_000)] for shift in (1, 2))
    with pytest.raises(cq.UndefinedScore, match=r"limit.*'hub'"):
        cq.onmi(X, Y)
    assert cq.onmi(X, X[::-1]) == 1


def test_a_tied_vote_keeps_the_label():
    votes = np.array([[0, 0, 2], [1, 0, 2], [2, 1, -1], [3, 1, -1], [4, 2, -1]], np.int32)
    assert consensus._most_frequent(votes, np.array([3, 1, 0])).tolist() == [3, 1, 2]


def test_nodes_of_mixed_types_have_an_order():
    runs = [[{0, "a"}, {(1,), 2}], [{0, (1,)}, {"a", 2}]]
    assert cq.consensus(runs) == cq.consensus([run[::-1] for run in runs[::-1]])
    assert set(map(frozenset, cq.consensus(runs))) in [set(map(frozenset, run)) for run in runs]


def test_a_disjoint_best_match_in_a_later_piece(monkeypatch):
    monkeypatch.setattr(overlap, "PIECE", 1)
    hubs = [{0, 1, v} for v in range(2, 22)]
    X, Y = [*hubs, {59}], [*hubs, {0, 1}, set(range(50))]
    for sides in ((X, Y), (Y, X)):
        assert cq.onmi(*sides, nodes=range(60)) == close(reference.onmi(*sides, nodes=range(60)))


def test_a_split_gets_a_label_of_its_own():
    centre, run = aligned([read_memberships(x) for x in (sets("01|234"), sets("01|23|4"))])
    total, votes = consensus._matched_labels(centre, [run])
    assert (total, votes.tolist()) == (4, [[0, 0, 1, 1, 3]])


def test_stability_may_be_named_among_the_columns():
    table = cq.community_table(
        barbell(), TRIANGLES, measures=["cut", "stability"], runs=[TRIANGLES]
    )
    assert table.drop(columns="note").to_dict("list") == {"cut": [1, 1], "stability": [1, 1]}
