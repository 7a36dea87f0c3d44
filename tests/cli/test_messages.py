"""What the command says, and where its remedies lead."""

import subprocess
import sys

import pytest

from nx_commquality.alignment import display_width

from ..samples import close
from .conftest import EDGES, first_row

Q, SAME = ("modularity", 5 / 14), ("ari", 1)
TABLE = "".join(f"{v},s{v},{v // 3}\n" for v in range(6))
NAMES = "node,a,b\n" + TABLE


@pytest.mark.parametrize(
    ("command", "text", "offered", "added", "expected"),
    [
        ("score edges.txt f", "0 0 1 2\n1 3 4 5\n", "--format named", "", Q),
        ("score edges.txt f", TABLE, "--node-column", "0 --community-column 2", Q),
        ("score edges.txt f", NAMES, "--community-column", "b", Q),
        ("score edges.txt f", "0\n0\n0\n1\n1\n1\n1\n", "--first-node 0", "", Q),
        ("score edges.txt f", "x,y\n0,3\n1,4\n2,5\n", "--format columns", "", Q),
        ("score edges.txt f", '{"a": [0, 1, 2], "b": [3, 4, 5]}', "--format named", "", Q),
        ("score f split.txt", "u v n\n" + EDGES.replace("\n", " 2\n"), "--weight n", "", Q),
        ("score f split.txt", EDGES.replace("\n", " 2 9\n"), "--unweighted", "", Q),
        ("compare split.txt f", "0\n0\n0\n1\n1\n1\n", "--first-node 0", "", SAME),
        ("compare f split.txt", "0 0 1 2\n1 3 4 5\n", "--truth-format named", "", SAME),
        ("compare f split.txt", TABLE, "--truth-node-column", "0 --truth-column 2", SAME),
        (
            "compare f split.txt --measures onmi",
            "0 1 2\n3 4\n",
            "--missing ignore",
            "",
            ("onmi", 1),
        ),
        ("score edges.txt split.txt --truth f", "0 1 2 8\n3 4 5\n", "--missing ignore", "", SAME),
        ("compare f split.txt", "0 1 2\n3 4\n", "--all-nodes", "", ("average_f1", (1 + 4 / 5) / 2)),
        ("score edges.txt split.txt --truth f", "0 1 2 8\n3 4 5\n", "--all-nodes", "", SAME),
        (
            "score f split.txt --measures modularity_density",
            "% asym\n" + EDGES,
            "--undirected",
            "--measures modularity",
            Q,
        ),
    ],
)
def test_a_remedy_leads_to_the_result(run, command, text, offered, added, expected):
    status, _, err = run(command, {"f": text})
    assert status == 1
    assert offered in err
    row = first_row(run(f"{command} {offered} {added} --json"))
    assert row[expected[0]] == close(expected[1])


def test_only_readings_that_fit_are_offered(run):
    err = run("score edges.txt f", {"f": "0 0 1 2\n1 3 4 5\n"})[2]
    assert "--format communities" not in err
    assert "--format" not in run("score edges.txt f", {"f": TABLE})[2]


@pytest.mark.parametrize("name", ["cq.txt", "format=x", "weight=None"])
def test_a_files_name_is_not_taken_for_an_option(run, name):
    assert f" {name}: The format" in run(f"score edges.txt {name}", {name: "0 1\n2 3\n"})[2]


def test_a_line_for_each_file(run):
    err = run("score edges.txt split.txt --truth t.csv --truth-column b", {"t.csv": NAMES})[2]
    assert err.replace("nx-commquality: ", "").splitlines() == [
        "edges.txt: Read as an edge list: 6 nodes, 7 edges, undirected, unweighted.",
        "split.txt: Read as a community on each line: 2 communities, 6 nodes.",
        "t.csv: Read as a table, with nodes in 'node' and communities in 'b': 2 communities, "
        "6 nodes.",
    ]


def test_the_results_columns_do_not_turn_a_truth_into_a_table(run):
    flags = "--node-column 0 --community-column 2 --json"
    assert first_row(run(f"score edges.txt f --truth split.txt {flags}", {"f": TABLE}))["ari"] == 1
    assert first_row(run(f"compare t f {flags}", {"t": TABLE}))["ari"] == 1


def test_wide_characters_are_aligned(run):
    files = dict.fromkeys(["社区划分.txt", "결과.txt"], "0 1 2\n3 4 5\n")
    table = run(["score", "edges.txt", "split.txt", *files], files)[1].splitlines()
    assert len(set(map(display_width, table))) == 1
    assert len(set(map(len, table))) == 3


def test_small_files_do_not_import_pandas(run):
    run("measures", {"t.csv": NAMES})
    program = (
        "import sys; from nx_commquality.cli import main;"
        "assert not main('score edges.txt t.csv --community-column b'.split());"
        "assert not {'pandas', 'openpyxl', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)
