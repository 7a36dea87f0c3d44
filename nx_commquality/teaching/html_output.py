"""Worked steps as HTML, whose formulas MathJax typesets, as in Jupyter."""

import re
from collections.abc import Iterable
from html import escape

from .blocks import Block, Equation, Math, Table, paragraph

_GRID = "display: grid; grid-template-columns: auto 1fr; align-items: baseline; gap: 0.4em 0.3em"


def as_html(title: str, blocks: Iterable[Block]) -> str:
    """Write a whole explanation."""
    return "\n".join(["<div>", f"<h4>{escape(title)}</h4>", *map(_block, blocks), "</div>"])


def _block(block: Block) -> str:
    if isinstance(block, Equation):
        return _equation(block)
    if isinstance(block, Table):
        return _table(block)
    return f"<p>{paragraph(block, _text, _inline)}</p>"


def _formula(latex: str) -> str:
    return rf"\({escape(latex)}\)"


def _inline(math: Math) -> str:
    return math if re.fullmatch(r"[-\d./]*", math) else _formula(math.as_latex())


def _text(text: str) -> str:
    # MathJax never reads across a tag, so these cannot open a formula.
    return re.sub(r"[$\\]", r"<span>\g<0></span>", escape(text))


def _equation(equation: Equation) -> str:
    """Make each piece a formula of its own, so that the browser can wrap between them."""
    piece = '<span style="display: inline-block; padding: 0.15em 0">{}</span>'
    lines = []
    for number, side in enumerate(equation.sides):
        label = _formula(f"{'{}' if number else equation.name.as_latex()} =")
        pieces = "".join(piece.format(_formula(latex)) for latex in side.displayed_pieces())
        lines.append(f'<div style="text-align: right">{label}</div><div>{pieces}</div>')
    body = "\n".join(lines)
    return (
        f'<div style="{_GRID}; margin: 0.8em 0 0.8em 1.5em; overflow: auto hidden">\n{body}</div>'
    )


def _table(table: Table) -> str:
    cell = '<{0} style="text-align: {1}; padding: 0.2em 0.7em">{2}</{0}>'
    lines, sides = [], ["left"] * table.name_columns + ["right"] * len(table.rows[0])
    for number, row in enumerate(table.cells(_text, _inline)):
        tag = "td" if number else "th"
        cells = (cell.format(tag, side, text) for side, text in zip(sides, row, strict=False))
        lines.append(f"<tr>{''.join(cells)}</tr>")
    head, body = lines[0], "\n".join(lines[1:])
    whole = f'<table style="margin: 1em auto"><thead>{head}</thead><tbody>\n{body}</tbody></table>'
    return f'<div style="overflow-x: auto">{whole}</div>'
