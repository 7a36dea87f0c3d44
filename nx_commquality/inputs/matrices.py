"""Read an adjacency matrix."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

import numpy as np

from ..model.arrays import CHUNK, Numbers, batches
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
    if not (directed or _is_mirrored(A)):
        _require_near_symmetry(A, rounding)
    return IndexedGraph(index, _edges(A, directed), directed, has_positions=True)


def _row_blocks(A: Any) -> Iterator[tuple[slice, Numbers, Numbers, Numbers]]:
    """Yield a few rows at a time, which stay in cache: rows, their pointers, columns and values."""
    for rows in batches(np.diff(A.indptr), 2 * CHUNK):
        pointers = A.indptr[rows.start : rows.stop + 1]
        entries = slice(pointers[0], pointers[-1])
        yield rows, pointers - pointers[0], A.indices[entries], A.data[entries]


def _edges(A: Any, directed: bool) -> Edges:
    """Copy the entries; of a symmetric matrix, those on and above the diagonal."""
    edges = Edges(np.empty(A.nnz, np.int64), np.empty(A.nnz, np.int64), np.empty(A.nnz))
    size = 0
    for rows, pointers, head, weights in _row_blocks(A):
        block = np.arange(rows.start, rows.stop).repeat(np.diff(pointers)), head, weights
        if not directed:
            upper = np.flatnonzero(head >= block[0])
            block = block[0].take(upper), head.take(upper), weights.take(upper)
        for whole, part in zip(edges, block, strict=True):
            whole[size : size + part.size] = part  # type: ignore[index]
        size += block[0].size
    return edges.where(slice(size))


def _is_mirrored(A: Any) -> bool:
    """Tell whether A is exactly symmetric, far sooner than transposing it would.

    This is Freivalds' test on the entries' bits: x B y = y B x modulo 2^64, for random x and y.
    """
    from scipy import sparse

    x, y = np.random.default_rng(0).integers(2**64, size=(2, A.shape[0]), dtype=np.uint64)
    difference = np.zeros(1, np.uint64)
    for rows, pointers, columns, values in _row_blocks(A):
        bits = values.astype(float, copy=False).view(np.uint64)
        # Round numbers end in many 0 bits, which would leave few bits of the products.
        mixed = bits ^ (bits >> np.uint64(31)) ^ (bits >> np.uint64(52))
        B = sparse.csr_array((mixed, columns, pointers), (pointers.size - 1, A.shape[0]))
        difference += (x[rows] * (B @ y) - y[rows] * (B @ x)).sum()
    return not difference[0]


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


def _require_near_symmetry(A: Any, rounding: float) -> None:
    """Refuse mirrored entries that differ by more than rounding, on the scale of both nodes."""
    A = A.astype(float, copy=False)
    gap = (A - A.T).tocoo()
    if not gap.nnz:  # 0.0 against -0.0
        return
    nodes, ends = np.unique(np.append(gap.row, gap.col), return_inverse=True)
    heaviest = abs(A[nodes]).max(axis=1).toarray().ravel()
    bad = abs(gap.data) > rounding * heaviest.take(ends).reshape(2, -1).min(0)
    if bad.any():
        raise InvalidWeight(
            f"The matrix differs from its transpose in {_cells(gap.row[bad], gap.col[bad])}.",
            *("Pass ", AS_DIRECTED, ", or make it symmetric, as (A + A.T) / 2 does."),
        )


def _cells(rows: Any, columns: Any) -> str:
    first = zip(rows[:MAX_EXAMPLES].tolist(), columns[:MAX_EXAMPLES].tolist(), strict=True)
    return f"{counted(rows.size, 'entry')}: {examples(first, rows.size)}"
