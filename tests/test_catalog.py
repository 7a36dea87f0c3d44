"""Every measure against its slow reference, and the properties that all of them share."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import nx_commquality as cq
from nx_commquality.catalog import CATALOG

from . import reference
from .samples import CLASSES, NAMINGS, barbell, close, covers, graphs, partitions, sets

SCORES = [row for row in CATALOG.values() if row.on_graph]
COMPARISONS = [row for row in CATALOG.values() if not row.on_graph]
OPTIONS = {
    "resolution": [0, 0.5, 1, 3],
    "p": [0, 2, 30],
    "average_method": ["arithmetic", "geometric", "max", "min"],
    "variant": ["max", "sum", "lfk"],
    "average": ["uniform", "size"],
}


def each(rows):
    return pytest.mark.parametrize("measure", rows, ids=lambda row: row.name)


def draw_options(data, measure):
    names = [name for name in measure.options if name in OPTIONS and measure.takes != "shares"]
    return {name: data.draw(st.sampled_from(OPTIONS[name])) for name in names}


def draw_problem(data, measure):
    """A graph, communities, and the options that the measure cannot do without."""
    classes = CLASSES if measure.domain.directed else [nx.Graph, nx.MultiGraph]
    weights = (-2, -0.5, 0, 1, 3) if measure.domain.weights == "signed" else (0, 0.25, 1, 2, 3.5)
    G = data.draw(graphs(classes, weights))
    communities = data.draw((partitions if measure.takes == "partition" else covers)(len(G)))
    if measure.takes == "shares":
        raw = [{v: data.draw(st.integers(0, 3)) for v in c} for c in communities]
        total = {v: sum(c.get(v, 0) for c in raw) or 1 for v in G}
        communities = [{v: share / total[v] for v, share in c.items()} for c in raw]
    required = {"resolution": 0.5} if measure.options.get("resolution") else {}
    if "top_nodes" in measure.options:
        G.remove_edges_from([(u, v) for u, v in G.edges() if (u + v) % 2 == 0])
        required["top_nodes"] = set(range(0, len(G), 2))
    return G, communities, required


def draw_sides(data, measure):
    side = (partitions if measure.takes == "partition" else covers)(data.draw(st.integers(1, 10)))
    X, Y = data.draw(side), data.draw(side)
    assume(set().union(*X) & set().union(*Y))
    return X, Y


def renamed(communities, name):
    return [
        {name(v): c[v] for v in c} if isinstance(c, dict) else set(map(name, c))
        for c in reversed(communities)
    ]


def score_or_skip(measure, *arguments, **options):
    try:
        return measure.function(*arguments, **options)
    except cq.UndefinedScore:
        assume(False)


@each(SCORES)
@given(data=st.data())
def test_score_equals_reference(measure, data):
    G, communities, required = draw_problem(data, measure)
    options = required | draw_options(data, measure)
    try:
        expected = getattr(reference, measure.name)(G, communities, **options)
    except ZeroDivisionError:
        with pytest.raises(cq.UndefinedScore):
            measure.function(G, communities, **options)
        return
    assert measure.function(G, communities, **options) == close(expected)
    assert measure.function(cq.Network(G), communities, **options) == close(expected)
    report = cq.evaluate(G, communities, measures=[measure.name], **options)
    assert report == {measure.name: close(expected)}


@each(SCORES)
@given(data=st.data())
def test_score_is_in_range_whatever_the_names_and_order(measure, data):
    G, communities, required = draw_problem(data, measure)
    value = score_or_skip(measure, G, communities, **required)
    assert type(value) is float
    is_unbounded = measure.name == "conductance" and G.is_directed()
    assert measure.low <= value <= (np.inf if is_unbounded else measure.high)
    name, H = data.draw(st.sampled_from(NAMINGS)), type(G)()
    H.add_nodes_from(map(name, data.draw(st.permutations(list(G)))))
    H.add_edges_from((name(u), name(v), d) for u, v, d in reversed(list(G.edges(data=True))))
    if "top_nodes" in required:
        required["top_nodes"] = map(name, required["top_nodes"])
    empty = {} if measure.takes == "shares" else set()
    assert measure.function(H, [empty, *renamed(communities, name)], **required) == close(value)


@each([row for row in SCORES if row.domain.weights != "ignored" and row.name != "cpm"])
@pytest.mark.parametrize("scale", [5e-324, 1e-200, 1e200, 4e307])
def test_scale_of_the_weights(measure, scale):
    G, H = nx.path_graph(6), nx.path_graph(6)
    for (u, v), weight in zip(G.edges, [4, 3, 1, 2, 4], strict=True):
        G[u][v]["weight"], H[u][v]["weight"] = weight, weight * scale
    communities = sets("012|345")
    if measure.takes == "shares":
        communities = [dict.fromkeys(c, 1) for c in communities]
    options = {"top_nodes": {0, 2, 4}} if "top_nodes" in measure.options else {}
    expected = getattr(reference, measure.name)(G, communities, **options)
    if measure.name in ("surprise", "modularity_density"):
        expected *= scale
    assert measure.function(H, communities, **options) == pytest.approx(expected, 1e-9, 1e-323)


@each([row for row in SCORES if row.takes != "shares"])
def test_score_accepts_what_its_row_says(measure):
    def accepts(G, communities, error):
        known = {"resolution": 1, "top_nodes": {0, 2, 4}}
        options = {name: known[name] for name, required in measure.options.items() if required}
        try:
            measure.function(G, communities, **options)
        except error:
            return False
        return True

    G = nx.path_graph(6)
    assert accepts(G, sets("0123|345"), cq.InvalidCommunities) == (measure.takes == "cover")
    assert accepts(G, sets("012"), cq.InvalidCommunities) == (measure.takes == "cover")
    assert accepts(G.to_directed(), sets("012|345"), cq.UndefinedScore) == measure.domain.directed
    assert not accepts(nx.Graph(), [], cq.UndefinedScore)
    G[2][3]["weight"] = -1
    for signed in (G, cq.Network(G)):
        assert accepts(signed, sets("012|345"), cq.InvalidWeight) == (
            measure.domain.weights != "used"
        )


@each(COMPARISONS)
@given(data=st.data())
def test_comparison_equals_reference(measure, data):
    X, Y = draw_sides(data, measure)
    options = draw_options(data, measure)
    expected = getattr(reference, measure.name)(X, Y, **options)
    assert measure.function(X, Y, **options) == close(expected)
    report = cq.compare(X, Y, measures=[measure.name], nodes=reference.universe(X, Y), **options)
    assert report == {measure.name: close(expected)}


@each(COMPARISONS)
@given(data=st.data())
def test_comparison_properties(measure, data):
    X, Y = draw_sides(data, measure)
    value, name = measure.function(X, Y), data.draw(st.sampled_from(NAMINGS))
    assert type(value) is float
    assert measure.low <= value <= measure.high
    assert measure.function([set(), *renamed(X, name)], renamed(Y, name)) == close(value)
    if measure.symmetric:
        assert measure.function(Y, X) == close(value)
    best = cq.entropy(X) if measure.name == "mutual_information" else int(measure.higher_is_better)
    assert measure.function(X, [*X[::-1], set()], **draw_options(data, measure)) == best


@each([row for row in COMPARISONS if not row.symmetric])
def test_asymmetric_comparisons_are_so(measure):
    X, Y = np.arange(60) // 30, np.arange(60) // 10
    assert abs(measure.function(X, Y) - measure.function(Y, X)) > 0.01


@each(CATALOG.values())
def test_docstring_is_complete(measure):
    assert getattr(cq, measure.name) is measure.function
    for part in (".. math::", "Parameters", "is better", "See Also", "References", ">>>"):
        assert part in measure.function.__doc__


@pytest.mark.parametrize(
    ("name", "communities", "options", "expected"),
    [
        ("cpm", "012|345", {"resolution": 0.5}, 3),
        ("surprise", "03|14|25", {}, -1.562005),
        ("significance", "01234|5", {}, 0.022272),
        ("significance", "012|345", {}, 4.572840),
        ("map_equation", "012|345", {}, 2.320730),
        ("eq", "0123|2345", {}, 1 / 7),
        ("nicosia_modularity", "012|345", {}, 0.732143),
        ("nicosia_modularity", "0123|2345", {}, 0.517857),
        ("lazar_modularity", "0123|2345", {}, 7 / 18),
    ],
)
def test_worked_scores(name, communities, options, expected):
    value = getattr(cq, name)(barbell(), sets(communities), **options)
    assert value == pytest.approx(expected, abs=1e-6)


def test_worked_scores_on_other_graphs():
    G, halves = barbell(), sets("012|345")
    G.add_edge(0, 0)
    assert cq.map_equation(G, halves) == pytest.approx(2.231844, abs=1e-6)
    G.add_edge(1, 1)
    assert cq.performance(G, halves) == close(14 / 15)
    apart = nx.disjoint_union(nx.complete_graph(3), nx.complete_graph(3))
    assert cq.surprise(apart, halves) == pytest.approx(5.497744, abs=1e-6)
    clubs = cq.nicosia_modularity(nx.karate_club_graph(), "club", weight=None)
    assert clubs == pytest.approx(0.733789, abs=1e-6)


GIANT = [range(22), range(22, 29)], [range(28), [28]]


@pytest.mark.parametrize(
    ("name", "sides", "options", "expected"),
    [
        ("ami", (sets("012|345"), sets("01|23|45")), {"average_method": "arithmetic"}, 0.298792),
        ("fowlkes_mallows", (sets("012|345"), sets("01|23|45")), {}, 0.471405),
        ("classification_error", (sets("01234|5"), sets("012|345")), {}, 1 / 3),
        ("purity", (sets("0123"), sets("01|23")), {}, 1),
        ("onmi", GIANT, {"variant": "lfk"}, 0.216151),
        ("onmi", GIANT, {}, 0.092283),
        ("onmi", (sets("012|34567"), sets("03|124567")), {}, 0),
        ("onmi", (sets("0123|2345"), sets("012|345")), {"variant": "lfk"}, 0.479574),
        ("average_f1", (sets("012|345"), sets("012")), {}, 0.75),
    ],
)
def test_worked_comparisons(name, sides, options, expected):
    assert getattr(cq, name)(*sides, **options) == pytest.approx(expected, abs=1e-6)
