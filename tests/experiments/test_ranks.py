"""`rank_methods`, against a worked example, SciPy and scikit-posthocs."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import nx_commquality as cq

WORKED = [(0.9, 0.8, 0.7), (0.6, 0.65, 0.5), (0.8, 0.7, 0.75), (0.95, 0.9, 0.6), (0.7, 0.6, 0.5)]


def results_of(scores, measure="nmi"):
    """One run for each graph (a row) and method (a column)."""
    rows = [(g, "zyxwvuts"[a], score) for (g, a), score in np.ndenumerate(scores)]
    return pd.DataFrame(rows, columns=["graph", "algorithm", measure])


def tied_scores(seed):
    rng = np.random.default_rng(seed)
    return rng.integers(5, size=(rng.integers(3, 15), rng.integers(3, 8))) / 4


def test_worked_example():
    result = cq.rank_methods(results_of(WORKED), "nmi")
    assert result.ranks.to_dict() == pytest.approx({"z": 1.2, "y": 2.0, "x": 2.8})
    assert (result.statistic, result.pvalue) == pytest.approx((6.4, 0.0407622040))
    assert result.pairwise.loc["z", "x"] == pytest.approx(0.0306627498)
    assert result.critical_difference == pytest.approx(1.4822864013)


@pytest.mark.parametrize("seed", range(5))
def test_friedman_with_ties_agrees_with_scipy(seed):
    result = cq.rank_methods(results_of(scores := tied_scores(seed)), "nmi")
    expected = stats.friedmanchisquare(*scores.T)
    assert (result.statistic, result.pvalue) == pytest.approx(tuple(expected))


@pytest.mark.parametrize("seed", range(5))
def test_nemenyi_agrees_with_scikit_posthocs(seed):
    peer = pytest.importorskip("scikit_posthocs")
    result = cq.rank_methods(results_of(scores := tied_scores(seed)), "nmi")
    expected = peer.posthoc_nemenyi_friedman(scores)
    assert result.pairwise.to_numpy() == pytest.approx(expected.to_numpy())


def test_the_critical_difference_is_where_p_is_alpha():
    results = results_of(WORKED)
    alpha = cq.rank_methods(results, "nmi").pairwise.loc["z", "y"]
    assert cq.rank_methods(results, "nmi", alpha=alpha).critical_difference == pytest.approx(0.8)


def test_two_methods_get_the_sign_test():
    result = cq.rank_methods(results_of([(1, 0)] * 7 + [(0, 1)] * 2 + [(1, 1)]), "nmi")
    assert result.statistic == pytest.approx((7 - 2) ** 2 / (7 + 2))


def test_runs_are_averaged_before_they_are_ranked():
    runs = [results_of([scores]) for scores in ((0.5, 0.4), (0.5, 0.4), (0.1, 0.9))]
    assert cq.rank_methods(pd.concat(runs), "nmi").ranks.tolist() == [2, 1]


def test_rounding_breaks_no_tie():
    result = cq.rank_methods(results_of([(0.1 + 0.2, 0.3, 0.3), (0, 1e-17, -1e-17)] * 2), "nmi")
    assert result.ranks.tolist() == [2, 2, 2]
    assert (result.statistic, result.pvalue) == (0, 1)


@pytest.mark.parametrize("measure", ["variation_of_information", "seconds"])
def test_lower_is_better(measure):
    ranks = cq.rank_methods(results_of(WORKED, measure), measure).ranks
    assert ranks.tolist() == pytest.approx([2.8, 2.0, 1.2])


def test_a_users_measure_has_its_direction():
    fewest = cq.Measure(lambda G, found: len(found), against="graph", higher_is_better=False)
    methods = {"apart": lambda G: [{v} for v in G], "whole": lambda G: [set(G)]}
    graphs = {n: nx.path_graph(n) for n in (3, 4)}
    results = cq.benchmark(graphs, methods, runs=1, measures={"parts": fewest})
    assert cq.rank_methods(results, "parts").ranks.tolist() == [2, 1]
    with pytest.raises(ValueError, match="higher_is_better="):
        cq.rank_methods(results, "communities")
    assert cq.rank_methods(results, "communities", higher_is_better=True).ranks.tolist() == [1, 2]


def test_a_method_with_no_value_on_a_graph_is_named():
    with pytest.raises(cq.UndefinedScore, match="'y' has no nmi on the graph 1"):
        cq.rank_methods(results_of([(1, 0), (1, np.nan)]), "nmi")


def test_missing_runs_are_reported():
    results = pd.concat([results_of(WORKED), results_of([(0.9, np.nan)])])
    with pytest.warns(UserWarning, match="1 run with no nmi, such as of 'y'"):
        assert cq.rank_methods(results, "nmi").statistic == pytest.approx(6.4)
