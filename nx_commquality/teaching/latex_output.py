"""Worked steps as LaTeX that needs no package, and stays within an article's margins."""

from collections.abc import Iterable
from math import ceil
from unicodedata import normalize

from ..latex import escape
from .blocks import Block, Equation, Math, Table, paragraph

# In ems: the line of a standard article in each size of type, a cell, and the gap between two.
SMALL_LINE, FOOTNOTE_LINE, WIDEST_CELL, GAP = 35, 38, 13, 0.8
TALLEST = 22  # rows: a table cannot break across pages, so a longer one is set in parts
STAY = r"\csname @beginparpenalty\endcsname=10000 "  # on the page of the sentence before


def as_latex(title: str, blocks: Iterable[Block]) -> str:
    """Write a whole explanation."""
    return "\n\n".join([rf"\subsection*{{{escape(title)}}}", *map(_block, blocks)]) + "\n"


def _block(block: Block) -> str:
    if isinstance(block, Equation):
        return _equation(block)
    if isinstance(block, Table):
        return _table(block)
    return rf"\smallskip{{\raggedright {paragraph(block, _text, _inline)}\par}}"


def _inline(math: Math) -> str:
    return f"${math.as_latex()}$"


def _text(text: str) -> str:
    """Escape text, and let a word that would overflow its cell break anywhere."""
    return " ".join(
        r"\allowbreak{}".join(map(escape, word)) if _ems(word) > WIDEST_CELL else escape(word)
        for word in normalize("NFC", text).split(" ")
    )


def _equation(equation: Equation) -> str:
    """Set the sides as items of a list, which TeX wraps to any line and breaks across pages."""
    label = f"${equation.name.as_latex()} =$"
    lines = [
        rf"\begin{{list}}{{$=$}}{{\settowidth{{\labelwidth}}{{{label}}}\leftmargin=\labelwidth",
        rf"\advance\leftmargin by 1.5em \labelsep=0.3em \itemsep=1ex \parsep=0pt {STAY}}}",
        r"\raggedright\lineskiplimit=1ex \lineskip=1ex",
    ]
    for number, side in enumerate(equation.sides):
        pieces = "\\allowbreak\n".join(f"${{{piece}}}$" for piece in side.displayed_pieces())
        lines.append(rf"\item {pieces}" if number else rf"\item[{{{label}}}] {pieces}")
    return "\n".join([*lines, r"\end{list}"])


def _ems(text: str) -> float:
    """Estimate the width of text in Computer Modern, from above."""

    def width(character: str) -> float:
        if character in " ,.:;fijl":
            return 0.34
        if character.isdigit() or character in "/()_^":
            return 0.5
        return 0.56 if "a" <= character <= "z" and character not in "mw" else 1.03

    return sum(map(width, text))


def _column_width(cell: str) -> float:
    return min(_ems(cell), WIDEST_CELL) + GAP


def _table(table: Table) -> str:
    is_roomy = sum(width + GAP for width in table.widths(_column_width)) <= SMALL_LINE
    size, margin = ("small", GAP) if is_roomy else ("footnotesize", GAP / 2)
    opening = rf"\begin{{list}}{{}}{{{STAY}\leftmargin=0pt}}\centering\item"
    opening += rf"\{size}\tabcolsep={margin}em \lineskip=2ex"
    opening += r" \renewcommand{\arraystretch}{1.15}"
    parts = [t for part in table.split(_column_width, FOOTNOTE_LINE) for t in _tabulars(part)]
    return "\n".join([opening, "\\hspace{2em}\n".join(parts), r"\end{list}"])


def _tabulars(table: Table) -> list[str]:
    def cell(text: str) -> str:
        if _ems(text) <= WIDEST_CELL:
            return escape(text)
        return rf"\parbox[t]{{{WIDEST_CELL}em}}{{\raggedright {_text(text)}\strut}}"

    header, *rows = (" & ".join(row) + r" \\" for row in table.cells(cell, _inline))
    columns = ("l" * table.name_columns).ljust(len(table.rows[0]), "r")
    opening = [rf"\begin{{tabular}}[t]{{{columns}}}", header, r"\hline"]
    height = ceil(len(rows) / ceil(len(rows) / TALLEST))
    return [
        "\n".join([*opening, *rows[start : start + height], r"\end{tabular}"])
        for start in range(0, len(rows), height)
    ]
