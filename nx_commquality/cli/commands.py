"""What each command does."""

import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from ..catalog import CATALOG
from ..files.communities import read_file
from ..files.graphs import read_graph
from ..files.lists import AmbiguousFormat
from ..files.matching import GraphIds
from ..model.errors import counted
from ..model.forms import Community
from ..reports.evaluation import read_comparison
from ..reports.scoring import Request, Result, Scorer
from ..reports.tables import naming, score_columns
from .arguments import parse
from .output import Columns, as_csv, as_json, as_table

# The library's messages name its options; here they name the flags.
IN_COMMAND_TERMS = [
    (r"encoding= \(--encoding\)", "--encoding"),
    (r"nodes= with all the nodes", "--all-nodes to score"),
    (r"weight=None", "--unweighted"),
    (r"(?<![\w-])(missing|format)=\"(\w+)\"", r"--\1 \2"),
    (r"\b(node|community)_column=", r"--\1-column"),
    (r"\b(level|resolution|missing)=", r"--\1"),
    (r"pass graph= or |; if they are meant so, pass graph=", ""),
    (r"\bcq\.(?=\w)", "the measure "),
]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    options = parse(sys.argv[1:] if arguments is None else arguments)
    try:
        columns = {"score": score, "compare": compare, "measures": measures}[options.command](
            options
        )
        text = (
            as_json(columns)
            if options.json
            else as_csv(columns)
            if options.csv
            else as_table(columns)
        )
        print(
            text.encode(sys.stdout.encoding or "utf-8", "backslashreplace").decode(
                sys.stdout.encoding or "utf-8"
            )
        )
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
    G, is_edge_list, remarks = read_graph(
        options.graph, directed=options.directed, weight=weight, encoding=options.encoding
    )
    ids = GraphIds(G, from_edge_list=is_edge_list)
    found = [_read(path, ids, options.format, options) for path in options.files]
    truth = _read_truth(ids, options) if options.truth else options.truth_attribute
    if is_edge_list:
        members = set().union(
            *(c for cover in [*found, truth if options.truth else []] for c in cover)
        )
        if isolated := sorted(members - set(G)):
            G.add_nodes_from(isolated)
            remarks.append(
                f"Added {counted(len(isolated), 'isolated node')} that only the communities list."
            )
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

    def read(path: str) -> list[Community]:
        # As text, so that 7 matches 7 even if one file has other ids that are words.
        return [Community(map(str, c)) for c in _read(path, None, options.format, options)]

    request = _request(options, None, has_graph=False, has_truth=True)
    reference, results = read(options.reference), []
    for path in options.files:
        candidate = read(path)
        with naming(f"{options.reference} and {path}"):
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


def _read(
    path: str, ids: GraphIds | None, format: str | None, options: Namespace
) -> list[set[Any]]:
    columns = options.node_column, options.community_column
    return read_file(path, ids, format, options.encoding, *columns, options.level)


def _read_truth(ids: GraphIds, options: Namespace) -> list[set[Any]]:
    """The truth may be of another format than the results, so --format is only a last resort."""
    try:
        return _read(options.truth, ids, options.truth_format, options)
    except AmbiguousFormat as error:
        if f'format="{options.format}"' in str(error):
            return _read(options.truth, ids, options.format, options)
        raise AmbiguousFormat(re.sub(r'format="(\w+)"', r"--truth-format \1", str(error))) from None


def _columns(paths: list[str], results: list[Result], request: Request) -> Columns:
    columns: Columns = {"file": paths, **score_columns(results, request)}
    scores = [value for name in columns if name in CATALOG for value in columns[name]]
    if all(value != value for value in scores):  # a table of nothing but NaN is a failure
        with naming(paths[0]):
            results[0].score(results[0].measures()[0])
    columns["note"] = list(map(_in_command_terms, columns["note"]))
    return columns


def _in_command_terms(message: str) -> str:
    for pattern, replacement in IN_COMMAND_TERMS:
        message = re.sub(pattern, replacement, message)
    return message


def _fail(message: str) -> int:
    print(f"nx-commquality: {' '.join(_in_command_terms(message).splitlines())}", file=sys.stderr)
    return 1
