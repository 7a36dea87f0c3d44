"""Adjacency matrices: Matrix Market, and SciPy's .npz."""

from __future__ import annotations

import io
import re
import warnings
from typing import Any

from ...inputs.matrices import read_matrix
from ...model.errors import InvalidWeight
from ..text import Source
from .parsed import Parsed, check_size


def read_matrix_market(text: str, _: str | None, source: Source) -> Parsed:
    """Read a matrix, whose nodes are 1..n."""
    from scipy.io import mminfo, mmread

    data = re.sub(r"(?i)\A\s*%+MatrixMarket", "%%MatrixMarket", text, count=1).encode() + b"\n"
    # Newer SciPy warns that the type of the result will change. Either type will do.
    with source.parsing("matrix"), warnings.catch_warnings(action="ignore"):
        height, width, entries = mminfo(io.BytesIO(data))[:3]
        check_size(max(height, width), source)
        if entries > 2 * len(data):  # SciPy would reserve the room first
            raise source.error(f"The file announces {entries:,} entries, and holds fewer.")
        return _as_graph("Matrix Market", mmread(io.BytesIO(data)), 1)


def read_npz(data: bytes, source: Source) -> Parsed:
    """Read a sparse matrix, whose nodes are 0..n-1."""
    from scipy.sparse import load_npz

    with source.parsing("matrix"):
        A = load_npz(source.archive(data))
        check_size(max(A.shape), source)
        if hasattr(A, "check_format"):  # loading leaves the indices unchecked
            A.check_format(full_check=True)
        return _as_graph("a sparse matrix", A, 0)


def _as_graph(how: str, A: Any, first: int) -> Parsed:
    """A symmetric matrix is an undirected graph, and any other is a directed one."""
    try:
        graph = read_matrix(A, directed=False)
    except InvalidWeight:
        graph = read_matrix(A, directed=True)
    nodes = list(map(str, range(first, first + graph.nodes.size)))
    return Parsed(how, nodes, graph.edges, graph.directed, has_parallel_edges=True)
