"""Worked steps as plain text, for a terminal."""

from collections.abc import Iterable
from textwrap import indent

from ..alignment import display_width, padded
from .blocks import Block, Equation, Math, Table, paragraph

WIDTH, MARGIN, GAP = 88, "    ", "  "
_GLUE = "\0"  # stands for the spaces of a formula while its sentence is wrapped


def as_text(title: str, blocks: Iterable[Block]) -> str:
    """Write a whole explanation."""
    return "\n\n".join([f"{title}\n{'=' * len(title)}", *map(_block, blocks)])


def _block(block: Block) -> str:
    if isinstance(block, Equation):
        return indent(_equation(block), MARGIN)
    if isinstance(block, Table):
        room = WIDTH - len(MARGIN) + len(GAP)
        parts = block.split(lambda cell: display_width(cell) + len(GAP), room)
        return indent("\n\n".join(map(_table, parts)), MARGIN)
    words = paragraph(block, str, lambda math: math.as_text().replace(" ", _GLUE)).split(" ")
    return "\n".join(_wrapped(words, WIDTH)).replace(_GLUE, " ")


def _wrapped(pieces: list[str], width: int) -> list[str]:
    lines = pieces[:1]
    for piece in pieces[1:]:
        if display_width(longer := f"{lines[-1]} {piece}") <= width:
            lines[-1] = longer
        else:
            lines.append(piece)
    return lines


def _equation(equation: Equation) -> str:
    name = equation.name.as_text()
    hanging = " " * len(f"{name} = ")
    lines = []
    for number, side in enumerate(equation.sides):
        first, *rest = _wrapped(side.as_text().split("\n"), WIDTH - len(MARGIN + hanging))
        lines += [f"{'' if number else name:{len(name)}} = {first}", *(hanging + r for r in rest)]
    return "\n".join(lines)


def _table(table: Table) -> str:
    rows, widths = table.cells(str, Math.as_text), list(map(int, table.widths(display_width)))
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(
        GAP.join(
            padded(cell, widths[column], right=column >= table.name_columns)
            for column, cell in enumerate(row)
        ).rstrip()
        for row in rows
    )
