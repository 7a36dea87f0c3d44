"""Find a table's header, and the columns that hold the nodes and the communities."""

from __future__ import annotations

import csv
import re
from typing import NamedTuple

from .rows import first_lines, separator_of, strip_comments

# Each list is in order of preference; names on one line are equally good.
NODE_COLUMNS = [
    "node nodeid nodes vertex vertexid",
    "id",
    "name nodename member members user userid person actor gene protein",
    "label",
]
COMMUNITY_COLUMNS = [
    "community communityid communities comm cluster clusterid module moduleid modularityclass "
    "partition membership communitylabel clusterlabel",
    "group groupid class block club team department party faction category",
    "label labels",
]


class Header(NamedTuple):
    """A table's header, and the columns that could hold the nodes and the communities."""

    separator: str
    names: list[str]
    nodes: list[int]
    communities: list[int]
    is_named: bool = False  # the caller chose the column of communities


def folded(name: str) -> str:
    """Ignore the case, the spaces and the punctuation of a column's name."""
    return re.sub(r"[\W_]", "", name.casefold()) or name.strip()


def with_plain_header(text: str) -> str:
    """Spell out a header whose # names the row numbers, or that of an unnamed pandas Series."""
    if re.match(r"[,;]0\n", text):
        return f"node{text[0]}community{text[2:]}"
    return "row" + text[1:] if re.match(r"#([,;\t])\w.*\1\w", text) else text


def find_header(text: str, node_column: str | None, community_column: str | None) -> Header | None:
    """Look among the first lines for one that names the columns."""
    separator = separator_of(plain := strip_comments(text[:200_000]))
    rows = [cells_of(line, separator) for line in first_lines(plain)]
    best, best_score = None, 0.0
    # A column's name such as 0 is also found among the data, so only the first line counts then.
    is_numbered = any(name and name.strip().isdecimal() for name in (node_column, community_column))
    for number, names in enumerate(rows[: 1 if is_numbered else 30]):
        keys = list(map(folded, names))
        tiers = [folded(community_column)] if community_column else COMMUNITY_COLUMNS
        communities = next(filter(None, (_columns(keys, tier) for tier in tiers)), [])
        tiers = [folded(node_column)] if node_column else NODE_COLUMNS
        nodes = [i for tier in tiers for i in _columns(keys, tier) if [i] != communities]
        found = {*nodes[:1], *communities}
        # A header's word does not come again below, as a label such as "team" would.
        recurs = not is_numbered and any(
            row != names and names[i] in row[i : i + 1] for row in rows for i in found
        )
        is_title = any(len(row) > len(names) + 1 for row in rows[number + 1 :][:3])
        if not found or recurs or (is_title and len(found) < 2) or len(names) < 2:
            continue
        score = bool(nodes) + bool(communities) + (sum(map(bool, names)) > 1) / 2
        if not (nodes and communities) and (len(names) > 2 or number > 5):
            is_grid = len(set(map(len, rows[number:]))) == 1 and separator != " "
            score = 0.1 * (is_grid and number <= 5)
        elif len(names) == 2:  # the other column needs no name
            nodes = nodes or ([] if node_column else [1 - communities[0]])
            communities = communities or ([] if community_column else [1 - nodes[0]])
        if score and score >= best_score:
            best, best_score = (
                Header(separator, names, nodes, communities, bool(community_column)),
                score,
            )
    return best


def cells_of(line: str, separator: str) -> list[str]:
    """Split one line, without its empty cells at the end."""
    if separator == " ":
        line = line.replace("\t", " ").strip()
    cells = next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), [])
    while cells and not cells[-1].strip():
        cells.pop()
    return [cell.strip() for cell in cells]


def _columns(keys: list[str], tier: str) -> list[int]:
    return [i for i, key in enumerate(keys) if key in tier.split()]
