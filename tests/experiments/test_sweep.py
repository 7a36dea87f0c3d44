"""`resolution_sweep`."""

from functools import partial
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

import nx_commquality as cq

from .. import reference
from ..samples import BRIDGED, TRIANGLES, barbell, close, sets

louvain = nx.community.louvain_communities


def test_resolution_sweep():
    G, resolutions = nx.karate_club_graph(), [0.5, 1, 2]
    greedy = nx.community.greedy_modularity_communities
    sweep = cq.resolution_sweep(G, greedy, iter(resolutions), truth="club", weight="weight")
    clubs = [{v for v in G if G.nodes[v]["club"] == club} for club in ("Mr. Hi", "Officer")]
    for row, resolution in zip(sweep.itertuples(), resolutions, strict=True):
        found = greedy(G, "weight", resolution)
        assert (row.resolution, row.communities) == (resolution, len(found))
        assert row.modularity == close(reference.modularity(G, found))
        assert row.modularity_at_resolution == close(
            reference.modularity(G, found, resolution=resolution)
        )
        assert row.ari == close(reference.ari(clubs, found))


def test_how_the_resolution_is_passed():
    for detect in (lambda G, r: louvain(G, resolution=r), lambda G, **kw: louvain(G, **kw)):
        assert cq.resolution_sweep(barbell(), detect, [0, 1, 9])["communities"].tolist() == [
            1,
            2,
            6,
        ]
    with pytest.raises(TypeError, match="takes no resolution"):
        cq.resolution_sweep(barbell(), nx.community.asyn_lpa_communities, [1])


def test_a_fixed_resolution_is_refused():
    with pytest.raises(TypeError, match="fixes the resolution"):
        cq.resolution_sweep(barbell(), partial(louvain, resolution=2), [1])


def test_a_row_holds_the_means_and_the_stability_of_its_runs():
    G, found = nx.gnm_random_graph(30, 70, seed=0), {}

    def detect(G, seed, resolution):
        found.setdefault(resolution, {})[seed] = louvain(G, resolution=resolution, seed=seed)
        return found[resolution][seed]

    sweep = cq.resolution_sweep(G, detect, [2, 1], runs=4, seed=0)
    assert list(found[1]) == list(found[2])
    assert sweep["resolution"].tolist() == [2, 1]
    for row in sweep.itertuples():
        runs = found[row.resolution].values()
        assert row.communities == close(np.mean(list(map(len, runs))))
        assert row.modularity == close(np.mean([reference.modularity(G, run) for run in runs]))
        assert row.stability == close(np.mean([reference.ari(*p) for p in combinations(runs, 2)]))
        assert row.stability < 1


def sweep_of(results, **options):
    results = iter(given := list(results))
    detect = lambda G, resolution: next(results)  # noqa: E731
    return cq.resolution_sweep(barbell(), detect, [1], runs=len(given), **options).iloc[0]


def test_the_stability_of_covers_is_omega():
    covers = [BRIDGED, sets("012|23"), sets("45"), []]
    omegas = [cq.omega(BRIDGED, other) for other in covers[1:3]]
    apart = cq.omega(covers[1], covers[2], nodes=range(6))
    assert sweep_of(covers)["stability"] == close((sum(omegas) + apart) / 6)


def test_a_failed_run_shows_and_the_others_count():
    row = sweep_of([TRIANGLES, None, TRIANGLES])
    assert (row["status"], row["stability"], row["modularity"]) == ("failed", 1, close(5 / 14))
    assert row["note"].startswith("In 1 of 3 runs: Failed with")


def test_one_run_has_no_stability():
    assert np.isnan(sweep_of([TRIANGLES])["stability"])
    assert "stability" not in cq.resolution_sweep(barbell(), louvain, [1])


def test_fuzzy_communities_aim_at_their_own_modularity():
    shares = [{0: 1, 1: 1, 2: 0.75, 3: 0.25}, {2: 0.25, 3: 0.75, 4: 1, 5: 1}]
    row = sweep_of([shares], measures="fuzzy_modularity")
    expected = cq.fuzzy_modularity(barbell(), shares)
    assert [row["fuzzy_modularity"], row["modularity_at_resolution"]] == close([expected] * 2)
