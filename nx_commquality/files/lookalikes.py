"""Refuse files that only look like lists of ids. Read as such, they would give plausible scores."""

import re

from ..model.errors import brief
from .rows import Rows, count_distinct, first_lines
from .source import Source

_PRINTED = re.compile(
    r"([^:]*:)?\s*(frozenset\()?(\[.*[, ].*\]|\{.*[, ].*\}|\(([^(),]*,){2}[^()]*\))\)?,?\s*"
)
_COLUMN_NAME = re.compile(r"(?i)(class|cluster|community|group|module|team)[ _]?(\d+|\b[a-z])")
BY_COLUMNS = 'If each column is a community with its name on top, pass format="columns".'


def refuse_printed(text: str, source: Source) -> None:
    """Refuse lines such as {0, 1, 2}, whose brackets would stick to the first and last ids."""
    for line in first_lines(text):
        if _PRINTED.fullmatch(line[:300] + line[300:][-5:]):
            raise source.error(
                f"{brief(line)} is Python's notation. Write the ids without brackets, or save "
                "them with json.dump([list(c) for c in communities], file).",
                text.count("\n", 0, text.index(line)) + 1,
            )


def refuse_layout(rows: Rows, text: str, source: Source) -> None:
    """Refuse matrices, vectors and sheets, among files whose format is to be inferred."""
    widest = int(rows.widths.max())
    is_grid = widest > 2 and len(rows) > 2 and (rows.widths == widest).all()
    if is_grid and count_distinct(rows.from_row(1).after_first()[1]) <= 2:
        raise source.error(
            "This looks like a membership matrix. Write each node and its label instead."
        )
    if len(rows) == 1 and 2 * count_distinct(rows.cells) <= widest:
        raise source.error(
            'The ids on this line repeat. If they are labels in turn, pass format="pajek".',
            rows.lines[0],
        )
    if len(rows) < 2 or not 2 <= rows.widths[0] >= widest - 1:
        return
    if _has_numbered_columns(rows, text):
        raise source.error(
            "This line seems to number the columns, as pandas does. Save the file with "
            f"header=False, index=False; if the line is data, pass format=. {BY_COLUMNS}",
            rows.lines[0],
        )
    if all(map(_COLUMN_NAME.fullmatch, rows.row(0))) and not _COLUMN_NAME.match(rows.row(1)[0]):
        raise source.error(f"This line looks like a header. {BY_COLUMNS}", rows.lines[0])


def _has_numbered_columns(rows: Rows, text: str) -> bool:
    top, body = rows.row(0), rows.from_row(1)
    if top != list(map(str, range(len(top)))) or not re.search(r"[,;\t]", first_lines(text)[0]):
        return False
    if re.match(r"\s*[,;]", text):  # the index has no name
        return True
    is_pairs = len(top) == 2 and (body.widths == 2).all()
    cells = body.column(0) if is_pairs else body.cells
    nodes = {str(cell).removesuffix(".0") for cell in cells.tolist()}
    # Without the line the rest is a partition, in which its numbers come again or have no place.
    comes_again = nodes.issuperset(top[:1] if is_pairs else top[1:])
    return len(nodes) == cells.size and (comes_again or not any(map(str.isdigit, nodes)))
