"""Read worked steps as a student does: from the printed text alone."""

import math
import re

import pytest

KNOWN = {"C": math.comb, "ln": math.log, "log": math.log, "sqrt": math.sqrt, "max": max, "min": min}


def lines(explanation):
    return [" ".join(line.split()) for line in str(explanation).splitlines()]


def equations(explanation):
    """Yield each equation's name and its sides, with wrapped lines joined."""
    for block in str(explanation).split("\n\n"):
        if block.startswith("    ") and "--" not in block and " = " in block:
            name, *sides = re.sub(r"\(about (.*)\)", r"= \1", " ".join(block.split())).split(" = ")
            yield name, sides


def calculate(side):
    """Work out a side that holds only numbers. Any other gives None, as does 0/0."""
    code = re.sub(r"log_([\d.]+)\(([^()]*)\)", r"log(\2, \1)", side).replace("^", "**")
    code = re.sub(r"^2\(", "2 * (", code)
    if "..." in code or set(re.findall(r"(?<!\d)[A-Za-z_]\w*|2m", code)) - set(KNOWN):
        return None
    try:
        return eval(code, dict(KNOWN))
    except ZeroDivisionError:
        return None


def assert_adds_up(explanation):
    """All sides of an equation are equal, and so are the last two equations of the score."""
    *_, (symbol, _) = found = list(equations(explanation))
    ending = [side for name, sides in found[-2:] if name == symbol for side in sides]
    for sides in [*(sides for _, sides in found), ending]:
        values = [value for value in map(calculate, sides) if value is not None]
        # A quotient of differences magnifies the rounding to six digits.
        assert values == [pytest.approx(v, rel=1e-4, abs=1e-4) for v in values[-1:]] * len(values)
    assert calculate(ending[-1]) == pytest.approx(explanation.value, rel=1e-5, abs=1e-12)
