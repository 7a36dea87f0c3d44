"""`read_communities`."""

import gzip
import json
import re

import networkx as nx
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nx_commquality as cq
from nx_commquality.files import text as reading
from nx_commquality.files.communities import FORMATS

from .. import reference
from ..samples import close, real

SPLIT, SHARED = [{1, 2, 3}, {4, 5, 6}], [{1, 2, 3, 4}, {3, 4, 5, 6}]
NAMES = [{"Zoë Ann", "007"}, {"NA", "#tag", "d"}]
SAMPLES = {
    "snap.cmty.txt": ("1\t2\t3\t4\n3\t4\t5\t6\n", SHARED),
    "plain.txt": ("1 2 3\n4 5 6\n", SPLIT),
    "tp": ("#module 0 size: 4 bs: 0.1\n1 2 3 4 \n#module 1 size: 4 bs: 0.2\n3 4 5 6 \n", SHARED),
    "0.circles": ("circle0\t1\t2\t3\t4\ncircle1\t3\t4\t5\t6\n", SHARED),
    "communities": ("# k=3\n\n0: 1 2 3 4 \n1: 3 4 5 6 \n", SHARED),
    "pairs.txt": ("1 0\n2 0\n3 0\n4 1\n5 1\n6 1\n", SPLIT),
    "community.dat": ("1\t1 \n2\t1 \n3\t1 2 \n4\t1 2 \n5\t2 \n6\t2 \n", SHARED),
    "long.csv": ("node,community\n1,a\n2,a\n3,a\n3,b\n4,a\n4,b\n5,b\n6,b\n", SHARED),
    "names.csv": ("name,age,cluster\nZoë Ann,3,x\n007,4,x\nNA,5,y\n#tag,6,y\nd,,y\n", NAMES),
    "gephi.csv": (
        "Id,Label,timeset,modularity_class\n"
        + "".join(f"{v},n{v},,{v // 4}\n" for v in range(1, 7)),
        SPLIT,
    ),
    "own.tsv": ("who\tside\n1\tleft\n2\tleft\n3\tleft\n4\tright\n5\tright\n6\tright\n", SPLIT),
    "pajek.clu": ("% roles\n*Vertices 6\n 2\n 2\n 2\n 1\n 1\n 1\n", SPLIT),
    "infomap.clu": (
        "# node_id module flow\n" + "".join(f"{v} {v // 4 + 1} 0.17\n" for v in range(1, 7)),
        SPLIT,
    ),
}
STRUCTURED = {
    "infomap.tree": (
        "# path flow name node_id\n"
        + "".join(f'{v // 4 + 1}:{v % 2 + 1}:{v} 0.17 "{v}" {v}\n' for v in range(1, 7)),
        SPLIT,
    ),
    "lists.json": ("[[1, 2, 3, 4],\n[3, 4, 5, 6]]", SHARED),
    "labels.json": (json.dumps({v: v // 4 for v in range(1, 7)}, indent=1), SPLIT),
    "cdlib.json": ('{"communities": [[1, 2, 3], [4, 5, 6]], "params": null}', SPLIT),
}
ALL = SAMPLES | STRUCTURED
SAVED_AS = {
    "as is": str.encode,
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "empty rows": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "comment": lambda text: ('# saved today, by "me\n' + text).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("way", SAVED_AS)
def test_each_format_however_it_is_saved(read, name, way):
    text, expected = ALL[name]
    assert read(name, SAVED_AS[way](text)) == expected
    as_text = [set(map(str, c)) for c in expected]
    graph = nx.empty_graph(sorted(set().union(*as_text)))
    assert read(name.upper(), SAVED_AS[way](text), graph=graph) == as_text


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("separator", [";", "\t", ",", " ; ", "|"])
def test_other_separators(read, name, separator):
    text, expected = SAMPLES[name]
    old = "," if name.endswith(".csv") else "[ \t]+"
    rows = [
        line if line[:2] in ("# ", "#m", "% ") else re.sub(old, separator, line.strip())
        for line in text.split("\n")
    ]
    assert read(name, "\n".join(rows)) == expected


@pytest.mark.parametrize("name", ["long.csv", "names.csv", "gephi.csv"])
def test_as_a_spreadsheet_saves_a_table(read, name):
    text, expected = SAMPLES[name]
    header, body = text.split("\n", 1)
    assert read(name, f"Communities, 2026\n,,\n{header.upper()}\n{body},,\n") == expected
    assert read(name, "sep=;\n" + text.replace(",", ";")) == expected
    assert read(name, re.sub(r"[^,\n]+", r' "\g<0>" ', text)) == expected
    assert read(name, text + text) == expected


def test_what_pandas_writes(read):
    series = pd.Series([0.0, 0, 0, 1, 1, 1], range(1, 7), name="community")
    assert read("a.csv", series.to_csv()) == SPLIT
    assert read("a.csv", series.rename(float).to_csv()) == SPLIT
    assert read("a.csv", series.rename_axis("node").reset_index().to_csv()) == SPLIT
    assert read("a.csv", 'node,community\n1,[0]\n2,"[0, 1]"\n3,1;2\n') == [{1, 2}, {2, 3}, {3}]


def test_other_layouts(read):
    assert read("a.csv", pd.Series([0, 0, 0, 1, 1, 1], range(1, 7)).to_csv()) == SPLIT
    unnamed = pd.DataFrame([(v, v // 4) for v in range(1, 7)]).to_csv(index=False)
    assert read("a.csv", unnamed, node_column="0", community_column="1") == SPLIT
    for index in (False, True):
        sheet = pd.DataFrame({"x": [1, 2, 3], "y": [4, 5, None]}).to_csv(index=index)
        assert read("a.csv", sheet, format="columns") == [{1, 2, 3}, {4, 5}]
    for separator in (" ", ", "):
        typed = "Community 1: 1 2 3\nCommunity 2: 4 5 6\n".replace("1 2 3", separator.join("123"))
        assert read("a.txt", typed.replace("4 5 6", separator.join("456"))) == SPLIT
    assert read("a.csv", 'community,members\na,"1,2,3"\nb,"4, 5, 6"\n') == SPLIT
    assert read("a.csv", "id,group\n1,red\n2,red;blue\n3,blue\n") == [{1, 2}, {2, 3}]
    assert read("a.csv", "id,group\n1,['a']\n2,\"['a', 'b']\"\n") == [{1, 2}, {2}]
    assert read("a.csv", 'id,group\n1,Paris\n2,"Paris, Texas"\n') == [{1}, {2}]
    assert read("a.txt", "".join(f"{v:.18e} {v // 4:.18e}\n" for v in range(1, 7))) == SPLIT
    assert read("a.txt", "7,7,7,2,2,2", format="pajek") == SPLIT
    assert read("a.txt", "label\n7\n7\n7\n2\n2\n2") == SPLIT
    listed = pd.DataFrame({"group": ["x", "y"], "node": [["a b", "c"], ["d's"]]}).to_csv()
    assert read("a.csv", listed) == [{"a b", "c"}, {"d's"}]
    assert read("a.txt", "a1 a2 a3\nb1 b2 b3\n") == [{"a1", "a2", "a3"}, {"b1", "b2", "b3"}]
    assert read("a.csv", "0,1,2\n3,4,5\n") == [{0, 1, 2}, {3, 4, 5}]
    assert read("a.csv", "0,1,2,3\n2,3,4,5\n", graph=range(6)) == [{0, 1, 2, 3}, {2, 3, 4, 5}]


def test_options(read):
    table = "key,id,louvain,leiden\na,1,0,0\nb,2,0,1\n"
    assert read("t.csv", table, node_column="Key", community_column="leiden") == [{"a"}, {"b"}]
    assert read("t.csv", table, community_column="louvain") == [{1, 2}]
    assert read("t.txt", "1 2\n3 4\n", format="communities") == [{1, 2}, {3, 4}]
    assert read("t.txt", "1 2\n3 4\n", format="labels") == [{1}, {3}]
    assert read("t.txt", "1 2\n1 4\n", format="named") == [{2, 4}]
    assert read("t.json", '{"a": [1], "b": [1]}', format="labels") == [{"a", "b"}]
    assert read("t.csv", "id,group\nZoë,1\n".encode("cp1252"), encoding="latin-1") == [{"Zoë"}]
    tree = STRUCTURED["infomap.tree"][0]
    assert (
        read("t.tree", tree, level=2)
        == read("t.tree", tree, level=-1)
        == [{1, 3}, {2}, {4, 6}, {5}]
    )


def test_ids_are_matched_to_the_graph(read):
    by_label = nx.empty_graph([f"n{v}" for v in range(1, 7)])
    assert read("g.csv", SAMPLES["gephi.csv"][0], graph=by_label)[0] == {"n1", "n2", "n3"}
    pajek = SAMPLES["pajek.clu"][0]
    assert read("g.clu", pajek, graph=nx.empty_graph("fedcba"))[0] == set("fed")
    assert read("g.clu", pajek, graph=nx.empty_graph([5, 4, 3, 2, 1, 0]))[0] == {0, 1, 2}
    assert read("g.txt", "7 x 007\n8\n", graph=nx.empty_graph([7, "x", "007", "8"])) == [
        {7, "x", "007"},
        {"8"},
    ]
    assert read("g.json", "[[[0, 0]], [[0, 1]]]", graph=nx.grid_2d_graph(1, 2)) == [
        {(0, 0)},
        {(0, 1)},
    ]
    assert read("g.txt", "#a b c\n#d e\n", graph=["#a", "b", "c", "#d", "e"]) == [
        {"#a", "b", "c"},
        {"#d", "e"},
    ]


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.txt", "1 2\n3 4\n", {}, 'format="communities".*format="labels"'),
        ("a.txt", "0\n2\n1\n", {}, 'format="pajek"'),
        ("a.txt", "label\n0\n0\n1\n", {"format": "pajek"}, "line 1: .*would shift"),
        ("a.txt", "node,community\n1,0\n", {"format": "labels"}, "line 1: .*header"),
        ("a.txt", "1 2 3\n4 1e+05\n", {}, "line 2: .*exponent"),
        ("a.txt", "1 2 3\n4 1E+05\n", {"graph": range(9)}, "line 2: .*exponent"),
        ("a.csv", "source,target\n1,2\n3,2\n4,2\n", {}, "which column"),
        ("a.txt", "1 2 3\n4 NaN\n", {}, "line 2: .*missing value"),
        ("a.txt", "```\n1 0\n2 0\n3 1\n```\n", {}, "line 1: .*alone"),
        ("a.txt", "0,1\n0,0\n1,0\n2,0\n3,1\n", {}, "line 1: .*pandas"),
        ("a.csv", "0,1\n0,0\n1,0\n2,1\n", {"node_column": 0}, "line 1: .*pandas"),
        ("a.json", '{"codelength": 1.5, "nodes": []}', {}, "write_tree"),
        ("a.txt", "ann 0\nbo 0\ncy\ndi 1\n", {}, "line 3: 'cy' stands alone"),
        ("a.txt", "3\n7 0\n8 0\n9 1\n", {}, "line 1: '3' stands alone"),
        ("a.txt", "c1 ann bo cy\nc2 di ed\n", {}, 'format="named"'),
        ("a.txt", "5 6\n2 6\n3 4\n1 4 5\n", {}, 'format="communities"'),
        ("a.mat", "1 2 3\n4 5\n", {}, "MATLAB"),
        ("a.json", '{"a": [1, 2]}', {}, 'format="named"'),
        ("a.txt", "My groups\n1 2 3\n4 5 6\n", {}, "line 1: .*title"),
        ("a.txt", "a b c\n#d e f\n", {}, "line 2: '#d' may be a node"),
        ("a.csv", "who,side\na,x\nb,x\nc,y\nd,y\ne,y\nf,x\n", {}, "line 1: .*header"),
        ("a.csv", "node,community\n1,0\n\n2,\n", {}, "line 4: The row has no community"),
        ("a.csv", "node,community\n1,0\n2,0,5\n", {}, "line 3: .*more cells"),
        ("a.csv", 'node,community\n1,0\n"2,0\n3,1\n', {}, "line 3: A quote"),
        ("a.csv", "node,community\n1,0.25\n", {}, "line 2: .*fraction"),
        ("a.csv", "1,0\nnode,community\n2,0\n", {}, "line 1: .*above the header"),
        ("a.csv", "node,community\n1,0\n2,0\n3,1\nTotal,3\n", {}, "line 5: 'Total'"),
        ("a.csv", "node,community\na,0\nb,0\nc,1\nTotal,3\n", {}, "line 5: 'Total'"),
        ("a.csv", "node,cluster,module\n1,0,0\n", {}, "community_column="),
        ("a.csv", "node,community\n1,0\n", {"community_column": "typo"}, "'node', 'community'"),
        ("a.csv", "Id,Label\n1,a\n2,b\n3,c\n", {}, "No column seems"),
        ("a.csv", "id,group\n1,0\n2,NA\n3,1\n", {}, "line 3: .*missing value"),
        ("a.csv", "id,group\n1,0\n#REF!,0\n", {}, "line 3: '#REF!' is not a node"),
        ("a.csv", "id,group\n1,0\n1.2E+11,0\n", {}, "line 3: .*exponent"),
        ("a.csv", "id,group\n1,Blue\n2,blue\n", {}, "line 3: .*two ways"),
        ("a.txt", "a,b,c\nd e f\n", {}, "line 2: Spaces"),
        ("a.csv", "node,community\n", {}, "no rows"),
        ("a.csv", "id,group\nZoë,1\n".encode("cp1252"), {}, "line 2: .*encoding="),
        ("a.csv", "id,group\n1,1\n".encode("utf-16-le"), {}, "encoding="),
        ("labels.txt", "1 0\n2\n", {"format": "labels"}, "line 2: '2' has no label"),
        ("a.clu", "*Vertices 3\n1\n1\n", {}, "announces 3"),
        ("a.clu", "*Vertices 2\n1\n1\n", {"graph": "abc"}, "2 labels for the graph's 3"),
        ("a.tree", '1:1 0.5 "a" 1\n1:2\n', {}, "line 2: Expected a path"),
        ("a.cmty", "1 2\n3 9\n", {"graph": range(5)}, "line 2: The graph lacks 1 id"),
        ("a.cmty", "1 2\n3\n", {"graph": range(3)}, "counts from 0"),
        ("a.cmty", "7\n", {"graph": [7, "7"]}, "Two nodes"),
        ("a.json", "[[1],\n[2,]]", {}, "line 2: The JSON is broken"),
        ("a.json", "[[1, null]]", {}, "null cannot be a node"),
        ("a.json", "[" * 100 + "]" * 100, {}, "nested"),
        pytest.param("a.json", "[" * 10**6, {}, "nested", id="very deep"),
        ("a.gz", gzip.compress(b"1 2 3\n" * 9, mtime=0)[:-9], {}, "damaged"),
        ("a.xlsx", b"PK\x03\x04", {}, "workbook cannot be read"),
        ("a.zip", b"PK\x03\x04", {}, "zip archive"),
        ("a.txt", "# nothing\n", {}, "no communities"),
        ("a.csv", "Red,Tan,Blue\n1,2,3\n4,5,\n", {"graph": range(9)}, 'line 1: .*"columns"'),
        ("a.txt", "Group 1,Group 2,Group 3\nann,bo,cy\ndi,,\n", {}, 'line 1: .*"columns"'),
        ("a.csv", "0,1\n0,0\n1,0\n2,0\n3,1\n4,1\n", {}, "line 1: .*pandas"),
        ("a.csv", "0,1\na,0\nb,0\nc,0\nd,1\ne,1\n", {}, "line 1: .*pandas"),
        ("a.csv", "0,1,2\n0,1,2.0\n3,4,\n", {}, "line 1: .*pandas"),
        ("a.csv", ",0,1,2\n0,0,1,2\n1,3,4,5\n", {}, 'line 1: .*"columns"'),
        ("a.txt", "{1, 2, 3}\n{4, 5}\n", {}, "line 1: .*Python's notation"),
        ("a.txt", "a: [1]\nb: frozenset({4, 5})\n", {}, "line 2: .*Python's notation"),
        ("a.txt", "3,2,2,2,3,3\n", {}, 'format="pajek"'),
        ("a.txt", "1 0 1\n2 0 1\n3 1 0\n4 1 0\n", {}, "membership matrix"),
        ("a.csv", "id,group\n1,0\n2,?\n3,1\n4,-\n", {}, "line 3: .*missing value"),
        ("a.csv", "id,group\n1,red\n2,red;tan\n", {}, "line 3: .*one label or several"),
        ("a.cmty", "1 2\n3 4 9\n", {"graph": range(5)}, "add them to the graph"),
    ],
)
def test_errors_name_the_file_and_the_cause(read, name, content, options, message):
    with pytest.raises(cq.InvalidCommunities, match=f"{name}.*{message}"):
        read(name, content, **options)


def test_size_limit_applies_after_unpacking(read, monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 1000)
    for content in (b"1 2 3\n" * 200, gzip.compress(b"1 2 3\n" * 200)):
        with pytest.raises(cq.InvalidCommunities, match="limit"):
            read("a.cmty", content)


def table_of(cover):
    rows = [(v, f"c{i}") for i, c in enumerate(cover) for v in c]
    return pd.DataFrame(rows, columns=["node", "community"]).to_csv(index=False)


WRITERS = {
    "communities": lambda cover: "".join("\t".join(map(str, c)) + "\n" for c in cover),
    "named": lambda cover: "".join(f"{i}: {' '.join(map(str, c))}\n" for i, c in enumerate(cover)),
    "labels": lambda cover: "".join(f"{v} {i}\n" for i, c in enumerate(cover) for v in c),
    "table": table_of,
    "infomap": lambda cover: "".join(f'{i}:1 0.1 "{v}"\n' for i, c in enumerate(cover) for v in c),
    "json": lambda cover: json.dumps(list(map(list, cover))),
}
COVERS = st.sampled_from(
    [
        st.integers(0, 12),
        st.integers(-(10**20), 10**20),
        st.text("aé0_", min_size=1).map("n{}".format),
    ]
).flatmap(lambda ids: st.lists(st.sets(ids, min_size=1, max_size=8), min_size=1, max_size=8))


@pytest.mark.parametrize("format", WRITERS)
@given(cover=COVERS)
def test_a_written_cover_reads_back(read, format, cover):
    assert read("cover", WRITERS[format](cover), format=format) == cover


@given(labels=st.lists(st.integers(0, 5), min_size=1))
def test_a_written_pajek_partition_reads_back(read, labels):
    found = read("cover", "\n".join(map(str, [f"*Vertices {len(labels)}", *labels])))
    assert {v: c.label for c in found for v in c} == dict(enumerate(labels, 1))


@pytest.mark.parametrize("name", ALL)
@given(data=st.data())
def test_damaged_text_raises_only_our_error(read, name, data):
    text = ALL[name][0]
    for _ in range(data.draw(st.integers(1, 4))):
        start, length = (
            data.draw(st.integers(0, len(text))),
            data.draw(st.sampled_from([0, 1, 5, 999])),
        )
        junk = data.draw(st.text('\n\t ,;:"#%*[]{}.-07aé\0\x0c\xa0', max_size=4))
        text = text[:start] + junk + text[start + length :]
    format = data.draw(st.none() | st.sampled_from(FORMATS))
    graph = data.draw(st.sampled_from([None, nx.empty_graph(range(1, 7))]))
    try:
        found = read(name, text, format=format, graph=graph)
    except cq.InvalidCommunities:
        return
    assert all(isinstance(c, set) and (graph is None or c <= set(graph)) for c in found)


def by_lines(path, skip=0):
    lines = [line.split()[skip:] for line in path.read_text().splitlines() if line[:1] not in "#"]
    return [set(map(int, words)) for words in lines]


def by_labels(path, last=None):
    rows = [line.split() for line in path.read_text().splitlines() if line[:1] not in "#"]
    return cq.from_memberships({int(row[0]): row[1:last] for row in rows})


REAL = {
    "snap-cmty/com-youtube.top5000.cmty.txt": (5000, by_lines),
    "oslom/tp": (13, by_lines),
    "facebook-ego/698.circles": (13, lambda path: by_lines(path, 1)),
    "cfinder/k4/communities": (494, lambda path: by_lines(path, 1)),
    "lfr-overlap/community.dat": (19, by_labels),
    "oslom/community.dat": (13, by_labels),
    "email-eu-core/email-Eu-core-department-labels.txt": (42, by_labels),
    "infomap/generated/karate.clu": (3, lambda path: by_labels(path, 2)),
    "infomap/generated/karate.tree": (3, lambda path: by_labels(path.with_suffix(".clu"), 2)),
    "pajek/StudentGov.clu": (3, lambda _: [{1, 3, 4, 5, 6, 7, 8}, {2}, {9, 10, 11}]),
    "cdlib/karate_club.json.gz": (
        2,
        lambda _: cq.from_memberships(dict(nx.karate_club_graph().nodes(data="club"))),
    ),
}


@pytest.mark.parametrize("name", REAL)
def test_real_files(name):
    count, expected = REAL[name]
    found = cq.read_communities(real(name))
    assert len(found) == count
    assert found == expected(real(name))
    assert set(cq.compare(found, found[::-1]).values()) == {1}


def test_real_covers_against_the_references():
    truth, found = (cq.read_communities(real(f"oslom/{name}")) for name in ("community.dat", "tp"))
    G = nx.read_edgelist(real("oslom/network.dat"), nodetype=int)
    assert cq.eq(G, found) == close(reference.eq(G, found))
    for name, value in cq.compare(truth, found).items():
        assert value == close(getattr(reference, name)(truth, found))


@pytest.mark.parametrize("graph", [None, nx.path_graph([1, 2, 3])])
def test_full_width_digits_are_numbers(tmp_path, graph):
    path = tmp_path / "a.csv"
    path.write_text("node,community\n\uff11,\uff10\n2,0\n3,1\n", encoding="utf-8")
    assert cq.read_communities(path, graph=graph) == [{1, 2}, {3}]
