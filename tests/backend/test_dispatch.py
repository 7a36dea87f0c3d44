"""The NetworkX backend, and what installing the package does to `import networkx`."""

import pickle
import subprocess
import sys
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from nx_commquality.backend import dispatch

from .. import reference
from ..samples import BRIDGED, TRIANGLES, barbell, close, sets

FUNCTIONS = [
    getattr(nx.community, name)
    for name in ("modularity", "overlapping_modularity")
    if hasattr(nx.community, name)
]


@pytest.fixture
def answered(monkeypatch):
    """The scores that our formula gave."""
    scores, formula = [], dispatch.eq_of

    def spy(*arguments):
        scores.append(formula(*arguments))
        return scores[-1]

    monkeypatch.setattr(dispatch, "eq_of", spy)
    return scores


def with_weight(weight, G=None):
    G = G or barbell()
    G[0][1]["weight"] = weight
    return G


@pytest.mark.parametrize("function", FUNCTIONS)
def test_is_never_stale_and_leaves_nothing_behind(function, answered):
    G = barbell()
    view = G.subgraph(G)
    for weight in (1, 2, 7):
        with_weight(weight, G)
        for graph in (G, view):
            value = function(graph, iter(TRIANGLES), resolution=2, backend="commquality")
            assert value == close(reference.modularity(G, TRIANGLES, resolution=2))
    assert len(answered) == 6
    assert not G.__networkx_cache__
    assert b"commquality" not in pickle.dumps(G)


@pytest.mark.skipif(len(FUNCTIONS) < 2, reason="needs NetworkX 3.7")
def test_overlapping_modularity(answered):
    assert FUNCTIONS[1](barbell(), BRIDGED, backend="commquality") == close(1 / 7)
    assert answered


def test_priority_declines_small_graphs(answered):
    large = nx.ring_of_cliques(30, 5)
    cliques = [set(range(v, v + 5)) for v in range(0, 150, 5)]
    with nx.config(backend_priority=["commquality"]):
        assert nx.community.modularity(barbell(), iter(TRIANGLES)) == close(5 / 14)
        assert not answered
        assert nx.community.modularity(large, iter(cliques)) == close(10 / 11 - 1 / 30)
    assert len(answered) == 1


IRREGULAR = {
    "fractions": lambda: (with_weight(Fraction(1, 3)), TRIANGLES, {}),
    "float32": lambda: (with_weight(np.float32(0.1)), TRIANGLES, {}),
    "negative": lambda: (with_weight(-2), TRIANGLES, {}),
    "text": lambda: (with_weight("1"), TRIANGLES, {}),
    "huge": lambda: (with_weight(1e200), TRIANGLES, {}),
    "unknown weight": lambda: (barbell(), TRIANGLES, {"weight": "nope"}),
    "callable weight": lambda: (barbell(), TRIANGLES, {"weight": len}),
    "negative resolution": lambda: (barbell(), TRIANGLES, {"resolution": -1}),
    "no edges": lambda: (nx.empty_graph(6), TRIANGLES, {}),
    "left out": lambda: (barbell(), iter(sets("012")), {}),
    "foreign": lambda: (barbell(), sets("012|3459"), {}),
    "repeated node": lambda: (barbell(), [[0, 1, 2, 2], [3, 4, 5]], {}),
    "inner iterators": lambda: (barbell(), [iter(c) for c in TRIANGLES], {}),
    "labels": lambda: (barbell(), [0, 0, 0, 1, 1, 1], {}),
    "dict": lambda: (barbell(), {v: v // 3 for v in range(6)}, {}),
    "lopsided view": lambda: (
        with_weight(5, barbell().to_directed()).to_undirected(as_view=True),
        TRIANGLES,
        {},
    ),
}


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize("case", IRREGULAR)
def test_irregular_input_gets_what_networkx_gives(function, case, answered):
    def outcome(backend):
        G, communities, options = IRREGULAR[case]()
        try:
            return repr(function(G, communities, backend=backend, **options))
        except Exception as error:
            return type(error)

    assert outcome("commquality") == outcome("networkx")
    assert not answered


@pytest.mark.parametrize(
    "program",
    [
        "import networkx as nx; assert 'numpy' not in sys.modules;"
        "assert 'commquality' in nx.community.modularity.backends",
        "import nx_commquality as cq, networkx as nx;"
        "cq.modularity(nx.path_graph(3), [0, 0, 1]); cq.ari([0, 1], [0, 0]);"
        "assert not {'scipy', 'pandas', 'matplotlib'} & set(sys.modules)",
        "from nx_commquality import *; import nx_commquality as cq;"
        "assert callable(compare) and 'eq' in dir(cq) and not hasattr(cq, 'np')",
    ],
)
def test_imports_are_light_and_silent(program):
    subprocess.run([sys.executable, "-W", "error", "-c", f"import sys; {program}"], check=True)
