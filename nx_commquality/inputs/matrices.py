"""Read an adjacency matrix's edges into arrays."""

from typing import Any

import numpy as np
from scipy import sparse

from ..model.errors import MAX_EXAMPLES, InvalidWeight, counted, examples
from .networkx_graphs import Edges


def read_matrix(A: Any, directed: bool) -> tuple[int, Edges]:
    """Return the number of nodes and the edges, sharing no memory with `A`."""
    if not sparse.issparse(A):
        A = np.asarray(A)
    if A.ndim != 2 or A.shape[0] != A.shape[1]:
        raise InvalidWeight(f"An adjacency matrix is square, but this one has shape {A.shape}.")
    if A.dtype.kind not in "biuf":
        raise InvalidWeight(f"Weights must be real numbers, but the matrix holds {A.dtype}.")
    if not (sparse.issparse(A) and A.format == "csr" and A.has_canonical_format):
        # Floats first: repeated entries add up, and small integers would overflow.
        if sparse.issparse(A):
            A = A.tocoo()
            A = sparse.csr_array((A.data.astype(float), (A.row, A.col)), shape=A.shape)
        else:
            A = sparse.csr_array(A.astype(float, copy=False))
    size, head, weights = A.shape[0], A.indices[: A.nnz], A.data[: A.nnz]
    tail = np.arange(size, dtype=head.dtype).repeat(np.diff(A.indptr))
    if not np.isfinite(weights).all():
        bad = ~np.isfinite(weights)
        raise InvalidWeight(f"The matrix is not finite in {_cells(tail[bad], head[bad])}.")
    if not directed:
        rows, columns = (A != A.T).nonzero()
        if rows.size:
            raise InvalidWeight(
                f"The matrix differs from its transpose in {_cells(rows, columns)}. "
                "Pass directed=True, or make it symmetric, as (A + A.T) / 2 does."
            )
        keep = head >= tail
        tail, head, weights = tail[keep], head[keep], weights[keep]
    return size, Edges(tail.astype(np.int64), head.astype(np.int64), weights.astype(float))


def _cells(rows: Any, columns: Any) -> str:
    first = zip(rows[:MAX_EXAMPLES].tolist(), columns[:MAX_EXAMPLES].tolist(), strict=True)
    return f"{counted(rows.size, 'entry')}: {examples(first, rows.size)}"
