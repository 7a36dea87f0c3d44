"""Published optima and stored covers of real networks."""

import json

import networkx as nx
import pytest

import nx_commquality as cq

from ..samples import close, real, real_graph

OPTIMA = {"karate": 0.4197896, "dolphins": 0.5285194, "football": 0.6045696, "polbooks": 0.5272366}


@pytest.mark.parametrize("name", OPTIMA)
def test_published_optimum(name):
    best = json.loads(real(f"{name}/best_partition.json").read_text())["communities"]
    assert cq.modularity(real_graph(name), best, weight=None) == pytest.approx(
        OPTIMA[name], abs=5e-8
    )


@pytest.mark.parametrize("name", ["karate", "dolphins", "football"])
def test_clique_percolation(name):
    G = real_graph(name)
    for k, stored in json.loads(real(f"{name}/kclique_covers.json").read_text()).items():
        found = nx.community.k_clique_communities(G, int(k))
        assert cq.eq(G, found, weight=None) == close(stored["EQ"]["ignored"])
        completed = cq.eq(G, stored["communities"], weight=None, missing="singletons")
        assert completed == close(stored["EQ"]["singletons"])
