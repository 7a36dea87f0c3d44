"""The one-to-one matching: optimal, tie-broken by F1, and independent of order."""

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

import nx_commquality as cq
from nx_commquality.comparison import assignment
from nx_commquality.comparison.overlap import read_sides

from .. import reference
from ..samples import blocks, close, labels


def random_table(seed, most_lines):
    rng = np.random.default_rng(seed)
    shape, most = rng.integers(2, most_lines, 2), [2, 3, 6, 50][seed % 4]
    fill = rng.choice([1.5 / shape.max(), 4 / shape.max(), 1])
    table = rng.integers(1, most, shape) * (rng.random(shape) < fill)
    table[0, 0] += 1
    return table[table.any(1)][:, table.any(0)]


@pytest.fixture(params=["dense", "sparse"])
def solver(request, monkeypatch):
    if request.param == "sparse":
        monkeypatch.setattr(assignment, "DENSE_CELLS", 0)
        monkeypatch.setattr(assignment, "MOST_SPARSE", 0)
        monkeypatch.setattr(assignment, "BLOCK", 6)


@pytest.mark.parametrize("seed", range(60))
def test_against_scipy(seed, solver):
    table = random_table(seed, 60)
    f1 = 2 * table / np.add.outer(table.sum(1), table.sum(0))
    best = linear_sum_assignment(1000 * table + f1, maximize=True)
    assert cq.accuracy(*labels(table)) == close(table[best].sum() / table.sum())
    assert cq.matched_f1(*labels(table)) == close(f1[best].sum() / len(table))


@pytest.mark.parametrize("seed", range(60))
def test_ties_by_brute_force(seed, solver):
    X, Y = map(blocks, labels(random_table(seed, 8)))
    assert cq.matched_f1(X, Y) == close(reference.matched_f1(X, Y))


@pytest.mark.parametrize("name", [int, str, lambda v: (v,)], ids=["int", "str", "tuple"])
@pytest.mark.parametrize("seed", range(4))
def test_a_tangle_too_large_for_f1_is_still_optimal_and_free_of_order(seed, name, monkeypatch):
    rng = np.random.default_rng(seed)
    a, b = rng.integers(400, size=(2, 1500))
    exact = cq.matched_f1(a, b)
    monkeypatch.setattr(assignment, "TIED_CELLS", 50)
    found = set()
    for _ in range(3):
        order = rng.permutation(1500).tolist()
        found.add(cq.matched_f1(*({name(v): side[v] for v in order} for side in (a, b))))
    assert len(found) == 1
    assert 0.8 * exact < found.pop() < exact


def test_offset_tilings_of_a_grid_with_shuffled_labels():
    """Each tile meets four others in four nodes, and 111 x 111 whole tiles all find a partner."""
    y, x = np.divmod(np.arange(444 * 444), 444)
    shuffle = np.random.default_rng(0).permutation(200 * 200)
    a, b = (shuffle[(y + shift) // 4 * 200 + (x + shift) // 4] for shift in (0, 2))
    assert cq.accuracy(a, b) == 0.25


def test_a_node_that_a_side_leaves_out_is_not_misplaced():
    sides = read_sides([{0, 1}, {2, 3, 4}], [{0, 1, 2, 5}, {3}])
    assert assignment.misplaced_nodes(*sides).nonzero()[0].tolist() == [2]
