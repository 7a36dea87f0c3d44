"""Worked steps: they end in the score, and their figures match calculations by hand."""

import re
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import nx_commquality as cq
from nx_commquality.teaching.comparison_steps import STEPS

from ..samples import BRIDGED, TRIANGLES, barbell, close, covers, graphs, partitions, sets
from ..typesetting import HOSTILE, html_text, pdf_text

THREE = sets("01|23|45")


def lines(explanation):
    return [" ".join(line.split()) for line in str(explanation).splitlines()]


def assert_ends_in(explanation, score):
    assert explanation.value == close(score)
    last = lines(explanation)[-1].split(" = ")[1].split(" (about")[0].strip("()").split(", ")
    for written, value in zip(last, np.atleast_1d(score), strict=True):
        exactness = 1e-12 if "/" in written else 1e-5
        assert float(Fraction(written)) == pytest.approx(value, rel=exactness, abs=1e-12)


@pytest.mark.parametrize("name", ["modularity", "eq"])
@given(G=graphs(weights=(1, 2, 5)) | graphs(), data=st.data())
def test_graph_scores_end_in_their_value(name, G, data):
    assume(G.size("weight"))
    communities = data.draw(
        covers(len(G)) if name == "eq" else partitions(len(G)).map(lambda p: p[1:])
    )
    options = {
        "resolution": data.draw(st.sampled_from([1, 0.3, 2, 2**0.5])),
        "weight": data.draw(st.sampled_from(["weight", None])),
        "missing": data.draw(st.sampled_from(["ignore", "singletons"])),
    }
    explanation = cq.explain(name, G, (c for c in communities), **options)
    assert_ends_in(explanation, getattr(cq, name)(G, communities, **options))


@pytest.mark.parametrize("name", STEPS)
@given(n=st.integers(1, 14), data=st.data())
def test_comparisons_end_in_their_value(name, n, data):
    X, Y = data.draw(partitions(n)), data.draw(partitions(n + 1))
    options = {"missing": data.draw(st.sampled_from(["ignore", "singletons"]))}
    if name in ("nmi", "ami"):
        options["average_method"] = data.draw(st.sampled_from(["geometric", "max", "min"]))
    if name == "mutual_information":
        options["base"] = data.draw(st.sampled_from([None, 2]))
    assert_ends_in(cq.explain(name, X, Y, **options), getattr(cq, name)(X, Y, **options))


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (
            ("modularity", barbell(), TRIANGLES),
            ["2 0 3", "0 6/14 1/14 1/2", "1 3, 4, 5 3/7 1/4 5/28", "Q = 5/14 (about 0.357143)"],
        ),
        (
            ("eq", barbell(), BRIDGED),
            ["3 0, 1 3 2", "0 9/28 5/28 1/2", "= 1/14 + 1/14", "EQ = 1/7 (about 0.142857)"],
        ),
        (
            ("modularity", nx.DiGraph([(0, 1), (1, 0), (1, 2)]), sets("01|2")),
            ["1 0 2 1", "0 2/3 1/3 1 2/3", "1 0 0 0 1/3", "Q = 0"],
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
        (
            ("van_dongen", TRIANGLES, THREE),
            ["C = sum_j max_i n_ij = 2 + 1 + 2 = 5", "D = 1/4 = 0.25"],
        ),
        # ln 2, ln 3, I = (2/3) ln 2 and E[I] = (2/5) ln 2.
        (
            ("ami", TRIANGLES, THREE),
            ["= (0.462098 - 0.277259) / (1.09861 - 0.277259)", "= 0.693147"],
        ),
    ],
)
def test_figures_worked_by_hand(arguments, expected):
    assert [line for line in expected if line not in lines(cq.explain(*arguments))] == []


def test_a_fraction_of_fractions_keeps_its_shape():
    nested = r"\frac{2 - \frac{6}{5}}{\frac{9}{2} - \frac{6}{5}}"
    assert nested in cq.explain("ari", TRIANGLES, THREE).to_latex()


def test_large_inputs_are_abridged():
    G, many = nx.cycle_graph(20_000), np.arange(20_000) // 4
    for arguments in [("eq", G, many), *((name, many, np.roll(many, 1)) for name in STEPS)]:
        shown = lines(cq.explain(*arguments))
        assert len(shown) < 100
        assert "(4,990 more)" in shown


def test_names_stay_text_and_all_latex_compiles(tmp_path):
    names = [HOSTILE[:14], HOSTILE[14:], "[a]", r"\(b\)", "γ", "`c`"]
    G = nx.relabel_nodes(barbell(), dict(enumerate(names)))
    G[names[0]][names[1]]["weight"] = 1e-7
    labels = {name: names[v // 3] for v, name in enumerate(names)}
    everything = [cq.explain("eq", G.to_directed(), [names[:4], names[2:]], resolution=0.5)]
    everything += [
        cq.explain(name, labels, dict(zip(names, "aabbcc", strict=True))) for name in STEPS
    ]
    everything += [cq.explain("nmi", [0], [0], average_method="geometric")]
    page = everything[0]._repr_html_()
    assert all(name in str(everything[0]) and name in html_text(page) for name in names)
    assert not re.search(r"(?<!<span>)\$|<b>|\\\(b", page)
    typeset = pdf_text("".join(steps.to_latex() for steps in everything), tmp_path)
    assert all(name in typeset for name in names[:4])


def test_bad_requests():
    with pytest.raises(ValueError, match=r"no worked steps.* modularity, eq, wallace"):
        cq.explain("omega", TRIANGLES, TRIANGLES)
    with pytest.raises(TypeError, match="Did you mean 'resolution'"):
        cq.explain("eq", barbell(), TRIANGLES, resolutoin=2)
    with pytest.raises(cq.InvalidCommunities, match="overlap"):
        cq.explain("modularity", barbell(), BRIDGED)
