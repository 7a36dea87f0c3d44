"""What each command does."""

from __future__ import annotations

import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from itertools import chain
from typing import Any

from ..catalog import CATALOG
from ..files.graphs.reading import read_graph_file
from ..files.node_ids import SHIFTED, GraphIds, are_shifted
from ..inputs.communities import Communities, read_memberships
from ..inputs.graphs import Network
from ..model.errors import InputError, InvalidCommunities, Option, counted, naming
from ..model.graph import IndexedGraph
from ..model.nodes import NodeIndex
from ..reports.request import Request
from ..reports.scoring import Result, Scorer, read_comparison
from ..reports.tables import score_columns
from .arguments import parse
from .flags import as_flag
from .loading import Loaded, load_result, load_truth
from .output import Columns, as_csv, as_json, as_table


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    options = parse(sys.argv[1:] if arguments is None else arguments)
    command = {"score": score, "compare": compare, "measures": measures}[options.command]
    write = as_json if options.json else as_csv if options.csv else as_table
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(write(command(options)).encode(encoding, "backslashreplace").decode(encoding))
        return 0
    except BrokenPipeError:
        pass
    except OSError as error:
        _say(f"{error.filename}: {error.strerror}.")
    except InputError as error:
        _say(error.message(as_flag))
    except (ValueError, ImportError) as error:
        _say(str(error))
    except KeyboardInterrupt:
        return 130
    return 1


def score(options: Namespace) -> Columns:
    """Score each file on the graph."""
    weight = None if options.unweighted else options.weight
    has_truth = bool(options.truth or options.truth_attribute)
    _request(options, None, has_graph=True, has_truth=has_truth)  # find slips before reading
    directed = options.directed or (False if options.undirected else None)
    graph = read_graph_file(
        options.graph, directed=directed, weight=weight, encoding=options.encoding
    )

    def network(nodes: list[str]) -> Network:
        return Network(IndexedGraph(NodeIndex(nodes), graph.edges, bool(graph.directed)))

    G = network(graph.nodes)
    ids = GraphIds(G, graph.attributed, partial=graph.is_partial)
    files = [load_result(path, ids, options) for path in options.files]
    found = repr(G).removeprefix("<Network: ").removesuffix(">")
    notes = [f"{options.graph}: Read as {graph.how}: {found}. {graph.remark}".rstrip()]
    if isolated := sorted(set().union(*(file.nodes for file in files)).difference(graph.nodes)):
        notes[0] += f" Added {counted(len(isolated), 'isolated node')} that only results list."
        G = network([*graph.nodes, *isolated])
    notes += [file.note for file in files]
    truth: Communities | None = None
    if options.truth:
        loaded = load_truth(options.truth, ids, options)
        truth, notes = loaded.communities, [*notes, loaded.note]
    request = _request(
        options, G if options.all_nodes else None, has_graph=True, has_truth=has_truth
    )
    with naming(options.truth or options.graph):
        if options.truth_attribute and graph.attributed is None:
            cause = f"{graph.how[0].upper()}{graph.how[1:]} has no attributes."
            raise InvalidCommunities(cause, "Pass ", Option("truth", "FILE"), ".")
        if options.truth_attribute:
            truth = read_memberships(options.truth_attribute, graph.attributed)
        scorer = Scorer(G, truth, "weight", request)
    results = []
    for file in files:
        with naming(file.path):
            results.append(scorer.read(file.communities))
    return _columns(options.files, results, request, notes)


def compare(options: Namespace) -> Columns:
    """Compare each file with the reference."""
    request = _request(options, None, has_graph=False, has_truth=True)
    truth = load_truth(options.reference, None, options)
    files, results = [load_result(path, None, options) for path in options.files], []
    if options.all_nodes:
        request = request.over(dict.fromkeys(chain(truth.nodes, *(file.nodes for file in files))))
    for file in files:
        with naming(f"{truth.path} and {file.path}"):
            _refuse_shift(truth, file, options)
            results.append(read_comparison(truth.communities, file.communities, request))
    return _columns(options.files, results, request, [file.note for file in (truth, *files)])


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


def _refuse_shift(truth: Loaded, result: Loaded, options: Namespace) -> None:
    """Refuse two files that number the same nodes from 0 and from 1."""
    for one, other in ((truth, result), (result, truth)):
        is_open = one.is_in_turn and options.first_node is None
        is_shifted = are_shifted(one.nodes, other.nodes)
        if is_open and (is_shifted or "0" in other.nodes - one.nodes):
            first = Option("first_node", int("0" in one.nodes))
            cause = f"The labels in {one.path} go by position. {SHIFTED}"
            raise InvalidCommunities(cause, "Pass ", first, ".")
    if len(truth.nodes) == len(result.nodes) and are_shifted(result.nodes, truth.nodes):
        raise InvalidCommunities(SHIFTED, "Renumber one of them.")


def _columns(
    paths: list[str], results: list[Result], request: Request, notes: list[str]
) -> Columns:
    columns: Columns = {"file": paths, **score_columns(results, request)}
    scores = [value for name in columns if name in CATALOG for value in columns[name]]
    if all(value != value for value in scores):  # a table of nothing but NaN is a failure
        with naming(paths[0]):
            raise next(e for _, e in results[0].scores() if isinstance(e, Exception))
    for note in notes:
        _say(note)
    return columns


def _say(message: str) -> None:
    print(f"nx-commquality: {' '.join(message.splitlines())}", file=sys.stderr)
