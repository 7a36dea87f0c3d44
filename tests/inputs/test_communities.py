"""The forms that communities come in, and the errors for those that are wrong."""

import copy
import itertools
import pickle
from decimal import Decimal

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.metrics import adjusted_rand_score

import nx_commquality as cq

from .. import reference
from ..samples import BRIDGED, NAMINGS, TRIANGLES, barbell, close, sets

LABELS = [0, 0, 0, 1, 1, 1]
BY_NODE = dict(enumerate(LABELS))
MATRIX = np.eye(2, dtype=int)[LABELS]

KEYED = {
    "sets": lambda: TRIANGLES,
    "tuples": lambda: ((0, 1, 2), (3, 4, 5)),
    "set of frozensets": lambda: set(map(frozenset, TRIANGLES)),
    "ranges": lambda: [range(3), range(3, 6)],
    "arrays": lambda: np.split(np.arange(6, dtype=np.uint8), 2),
    "rows of an array": lambda: np.arange(6).reshape(2, 3),
    "whole floats as nodes": lambda: [{0.0, 1, 2}, {3, 4, np.int64(5)}],
    "dict values": lambda: {"a": {0, 1, 2}, "b": {3, 4, 5}}.values(),
    "subgraphs": lambda: [barbell().subgraph(c) for c in TRIANGLES],
    "groupby": lambda: (group for _, group in itertools.groupby(range(6), lambda v: v // 3)),
    "late-binding generators": lambda: ((v for v in range(6) if v // 3 == c) for c in (0, 1)),
    "dict": lambda: {v: "ab"[v // 3] for v in reversed(range(6))},
    "shuffled Series": lambda: pd.Series(LABELS).iloc[[5, 0, 3, 1, 2, 4]],
    "Series with a default index": lambda: pd.Series(list("aaabbb"), dtype="category"),
    "own member sets": lambda: {v: set(TRIANGLES[v // 3]) for v in range(6)},
    "from_memberships": lambda: cq.from_memberships({v: [v // 3] for v in range(6)}),
}
FLAT = {
    "list": lambda: LABELS,
    "iterator": lambda: iter(LABELS),
    "strings": lambda: np.array(list("aaabbb")),
    "bytes": lambda: [b"a"] * 3 + [b"b"] * 3,
    "booleans": lambda: np.array(LABELS, bool),
    "whole floats": lambda: np.array(LABELS, np.float32),
    "narrow and negative": lambda: np.array([-128] * 3 + [127] * 3, np.int8),
    "far apart": lambda: np.array([-(2**63)] * 3 + [2**63 - 1] * 3),
    "unsigned": lambda: np.array([2**64 - 1] * 3 + [2**64 - 2] * 3, np.uint64),
    "strided": lambda: np.array(LABELS).repeat(2)[::2],
    "big-endian": lambda: np.array(LABELS, ">i8"),
    "with gaps": lambda: [900, 900, 900, 7, 7, 7],
    "1 and '1'": lambda: [1, 1, 1, "1", "1", "1"],
    "unused categories": lambda: pd.Categorical(list("bbbddd"), list("abcd")),
    "nullable integers": lambda: pd.array(LABELS, "Int64"),
    "floats past int64": lambda: np.array([1e30] * 3 + [2e30] * 3),
    "a list of floats": lambda: [1.0] * 3 + [2] * 3,
    "Categorical": lambda: pd.Categorical(LABELS),
}
LOOKALIKES = {
    "items": (BY_NODE.items(), "dict"),
    "listed items": (list(BY_NODE.items()), "dict"),
    "pairs with text labels": ([[v, "ab"[v // 3]] for v in range(6)], "dict"),
    "pairs in an array": (np.column_stack([range(6), LABELS]), "dict"),
    "node data": (barbell().nodes(data="club", default=0), "dict"),
    "DataFrame": (pd.DataFrame({"node": range(6), "community": LABELS}), "set_index"),
    "matrix": (MATRIX, "membership matrix"),
    "transposed matrix": (MATRIX.T.tolist(), "membership matrix"),
    "boolean matrix": (MATRIX.astype(bool), "membership matrix"),
    "sparse matrix": (sparse.csr_array(MATRIX), "membership matrix"),
    "column": (np.array(LABELS)[:, None], "ravel"),
    "bare set": ({0, 1, 2}, r"\[community\]"),
    "once per member": ([[0, 1, 2], [2, 1, 0], [1, 0, 2], [3, 4], [4, 3], [5]], "frozenset"),
    "name to members": (dict(enumerate(TRIANGLES)), r"d\.values\(\).*from_memberships"),
    "node to labels": ({v: [v // 3] for v in range(6)}, "from_memberships"),
    "tuple labels": ({v: (v // 3, 9) for v in range(6)}, "ambiguous"),
    "one node with two labels": (BY_NODE | {5: [0, 1]}, "from_memberships"),
    "mixed list": ([{0, 1, 2}, 3, 4, 5], "mixes"),
    "hierarchy": (list(nx.community.girvan_newman(barbell())), "one level"),
    "shares": ([{0: 1, 1: 0.0}, {1: 1}], "fuzzy_modularity"),
    "graph": (barbell(), "graph"),
    "None": (None, "NoneType"),
    "labels in brackets": ([LABELS], r"x\[0\].*frozenset"),
    "a 1 x n array": (np.array([LABELS]), "ravel.*frozenset"),
    "a Series in brackets": ([pd.Series(LABELS)], r"x\[0\]"),
    "a 1 x n array of floats": (np.array([LABELS], float), "ravel"),
    "a float matrix": (MATRIX / 2, "membership matrix"),
    "pairs with a repeated node": ([(0, 7), (0, 8), (1, 8)], "nodes=nodes"),
    "each node's labels": ([[0], [0], [0, 1], [1], [1], []], "from_memberships.*frozenset"),
    "paths in a dict": ({v: (1, 1 + v // 3) for v in range(6)}, r"neither.*path\[:depth\]"),
    "paths in a list": ([(1, 1, 1 + v // 3) for v in range(6)], r"path\[:depth\]"),
    "paths of two depths": ([(1, 2), (1, 2), (2,)], r"path\[:depth\]"),
    "values": (BY_NODE.values(), "dict itself"),
    "an empty iterator": (iter([]), "used up"),
    "a snapshot": (cq.Network(barbell()), "graph"),
    "a null node": ([{0, 1, np.nan}], "None or NaN"),
    "a null key": (BY_NODE | {None: 1}, "None or NaN"),
    "a null in an index": (pd.Series([0, 1], ["a", None]), "None or NaN"),
    "labels that cannot be hashed": ([slice(0, []), slice(1, [])], "hashable"),
    "repeated index": (pd.Series([0, 1], index=[2, 2]), "from_memberships"),
}


@pytest.mark.parametrize("form", KEYED)
def test_forms_that_name_their_nodes(form):
    assert cq.modularity(barbell(), KEYED[form]()) == close(5 / 14)
    assert cq.ari(KEYED[form](), sets("01|23|45")) == close(8 / 33)


@pytest.mark.parametrize("form", FLAT)
def test_flat_labels(form):
    assert cq.modularity(barbell(), FLAT[form]()) == close(5 / 14)
    assert cq.ari(FLAT[form](), [0, 0, 1, 1, 2, 2]) == close(8 / 33)
    with pytest.raises(cq.InvalidCommunities, match=r"dict\(zip\(G, labels\)\)"):
        cq.modularity(nx.relabel_nodes(barbell(), lambda v: 5 - v), FLAT[form]())
    with pytest.raises(cq.InvalidCommunities, match=r"dict\(zip\(G, labels\)\)"):
        cq.ari(FLAT[form](), BY_NODE)


@pytest.mark.parametrize("form", LOOKALIKES)
def test_lookalikes_are_refused_with_the_form_meant(form):
    given, remedy = LOOKALIKES[form]
    with pytest.raises(cq.InvalidCommunities, match=remedy):
        cq.eq(barbell(), given)
    with pytest.raises(cq.InvalidCommunities, match=remedy):
        cq.onmi(TRIANGLES, given)


@pytest.mark.parametrize(
    "cover", [[(0, 1), (2, 3), (4, 5)], [{0, 2}, {1, 2}], list(map(set, barbell().edges))]
)
def test_real_covers_that_resemble_lookalikes(cover):
    assert cq.eq(barbell(), cover) == close(reference.eq(barbell(), list(map(set, cover))))


@pytest.mark.parametrize("label", [0.5, Decimal("0.5"), np.inf])
def test_bad_labels(label):
    for call in (
        lambda: cq.modularity(barbell(), BY_NODE | {5: label}),
        lambda: cq.ari([*LABELS[:5], label], LABELS),
        lambda: cq.from_memberships({0: [label]}),
    ):
        with pytest.raises(cq.InvalidCommunities, match="Labels cannot be"):
            call()


def test_masked_and_nullable_labels_are_not_read_as_numbers():
    for given in (np.ma.masked_equal(LABELS, 1), pd.array([0, 0, 0, 1, 1, None], "Int64")):
        with pytest.raises(cq.InvalidCommunities, match="leave out"):
            cq.modularity(barbell(), given)


@pytest.mark.parametrize("name", NAMINGS)
@pytest.mark.parametrize("stranger", [-1, 6, 2.5, 10**30, "5 "])
def test_foreign_nodes_are_never_coerced(name, stranger):
    G = nx.relabel_nodes(barbell(), name)
    with pytest.raises(cq.InvalidCommunities, match="lacks 1 node"):
        cq.eq(G, [[name(0), name(1), stranger]])


def test_attributes():
    G = barbell()
    nx.set_node_attributes(G, dict.fromkeys(range(3), "x"), "side")
    assert cq.eq(G, "side") == close(5 / 28)
    with pytest.raises(cq.InvalidCommunities, match="leave out 3 nodes"):
        cq.modularity(G, "side")
    with pytest.raises(cq.InvalidCommunities, match=r"No node has.*'side'"):
        cq.modularity(G, "sied")
    with pytest.raises(cq.InvalidCommunities, match="node attribute"):
        cq.modularity(cq.Network(G), "side")


def test_lfr_attribute():
    G = nx.LFR_benchmark_graph(250, 3, 1.5, 0.1, average_degree=5, min_community=20, seed=10)
    planted = {frozenset(c) for _, c in G.nodes(data="community")}
    expected = nx.community.modularity(G, planted, backend="networkx")
    assert cq.modularity(G, "community") == close(expected)


def test_fuzzy_shares_are_checked():
    for shares, cause in [
        ([{0: 0.5}, {0: 0.4}], "add up"),
        ([{0: 1.5}, {0: -0.5}], "outside 0 to 1"),
        ([{0: "1"}], "outside 0 to 1"),
        ([{9: 1}], "lacks"),
        (TRIANGLES, r"cq\.eq"),
    ]:
        with pytest.raises(cq.InvalidCommunities, match=cause):
            cq.fuzzy_modularity(barbell(), shares)
    shares = [{5: 0.25, 1: 1, 0: 0}, {5: 0.75, 3: 1}]
    expected = reference.fuzzy_modularity(barbell(), [*shares, {0: 1}, {2: 1}, {4: 1}])
    assert cq.fuzzy_modularity(barbell(), shares, missing="singletons") == close(expected)


def test_top_nodes_are_checked():
    with pytest.raises(cq.UndefinedScore, match=r"\(0, 1\)"):
        cq.bipartite_modularity(nx.path_graph(4), sets("01|23"), top_nodes={0, 1})
    with pytest.raises(cq.InvalidCommunities, match="top_nodes"):
        cq.bipartite_modularity(nx.path_graph(4), sets("01|23"), top_nodes={0, 2, 8})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cq.eq(barbell(), TRIANGLES, missing="ignor"), "raise, singletons, ignore"),
        (lambda: cq.ami(LABELS, LABELS, average_method="mean"), "arithmetic, geometric"),
        (lambda: cq.onmi(LABELS, LABELS, variant="LFK"), "Did you mean 'lfk'"),
        (lambda: cq.modularity(barbell(), TRIANGLES, resolution=np.nan), "resolution"),
        (lambda: cq.modularity(barbell(), TRIANGLES, resolution="1"), "resolution"),
        (lambda: cq.entropy(LABELS, base=1), "base"),
    ],
)
def test_bad_options(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_messages_stay_short():
    G = nx.path_graph([f"{v}" * 300 for v in range(2000)])
    for communities in ([set(range(5000))], [set(G), set(G)], [], dict.fromkeys(G, 0.5)):
        with pytest.raises(nx.NetworkXError) as caught:
            cq.modularity(G, communities)
        assert isinstance(caught.value, ValueError)
        assert len(str(caught.value)) < 400


def test_input_is_left_as_it_was():
    G, cover, labelling = nx.karate_club_graph(), [[3, 1, 1], [1, 2]], np.arange(34) % 3
    before = pickle.dumps(G), copy.deepcopy(cover), labelling.tolist()
    cq.evaluate(G, cover, labelling, measures="all")
    cq.compare(labelling, labelling, measures="all")
    assert (pickle.dumps(G), cover, labelling.tolist()) == before


def test_contingency_table_follows_the_input_order():
    table = cq.contingency_table([5, 5, 2, 2], ["b", "a", "a", "a"])
    assert table.toarray().tolist() == [[1, 1], [0, 2]]


@pytest.mark.parametrize(
    ("given", "is_refused"),
    [
        ([{0, 1}, {0, 1}], True),
        ([{0, 1, 2}, {0, 1, 2}], False),
        ([{0, 1, 2}, {0, 1, 2}, set()], True),
        ([{0, 1}, {1}, set(), set()], False),
        ([[0, 1, 1], [2, 3, 4]], True),
        ([[0, 1, 1], [2, 3]], False),
        ([[0, 1, 2], [2, 3, 4]], False),
        ([[0, 1], [1, 2]], True),
        ([[0, 1], {1, 2}], False),
        ([[0, 0]], True),
        ([range(2), range(1, 3)], False),
    ],
    ids=str,
)
def test_the_refusals_are_exact(given, is_refused):
    if is_refused:
        with pytest.raises(cq.InvalidCommunities):
            cq.eq(barbell(), given)
    else:
        assert cq.eq(barbell(), given) == close(reference.eq(barbell(), list(map(set, given))))


@pytest.mark.parametrize("n", [63, 64, 65, 300])
def test_an_entry_for_each_node_at_any_length(n):
    G, singletons = nx.path_graph(n + 1), [{v} for v in range(n)]
    with pytest.raises(cq.InvalidCommunities, match="two are equal"):
        cq.eq(G, [*singletons[:-2], *[{n - 2, n - 1}] * 2])
    cover = [*singletons[:-2], *[{n - 2, n - 1, n}] * 2]
    assert cq.eq(G, cover) == close(reference.eq(G, cover))


def test_a_fresh_generator_that_finds_nothing_scores_0():
    assert cq.eq(barbell(), nx.community.k_clique_communities(barbell(), 4)) == 0
    for measure in (cq.onmi, cq.omega, cq.average_f1, cq.average_jaccard, cq.overlap_f1):
        for truth in (BRIDGED, TRIANGLES, LABELS, sets("0|1|2")):
            assert measure(truth, []) == measure([], truth, nodes=range(7)) == 0
    with pytest.raises(cq.UndefinedScore, match="nothing to compare"):
        cq.onmi([], [], nodes=range(3))


def test_a_graph_in_a_comparison_has_its_own_remedy():
    with pytest.raises(cq.InvalidCommunities, match=r"takes no graph.*cq\.evaluate"):
        cq.nmi(barbell(), TRIANGLES)
    with pytest.raises(cq.InvalidCommunities, match=r"\[set\(G\)\]"):
        cq.eq(barbell(), barbell())


@pytest.mark.parametrize(("shift", "action"), [(1, "subtract 1"), (-1, "add 1")])
def test_ids_that_are_off_by_one_have_their_own_remedy(shift, action):
    shifted = [{v + shift for v in c} for c in TRIANGLES]
    for call in (
        lambda: cq.modularity(barbell(), shifted),
        lambda: cq.eq(barbell(), [shifted[shift > 0]]),
        lambda: cq.evaluate(barbell(), TRIANGLES, shifted),
        lambda: cq.ari(TRIANGLES, shifted),
        lambda: cq.compare(TRIANGLES, shifted),
    ):
        with pytest.raises(cq.InvalidCommunities, match=f"off by one.*{action}") as caught:
            call()
        assert not caught.value.options


def test_labels_keep_their_type_in_tables():
    for given in (
        [True] * 3 + [False] * 3,
        np.array([2.0] * 3 + [1.0] * 3),
        pd.Categorical(list("bbbaaa")),
    ):
        shown = cq.community_table(barbell(), given).index.tolist()
        assert list(map(str, shown)) == [str(given[0]), str(given[3])]


def test_series_with_text_indexes_line_up_by_key():
    a = pd.Series([0, 0, 0, 1, 1, 1], list("abcdef"))
    b = pd.Series([0, 0, 1, 1, 2, 2], list("abcdef"))
    assert cq.ari(a, b) == cq.ari(a, b[::-1]) == cq.ari(a, b[::-1].to_dict()) == close(8 / 33)
    expected = reference.ari(sets("012|345"), sets("01|23|4|5"))
    for sides in ((a, b[:5]), (b[:5], a), (b[1:], a[::-1])):
        assert cq.ari(*sides, missing="singletons") == close(
            expected
            if "a" in sides[0] and "a" in sides[1]
            else reference.ari(TRIANGLES, sets("0|1|23|45"))
        )


@pytest.mark.parametrize("dtype", ["U", "S", ">U9"])
@pytest.mark.parametrize(("n", "k"), [(2048, 5), (2049, 5), (6000, 4000)])
def test_long_arrays_of_strings(dtype, n, k):
    a, b = np.random.default_rng(0).integers(k, size=(2, n))
    words = a.astype(dtype).repeat(2)[::2]
    assert cq.ari(words, b) == close(adjusted_rand_score(a, b))
    shown = cq.community_table(nx.empty_graph(n), words, measures="size").index
    assert shown.tolist() == list(dict.fromkeys(words.tolist()))


def test_names_on_a_matrix_get_the_way_to_name_its_rows():
    with pytest.raises(cq.InvalidCommunities, match="from_scipy"):
        cq.modularity(nx.to_scipy_sparse_array(barbell()), pd.Series(LABELS, list("abcdef")))


def test_any_index_lines_up_with_any_keys():
    keys = [(v // 2, v % 2) for v in range(6)]
    by_levels = pd.Series(LABELS, pd.MultiIndex.from_tuples(keys))
    assert cq.ari(by_levels, dict(zip(keys, LABELS, strict=True))) == 1
    assert cq.ari(pd.Series(LABELS), pd.Series(LABELS, np.arange(6))[[3, 0, 1, 4, 2, 5]]) == 1
    assert cq.ari(pd.Series(LABELS, range(2, 8))[::-1], [{2, 3, 4}, {5, 6, 7}]) == 1


def test_lists_of_one_length_with_other_nodes():
    assert cq.omega([{"a"}], [{"a"}]) == 1
    assert cq.ari([{"a", "b"}, {"c"}], [{"a", "b"}, {"d"}], missing="ignore") == 1
    assert cq.average_f1([{"a", "b"}], [{"a"}]) == close(2 / 3)
