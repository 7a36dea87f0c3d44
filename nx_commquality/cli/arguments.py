"""The command's arguments and help."""

import argparse
import re
from collections.abc import Sequence
from typing import NoReturn

from .. import __version__
from ..catalog import CATALOG
from ..comparison.covers import VARIANTS
from ..comparison.information import AVERAGES
from ..comparison.scope import MISSING
from ..files.communities import FORMATS

EXAMPLES = {
    "score": [
        "score edges.txt louvain.csv infomap.tree",
        "score football.gml found.txt --truth-attribute value --csv",
        "score network.dat tp --truth community.dat --measures eq,onmi",
    ],
    "compare": [
        "compare truth.csv run1.json run2.json",
        "compare partial.txt found.txt --missing ignore --measures all --json",
    ],
    "measures": ["measures"],
}


class Parser(argparse.ArgumentParser):
    """Reports a slip in one line."""

    def error(self, message: str) -> NoReturn:
        """Exit with the message, without the usage."""
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Parse the command line."""
    raw = argparse.RawDescriptionHelpFormatter
    parser = Parser(
        "nx-commquality",
        description="Score communities on a graph, or compare them with each other.",
        epilog=_examples(*EXAMPLES),
        formatter_class=raw,
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    score, compare, measures = (
        commands.add_parser(
            name, help=text, description=text, epilog=_examples(name), formatter_class=raw
        )
        for name, text in [
            ("score", "Score community files on a graph, and against a truth."),
            ("compare", "Compare community files with a reference, with no graph."),
            ("measures", "List the measures."),
        ]
    )
    add = score.add_argument
    add("graph", metavar="GRAPH", help="edge list, GML, GraphML, GEXF, Pajek, .mtx, .npz, .adjlist")
    add("files", metavar="COMMUNITIES", nargs="+", help="the files to score")
    add("--resolution", type=float, metavar="X", help="for the measures that take one")
    add = score.add_mutually_exclusive_group().add_argument
    add("--directed", action="store_true", help="read an edge list as arcs")
    add("--undirected", action="store_true", help="read a file's arcs as edges")
    add = score.add_mutually_exclusive_group().add_argument
    add("--truth", metavar="FILE", help="the communities to compare with")
    add("--truth-attribute", metavar="NAME", help="the node attribute that holds the truth")
    add = score.add_mutually_exclusive_group().add_argument
    add(
        "--weight", default="weight", metavar="NAME", help="the edge attribute or column of weights"
    )
    add("--unweighted", action="store_true", help="ignore the weights")
    compare.add_argument("reference", metavar="REFERENCE", help="the truth")
    compare.add_argument(
        "files", metavar="CANDIDATE", nargs="+", help="the files to compare with it"
    )
    for command in (score, compare):
        add = command.add_argument
        add("--measures", metavar="A,B", action="append", help="names from `measures`, or all")
        add("--missing", choices=MISSING, help="what becomes of nodes that a file leaves out")
        add("--all-nodes", action="store_true", help="compare on all nodes of the graph or files")
        add("--average-method", choices=AVERAGES, help="for nmi and ami")
        add("--variant", choices=VARIANTS, help="for onmi")
        add = command.add_argument_group("reading files").add_argument
        add("--format", choices=FORMATS, metavar="NAME", help=f"one of: {', '.join(FORMATS)}")
        add("--encoding", metavar="NAME", help="such as cp1252; by default UTF-8")
        for name, what in (("node", "nodes"), ("community", "communities")):
            text = f"a table's column of {what}: its name, or its number from 0"
            add(f"--{name}-column", type=_column, metavar="COLUMN", help=text)
        add(
            "--first-node",
            type=int,
            metavar="N",
            help="whose label comes first, if they go in turn",
        )
        add("--sheet", metavar="NAME", help="a workbook's sheet")
        add(
            "--level", type=int, metavar="N", help="of an Infomap tree: 1 is the top, -1 the finest"
        )
        add = command.add_argument_group(
            "reading a truth that differs from the results"
        ).add_argument
        add("--truth-format", choices=FORMATS, metavar="NAME", help="its format")
        add("--truth-node-column", type=_column, metavar="COLUMN", help="its column of nodes")
        add("--truth-column", type=_column, metavar="COLUMN", help="its column of communities")
        add("--truth-sheet", metavar="NAME", help="its sheet")
    for command in (score, compare, measures):
        add = command.add_mutually_exclusive_group().add_argument
        add("--csv", action="store_true", help="write CSV")
        add("--json", action="store_true", help="write JSON: a list with an object for each row")
    return parser.parse_args(_with_measures_joined(arguments))


def _column(word: str) -> str | int:
    return int(word) if re.fullmatch("0|-?[1-9][0-9]*", word) else word


def _examples(*commands: str) -> str:
    lines = (f"  nx-commquality {line}" for command in commands for line in EXAMPLES[command])
    return "\n".join(["examples:", *lines])


def _with_measures_joined(arguments: Sequence[str]) -> list[str]:
    """Accept `--measures eq onmi` too, without swallowing a file that follows."""
    joined: list[str] = []
    for word in arguments:
        if joined[-2:-1] == ["--measures"] and word.strip(",") in CATALOG:
            joined[-1] += f",{word}"
        else:
            joined.append(word)
    return joined
