"""`Explanation`: worked steps that show as text, as HTML and as LaTeX.

Mathematics is written once, in a plain notation that reads well in a terminal: `sum_i`, `e_ii`,
`a^2`, `3/7`, `*`, and `{top}/{bottom}` for a tall fraction. In a sentence it stands in backticks.
"""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from textwrap import fill, indent
from typing import Any, TypeAlias

from .. import latex

_TALL = r"\{([^{}]*)\}/\{([^{}]*)\}", r"\\frac{\1}{\2}"
_STACKED = r"(?<![\w.^])(\w+)/(\w+)(?![\w.])", r"\\frac{\1}{\2}"
_TO_LATEX = [
    (r"(\d)e([+-])0*(\d+)", r"\1 \\times 10^{\2\3}"),
    (r"([_^])(\w+)", r"\1{\2}"),
    (r"\b(EQ|ARI|NMI|AMI|Rand|Jaccard|error|mean|kept|out|in)\b", r"\\mathrm{\1}"),
    (r"\bsqrt\(([^()]*(?:\([^()]*\)[^()]*)*)\)", r"\\sqrt{\1}"),
    (r"\b(sum|ln|log|max|min|gamma)(?![a-z])", r"\\\1"),
    (r"\(([^()]*\\frac[^()]*)\)", r"\\left(\1\\right)"),
    (r"\*", r"\\cdot"),
    (r"\.\.\.", r"\\cdots"),
    (r" \(about (.*)\)$", r" \\approx \1"),
]


class Math(str):
    """Our own notation. Any other string in a table is the user's, and stays text."""

    def as_text(self) -> str:
        """Put a tall fraction on one line."""

        def part(match: re.Match[str]) -> str:
            return f"({match[1]})" if re.search(r" |/", match[1]) else match[1]

        return re.sub(r"\{([^{}]*)\}", part, self.replace("}/{", "} / {"))

    def as_latex(self, *, display: bool = False) -> str:
        """Translate to LaTeX's mathematics. Only on display is there room to stack 3/7."""
        result = str(self)
        for pattern, replacement in [_TALL, *[_STACKED] * display, *_TO_LATEX]:
            result = re.sub(pattern, replacement, result)
        return result


@dataclass(frozen=True)
class Equation:
    """A name, and the expressions that it equals, one to a line."""

    name: str
    sides: Sequence[str]


@dataclass(frozen=True)
class Table:
    """Rows of cells; the first row is the header. The first columns hold names, not numbers."""

    rows: Sequence[Sequence[str]]
    name_columns: int = 1


Block: TypeAlias = str | Equation | Table


@dataclass(frozen=True, repr=False)
class Explanation:
    """Worked steps. ``print`` them, show them in Jupyter, or call `to_latex`."""

    value: Any
    """The score, as the measure's own function returns it."""
    title: str
    blocks: Sequence[Block] = field(compare=False)

    def __repr__(self) -> str:
        return "\n\n".join([f"{self.title}\n{'=' * len(self.title)}", *map(_text, self.blocks)])

    def to_latex(self) -> str:
        """Return LaTeX for the body of a document. It needs no package."""
        title = rf"\subsection*{{{latex.escape(self.title)}}}"
        return "\n\n".join([title, *map(_latex, self.blocks)]) + "\n"

    def _repr_html_(self) -> str:
        body = "\n".join(map(_html, self.blocks))
        return f"<div>\n<h4>{html.escape(self.title)}</h4>\n{body}\n</div>"


def _text(block: Block) -> str:
    if isinstance(block, str):
        return fill(_sentence(block, str, Math.as_text), 88)
    if isinstance(block, Equation):
        name = Math(block.name).as_text()
        lines = [
            f"{'' if number else name:{len(name)}} = {Math(side).as_text()}"
            for number, side in enumerate(block.sides)
        ]
    else:
        rows = _cells(block, str, Math.as_text)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        rows.insert(1, ["-" * width for width in widths])
        sides = "<" * block.name_columns + ">" * len(widths)
        lines = ["  ".join(map("{:{}{}}".format, row, sides, widths)).rstrip() for row in rows]
    return indent("\n".join(lines), "    ")


def _latex(block: Block) -> str:
    def inline(math: Math) -> str:
        return f"${math.as_latex()}$"

    if isinstance(block, str):
        return r"\noindent " + _sentence(block, latex.escape, inline)
    if isinstance(block, Equation):
        return _display(block)
    header, *rows = (" & ".join(row) + r" \\" for row in _cells(block, latex.escape, inline))
    columns = ("l" * block.name_columns).ljust(len(block.rows[0]), "r")
    tabular = [rf"\begin{{tabular}}{{{columns}}}", header, r"\hline", *rows, r"\end{tabular}"]
    is_wide = len(_text(block).partition("\n")[0]) > 70
    size = r"\footnotesize\setlength{\tabcolsep}{3pt}" if is_wide else r"\small"
    opening = rf"\begin{{center}}{size}\renewcommand{{\arraystretch}}{{1.15}}"
    return "\n".join([opening, *tabular, r"\end{center}"])


def _html(block: Block) -> str:
    def inline(math: Math) -> str:
        return html.escape(math) if re.fullmatch(r"[-\d./]*", math) else rf"\({math.as_latex()}\)"

    def plain(text: str) -> str:
        # MathJax never reads across a tag, so these cannot open a formula.
        return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(text))

    if isinstance(block, str):
        return f"<p>{_sentence(block, plain, inline)}</p>"
    if isinstance(block, Equation):
        return f"<div>{html.escape(_display(block))}</div>"
    lines, sides = [], ["left"] * block.name_columns + ["right"] * len(block.rows[0])
    for number, row in enumerate(_cells(block, plain, inline)):
        cell = '<{0} style="text-align: {1}; padding: 0.2em 0.7em">{2}</{0}>'
        tag = "td" if number else "th"
        cells = (cell.format(tag, side, text) for side, text in zip(sides, row, strict=False))
        lines.append(f"<tr>{''.join(cells)}</tr>")
    head, body = lines[0], "\n".join(lines[1:])
    return f'<table style="margin: 1em auto"><thead>{head}</thead><tbody>\n{body}</tbody></table>'


def _display(equation: Equation) -> str:
    lines = (rf"& = & \displaystyle {Math(side).as_latex(display=True)}" for side in equation.sides)
    body = Math(equation.name).as_latex() + " " + " \\\\[3ex]\n".join(lines)
    return f"\\[\\begin{{array}}{{rcl}}\n{body}\n\\end{{array}}\\]"


def _sentence(text: str, plain: Callable[[str], str], math: Callable[[Math], str]) -> str:
    parts = enumerate(text.split("`"))
    return "".join(math(Math(part)) if number % 2 else plain(part) for number, part in parts)


def _cells(
    table: Table, plain: Callable[[str], str], math: Callable[[Math], str]
) -> list[list[str]]:
    return [[math(c) if isinstance(c, Math) else plain(c) for c in row] for row in table.rows]
