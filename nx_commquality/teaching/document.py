"""`Explanation`: finished worked steps. `Working` collects them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from .blocks import Block, Caption, Equation, Math, Table
from .html_output import as_html
from .latex_output import as_latex
from .notation import result
from .text_output import as_text

ZERO_OVER_ZERO = "A ratio of 0 to 0 counts as 1 if the two sides are equal, and otherwise as 0."


@dataclass(frozen=True, repr=False)
class Explanation:
    """Worked steps. ``print`` them, show them in Jupyter, or call `to_latex`."""

    value: Any
    """The score, as the measure's own function returns it."""
    title: str
    blocks: Sequence[Block] = field(compare=False)
    exact: Any = field(compare=False)
    """The score as a `Fraction`, or None if it is not rational. A pair for `wallace`."""
    terms: dict[str, Any] = field(compare=False)
    """The quantities on the way, under the names that the steps give them."""

    def __repr__(self) -> str:
        return as_text(self.title, self.blocks)

    def to_latex(self) -> str:
        """Return LaTeX for the body of a document. It needs no package."""
        return as_latex(self.title, self.blocks)

    def _repr_html_(self) -> str:
        return as_html(self.title, self.blocks)


class Working:
    """The steps so far, on the way to the score `value`."""

    def __init__(self, value: Any) -> None:
        self.value = value
        self.exact: Any = None
        self.terms: dict[str, Any] = {}
        self._blocks: list[Block] = []
        self._steps = 0

    def say(self, sentence: str) -> None:
        """Add a paragraph of our own, with its mathematics in backticks."""
        self._blocks.append(sentence)

    def step(self, sentence: str) -> None:
        """Begin the next step."""
        self._steps += 1
        self.say(f"Step {self._steps}. {sentence}")

    def caption(self, text: str) -> None:
        """Add a paragraph that holds the user's names."""
        self._blocks.append(Caption(text))

    def equation(self, name: str, *sides: str) -> None:
        """Add an equation. It may wrap at each "=", and skips a side that repeats the last."""
        kept = [side for last, side in zip(("", *sides), sides, strict=False) if side != last]
        self._blocks.append(Equation(Math(name), [Math(s.replace(" = ", "\n= ")) for s in kept]))

    def table(self, rows: Sequence[Sequence[str]], name_columns: int = 1) -> None:
        """Add a table, whose first row is the header, unless it has no other."""
        if rows[1:]:
            self._blocks.append(Table(rows, name_columns))

    def conclude(self, symbol: str, exact: Fraction | None) -> None:
        """End with the score."""
        self.exact = exact
        self.equation(symbol, result(self.value if exact is None else exact))

    def conclude_ratio(self, symbol: str, top: Fraction | int, bottom: Fraction | int) -> None:
        """End with a score that is a ratio, which may be of 0 to 0."""
        if not bottom:
            self.say(ZERO_OVER_ZERO)
        self.conclude(symbol, Fraction(top, bottom) if bottom else Fraction(self.value))

    def finished(self, title: str) -> Explanation:
        """Return the steps under a title."""
        return Explanation(self.value, title, self._blocks, self.exact, self.terms)
