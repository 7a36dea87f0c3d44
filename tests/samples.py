"""Inputs that several test files share."""

import os
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import strategies as st

CLASSES = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]
TRIANGLES = [{0, 1, 2}, {3, 4, 5}]
BRIDGED = [{0, 1, 2, 3}, {2, 3, 4, 5}]
NAMINGS = [lambda v: v, lambda v: 7 * v + 3, lambda v: 10**12 - v, str, lambda v: (v, "x")]


def close(expected):
    return pytest.approx(expected, abs=1e-9, rel=1e-9, nan_ok=True)


def each_case(cases):
    """Parametrize a test by {what it shows: (call, its value or its error)}."""
    return pytest.mark.parametrize(("call", "expected"), cases.values(), ids=list(cases))


def check_case(call, expected):
    if isinstance(expected, type):
        with pytest.raises(expected):
            call()
    else:
        assert np.asarray(call(), float) == close(np.asarray(expected, float))


def barbell():
    """The triangles 012 and 345, joined by the edge 2-3."""
    return nx.barbell_graph(3, 0)


def sets(text):
    """Read "012|345"."""
    return [set(map(int, part)) for part in text.split("|")]


def graph(cls, n, edges):
    G = cls()
    G.add_nodes_from(range(n))
    for u, v, *weight in edges:
        G.add_edge(u, v, **dict(zip(["weight"], weight, strict=False)))
    return G


def labels(table):
    """Two label arrays with this contingency table."""
    table = np.array(table)
    return tuple(axis.ravel().repeat(table.ravel()) for axis in np.indices(table.shape))


def blocks(labelling):
    found = {}
    for node, label in enumerate(labelling):
        found.setdefault(label, set()).add(node)
    return list(found.values())


def real(name):
    """A file of real data, which is not distributed with the project."""
    if not (folder := os.environ.get("COMMQUALITY_DATA")):
        pytest.skip("COMMQUALITY_DATA is not set")
    return Path(folder, name)


def real_graph(name):
    if name == "karate":
        return nx.karate_club_graph()
    text = real(f"{name}/{name}.gml").read_text().replace("directed 0", "multigraph 1")
    return nx.Graph(nx.parse_gml(text))


@st.composite
def graphs(draw, classes=CLASSES, weights=(0, 0.25, 1, 2, 3.5), nodes=9):
    """Weights are dyadic, so that the reference's own sums are exact."""
    n = draw(st.integers(2, nodes))
    node = st.integers(0, n - 1)
    edge = st.tuples(node, node) | st.tuples(node, node, st.sampled_from(weights))
    edges = draw(st.lists(edge, min_size=n - 1, max_size=3 * n))
    return graph(draw(st.sampled_from(classes)), n, edges)


def partitions(n):
    labelling = st.integers(1, n).flatmap(
        lambda k: st.lists(st.integers(0, k), min_size=n, max_size=n)
    )
    return labelling.map(blocks)


def covers(n):
    """Possibly with empty or repeated communities, but never shaped like an entry for each node."""

    def is_clear(cover):
        filled = [frozenset(c) for c in cover if c]
        # The tests add an empty community.
        roomy = len(set().union(*cover)) > len(cover) + 1
        return filled and (roomy or len(set(filled)) == len(filled))

    return st.lists(st.sets(st.integers(0, n - 1)), min_size=1, max_size=6).filter(is_clear)


def random_cover(rng, n, k, size):
    return [set(rng.choice(n, rng.integers(1, size), replace=False).tolist()) for _ in range(k)]
