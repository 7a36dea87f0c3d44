"""NumPy's .npy files, never with pickles."""

from __future__ import annotations

import io

import numpy as np

from ..rows import is_empty
from ..text import Source
from .listing import Listing
from .pajek import by_position
from .xlsx import as_line


def read_npy(data: bytes, source: Source) -> Listing | str:
    """Read a vector as a label for each node in turn. A table becomes text."""
    with source.parsing("array"):
        array = np.load(io.BytesIO(data), allow_pickle=False)
        array = array.astype(str) if array.dtype.kind == "S" else array
    if array.dtype.kind not in "biufU" or array.ndim not in (1, 2) or not array.nbytes:
        raise source.error(
            f"The array holds {array.dtype} in the shape {array.shape}.",
            "Save a label for each node, or rows of a node and its label.",
        )
    if array.size not in array.shape:
        return "\n".join(map(as_line, array.tolist()))
    labels = array.ravel()
    if np.can_cast(labels.dtype, np.int64):
        labels = labels.astype(np.int64)
    else:
        labels = np.array(list(map(str, labels.tolist())), object)
    entries = np.arange(1, labels.size + 1)
    for entry in entries[is_empty(labels)][:1]:
        raise source.error("The label is empty.", line=entry)
    return by_position(labels, entries, (0, 1), source)
