"""Bare lists and headers: each is read as it was meant, or refused."""

import random
from itertools import pairwise, product

import networkx as nx
import pandas as pd
import pytest

import nx_commquality as cq
from nx_commquality.files import rows

SPLIT = [{1, 2, 3}, {4, 5, 6}]
GRAPH = nx.relabel_nodes(nx.barbell_graph(3, 0), lambda v: v + 1)


def labels_of(cover, first):
    nodes = sorted(set().union(*cover))
    return {v: [i for i, c in enumerate(cover, first) if v in c] for v in nodes}


# Each form's format, and its lines for a cover whose names count from `first`.
FORMS = {
    "a community a line": ("communities", lambda cover, _: map(sorted, cover)),
    "a name and members": (
        "named",
        lambda cover, first: ([i, *sorted(c)] for i, c in enumerate(cover, first)),
    ),
    "a name with a colon": (
        "named",
        lambda cover, first: ([f"{i}:", *sorted(c)] for i, c in enumerate(cover, first)),
    ),
    "(name, member) pairs": (
        "named",
        lambda cover, first: ([i, v] for i, c in enumerate(cover, first) for v in sorted(c)),
    ),
    "a node and labels": (
        "labels",
        lambda cover, first: ([v, *own] for v, own in labels_of(cover, first).items()),
    ),
    "(node, label) pairs": (
        "labels",
        lambda cover, first: ([v, i] for v, own in labels_of(cover, first).items() for i in own),
    ),
    "a label a line": ("pajek", lambda cover, first: labels_of(cover, first).values()),
}


def planted(rng, first, overlapping):
    """A graph, and two or more communities that hold two or more nodes on average."""
    n = rng.randint(6, 40)
    nodes = list(range(first, first + n))
    if rng.random() < 0.5:
        rng.shuffle(nodes)
    cuts = sorted(rng.sample(range(1, n), rng.randint(1, n // 2 - 1)))
    cover = [set(nodes[a:b]) for a, b in pairwise([0, *cuts, n])]
    for _ in range(overlapping * rng.randint(1, n // 3)):
        rng.choice(cover).add(rng.choice(nodes))
    G = nx.gnm_random_graph(n, 2 * n, seed=rng.randrange(10**6))
    return nx.relabel_nodes(G, lambda v: v + first), cover


def unordered(cover):
    return sorted(map(sorted, cover))


@pytest.mark.parametrize("form", FORMS)
def test_a_written_cover_reads_back_or_raises(read, form):
    format, lines_of = FORMS[form]
    rng, detected = random.Random(form), 0
    for first_node, first_name, overlapping, _ in product((0, 1), (0, 1), (0, 1), range(20)):
        G, cover = planted(rng, first_node, overlapping and format != "pajek")
        text = "".join(" ".join(map(str, line)) + "\n" for line in lines_of(cover, first_name))
        for graph in (None, G):
            options = {"graph": graph, "first_node": None if graph else first_node}
            assert unordered(read("a.txt", text, format=format, **options)) == unordered(cover)
            try:
                found = read("a.txt", text, **options)
            except cq.InvalidCommunities as error:
                offered = {option.value for option in error.options}
                assert format in offered, text
                continue
            assert unordered(found) == unordered(cover), text
            detected += 1
    # A number that stands first could be a name or a node, so these two always need format=.
    assert bool(detected) == (form not in ("a name and members", "(name, member) pairs"))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("0\n0\n0\n1\n1\n1\n", {}),
        ("1: 0\n2: 0\n3: 0\n4: 1\n5: 1\n6: 1\n", {}),
        ("x: 1 2 3\nx: 4 5 6\n", {}),
        ("x 1 2 3\nx 4 5 6\n", {"format": "named"}),
        ("x\t1 2 3\ny\t4 5 6\n", {}),
        ("70 1 2 3\n80 4 5 6\n", {"graph": GRAPH}),
        ("Part A\t1 2 3\nPart B\t4 5 6\n", {"node_column": 1, "community_column": 0}),
        ("1|2|3\n4|5|6\n", {}),
        ("x,1\nx,2\nx,3\ny,4\ny,5\ny,6\n", {"format": "named"}),
        ("name,members\nx,1 2 3\ny,4 5 6\n", {}),
        ("cluster,size,members\nx,3,1;2;3\ny,3,4;5;6\n", {}),
    ],
)
def test_bare_forms(read, text, options):
    assert read("a.txt", text, **options) == SPLIT


def table(header, row):
    return header + "".join(row.format(v=v, c=v // 4, i=7 - v) + "\n" for v in range(1, 7))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (table('"node" "community"\n', '"{i}" {v} {c}'), {}),
        (table('"","node","community"\n', '"{i}",{v},{c}'), {}),
        (table('"","x"\n', '"{v}",{c}'), {}),
        (table('"x"\n', '"{v}" {c}'), {}),
        (table("# community node\n", "{c} {v}"), {}),
        (table("# a community for a node\n", "{v} {c}"), {}),
        (table("#,node,community\n", "{i},{v},{c}"), {}),
        (table("Run 4, by community of node\n\nwho\tside\n", "{v}\t{c}"), {}),
        (table("Node community table\nnode community\n", "{v} {c}"), {}),
        (table("node,2019,2020\n", "{v},{i},{c}"), {"community_column": 2020}),
        (table("", "{v}\ts{v}\t{c}"), {"node_column": 0, "community_column": -1}),
        (table("", "{c},{v}"), {"node_column": 1}),
        (table("", "{c},{v}"), {"node_column": 1, "community_column": 0, "format": "table"}),
        (table("a,b,c\n", "{c},{i},{v}"), {"node_column": 2, "community_column": 0}),
        (
            table("# run 1\n#c\tv\tv\n", "{c}\t{v}\t0"),
            {"node_column": "V", "community_column": "c"},
        ),
    ],
)
def test_tables(read, text, options):
    assert read("a.txt", text, **options) == SPLIT


def test_columns_by_number_keep_a_first_row_that_looks_like_pandas_header(read):
    found = read("a.csv", "0,1\n1,1\n2,0\n3,0\n", node_column=0, community_column=1)
    assert found == [{0, 1}, {2, 3}]


def test_words_above_words(read):
    text = "ann,odd\nbo,red\ncy,red\ndi,red\n"
    with pytest.raises(cq.InvalidCommunities, match="line 1: This line may be a header"):
        read("a.txt", text)
    expected = [{"ann"}, {"bo", "cy", "di"}]
    assert read("a.txt", text, format="labels") == expected
    assert read("a.txt", text, graph=["ann", "bo", "cy", "di"]) == expected
    assert read("a.txt", text, node_column="ann", community_column="odd") == expected[1:]
    assert read("a.txt", "ann,team\nbo,team\ncy,red\n") == [{"ann", "bo"}, {"cy"}]


def test_pairs_that_are_edges_are_not_labels(read):
    edges = "2 1\n3 1\n3 2\n4 3\n5 4\n6 4\n"
    with pytest.raises(cq.InvalidCommunities, match="not clear"):
        read("a.txt", edges, graph=GRAPH)
    found = read("a.txt", "1 1\n2 1\n3 1\n3 2\n4 2\n", graph=GRAPH)
    assert found == [{1, 2, 3}, {3, 4}]


def test_an_accent_is_one_letter_however_it_is_stored(read):
    text = "name,group\nZoe\u0308,cafe\u0301\nAl,caf\xe9\n"
    assert read("a.csv", text, graph=["Zo\xeb", "Al"]) == [{"Zo\xeb", "Al"}]


def test_a_comment_with_no_space_above_pairs(read):
    assert read("a.txt", "#Found last week\nann 0\nbo 0\ncy 1\n") == [{"ann", "bo"}, {"cy"}]
    with pytest.raises(cq.InvalidCommunities, match="may be a node"):
        read("a.txt", "#tag 0 1\nann 0\nbo 0\ncy 1\n")


def test_ids_may_hold_pipes(read):
    assert read("a.txt", "sp|1 sp|2 sp|3\nsp|4\n") == [{"sp|1", "sp|2", "sp|3"}, {"sp|4"}]


def test_infomaps_names_beat_its_numbers(read):
    tree = '1:1 0.5 "2" 1\n2:1 0.3 "1" 2\n2:2 0.2 "3" 3\n'
    assert read("a.tree", tree) == read("a.tree", tree, graph=range(1, 4)) == [{2}, {1, 3}]
    named = '1:1 0.5 "a" 1\n2:1 0.3 "b" 2\n'
    assert read("a.tree", named) == [{"a"}, {"b"}]
    assert read("a.tree", named, graph=[1, 2]) == [{1}, {2}]
    assert read("a.tree", named.replace("b", "a")) == [{1}, {2}]


@pytest.mark.parametrize("size", [0, 10**9], ids=["pandas", "csv"])
def test_both_splitters_of_tables_agree(read, monkeypatch, size):
    monkeypatch.setattr(rows, "PANDAS_FROM", size)
    frame = pd.DataFrame({"node": ["NA", "007", 'a "b"', "c d"], "note": "", "group": [*"xxyy"]})
    expected = [{"NA", "007"}, {'a "b"', "c d"}]
    assert read("a.csv", frame.to_csv()) == expected
    assert read("a.csv", frame.assign(note="two,,,\nlines").to_csv()) == expected
    with pytest.raises(cq.InvalidCommunities, match="line 5: The row has no community"):
        read("a.csv", "\n\nnode,community\na,1\nb,\nc,2\n")
    with pytest.raises(cq.InvalidCommunities, match=r"line 3: .*more cells"):
        read("a.csv", "node,community\na,1\nb,1,2\nc\n")
