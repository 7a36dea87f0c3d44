"""`from_memberships`, and labels that are null."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import nx_commquality as cq

from .. import reference
from ..samples import barbell, close, sets


@pytest.mark.parametrize(
    "null", [None, np.nan, np.float32("nan"), pd.NA, pd.NaT, np.ma.masked], ids=repr
)
def test_a_null_label_leaves_its_node_out(null):
    labels, whole = ["a", "a", null, "b", "b", null], sets("01|34|2|5")
    assert cq.from_memberships(labels) == sets("01|34")
    assert cq.eq(barbell(), labels) == close(reference.eq(barbell(), sets("01|34")))
    assert cq.entropy(labels, missing="singletons") == close(reference.entropy(whole))
    assert cq.entropy(labels, missing="ignore", base=2) == 1
    other = [0, 0, 0, 1, 1, null]
    assert cq.ari(labels, other, missing="ignore") == 1
    assert cq.ari(labels, other, missing="singletons") == close(
        reference.ari(whole, sets("012|34|5"))
    )
    assert cq.omega(labels, other) == close(reference.omega(sets("01|34"), sets("012|34")))
    for call in (
        lambda: cq.ari(labels, labels),
        lambda: cq.entropy(labels),
        lambda: cq.compare(labels, labels),
    ):
        with pytest.raises(cq.InvalidCommunities, match=r"leaves out 2 nodes \(2, 5\)"):
            call()


def test_a_matrix_keeps_its_columns_and_their_names():
    table = pd.DataFrame({"z": [1, 1, 0], "none": 0, "a": [0, 1, 1]}, [5, 4, 3])
    found = cq.from_memberships(table)
    assert found == [{5, 4}, set(), {4, 3}]
    assert list(cq.community_table(barbell(), found).index) == ["z", "none", "a"]
    stored_zero = sparse.csr_array(([1, 0], ([0, 1], [0, 0])), (2, 1))
    assert cq.from_memberships(stored_zero, nodes=["x", "y"]) == [{"x"}]
    assert stored_zero.nnz == 2


@pytest.mark.parametrize(
    ("given", "options", "cause"),
    [
        ([[1, 0], [0, 1], [1, 0]], {}, r"np\.array\(x\).*as a set"),
        (np.array([[0.5, 0.5]]), {}, "holds 0.5"),
        (np.array([[np.nan, 1]]), {}, "holds nan"),
        (pd.DataFrame({"node": ["a"], "community": ["b"]}), {}, "two columns"),
        (pd.DataFrame({"node": [0, 2], "community": [0, 1]}), {}, "two columns"),
        (pd.DataFrame({"team": [0, 1, 1]}, [7, 7, 8]), {}, "repeats 1 node.*two columns"),
        ([(0, "a"), (1, "b")], {}, "two columns.*as a set"),
        ([["a"], ["b"]], {"nodes": [5, 5]}, "repeats 1 node.*of its own"),
        ({0: (1, 1), 1: (1, 2)}, {}, r"path\[:depth\]"),
        ({0: [[1]]}, {}, "collections"),
        ({None: [1]}, {}, "None or NaN"),
        ({0: [1]}, {"nodes": [5]}, "own nodes"),
        ([[1], [2]], {"nodes": [5]}, "1 node for 2 rows"),
        ({1, 2}, {}, "not set"),
        ("club", {}, "not str"),
    ],
)
def test_bad_memberships(given, options, cause):
    with pytest.raises(cq.InvalidCommunities, match=cause):
        cq.from_memberships(given, **options)


def test_labels_that_only_resemble_a_matrix():
    assert cq.from_memberships([[0], [1], [0]]) == sets("02|1")
    assert cq.from_memberships([[0, 1], [1, 2]]) == sets("0|01|1")
    assert (
        cq.from_memberships([{0, 1}, {0, 1}])
        == cq.from_memberships({0: [0, 1], 1: [1, 0]})
        == sets("01|01")
    )


def test_the_two_columns_of_a_table():
    assert cq.from_memberships(["x", "x", "y", "y"], nodes=[0, 1, 1, 2]) == sets("01|12")
    assert cq.from_memberships([("x", "y"), ("y", "z")], nodes=[0, 1]) == sets("0|01|1")
    assert cq.from_memberships({0: ["x", "x"], 1: ("x",)}) == sets("01")
