"""A sheet with a community in each column, and its name on top."""

import numpy as np

from ..node_ids import plain_id
from ..rows import as_text, separator_of, split_table
from ..text import Source, first_lines, strip_comments
from .listing import Listing
from .lists import MEANINGS


def read_columns(text: str, source: Source) -> Listing:
    """Read each column. A first one with no name holds pandas' row numbers."""
    text = strip_comments(text, lambda _: True)
    rows = split_table(text, separator_of(first_lines(text)), source)
    if len(rows) < 2:
        raise source.error("The table has no rows below its header.")
    names, (row, column, cells) = rows.row(0), rows.filled()
    keep = (row > 0) & (column >= (not names[0]))
    column, lines = column[keep], rows.lines[row[keep]]
    for line in lines[~np.array([*map(bool, names), False]).take(column, mode="clip")][:1]:
        raise source.error("A column has no name on top.", line=line)
    used, community = np.unique(column, return_inverse=True)
    ids = np.array(list(map(plain_id, as_text(cells[keep]))), object)
    return Listing(MEANINGS["columns"], ids, community, [names[i] for i in used], lines)
