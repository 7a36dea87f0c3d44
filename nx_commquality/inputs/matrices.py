"""Read an adjacency matrix."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from ..model.arrays import maxima
from ..model.errors import MAX_EXAMPLES, InvalidWeight, Option, counted, examples
from ..model.graph import Edges, IndexedGraph
from .node_lists import name_positions
from .weights import unknown_weight

AS_DIRECTED = Option("directed", code="cq.Network.from_scipy(A, directed=True)")


def read_sparse(A: Any, weight: Hashable) -> IndexedGraph:
    """Read a matrix that is given as the graph itself."""
    if weight not in (None, "weight"):
        raise unknown_weight(weight, ["weight"])
    graph = read_matrix(A, directed=False)
    return graph if weight else graph.with_edges(graph.edges._replace(weights=None))


def read_matrix(A: Any, directed: bool, nodes: Iterable[Hashable] | None = None) -> IndexedGraph:
    """Read a sparse or dense matrix, sharing no memory with it."""
    from scipy import sparse

    if not sparse.issparse(A):
        A = np.asarray(A)
    if A.ndim != 2 or A.shape[0] != A.shape[1]:
        raise InvalidWeight(f"An adjacency matrix is square, but this one has shape {A.shape}.")
    if A.dtype.kind not in "biuf":
        raise InvalidWeight(f"Weights must be real numbers, but the matrix holds {A.dtype}.")
    index = name_positions(nodes, A.shape[0], "row")
    # Rounding spoils at most the last quarter of a float's digits.
    rounding = float(np.finfo(A.dtype).eps) ** 0.75 if A.dtype.kind == "f" else 0
    A = _canonical(A)
    if not np.isfinite(A.data).all():
        entries = A.tocoo()
        bad = ~np.isfinite(entries.data)
        cells = _cells(entries.row[bad], entries.col[bad])
        raise InvalidWeight(f"The matrix is not finite in {cells}.")
    if not directed:
        A = _symmetric(A, rounding)
    tail = np.arange(index.size, dtype=A.indices.dtype).repeat(np.diff(A.indptr))
    head, weights = A.indices, A.data
    if not directed:
        upper = np.flatnonzero(head >= tail)
        tail, head, weights = tail.take(upper), head.take(upper), weights.take(upper)
    edges = Edges(
        tail.astype(np.int64), head.astype(np.int64), weights.astype(float, copy=directed)
    )
    return IndexedGraph(index, edges, directed, has_positions=True)


def _canonical(A: Any) -> Any:
    """Return the matrix as CSR, with sorted rows and no repeated or spare entries."""
    from scipy import sparse

    if not sparse.issparse(A):
        return sparse.csr_array(A.astype(float, copy=False))
    if A.format == "csr" and A.has_canonical_format and A.data.size == A.nnz:
        return A
    # Floats first: repeated entries add up, and small integers would overflow.
    A = A.tocoo()
    return sparse.csr_array((A.data.astype(float), (A.row, A.col)), shape=A.shape)


def _symmetric(A: Any, rounding: float) -> Any:
    """Return the mean of A and its transpose, which may differ only by rounding."""
    T = A.T.tocsr()
    if all(map(np.array_equal, (A.indptr, A.indices, A.data), (T.indptr, T.indices, T.data))):
        return A
    A, T = A.astype(float) / 2, T.astype(float) / 2
    mean, gap = (A + T).tocoo(), abs(A - T).tocoo()
    heaviest = maxima(mean.row, abs(mean.data), A.shape[0])
    bad = gap.data > rounding * np.minimum(heaviest[gap.row], heaviest[gap.col])
    if bad.any():
        raise InvalidWeight(
            f"The matrix differs from its transpose in {_cells(gap.row[bad], gap.col[bad])}.",
            *("Pass ", AS_DIRECTED, ", or make it symmetric, as (A + A.T) / 2 does."),
        )
    return mean.tocsr()


def _cells(rows: Any, columns: Any) -> str:
    first = zip(rows[:MAX_EXAMPLES].tolist(), columns[:MAX_EXAMPLES].tolist(), strict=True)
    return f"{counted(rows.size, 'entry')}: {examples(first, rows.size)}"
