"""Every decision on what a file is: signatures, headers, comments and bare lists.

A declaration decides. Content only rules a reading out, by the exact conditions in docs/files.md.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from functools import partial
from string import digits
from typing import NamedTuple

import numpy as np

from ..model.arrays import sorted_distinct
from ..model.errors import Option, brief
from .node_ids import INTEGER, NUMBER, GraphIds, is_word, typed
from .rows import Cells, Rows, cells_of, separator_of
from .text import AS_COMMENT, COMMENT, Line, Source, first_lines, line_of, strip_comments

TITLES = 30  # a header stands within so many lines

# Known columns, in order of preference; the names in one string are equally good.
NODE_COLUMNS = (
    "members",
    "node nodeid nodes vertex vertexid",
    "id",
    "name nodename member user userid person actor gene protein",
    "label",
)
COMMUNITY_COLUMNS = (
    "community communityid communities comm cluster clusterid module moduleid modularityclass "
    "partition membership communitylabel clusterlabel",
    "group groupid class block club team department party faction category",
    "label labels",
)
MEMBERSHIP_COLUMNS = NODE_COLUMNS, COMMUNITY_COLUMNS
TAIL_COLUMNS = ("source from src node1 fromnodeid id1 sender",)
HEAD_COLUMNS = ("target to dst node2 tonodeid id2 receiver",)
WEIGHT_COLUMNS = ("weight", "weights w")

# Each format with the end of its files' names, and its own start.
BINARY = {
    "npy": ("", rb"\x93NUMPY"),
    "npz": (r"\.npz", b""),
    "xlsx": (r"\.xls[xm]", b""),
    "a zip archive": ("", rb"PK\x03\x04"),
    "an old .xls workbook": ("", rb"\xd0\xcf\x11\xe0"),
    "a pickle": (r"\.g?pickle|\.pkl", rb"\x80[\x04\x05]\x95"),
    "a MATLAB .mat file or a dense matrix": (r"\.mat", b"MATLAB "),
    "an LGL file (.lgl)": (r"\.lgl", b""),
    "a Graphviz file (.dot)": (r"\.dot|\.gv", b""),
    "graphml": ("", rb"(?s)\W*<.*<graphml\b|\W*<graphml\b"),
    "gexf": ("", rb"(?s)\W*<.*<gexf\b|\W*<gexf\b"),
}
COMMUNITY_TEXT = {
    "json": (r"\.json", r'(?m)\A\s*(\[\s*(\[|$)|\{\s*("|$))'),
    "pajek": ("", r'(?im)^[ \t"]*\*vertices\b'),
    "infomap": (
        r"\.f?tree",
        r"(?im)^#?\W*(path\W+flow\W|(node|state)_id\W+module\W+flow)"
        r'|\A\s*[0-9]+(:[0-9]+)+[ \t,;]+[-+0-9.e]+[ \t,;]+"',
    ),
    "clu": (r"\.clu", ""),
    "communities": (r"\.cmty\b.*", r"(?m)^#module [0-9]"),
    "named": (r"\.circles\b.*", ""),
}
GRAPH_TEXT = {
    "mtx": (r"\.mtx", r"(?i)\A\s*%+MatrixMarket"),
    "gml": (r"\.gml", r'(?m)^[^#"\n]*?\bgraph\s*\['),
    "pajek": ("", r'(?im)^[ \t"]*\*(vertices|network|edges|arcs|links)\b'),
    "adjlist": (r"\.adjlist", ""),
}


class Header(NamedTuple):
    """A table's column names; "" stands above row names. With no header, the line is 0."""

    names: list[str]
    line: int
    separator: str

    def find(self, tiers: Sequence[str]) -> list[list[int]]:
        """Return the columns that have a known name, by preference."""
        keys = list(map(folded, self.names))
        found = ([i for i, key in enumerate(keys) if key in tier.split()] for tier in tiers)
        return list(filter(None, found))

    def named(self, name: object) -> list[int]:
        """Return the columns of this name: as written, or else however it is spelt."""
        exact = [i for i, written in enumerate(self.names) if written == str(name)]
        return exact or [i for tier in self.find([folded(str(name))]) for i in tier]


def folded(name: str) -> str:
    """Ignore the case, the spaces and the punctuation of a column's name."""
    return re.sub(r"[\W_]", "", name.casefold()) or name.strip()


def binary_signature(data: bytes, source: Source) -> str | None:
    """Name the format of a file that is not read as plain text."""
    start = data[:4000].replace(b"\0", b"")  # XML may be UTF-16
    for format, (ending, magic) in BINARY.items():
        if _ends(source, ending) or (magic and re.match(magic, start)):
            return format
    return None


def signature(text: str, formats: dict[str, tuple[str, str]], source: Source) -> str | None:
    """Name the format that the file's name or a program's own line declares."""
    starts = text[:20_000], strip_comments(text[:200_000])[:20_000]
    for format, (ending, line) in formats.items():
        if _ends(source, ending) or (line and any(re.search(line, start) for start in starts)):
            return format
    return None


def find_header(
    text: str,
    known: Sequence[Sequence[str]],
    wanted: Collection[str],
    graph: GraphIds | None,
    source: Source,
) -> Header | None:
    """Find the line with the `wanted` names, or else the header. `known` are the columns' names."""
    lines = first_lines(strip_comments(text))
    if len(lines) < 2:  # each row may start with a hashtag
        lines = first_lines(strip_comments(text, lambda _: True))

    def is_named(header: Header) -> bool:
        if wanted:
            return all(map(header.named, wanted))
        first, second = ({i for tier in header.find(tiers) for i in tier} for tiers in known[:2])
        return bool(first and second and len(first | second) > 1)

    header = _named_header(lines, is_named, None if wanted else partial(_is_data, graph=graph))
    header = header or _commented_header(text, lines, is_named, () if wanted else known)
    header = header or (None if wanted else _plain_header(lines, known, graph))
    if not header:
        return None
    body = [cells_of(line, header.separator) for number, line in lines if number > header.line]
    for number, line in lines[: len(lines) - len(body)][:-1]:
        row = cells_of(line, header.separator)
        is_full = len(_filled(row)) == len(_filled(header.names)) > 1 and row != header.names
        is_like_data = is_full and (NUMBER.fullmatch(row[0]) or _comes_again(row, body, graph))
        if is_like_data or all(map(NUMBER.fullmatch, _filled(row))):
            cause = "A row of data stands above the header."
            raise source.error(cause, f"Move it below. {AS_COMMENT}", line=number)
    return header._replace(names=[""] * _has_row_names(header.names, body) + header.names)


def _named_header(
    lines: list[Line], is_named: Callable[[Header], bool], is_data: Callable[..., bool] | None
) -> Header | None:
    """Find the first line with the names. Above another such line, it is a title."""
    headers = [_as_header(line) for line in lines[:TITLES]]
    for top, header in enumerate(headers):
        if is_named(header) and not any(map(is_named, headers[top + 1 : top + 2])):
            body = [cells_of(line, header.separator) for _, line in lines[top + 1 :]]
            least = len(header.names) if header.separator == " " else 2
            has_columns = not body or max(map(len, body[:2])) >= least
            if has_columns and not (is_data and is_data(header, body)):
                return header
    return None


def _commented_header(
    text: str, lines: list[Line], is_named: Callable[[Header], bool], known: Sequence[Sequence[str]]
) -> Header | None:
    """Find a comment above the rows that has the names, and a cell for each column."""
    separator = separator_of(lines)
    for number, line in reversed(first_lines(text)):
        if lines and number < lines[0][0] and COMMENT.match(line):
            header = _as_header((number, re.sub("[#%]+", "", line, count=1)))
            widths = {len(cells_of(row, separator)) for _, row in lines} if is_named(header) else ()
            if widths == {len(header.names) - 1} and not header.names[0]:
                del header.names[0]
            # Words between spaces may be a sentence, unless each is a column's name.
            named = {i for tiers in known for tier in header.find(tiers) for i in tier}
            is_sentence = known and header.separator == " " and len(named) < len(header.names)
            if widths == {len(header.names)} and not is_sentence:
                return header._replace(separator=separator)
    return None


def _plain_header(
    lines: list[Line], known: Sequence[Sequence[str]], graph: GraphIds | None
) -> Header | None:
    """Take the first row below any titles, if it is words above numbers or has a known name."""
    separator = separator_of(lines)
    rows = [cells_of(line, separator) for _, line in lines]
    for top, names in enumerate(rows[:-1][:TITLES]):
        header, body = Header(names, lines[top][0], separator), rows[top + 1 :]
        width, width_below = len(_filled(names)), len(_filled(body[0]))
        has_row_names = _has_row_names(names, body) or not names[0]
        fits = width and len(body[0]) >= width >= width_below - has_row_names
        is_grid = top == 0 or len(set(map(len, body))) == 1
        if fits and is_grid and _names_columns(header, body, known, graph):
            return header
        if width == width_below:  # a row like the next is no title
            break
    return None


def _names_columns(
    header: Header, body: list[list[str]], known: Sequence[Sequence[str]], graph: GraphIds | None
) -> bool:
    words, shift = _filled(header.names), _has_row_names(header.names, body)
    if not header.names[0] and is_numbering(words):  # pandas' index and default names
        return all(row[0] for row in body)
    if not all(map(is_word, words)) or (graph and any(map(graph.holds, words))):
        return False
    columns = (_column(body, i + shift) for i, name in enumerate(header.names) if name)
    if any(cells and all(map(NUMBER.fullmatch, cells)) for cells in columns):
        return True
    is_known = any(map(header.find, known)) and not _comes_again(words, body, None)
    stems = {folded(word).rstrip(digits) for word in words}  # as in "Group 1", "Group 2"
    are_groups = stems.issubset(" ".join(COMMUNITY_COLUMNS).split())
    return (is_known or are_groups) and not _is_data(header, body, graph)


def is_numbering(cells: list[str]) -> bool:
    """Tell whether the cells are 0, 1, ..., as pandas names columns by default."""
    return cells == list(map(str, range(len(cells))))


def without_comments(
    text: str, header: Header | None, graph: GraphIds | None, source: Source
) -> str:
    """Blank the comments. Where lines start with words, #tag may be one of them."""
    plain = strip_comments(text)
    if plain is text:
        return text
    lines = first_lines(plain)
    separator = header.separator if header else separator_of(lines or first_lines(text))
    rows = [cells_of(line, separator) for _, line in lines]
    are_numbered = rows and not any(is_word(row[0]) for row in rows[1:] or rows if row)
    has_tags = graph and any(node.startswith(("#", "%")) for node in graph.by_text)

    def is_data(line: re.Match[str]) -> bool:
        cells = _filled(cells_of(line[0], separator))
        if graph and graph.holds(cells[0]):
            return True
        if are_numbered or (graph and not has_tags and not any(map(graph.holds, cells))):
            return False
        if header:
            return len(cells) > 1
        if set(map(len, rows)) == {2} and len(cells) != 2 and not _comes_again(cells, rows, graph):
            return False  # neither a pair like the others, nor a node with their labels
        remedy = "Put a space after a comment's mark. For a node, pass ", Option("graph")
        raise source.error(
            f"{brief(cells[0])} may be a node or a comment.",
            *(remedy[:1] if graph else (*remedy, ", or ")),
            "save a table with the header node,community.",
            line=line_of(line),
        )

    return strip_comments(text, is_data)


def bare_format(rows: Rows, graph: GraphIds | None) -> str | None:
    """Tell what lines with no header are; None if that is unclear."""
    firsts, others = rows.column(0), rows.after_first[1]
    narrowest, widest = int(rows.widths.min()), int(rows.widths.max())
    n_firsts, n_others = _count(firsts), _count(others)
    if widest == 1:
        return "pajek" if n_firsts < len(rows) else None
    if end_in_colons(firsts) and n_others >= n_firsts:
        return "named"
    are_pairs = narrowest == widest == 2
    like_edges = are_pairs and n_firsts < len(rows) and _count(rows.cells) < n_firsts + n_others
    if like_edges and (graph is None or graph.has_edges(firsts, others)):
        return None
    if narrowest > 1 and n_others < n_firsts:
        are_labels = are_pairs or (n_firsts == len(rows) and narrowest < widest)
        return "labels" if are_labels and not _complete_the_nodes(rows, n_firsts) else None
    if (
        are_pairs
        or lacks_a_label(rows)
        or (narrowest == widest and not (_are_disjoint(rows) or _are_sets(rows, graph)))
    ):
        return None
    if not any(map(graph.holds, firsts)) if graph else _are_words_before_integers(firsts, others):
        return "named"
    counts_up = any(np.array_equal(typed(firsts), np.arange(len(rows)) + n) for n in (0, 1))
    if end_in_colons(firsts) or (counts_up and not _are_disjoint(rows)):
        return None
    if not graph and _are_numbered_words(firsts, others):
        return None
    return "communities"


def lacks_a_label(rows: Rows) -> bool:
    """Tell whether the lines are pairs whose second cells repeat, but for some of one cell."""
    seconds = rows.after_first[1]
    return int(rows.widths.min()) < int(rows.widths.max()) == 2 and _count(seconds) < seconds.size


def is_known_header(rows: Rows, graph: GraphIds | None) -> bool:
    """Tell whether the first row is the known names of the two columns, and neither is data."""
    top = rows.row(0)
    if len(top) != 2 or not all(map(Header(top, 0, "").find, MEMBERSHIP_COLUMNS)):
        return False
    return not _comes_again(top, [row for row, _ in rows], graph)


def may_be_numbering(rows: Rows, separator: str) -> bool:
    """Tell whether the first row may be pandas' header 0,1,...: a partition stands below it."""
    top = rows.row(0)
    if separator == " " or len(rows) < 2 or len(top) < 2 or not is_numbering(top):
        return False
    are_pairs = (rows.widths == 2).all()
    nodes = (rows.column(0)[1:] if are_pairs else rows.cells[len(top) :]).tolist()
    written = {str(node).removesuffix(".0") for node in nodes}
    comes_again = written.issuperset(top[:1] if are_pairs else top[1:])
    return len(written) == len(nodes) and (comes_again or all(map(is_word, written)))


def may_be_header(rows: Rows, graph: GraphIds | None, source: Source) -> bool:
    """Tell whether a first row of words may name the columns of the words below it."""
    top = rows.row(0)
    is_grid = len(rows) > 1 and len(top) > 1 and (rows.widths == len(top)).all()
    is_table = len(top) == 2 or graph or _ends(source, r"\.[ct]sv|\.xls[xm]")
    if not (is_grid and is_table and all(map(is_word, top))):
        return False
    if graph and any(map(graph.holds, top)):
        return False
    return set(top).isdisjoint(rows.cells[len(top) :].tolist())


def stray_line(ids: Cells, lines: Cells) -> int | None:
    """Find a title or a total: text that starts lines above or below more lines of numbers."""
    if ids.dtype != object or not ids.size:
        return None
    top, last = 0, int(lines.searchsorted(lines[-1]))
    while top < last and not NUMBER.fullmatch(ids[top]) and lines[top] < lines[0] + TITLES:
        top = int(lines.searchsorted(lines[top], "right"))
    stop = ids.size if NUMBER.fullmatch(ids[last]) else last
    if (top, stop) == (0, ids.size) or not all(map(NUMBER.fullmatch, ids[top:stop])):
        return None
    is_outnumbered = _count(lines[top:stop]) >= max(_count(lines[:top]), 1)
    return (0 if top else last) if is_outnumbered else None


def end_in_colons(cells: Cells) -> bool:
    """Tell whether each cell is a name such as "c1:"."""
    return cells.dtype == object and all(cell.endswith(":") for cell in cells)


def repeats_in_a_line(rows: Rows, start: int = 0) -> bool:
    """Tell whether a line holds a value twice, from this cell on."""
    is_wide = bool(rows.widths.max() > start + 1)
    return is_wide and any(len(set(row[start:])) < len(row) - start for row, _ in rows)


def _ends(source: Source, ending: str) -> bool:
    return bool(ending and re.search(f"({ending})$", source.name))


def _as_header(line: Line) -> Header:
    separator = separator_of([line])
    return Header(cells_of(line[1], separator), line[0], separator)


def _filled(row: list[str]) -> list[str]:
    return list(filter(None, row))


def _column(body: list[list[str]], index: int) -> list[str]:
    return _filled([row[index] for row in body if index < len(row)])


def _comes_again(row: list[str], body: list[list[str]], graph: GraphIds | None) -> bool:
    cells = {cell for other in body if _filled(other) != _filled(row) for cell in other}
    return any(cell in cells or (graph and graph.holds(cell)) for cell in _filled(row))


def _is_data(header: Header, body: list[list[str]], graph: GraphIds | None) -> bool:
    """Rule out known names: "team" comes again as a label, node1 is above node7, all are nodes."""
    others = [row for row in body if row != header.names]
    labels = [i for tier in header.find(COMMUNITY_COLUMNS) for i in tier]
    stems = [(i, name.rstrip(digits)) for i, name in enumerate(header.names) if is_word(name)]
    return (
        any(header.names[i] in _column(others, i) for i in labels)
        or any(
            stem != header.names[i] and stem in [c.rstrip(digits) for c in _column(others, i)]
            for i, stem in stems
        )
        or bool(graph and all(map(graph.holds, header.names)))
    )


def _has_row_names(names: list[str], body: list[list[str]]) -> bool:
    """Tell whether the header is one cell short, above rows that start with distinct names."""
    rows = [row for row in body if row != names]
    are_longer = all(len(row) == len(names) + 1 and row[-1] for row in rows)
    return bool(rows) and are_longer and len({row[0] for row in rows}) == len(rows)


def _count(cells: Cells) -> int:
    return len(set(cells.tolist())) if cells.dtype == object else sorted_distinct(cells).size


def _are_disjoint(rows: Rows) -> bool:
    return _count(rows.cells) == rows.cells.size


def _are_sets(rows: Rows, graph: GraphIds | None) -> bool:
    are_nodes = graph and all(map(graph.holds, set(rows.cells.tolist())))
    return bool(are_nodes) and not repeats_in_a_line(rows)


def _complete_the_nodes(rows: Rows, n_firsts: int) -> bool:
    """Tell whether the other cells start above 1, and make a run of numbers with the first."""
    if rows.cells.dtype == object or rows.after_first[1].min() < 2:
        return False
    return n_firsts < _count(rows.cells) == int(np.ptp(rows.cells)) + 1


def _are_numbered_words(firsts: Cells, others: Cells) -> bool:
    """Tell whether the first cells are one word with a number, as c1 and c2, and no other is."""
    if firsts.dtype != object or len(stems := {cell.rstrip(digits) for cell in firsts}) > 1:
        return False
    return len(set(firsts)) > 1 and stems.isdisjoint(cell.rstrip(digits) for cell in others)


def _are_words_before_integers(firsts: Cells, others: Cells) -> bool:
    is_text = firsts.dtype == object
    return is_text and all(map(is_word, firsts)) and all(map(INTEGER.fullmatch, others))
