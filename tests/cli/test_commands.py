"""The command line."""

import csv
import json
import subprocess
import sys

import networkx as nx
import pytest

import nx_commquality as cq
from nx_commquality.catalog import CATALOG

from .. import reference
from ..samples import TRIANGLES, barbell, close, real, sets
from .conftest import EDGES, SPLIT, first_row


def weighted():
    G = barbell()
    nx.set_edge_attributes(G, {(u, v): u + v / 2 for u, v in G.edges}, "weight")
    return G


@pytest.mark.parametrize("zipped", ["", ".gz"])
@pytest.mark.parametrize(
    "kind", ["gml", "graphml", "gexf", "pajek", "edgelist", "weighted_edgelist"]
)
def test_what_networkx_writes(run, kind, zipped):
    getattr(nx, f"write_{kind}")(nx.relabel_nodes(weighted(), lambda v: str(5 - v)), f"g{zipped}")
    files = {"c.txt": "5 4\n3 2 1 0\n"}
    for flag, weight in (("", "weight"), ("--unweighted", None)):
        expected = reference.modularity(weighted(), sets("01|2345"), weight=weight)
        assert first_row(run(f"score g{zipped} c.txt --json {flag}", files))["modularity"] == close(
            expected
        )


@pytest.mark.parametrize(
    "text",
    [
        "My graph\nSource;Target;Type;Weight\n"
        + "".join(
            f"{u};{v};x;{str(w).replace('.', ',')}\n" for u, v, w in weighted().edges(data="weight")
        ),
        "# both ways\r\n"
        + "".join(
            f"{u}\t{v}\t{w}\r\n" for u, v, w in weighted().to_directed().edges(data="weight")
        ),
        "a,b,w\n" + "".join(f"{u}, {v}, {w}\n" for u, v, w in weighted().edges(data="weight")),
    ],
)
def test_edge_lists_as_people_save_them(run, text):
    row = first_row(run("score g.csv split.txt --json", {"g.csv": text}))
    assert row["modularity"] == close(reference.modularity(weighted(), TRIANGLES))


def test_classic_gml_with_a_repeated_edge(run):
    nodes = "".join(f'node [ id {v} label "n{v}" side {v // 3} ]\n' for v in range(6))
    edges = "".join(f"edge [ source {u} target {v} ]\n" for u, v in [*barbell().edges, (1, 0)])
    files = {"g.gml": f'Creator "x"\ngraph\n[\n{nodes}{edges}]\n'}
    outcome = run("score g.gml split.txt --truth-attribute side --json", files)
    assert (first_row(outcome)["modularity"], first_row(outcome)["ari"]) == close((5 / 14, 1))
    assert "1 repeated edge" in outcome[2]


def test_pajek_with_arcs_and_edges(run):
    head = '*Vertices 6\n1 "a b"\n2 "a b"\n*Arcs\n'
    edges = "*Edges\n1 2\n1 3 1 c Red\n2 3 c Red\n*Edgeslist\n4 5 6\n5 6\n"
    G = barbell().to_directed()
    G.remove_edge(3, 2)
    for arcs, expected in (("", 0.5), ("3 4\n", reference.modularity(G, TRIANGLES))):
        files = {"g.net": head + arcs + edges, "c.clu": "*Vertices 6\n1\n1\n1\n2\n2\n2\n"}
        assert first_row(run("score g.net c.clu --json", files))["modularity"] == close(expected)


def test_options_reach_the_scores(run):
    command = "score --measures eq ari edges.txt c.txt --truth split.txt --json --directed"
    outcome = run(f"{command} --resolution 2 --missing singletons", {"c.txt": "0 1 2\n3\n"})
    row, completed = first_row(outcome), sets("012|3|4|5")
    assert row["eq"] == close(
        reference.eq(nx.DiGraph(list(barbell().edges)), completed, resolution=2)
    )
    assert row["ari"] == close(reference.ari(TRIANGLES, completed))


def test_members_that_an_edge_list_lacks_are_isolated(run):
    outcome = run("score edges.txt c.txt --json --measures performance", {"c.txt": SPLIT + "9\n"})
    assert first_row(outcome)["performance"] == close(20 / 21)
    assert "1 isolated node" in outcome[2]


def test_the_truth_has_its_own_columns(run):
    files = {
        "both.csv": "who,old,new\n0,a,a\n1,a,b\n2,b,a\n3,b,b\n",
        "truth.csv": "node,club\n0,a\n1,a\n2,b\n3,b\n",
    }
    flags = "both.csv --node-column who --community-column new --json"
    assert first_row(run(f"compare both.csv {flags} --truth-column old", files))["ari"] == -0.5
    assert first_row(run(f"compare truth.csv {flags}"))["ari"] == -0.5


def test_outputs(run):
    files = {"=1+1.txt": "0 1 2 3\n3 4 5\n", "words.txt": "0 1 2 x\n3 4 5\n"}
    command = "compare split.txt split.txt =1+1.txt"
    table = run(command, files)[1].splitlines()
    assert len(set(map(len, table[:3]))) == 1
    assert "overlap" in table[-1]
    rows = list(csv.DictReader(run(f"{command} --csv")[1].splitlines()))
    assert (rows[1]["file"], rows[1]["ari"], rows[0]["ari"]) == ("'=1+1.txt", "", "1.0")
    assert json.loads(run(f"{command} --json")[1])[1]["ari"] is None
    row = first_row(run("compare words.txt split.txt --missing ignore --measures ari --json"))
    assert row["ari"] == close(reference.ari(sets("0126|345"), sets("012|345|6")))
    assert [row["measure"] for row in json.loads(run("measures --json")[1])] == list(CATALOG)


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("score nowhere.txt split.txt", "", "nowhere.txt: No such file"),
        ("score bad split.txt", "0 1\n2\n", "bad, line 2: Expected two nodes"),
        ("score bad split.txt", "0 1 1\n\n1 2 x\n", "bad, line 3: The weight 'x'"),
        ("score bad split.txt", "0 1 1\n1 0 2\n", "bad, line 2: The edge '1' - '0' comes again"),
        ("score bad split.txt", "from,to,n\n0,1,2\n", "pass it as --weight"),
        ("score bad split.txt", EDGES + "0 5 -1\n", "--unweighted"),
        ("score bad split.txt", "graph [\nnode [ id 0 ]\n] ]", "bad, line 3: The graph cannot"),
        ("score bad split.txt", "<graphml>\n<graph", "bad, line 2: The graph cannot"),
        pytest.param("score bad split.txt", "graph [" + "a [" * 9999, "nested", id="deep"),
        ("score bad split.txt", "*Vertices 2\n*Edges\n1 3\n", "bad, line 3: The vertices"),
        ("score edges.txt bad", "10 11 12\n13 14 0\n", "Is it the right graph?"),
        ("score edges.txt bad", "1 2 3\n4 5 6\n", "counts from 0"),
        ("score edges.txt bad", "0 1\n2 3\n", "--format communities"),
        ("score edges.txt split.txt --truth bad", "0 1\n2 3\n", "--truth-format communities"),
        ("score edges.txt split.txt --truth bad", "0 1 2\n3\n", "--missing ignore"),
        ("score edges.txt split.txt --truth-attribute club", "", "An edge list has no attributes"),
        ("score edges.txt split.txt --measures modularty", "", "Did you mean 'modularity'"),
        ("score edges.txt split.txt --encoding klingon", "", "Unknown encoding"),
        ("score edges.txt bad", "0 1 2 etc\n3 4 5\n", "line 1: 'etc' does not look like"),
        ("score edges.txt bad --format pajek", "0\n0\n0\n0\n1\n1\n1\n", "Delete any header"),
        ("score bad split.txt", "6 7\n" + EDGES, "line 1: This line seems to count"),
        ("compare split.txt bad --missing ignore", "1 2 3\n4 5 6\n", "counts from 0"),
        ("compare bad bad --community-column x", "id,x,y\n1,1,1\n", "--truth-column"),
        ("compare split.txt bad", "a b c\nd e\n", "split.txt and bad"),
    ],
)
def test_bad_input_gives_one_line(run, command, text, message):
    status, out, err = run(command, {"bad": text})
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err


def test_runs_as_a_module():
    shown = subprocess.run(
        [sys.executable, "-m", "nx_commquality", "score", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert "examples:" in shown.stdout


@pytest.mark.parametrize(
    ("graph", "communities", "measure", "expected"),
    [
        ("football/football.gml", "football/best_partition.json", "modularity", 0.6045696),
        ("dolphins/dolphins.gml", "dolphins/best_partition.json", "modularity", 0.5285194),
        ("polbooks/polbooks.gml", "polbooks/best_partition.json", "modularity", 0.5272366),
        ("cdlib/karate_club.csv.gz", "cdlib/karate_club.json.gz", "modularity", 1453 / 4056),
        # The code length that Infomap wrote at the top of its own file.
        ("infomap/karate.net", "infomap/generated/karate.clu", "map_equation", 4.08742),
        ("infomap/karate.net", "infomap/generated/karate.tree", "map_equation", 4.08742),
        ("pajek/StudentGov.net", "pajek/StudentGov.clu", "eq", nx.read_pajek),
        ("lfr-overlap/network.dat", "lfr-overlap/community.dat", "eq", nx.read_edgelist),
        ("oslom/network.dat", "oslom/tp", "eq", nx.read_edgelist),
        ("facebook-ego/698.edges", "facebook-ego/698.circles", "eq", nx.read_edgelist),
        (
            "email-eu-core/email-Eu-core.txt",
            "email-eu-core/email-Eu-core-department-labels.txt",
            "eq",
            nx.read_edgelist,
        ),
    ],
)
def test_real_files(run, graph, communities, measure, expected):
    if expected is nx.read_pajek:
        G = nx.read_pajek(real(graph))
        cover = [{list(G)[v - 1] for v in c} for c in cq.read_communities(real(communities))]
        expected = reference.eq(G, cover)
    elif expected is nx.read_edgelist:
        G, cover = (
            nx.read_edgelist(real(graph), nodetype=int),
            cq.read_communities(real(communities)),
        )
        G.add_nodes_from(set().union(*cover))
        expected = reference.eq(G, cover)
    row = first_row(
        run(["score", str(real(graph)), str(real(communities)), "--json", "--measures", measure])
    )
    assert row[measure] == pytest.approx(expected, rel=1e-6)
