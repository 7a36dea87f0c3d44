"""What graph files declare, and what their writers really write."""

from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from scipy import io, sparse

from .. import reference
from ..samples import TRIANGLES, barbell, close
from .conftest import EDGES, first_row

WEIGHTED = nx.Graph((u, v, {"weight": np.float64(u + v / 2)}) for u, v in barbell().edges)
ARCS = nx.DiGraph([*barbell().edges, (1, 0)])
FROM_1 = {"c.txt": "1 2 3\n4 5 6\n"}


def modularity(run, arguments, files=()):
    return first_row(run(f"score {arguments} --json", files))["modularity"]


def lines(G, form):
    return "".join(form.format(u=u, v=v, w=w) + "\n" for u, v, w in G.edges(data="weight"))


@pytest.mark.parametrize(
    "text",
    [
        lines(WEIGHTED, "{u} {v} {{'weight': np.float64({w})}}"),
        lines(WEIGHTED, "{u}|{v}|{w}"),
        lines(WEIGHTED, "{u}\t{v} {w}  # seen"),
        lines(WEIGHTED, ",{u},{v},{w},"),
        lines(WEIGHTED, "{u:.18e} {v:.18e} {w:.18e}"),
        "# weight source target\n" + lines(WEIGHTED, "{w} {u} {v}"),
        "% sym posweighted\n" + lines(WEIGHTED, "{u} {v} {w} 1700000000"),
        "*Vertices\n#id name weight\n"
        + "".join(f'{5 - v} "{v}" 0\n' for v in range(6))
        + "*Links\n"
        + lines(nx.relabel_nodes(WEIGHTED, lambda v: 5 - v), "{u} {v} {w}"),
    ],
)
def test_weighted_text(run, text):
    expected = reference.modularity(WEIGHTED, TRIANGLES)
    assert modularity(run, "g split.txt", {"g": text}) == close(expected)
    assert modularity(run, "g split.txt --unweighted") == close(5 / 14)


@pytest.mark.parametrize("host", ["gexf.net", "www.gexf.net"])
def test_gexf_under_either_namespace(run, host):
    text = "\n".join(nx.generate_gexf(barbell())).replace("www.gexf.net/1.2draft", f"{host}/1.3")
    assert modularity(run, "g split.txt", {"g": text}) == close(5 / 14)


@pytest.mark.parametrize("G", [WEIGHTED, ARCS], ids=["symmetric", "asymmetric"])
def test_matrices(run, G):
    A, expected = nx.to_scipy_sparse_array(G, range(6)), reference.modularity(G, TRIANGLES)
    sparse.save_npz("g.npz", A)
    io.mmwrite("g.mtx", A)
    io.mmwrite("dense.mtx", A.toarray())
    for arguments in ("g.npz split.txt", "g.mtx c.txt", "dense.mtx c.txt"):
        assert modularity(run, arguments, FROM_1) == close(expected)


def test_an_adjacency_list_holds_isolated_nodes(run):
    G = barbell().copy()
    G.add_node(6)
    nx.write_adjlist(G, "g.adjlist")
    assert first_row(run("score g.adjlist split.txt --json"))["covered"] == close(6 / 7)
    nx.write_adjlist(ARCS, "g.adjlist")
    expected = reference.modularity(ARCS, TRIANGLES)
    assert modularity(run, "g.adjlist split.txt --directed") == close(expected)


def test_declared_arcs_may_be_read_as_edges(run):
    files = {"g": "% asym unweighted\n" + lines(ARCS, "{u} {v}")}
    assert modularity(run, "g split.txt", files) == close(reference.modularity(ARCS, TRIANGLES))
    assert modularity(run, "g split.txt --undirected") == close(5 / 14)


def test_konect_declares_parallel_edges(run):
    expected = reference.modularity(nx.MultiGraph([*barbell().edges, (0, 1)]), TRIANGLES)
    files = {"g": f"% sym positive\n{EDGES}0 1\n"}
    assert modularity(run, "g split.txt", files) == close(expected)


def test_gephis_edges_go_both_ways_beside_its_arcs(run):
    G = barbell().to_directed()
    G.remove_edge(3, 2)
    text = "Source,Target,Type\n" + lines(barbell(), "{u},{v},Undirected")
    files = {"g": text.replace("2,3,Undirected", "2,3,Directed")}
    assert modularity(run, "g split.txt", files) == close(reference.modularity(G, TRIANGLES))


def test_words_above_words_are_an_edge(run):
    files = {"g": "up down\n#a b\nb c\nc #a\n", "c.txt": "up down\nb c #a\n"}
    assert modularity(run, "g c.txt", files) == close(1 - (2 / 8) ** 2 - (6 / 8) ** 2)


def test_nodes_that_are_named_like_a_header(run):
    files = {
        "g": lines(nx.relabel_nodes(barbell(), lambda v: f"node{v + 1}"), "{u} {v}"),
        "c.txt": "node1 node2 node3\nnode4 node5 node6\n",
    }
    assert modularity(run, "g c.txt", files) == close(5 / 14)


BANNER = "%%MatrixMarket matrix coordinate pattern general\n"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("g.lgl", "# 0\n1\n2\n", ".lgl"),
        ("g.mat", "0 1\n1 0\n", ".mat"),
        ("g", "0 1\n1 1e+05\n", "line 2: The id '1e+05'"),
        ("g", "0 1\n1 1E+05\n", "line 2: The id '1E+05'"),
        ("g", "0 1\n1 NaN\n2 1\n", "line 2: The id 'NaN'"),
        ("g.adjlist", "0 1 1e+05\n", "The id '1e+05'"),
        ("g.adjlist", "0 1\n1 {}\n", "line 2: An adjacency list"),
        ("g", "0,1,1\n1,,2\n", "line 2: Expected two nodes"),
        ("g", "My small test graph\n" + EDGES, "line 1: Expected two nodes"),
        ("g", "*Vertices 99999999999\n", "limit"),
        ("g", "*Vertices 3 1\n*Matrix\n1 1 1\n", "line 3: Expected a matrix"),
        ("g", BANNER + "99999999999 99999999999 1\n1 2\n", "limit"),
        ("g", BANNER + "6 6 99999999999\n1 2\n", "announces"),
        ("g", BANNER + "6 6 3\n1 2\n", "cannot be read"),
        ("g", BANNER + "2 6 1\n1 2\n", "square"),
        ("g.npz", "no archive", "cannot be read"),
    ],
)
def test_graphs_that_are_refused(run, name, text, message):
    status, out, err = run(f"score {name} split.txt", {name: text})
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert f" {name}" in err
    assert message in err


def test_a_vast_sparse_matrix_is_refused(run):
    sparse.save_npz("g.npz", sparse.coo_array(([1], ([0], [1])), shape=(10**9, 10**9)))
    assert Path("g.npz").stat().st_size < 10**4
    assert "limit" in run("score g.npz split.txt")[2]
