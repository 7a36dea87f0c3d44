"""LFR graphs: against NetworkX's generator, and at ten times the size."""

from functools import partial

import networkx as nx

import nx_commquality as cq

from .races import Race

# NetworkX refuses tau2 = 1 and a mean degree of 20, so it gets the nearest setting that it takes.
NEAREST = {"tau1": 2, "tau2": 1.1, "min_degree": 10, "max_degree": 50}
SIZES = {"min_community": 20, "max_community": 100}


def lfr():
    n, mu = 20_000, 0.3
    peer = {"NetworkX": partial(nx.LFR_benchmark_graph, n, mu=mu, seed=0, **NEAREST, **SIZES)}
    ours = partial(cq.lfr_benchmark, n, mu, seed=0, **SIZES)
    yield Race("`lfr_benchmark`, 20,000 nodes", ours, peer, 2, comparable=False)


def growth_jobs(n):
    """The rows for `growth.jobs`. The graph alone takes about 2 GB at n = 10^6."""
    yield "`lfr_benchmark`, 10 n edges", partial(cq.lfr_benchmark, n, 0.3, seed=0)


GROUPS = [lfr]
