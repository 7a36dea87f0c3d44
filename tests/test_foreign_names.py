"""A name from another package is an error that names ours."""

import pytest
from sklearn import metrics

import nx_commquality as cq
from nx_commquality.foreign_names import _DIFFERENCES, _OURS


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [("Q", "modularity"), ("EQ", "eq"), ("NMI", "nmi"), ("LFR_benchmark_graph", "lfr_benchmark")],
)
def test_the_error_names_ours(theirs, ours):
    with pytest.raises(AttributeError, match=rf"no attribute '{theirs}'\. Use cq\.{ours}\.$"):
        getattr(cq, theirs)
    assert theirs not in dir(cq)


@pytest.mark.parametrize(
    "theirs",
    [
        "adjusted_mutual_info_score",
        "adjusted_rand_score",
        "completeness_score",
        "fowlkes_mallows_score",
        "homogeneity_score",
        "mutual_info_score",
        "normalized_mutual_info_score",
        "rand_score",
        "v_measure_score",
    ],
)
def test_the_advice_gives_scikit_learns_number(theirs):
    with pytest.raises(AttributeError) as caught:
        getattr(cq, theirs)
    ours, _, rest = str(caught.value).partition("Use cq.")[2].partition(".")
    options = {"average_method": "arithmetic"} if 'average_method="arithmetic"' in rest else {}
    X, Y = [0, 0, 0, 1, 1, 1], [0, 0, 1, 1, 2, 2]
    assert getattr(cq, ours)(X, Y, **options) == pytest.approx(getattr(metrics, theirs)(X, Y))


def test_all_advice_leads_from_a_name_we_lack_to_one_we_have():
    assert set(_OURS.values()) <= set(cq.__all__)
    assert not set(_OURS) & set(cq.__all__)
    assert set(_DIFFERENCES) <= set(_OURS)


def test_any_other_name_gets_the_usual_error():
    with pytest.raises(AttributeError, match=r"has no attribute 'nothing'$"):
        _ = cq.nothing
