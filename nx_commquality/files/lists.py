"""Files with no header, whose lines are lists of ids: three formats that look alike."""

from __future__ import annotations

import re

import numpy as np

from ..model.conversion import as_list, number_by_appearance
from ..model.errors import InvalidCommunities, brief
from .listing import Listing, is_number_list, is_word
from .lookalikes import BY_COLUMNS, refuse_layout, refuse_printed
from .matching import GraphIds
from .rows import (
    INTEGER,
    SPREADSHEET_ERROR,
    Cells,
    Rows,
    count_distinct,
    first_lines,
    separator_of,
    split_lists,
    strip_comments,
    typed,
)
from .source import Source

MEANINGS = {
    "communities": "a community on each line",
    "named": "a name and then its members",
    "labels": "a node and then its labels",
    "pajek": "a label for each node in turn",
    "columns": "a community in each column",
    "table": "a header, with node_column= and community_column=",
}
_HEADING = (
    "This line does not look like the data below it. If it is a title, start it with '# '. "
    "If it is a header, pass node_column= and community_column=."
)
_NAME = re.compile(r'(?m)^ *([^\s:,;"][^:,;"\t\n]{0,60}):[ \t]+(?=[^\s,;])')


class AmbiguousFormat(InvalidCommunities):
    """The file has more than one sensible reading."""


def read_lists(text: str, format: str | None, graph: GraphIds | None, source: Source) -> Listing:
    """Read the file as "communities", "named" or "labels"; if no format is given, infer it."""
    format = format or _format_by_name(text, source)
    text = _without_comments(text, graph, source)
    refuse_printed(text, source)
    rows = split_lists(_with_names_apart(text), source)
    if not len(rows):
        raise source.error("The file holds no communities.")
    if not format:
        refuse_layout(rows, text, source)
    rows = _without_heading(rows, format, graph, source)
    format = format or _infer(rows, graph, source)
    if format == "communities":
        row = np.arange(len(rows)).repeat(rows.widths)
        listing = Listing(rows.cells, row, range(len(rows)), rows.lines[row])
    elif format == "named":
        row, members = rows.after_first()
        names = np.array([str(name).removesuffix(":") for name in as_list(rows.column(0))], object)
        numbers, distinct = number_by_appearance(as_list(typed(names)))
        listing = Listing(members, numbers[row], distinct, rows.lines[row])
    else:
        if (bare := np.flatnonzero(rows.widths == 1)).size:
            found = brief(rows.row(bare.item(0))[0])
            raise source.error(
                f"{found} has no label, or no node. Add it, or delete the line.",
                rows.lines[bare[0]],
            )
        row, labels = rows.after_first()
        nodes = rows.column(0)
        if _all_end_in_colons(nodes):
            nodes = np.array([node[:-1] for node in nodes], object)
        listing = Listing.from_labels(nodes[row], labels, rows.lines[row], source)
    return check_ids(listing, source)


def check_ids(listing: Listing, source: Source) -> Listing:
    """Refuse a cell that is plainly not one id."""
    if listing.ids.dtype == object and re.search(
        r"[ ;|,\n#]", "".join(ids := as_list(listing.ids))
    ):
        for cell in dict.fromkeys(ids):
            if (
                "\n" in cell
                or SPREADSHEET_ERROR.match(cell)
                or (is_number_list(cell) and cell[0] != "(")
            ):
                message = f"{brief(cell)} is not a node. Check the cell and its separators."
                raise source.error(message, listing.line(ids.index(cell)))
    return listing


def _format_by_name(text: str, source: Source) -> str | None:
    if ".cmty" in source.name or re.fullmatch(r"tp\d*", source.name) or text.startswith("#module "):
        return "communities"
    return "named" if ".circles" in source.name else None


def _without_comments(text: str, graph: GraphIds | None, source: Source) -> str:
    """Blank the comments, but never a line whose first node is a hashtag."""
    plain = strip_comments(text)
    if plain is text:
        return text
    sample = [re.split(r"[\s,;]+", line.strip()) for line in first_lines(plain)]
    if sample[1:] and not any(is_word(words[0]) for words in sample[1:]):
        return plain
    first_data = re.search(r'(?m)^[ \t]*[^\s#%"]', text)
    labels = {words[-1] for words in sample}

    def is_data(line: str, offset: int) -> bool:
        words = re.split(r"[\s,;]+", line.strip())
        if graph is not None:
            return words[0].strip('"') in graph.by_text
        is_heading = first_data and offset < first_data.start() and words[-1] not in labels
        if is_heading and not any(word.startswith("#") for word in words[1:]):
            return False
        raise source.error(
            f"{brief(words[0])} may be a node or a comment. Put a space after a comment's mark; "
            "for nodes, pass graph= or add a header such as node,community.",
            text.count("\n", 0, offset) + 1,
        )

    return strip_comments(text, is_data)


def _with_names_apart(text: str) -> str:
    """Make the name in lines such as "Community 1: 8, 14" one cell."""
    lines = first_lines(text)
    if not (lines and all(map(_NAME.match, lines))):
        return text
    separator = separator_of(_NAME.sub("", "\n".join(lines)))
    if separator == " " and not any(" " in line.split(":")[0] for line in lines):
        return text
    return _NAME.sub(rf'"\1:"{separator}', text)


def _without_heading(
    rows: Rows, format: str | None, graph: GraphIds | None, source: Source
) -> Rows:
    """Skip a title or a header whose words are plainly not data; refuse one that may be."""
    if rows.cells.dtype != object:
        return rows

    def is_words(index: int) -> bool:
        cells = rows.row(index)
        if graph and graph.share_known(np.array(cells, object)) >= 0.5:
            return False
        return 3 * sum(map(is_word, cells)) >= 2 * len(cells)

    def are_pairs(body: Rows) -> bool:
        return format in (None, "labels") and bool((body.widths == 2).all())

    top = next((i for i in range(min(len(rows), 10)) if not is_words(i)), 0)
    if graph and graph.share_known(np.array(rows.row(0)[:1], object)):
        return rows
    if top and len(body := rows.from_row(top)) > 1:
        is_numeric = _are_integers(body.cells)
        if are_pairs(body) and (graph or any(_are_integers(body.column(i)) for i in (0, 1))):
            return body
        if is_numeric and rows.widths[top - 1] == body.widths.max() > 1:
            raise source.error(f"{_HEADING} {BY_COLUMNS}", rows.lines[top - 1])
        if is_numeric and graph:
            return body
        if is_numeric:
            raise source.error(_HEADING, rows.lines[0])
    # In a table of words, a header differs from a row only in that its label is not used again.
    may_be_table = not (format or graph) and source.name.endswith((".csv", ".tsv"))
    if (
        may_be_table
        and are_pairs(rows)
        and is_words(0)
        and rows.row(0)[1] not in rows.column(1)[1:]
    ):
        raise source.error(f'{_HEADING} If it is data, pass format="labels".', rows.lines[0])
    return rows


def _infer(rows: Rows, graph: GraphIds | None, source: Source) -> str:
    if rows.cells.dtype == object and graph is None:
        is_spaced = np.array([" " in cell for cell in rows.cells], bool)
        lone = (rows.widths == 1) & is_spaced[rows.starts]
        if lone.any() and lone.sum() == is_spaced.sum():
            raise source.error(
                "Spaces seem to separate this line, but not the others. Use one separator; if "
                'the line is one node, pass format="communities".',
                rows.lines[lone.argmax()],
            )
    fitting = _readings(rows, graph, source)
    says_labels = re.search(r"label|membership|^community\.dat$", source.name)
    if says_labels and "labels" in fitting:
        return "labels"
    if says_labels and rows.widths.min() > 1 and count_distinct(rows.column(0)) == len(rows):
        fitting = ["labels", *fitting]
    if len(fitting) == 1:
        return fitting[0]
    choices = ", ".join(f'format="{name}" ({MEANINGS[name]})' for name in fitting)
    raise AmbiguousFormat(str(source.error(f"The format is not clear. These fit: {choices}.")))


def _readings(rows: Rows, graph: GraphIds | None, source: Source) -> list[str]:
    """Return the formats under which the rows make sense."""
    firsts, (_, others) = rows.column(0), rows.after_first()
    count, widest = len(rows), rows.widths.max()
    if widest == 1:
        return ["communities", "pajek"]
    n_firsts, n_others = count_distinct(firsts), count_distinct(others)
    once_each = n_firsts == count
    may_be_labels = rows.widths.min() > 1 and (once_each or widest == 2)
    few_labels = 2 * n_others <= n_firsts and count >= 4
    if _all_end_in_colons(firsts):
        return ["named", "labels"] if may_be_labels and n_others < count else ["named"]
    known = (graph.share_known(firsts), graph.share_known(others)) if graph else None
    if known and not known[0] and known[1] > 0.5:
        return ["named"]
    lists_all_nodes = graph is not None and n_firsts == len(graph.nodes) and n_others < count
    if (
        known
        and known[0] > 0.5
        and may_be_labels
        and (not known[1] or (lists_all_nodes and once_each))
    ):
        return ["labels"]
    is_grid = widest == rows.widths.min() > 2 and not _are_integers(rows.cells)
    if is_grid and source.name.endswith((".csv", ".tsv")) and not (known and min(known) == 1):
        return ["table", "columns", "communities", "named", "labels"]
    if may_be_labels and few_labels and 2 * np.count_nonzero(rows.widths == 2) >= count:
        return ["labels"]
    if _is_another_kind(firsts, others):
        return ["named", "labels"] if may_be_labels and n_others <= count else ["named"]
    is_counter = count > 2 and _are_integers(firsts) and (np.diff(typed(firsts)) == 1).all()
    is_disjoint = count_distinct(rows.cells) == rows.cells.size
    if rows.widths.min() == 1 and not is_counter and n_others >= count // 2:
        return ["communities"]
    if widest > 2 and (is_disjoint or (n_others > count and not is_counter)):
        return ["communities"]
    return ["communities", "named", "labels"]


def _is_another_kind(firsts: Cells, others: Cells) -> bool:
    """Tell whether the first column has a pattern, such as c1 and c2, that no other cell has."""
    if firsts.dtype != object or not all(map(is_word, firsts[:1000])):
        return False
    if _are_integers(others):
        return True
    stems = [{cell.rstrip("0123456789") for cell in cells[:1000]} for cells in (firsts, others)]
    return (
        len(stems[0]) == 1 < firsts.size
        and firsts[0][-1].isdigit()
        and stems[0].isdisjoint(stems[1])
    )


def _all_end_in_colons(cells: Cells) -> bool:
    return cells.dtype == object and all(cell.endswith(":") for cell in cells)


def _are_integers(cells: Cells) -> bool:
    return cells.dtype != object or all(map(INTEGER.fullmatch, cells))
