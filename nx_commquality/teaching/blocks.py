"""What worked steps are made of: sentences, captions, equations and tables.

Mathematics is written once, in a plain notation that reads well in a terminal: `sum_i`, `e_ii`,
`a^2`, `3/7`, `*`, and `{top}/{bottom}` for a tall fraction. In a sentence it stands in backticks.
A newline marks a place where a long formula may wrap.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

_WORDS = "EQ|ARI|NMI|AMI|ONMI|VI|Rand|Jaccard|accuracy|purity|error|vol|out|in"
_COUNTS = "inside|ends|tails|heads|agree|disagree|agreeing|kept"  # in italics, to stand out in text
_TALL = r"\{([^{}]*)\}/\{([^{}]*)\}", r"\\frac{\1}{\2}"
_STACKED = r"(?<![\w.^])(\w+)/(\w+)(?![\w.])", r"\\frac{\1}{\2}"
_TO_LATEX = [
    (r"(\d)e(?:\+|(-))0*(\d+)", r"\1 \\times 10^{\2\3}"),
    (r"([_^])(\w+(?:\.\d+)?)", r"\1{\2}"),
    (r" in ", r" \\in "),
    (rf"(?<!\\)\b({_WORDS})(?![a-z])", r"\\mathrm{\1}"),
    (rf"\b({_COUNTS})\b", r"\\mathit{\1}"),
    (r"\bsqrt\(([^()]*(?:\([^()]*\)[^()]*)*)\)", r"\\sqrt{\1}"),
    (r"\b(sum|ln|log|max|min|gamma|Omega)(?![a-z])", r"\\\1"),
    # Unlike \left and \right, these may stand on different lines.
    (r"\(([^()]*\\frac[^()]*)\)", r"\\biggl(\1\\biggr)"),
    (r"\[([^][]*\\frac[^][]*)\]", r"\\biggl[\1\\biggr]"),
    (r"\*", r"\\cdot"),
    (r"\.\.\.", r"\\cdots"),
    (r"\(about (.*)\)$", r"\\approx \1"),
]


class Math(str):
    """Our own notation. Any other string in a table is the user's, and stays text."""

    def as_text(self) -> str:
        """Put a tall fraction on one line."""

        def part(match: re.Match[str]) -> str:
            return f"({match[1]})" if re.search(r" |/|^2m$", match[1]) else match[1]

        return re.sub(r"\{([^{}]*)\}", part, self.replace("}/{", "} / {"))

    def as_latex(self, *, display: bool = False) -> str:
        """Translate to LaTeX's mathematics. Only on display is there room to stack 3/7."""
        result = str(self)
        for pattern, replacement in [_TALL, *[_STACKED] * display, *_TO_LATEX]:
            result = re.sub(pattern, replacement, result)
        return result

    def displayed_pieces(self) -> list[str]:
        """Return the LaTeX of each part that must stay on one line."""
        first, *rest = self.as_latex(display=True).split("\n")
        # The empty group gives a leading operator its usual space.
        return [rf"\displaystyle {piece}" for piece in [first, *(f"{{}}{p}" for p in rest)]]


class Caption(str):
    """A paragraph that holds the user's names, and so no mathematics."""


@dataclass(frozen=True)
class Equation:
    """A name, and the expressions that it equals, one to a line."""

    name: Math
    sides: Sequence[Math]


@dataclass(frozen=True)
class Table:
    """Rows of cells; the first row is the header. The first columns hold names, not numbers."""

    rows: Sequence[Sequence[str]]
    name_columns: int = 1

    def widths(self, measure: Callable[[str], float]) -> list[float]:
        """Measure each column's widest cell."""
        return [
            max(map(measure, column)) for column in zip(*self.cells(str, Math.as_text), strict=True)
        ]

    def cells(self, plain: Callable[[str], str], math: Callable[[Math], str]) -> list[list[str]]:
        """Write each cell by its kind."""
        return [[math(c) if isinstance(c, Math) else plain(c) for c in row] for row in self.rows]

    def split(self, measure: Callable[[str], float], room: float) -> list["Table"]:
        """Cut the columns into tables that fit the room. Each repeats the first column."""
        widths = self.widths(measure)
        groups = [[0, 1]]
        for column in range(2, len(widths)):
            if sum(widths[c] for c in groups[-1]) + widths[column] > room:
                groups.append([0])
            groups[-1].append(column)
        return [
            Table(
                [[row[c] for c in group] for row in self.rows],
                sum(c < self.name_columns for c in group),
            )
            for group in groups
        ]


Block: TypeAlias = str | Equation | Table


def paragraph(text: str, plain: Callable[[str], str], math: Callable[[Math], str]) -> str:
    """Write the words of a sentence one way, and what stands in backticks another."""
    parts = enumerate([text] if isinstance(text, Caption) else text.split("`"))
    return "".join(math(Math(part)) if number % 2 else plain(part) for number, part in parts)
