"""What each command does."""

from __future__ import annotations

import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Any

from ..catalog import CATALOG
from ..files.communities import read_file
from ..files.edge_lists import EdgeList
from ..files.graphs import read_graph
from ..files.lists import AmbiguousFormat
from ..files.matching import SHIFTED, GraphIds, are_shifted
from ..files.tables import UnclearColumns
from ..inputs.graphs import GraphLike
from ..model.errors import InvalidCommunities, counted, naming
from ..model.memberships import Community
from ..reports.request import Request
from ..reports.scoring import Result, Scorer, read_comparison
from ..reports.tables import score_columns
from .arguments import parse
from .output import Columns, as_csv, as_json, as_table

# The library's messages name its options; here they name the flags.
IN_COMMAND_TERMS = [
    (r"encoding= \(--encoding\)", "--encoding"),
    (r"nodes= with all the nodes", "--all-nodes to score"),
    (r"weight=None", "--unweighted"),
    (r"(?<![\w-])(missing|format)=\"(\w+)\"", r"--\1 \2"),
    (r"\b(node|community)_column=", r"--\1-column"),
    (r"\b(format|level|resolution|missing)=", r"--\1"),
    (r"pass graph= or |; if they are meant so, pass graph=", ""),
    (r"\bcq\.(?=\w)", "the measure "),
]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    options = parse(sys.argv[1:] if arguments is None else arguments)
    command = {"score": score, "compare": compare, "measures": measures}[options.command]
    write = as_json if options.json else as_csv if options.csv else as_table
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(write(command(options)).encode(encoding, "backslashreplace").decode(encoding))
    except BrokenPipeError:
        return 1
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}.")
    except (ValueError, ImportError) as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return 130
    return 0


def score(options: Namespace) -> Columns:
    """Score each file on the graph."""
    weight = None if options.unweighted else options.weight
    has_truth = bool(options.truth or options.truth_attribute)
    _request(options, None, has_graph=True, has_truth=has_truth)  # find slips before reading
    remarks: list[str] = []
    read = read_graph(
        options.graph, remarks, directed=options.directed, weight=weight, encoding=options.encoding
    )
    if isinstance(read, EdgeList):
        ids = GraphIds(read.nodes, from_edge_list=True)
    else:
        ids = GraphIds(read)
    found = [_read(path, ids, options) for path in options.files]
    truth = _read_truth(options.truth, ids, options) if options.truth else options.truth_attribute
    G: GraphLike
    if isinstance(read, EdgeList):
        if options.truth_attribute:
            raise ValueError(f"{options.graph}: An edge list has no attributes. Pass --truth FILE.")
        isolated = sorted(set().union(*chain(*found, truth or [])).difference(read.nodes))
        if isolated:
            added = counted(len(isolated), "isolated node")
            remarks.append(f"Added {added} that only the communities list.")
        G = read.network(isolated)
    else:
        G = read
    request = _request(
        options, G if options.all_nodes else None, has_graph=True, has_truth=has_truth
    )
    with naming(options.truth or options.graph):
        scorer = Scorer(G, truth, weight and "weight", request)
    results = []
    for path, communities in zip(options.files, found, strict=True):
        with naming(path):
            results.append(scorer.read(communities))
    columns = _columns(options.files, results, request)
    for remark in remarks:
        print(f"nx-commquality: {options.graph}: {remark}", file=sys.stderr)
    return columns


def compare(options: Namespace) -> Columns:
    """Compare each file with the reference."""
    request = _request(options, None, has_graph=False, has_truth=True)
    reference, results = _as_text(_read_truth(options.reference, None, options)), []
    nodes = set().union(*reference)
    for path in options.files:
        candidate = _as_text(_read(path, None, options))
        with naming(f"{options.reference} and {path}"):
            if are_shifted(set().union(*candidate), nodes):
                raise InvalidCommunities(f"{SHIFTED} Renumber one of them.")
            results.append(read_comparison(reference, candidate, request))
    return _columns(options.files, results, request)


def measures(_: Namespace) -> Columns:
    """List the catalog."""
    rows = CATALOG.values()
    return {
        "measure": [row.name for row in rows],
        "needs": ["graph" if row.on_graph else "truth" for row in rows],
        "takes": [row.takes for row in rows],
        "range": [f"[{row.low:g}, {row.high:g}]" for row in rows],
        "better": ["higher" if row.higher_is_better else "lower" for row in rows],
        "description": [
            row.summary.replace("`", "").replace("*", "").replace(":math:", "") for row in rows
        ],
    }


def _request(options: Namespace, nodes: Any, *, has_graph: bool, has_truth: bool) -> Request:
    names = options.measures and re.findall(r"[^\s,]+", ",".join(options.measures))
    for name in {"fuzzy_modularity", "bipartite_modularity"}.intersection(names or ()):
        raise ValueError(f"{name} needs more than these files hold. Call it from Python.")
    given = {
        name: getattr(options, name, None) for name in ("resolution", "average_method", "variant")
    }
    chosen = "all" if names == ["all"] else names
    return Request(chosen, options.missing, nodes, given, has_graph=has_graph, has_truth=has_truth)


def _as_text(communities: list[set[Any]]) -> list[Community]:
    """So that 7 matches 7, even if one file has other ids that are words."""
    return [Community(map(str, community)) for community in communities]


def _read(path: str, ids: GraphIds | None, options: Namespace, **own: Any) -> list[set[Any]]:
    names = "format", "encoding", "node_column", "community_column", "level"
    return read_file(path, ids, **({name: getattr(options, name) for name in names} | own))


def _read_truth(path: str, ids: GraphIds | None, options: Namespace) -> list[set[Any]]:
    """The truth may be laid out unlike the results, so their flags are tried and no more."""
    column = options.truth_column or options.community_column
    if column and not options.truth_column and path in options.files:
        raise ValueError(f"{path} holds a result too, so name the truth with --truth-column.")
    read = partial(_read, path, ids, options, format=options.truth_format, community_column=column)
    try:
        try:
            return read()
        except UnclearColumns:
            return read(node_column=None, community_column=options.truth_column)
    except InvalidCommunities as error:
        if isinstance(error, AmbiguousFormat) and f'format="{options.format}"' in str(error):
            return read(format=options.format)
        message = re.sub(r'format="(\w+)"', r"--truth-format \1", str(error))
        message = message.replace("format=", "--truth-format")
        raise InvalidCommunities(message.replace("community_column=", "--truth-column")) from None


def _columns(paths: list[str], results: list[Result], request: Request) -> Columns:
    columns: Columns = {"file": paths, **score_columns(results, request)}
    scores = [value for name in columns if name in CATALOG for value in columns[name]]
    if all(value != value for value in scores):  # a table of nothing but NaN is a failure
        with naming(paths[0]):
            raise next(e for _, e in results[0].scores() if isinstance(e, Exception))
    columns["note"] = list(map(_in_command_terms, columns["note"]))
    return columns


def _in_command_terms(message: str) -> str:
    for pattern, replacement in IN_COMMAND_TERMS:
        message = re.sub(pattern, replacement, message)
    return message


def _fail(message: str) -> int:
    print(f"nx-commquality: {' '.join(_in_command_terms(message).splitlines())}", file=sys.stderr)
    return 1
