"""Worked steps: every line adds up, and the figures match their definitions."""

import math
from fractions import Fraction
from functools import partial
from itertools import permutations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score, mutual_info_score

import nx_commquality as cq
from nx_commquality.teaching.explanations import STEPS

from ..samples import BRIDGED, TRIANGLES, barbell, close, covers, graphs, labels, partitions, sets
from .reading import assert_adds_up, equations, lines

THREE = sets("01|23|45")
OF_COVERS = ["onmi", "omega"]
OF_TWO = [name for name in STEPS if name != "entropy"]
OF_ENTROPIES = ["entropy", "mutual_information", "variation_of_information", "nmi", "ami", "onmi"]


def assert_works_out(steps, score):
    assert steps.value == close(score)
    assert_adds_up(steps)
    if steps.exact is not None:
        assert np.array(steps.exact, float).tolist() == close(np.array(score).tolist())


def eq_by_definition(G, cover, gamma):
    arcs = [(u, v, Fraction(w)) for u, v, w in G.edges(data="weight", default=1)]
    arcs += [] if G.is_directed() else [(v, u, w) for u, v, w in arcs]
    W, total = sum(w for *_, w in arcs), 0
    for u, v in ((u, v) for community in cover for u in community for v in community):
        A = sum(w for *ends, w in arcs if ends == [u, v])
        k_u, k_v = sum(w for x, _, w in arcs if x == u), sum(w for _, x, w in arcs if x == v)
        O_u, O_v = (sum(x in community for community in cover) for x in (u, v))
        total += (A - gamma * k_u * k_v / W) / (O_u * O_v)
    return total / W


@pytest.mark.parametrize("name", ["modularity", "eq"])
@given(G=graphs(weights=(1, 2, 5)) | graphs(), data=st.data())
def test_graph_scores_work_out(name, G, data):
    assume(G.size("weight"))
    communities = data.draw(
        covers(len(G)) if name == "eq" else partitions(len(G)).map(lambda p: p[1:])
    )
    options = {
        "resolution": data.draw(st.sampled_from([1, 0.3, 2, 2**0.5])),
        "weight": data.draw(st.sampled_from(["weight", None])),
        "missing": data.draw(st.sampled_from(["ignore", "singletons"])),
    }
    steps = cq.explain(name, G, (c for c in communities), **options)
    assert_works_out(steps, getattr(cq, name)(G, communities, **options))
    assert (steps.exact is None) == (options["resolution"] == 2**0.5)


@given(G=graphs(), gamma=st.sampled_from([1, Fraction(3, 10), Fraction(2, 3)]), data=st.data())
def test_exact_eq_is_the_definition_in_fractions(G, gamma, data):
    assume(G.size("weight"))
    cover = data.draw(covers(len(G)))
    steps = cq.explain("eq", G, cover, resolution=float(gamma))
    assert steps.exact == sum(steps.terms["term"]) == eq_by_definition(G, cover, gamma)


def test_exact_outlasts_the_fractions_that_are_shown():
    m = 30_001
    steps = cq.explain("modularity", nx.path_graph(m + 1), [range(3), range(3, m + 1)])
    assert steps.exact == Fraction(m - 1, m) - Fraction(5**2 + (2 * m - 5) ** 2, 4 * m * m)
    assert "/" not in lines(steps)[-1]


@pytest.mark.parametrize(
    ("weight", "exact"),
    [(0.1, Fraction(59, 122)), (1 / 3, Fraction(17, 38)), (math.pi, None), (1e-100, None)],
)
def test_a_weight_is_the_fraction_that_it_stands_for(weight, exact):
    G = barbell()  # Q = 6 / (6 + weight) - 1/2
    G[2][3]["weight"] = weight
    steps = cq.explain("modularity", G, TRIANGLES)
    assert steps.exact == exact
    assert_adds_up(steps)


@pytest.mark.parametrize(
    ("weight", "ends"), [(0.1, "(2 + 2 + 2.1)/12.2"), (1 / 3, "(2 + 2 + 7/3)/(38/3)")]
)
def test_weights_are_written_as_they_were_given(weight, ends):
    G = barbell()
    G[2][3]["weight"] = weight
    assert f"ends = {ends} = " in str(cq.explain("modularity", G, TRIANGLES))


@pytest.mark.parametrize("name", [name for name in STEPS if name not in OF_COVERS])
@given(n=st.integers(1, 14), data=st.data())
def test_comparisons_of_partitions_work_out(name, n, data):
    sides = [data.draw(partitions(n)), data.draw(partitions(n + 1))][: 1 + (name != "entropy")]
    options = {"missing": data.draw(st.sampled_from(["ignore", "singletons"]))}
    if name in ("nmi", "ami"):
        methods = ["arithmetic", "geometric", "max", "min"]
        options["average_method"] = data.draw(st.sampled_from(methods))
    elif name in OF_ENTROPIES:
        options["base"] = data.draw(st.sampled_from([None, 2, 2.5, 10, math.e]))
    steps = cq.explain(name, *sides, **options)
    assert_works_out(steps, getattr(cq, name)(*sides, **options))
    assert name in OF_ENTROPIES or steps.exact is not None


@pytest.mark.parametrize("variant", [None, "max", "sum", "lfk"])
@given(n=st.integers(1, 14), data=st.data())
def test_comparisons_of_covers_work_out(variant, n, data):
    X, Y = data.draw(covers(n)), data.draw(covers(n) | st.just([]))
    function = partial(cq.onmi, variant=variant) if variant else cq.omega
    nodes = range(n + data.draw(st.integers(0, 2)))
    assert_works_out(cq.explain(function, X, Y, nodes=nodes), function(X, Y, nodes=nodes))


def test_a_disjoint_community_can_be_the_best_match():
    X, Y = [set(range(22)), set(range(22, 29))], [set(range(28)), {28}]
    assert lines(cq.explain("onmi", X, Y, variant="lfk"))[-1] == "ONMI = 0.216151"
    assert_adds_up(cq.explain("onmi", X, Y))


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (
            ("modularity", barbell(), TRIANGLES),
            [
                "Community 1 (3, 4, 5) has inside: 3-4, 3-5, 4-5.",
                "inside = 2(1 + 1 + 1)/14 = 6/14",
                "ends = (3 + 2 + 2)/14 = 7/14",
                "0 6/14 1/14 7/14",
                "1 3, 4, 5 6/14 49/196 35/196",
                "Q = 5/14 (about 0.357143)",
            ],
        ),
        (
            ("eq", barbell(), sets("0123|345")),
            [
                "3 0, 1 3 2",
                "Community 0 (0, 1, 2, 3) has inside: 0-1, 0-2, 1-2, 2-3 (share 1/2).",
                "inside = 2(1 + 1 + 1 + 1/2)/14 = 14/28",
                "ends = (2 + 2 + 3 + 3 * 1/2)/14 = 17/28",
                "0 14/28 3/28 17/28",
                "EQ = (14/28 - 289/784) + (8/28 - 121/784)",
            ],
        ),
        (
            ("modularity", nx.DiGraph([(0, 1), (1, 0), (1, 2)]), sets("01|2")),
            ["1 0 2 1", "inside = (1 + 1)/3 = 2/3", "0 2/3 1/3 3/3 2/3", "1 0 0 0 1/3", "Q = 0"],
        ),
        (
            ("ari", TRIANGLES, THREE),
            [
                "0 2 1 0 3",
                "b_j 2 2 2 6",
                "apart in reference a_01 = 1 a_00 = 8",
                "= (2 - 6/5) / (9/2 - 6/5)",
            ],
        ),
        (("wallace", TRIANGLES, THREE), ["(W_I, W_II) = (1/3, 2/3)"]),
        (("classification_error", TRIANGLES, THREE), ["0 0 2", "1 2 2", "kept = 2 + 2 = 4"]),
        (("accuracy", TRIANGLES, THREE), ["accuracy = 2/3 (about 0.666667)"]),
        (("purity", TRIANGLES, THREE), ["C = sum_j max_i n_ij = 2 + 1 + 2 = 5"]),
        (("van_dongen", TRIANGLES, THREE), ["R = sum_i max_j n_ij = 2 + 2 = 4", "D = 1/4 = 0.25"]),
        # I = (2/3) ln 2, and each of the six cells expects (3/15) (2/6) ln 2.
        (
            ("ami", TRIANGLES, THREE),
            [
                "2 C(3, 2) * C(3, 0) 3/15 0.231049 0.0462098",
                "= (0.462098 - 0.277259) / (1.09861 - 0.277259)",
            ],
        ),
        # Only the pair 2-3 shares two communities.
        (("omega", BRIDGED, TRIANGLES), ["2 2,0 1,0 1,0", "0 4 9", "1 10 6", "2 1 0"]),
        # h(1/2) + h(1/3) against h(1/6).
        (("onmi", BRIDGED, TRIANGLES), ["0 0 3 1 0 2 0.712778 0.298627 yes"]),
    ],
)
def test_figures_from_the_definitions(arguments, expected):
    assert [line for line in expected if line not in lines(cq.explain(*arguments))] == []


def test_eq_goes_from_its_formula_through_the_counting_to_e_ii():
    text = str(cq.explain("eq", barbell(), BRIDGED))
    marks = "[A_uv - (k_u * k_v) / (2m)]", "2(1 + 1/2 + 1/2 + 1/4)/14", "e_ii", "(e_ii - a_i^2)"
    assert list(map(text.index, marks)) == sorted(map(text.index, marks))


def test_the_expected_information_is_the_mean_over_all_shuffles():
    X, Y = [0, 0, 0, 1, 1], [0, 0, 1, 1, 2]
    mean = np.mean([mutual_info_score(X, shuffled) for shuffled in permutations(Y)])
    assert cq.explain("ami", X, Y).terms["E[I]"] == close(mean)


def test_a_large_cell_shows_its_likeliest_counts():
    from scipy.stats import hypergeom

    shown = lines(cq.explain("ami", table=[[700, 300], [100, 900]]))
    assert f"400 C(1000, 400) * C(1000, 400) {hypergeom.pmf(400, 2000, 1000, 800):.6g} 0 0" in shown


@pytest.mark.parametrize(
    ("name", "sides", "options", "exact"),
    [
        ("entropy", ["01|2|3"], {"base": 2}, Fraction(3, 2)),
        ("entropy", ["01|2|3"], {"base": 4}, Fraction(3, 4)),
        ("entropy", ["01|2|3"], {}, None),
        ("entropy", ["01|23|45"], {"base": 2}, None),
        ("mutual_information", ["012|345", "01|23|45"], {"base": 2}, Fraction(2, 3)),
        ("mutual_information", ["01|23", "02|13"], {}, 0),
        ("variation_of_information", ["01|23", "02|13"], {"base": 2}, 2),
        ("nmi", ["01|23", "0|1|2|3"], {}, Fraction(2, 3)),
        ("nmi", ["01|23", "0|1|2|3"], {"average_method": "geometric"}, None),
        ("nmi", ["012|345", "01|23|45"], {}, None),
        ("nmi", ["012|345", "345|012"], {"average_method": "geometric"}, 1),
        ("ami", ["01|23", "02|13"], {}, Fraction(-1, 2)),
        ("ami", ["012|345", "01|23|45"], {}, None),
        ("onmi", ["01|23", "01|23|02"], {}, Fraction(2, 3)),
        ("onmi", ["01|23", "01|23|02"], {"variant": "lfk"}, Fraction(5, 6)),
        ("onmi", ["0123|2345", "012|345"], {}, None),
        ("omega", ["0123|345|67", "012|23456|67"], {}, Fraction(3, 7)),
        ("wallace", ["012|345", "01|23|45"], {}, (Fraction(1, 3), Fraction(2, 3))),
    ],
)
def test_exact_is_a_fraction_just_where_the_score_is_rational(name, sides, options, exact):
    assert cq.explain(name, *map(sets, sides), **options).exact == exact


def test_terms_for_partial_credit():
    terms = cq.explain("ari", TRIANGLES, THREE).terms
    expected = {"N": 15, "a_11": 2, "a_10": 4, "a_00": 8, "E": Fraction(6, 5), "b_j": [2, 2, 2]}
    assert expected.items() <= terms.items()
    terms = cq.explain("eq", barbell(), BRIDGED).terms
    assert (terms["m"], terms["e_ii"], terms["a_i"]) == (7, [Fraction(9, 28)] * 2, [0.5] * 2)


@pytest.mark.parametrize("name", OF_ENTROPIES)
def test_a_base_holds_throughout(name):
    sides = [TRIANGLES, THREE][: 1 + (name != "entropy")]
    nats, bits = cq.explain(name, *sides), cq.explain(name, *sides, base=2)
    assert not any(word in str(bits) for word in ("ln(", "nats", "0.693147"))
    assert r"\log_{2}" in bits.to_latex()
    assert bits.terms.get("H(X)", bits.terms.get("H")) == close(2 if name == "onmi" else 1)
    assert bits.value == close(nats.value / (1 if name.endswith("mi") else math.log(2)))
    assert_adds_up(bits)


@pytest.mark.parametrize("name", OF_TWO)
def test_a_table_stands_for_two_partitions(name):
    table = [[5, 0, 1, 0], [0, 0, 0, 0], [1, 0, 4, 2]]
    expected = getattr(cq, name)(*labels(table))
    for form in (table, np.array(table, float), cq.contingency_table(*labels(table))):
        assert_works_out(cq.explain(name, table=form), expected)


def test_a_data_frame_names_the_communities():
    table = pd.crosstab(pd.Series(list("aab")), pd.Series(list("xyy")))
    assert {"n_ij x y a_i", "a 1 1 2"} <= set(lines(cq.explain("ari", table=table)))


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ([1, 2], "not a table"),
        ([[1, 2], [3]], "not a table"),
        ([["a"]], "not a table"),
        ([[1, -2]], "holds -2"),
        ([[0.25, 0.75]], "holds 0.25"),
        ([[1, None]], "holds nan"),
        (np.ma.masked_equal([[1, 2]], 2), "holds nan"),
        ([[0, 0]], "not 0"),
        (pd.crosstab(np.array([0, 1]), np.array([0, 1]), margins=True), "totals"),
        ([[10**12]], "1 to 10,000,000 nodes"),
    ],
)
def test_bad_tables(table, cause):
    with pytest.raises(cq.InvalidCommunities, match=cause):
        cq.explain("ari", table=table)


def test_a_function_stands_for_its_name():
    assert str(cq.explain(cq.eq, barbell(), BRIDGED)) == str(cq.explain("eq", barbell(), BRIDGED))
    arithmetic = partial(cq.ami, average_method="arithmetic")
    assert lines(cq.explain(arithmetic, TRIANGLES, THREE))[-1] == "AMI = 0.298792"


def test_a_small_input_shows_every_term_within_the_line():
    G = nx.karate_club_graph()
    singletons = [{v} for v in G]
    for arguments in [("eq", G, singletons), *((n, singletons, [set(G)]) for n in OF_TWO)]:
        steps = cq.explain(*arguments)
        assert not any("..." in side for _, sides in equations(steps) for side in sides)
        assert max(map(len, str(steps).splitlines())) <= 88
    inside = dict(equations(cq.explain("modularity", G, [set(G)], weight=None)))["inside"]
    assert inside == [f"2({' + '.join('1' * 78)})/156", "156/156"]


def test_large_inputs_are_abridged():
    G, many = nx.cycle_graph(20_000), np.arange(20_000) // 4
    pairs = [(name, many, np.roll(many, 1)) for name in OF_TWO]
    for name, *arguments in [("eq", G, many), ("entropy", many), *pairs]:
        shown = lines(cq.explain(name, *arguments))
        assert len(shown) < (130 if name == "onmi" else 100)
        assert "(4,990 more)" in shown or name == "omega"


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (partial(cq.explain, "cpm"), ValueError, r"no worked steps.* modularity, eq, wallace"),
        (partial(cq.explain, cq.cpm), ValueError, "cpm has no worked steps"),
        (partial(cq.explain, adjusted_rand_score), ValueError, "not one of .* ari"),
        (partial(cq.explain, "eq", resolutoin=2), TypeError, "Did you mean 'resolution'"),
        (partial(cq.explain, "modularity"), cq.InvalidCommunities, "overlap"),
        (partial(cq.explain, "eq", table=[[1]]), TypeError, "takes a graph"),
        (partial(cq.explain, "ari", table=[[1]]), TypeError, "two partitions or table="),
        (partial(cq.explain, "ari", base=2), TypeError, "Unknown option 'base'"),
        (partial(cq.explain, "nmi", base=1), ValueError, "base must be above 1"),
    ],
)
def test_bad_requests(call, error, cause):
    with pytest.raises(error, match=cause):
        call(barbell(), BRIDGED)
