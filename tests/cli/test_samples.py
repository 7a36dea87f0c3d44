"""Small files that a reader can get wrong in silence, each with its command and its result."""

import json
import shlex
from fractions import Fraction
from pathlib import Path

import pytest

from nx_commquality.cli import main

from ..samples import close

FOLDER = Path(__file__).with_name("samples")
LINES = (FOLDER / "expected.tsv").read_text().splitlines()
CASES = {what: rest for what, *rest in (line.split("\t") for line in LINES if line[0] != "#")}
CAUSES = {
    "an id, a name and a label, with no header": "--node-column and --community-column",
    "is the first label node 0's or node 1's": "--first-node 0",
    "sizes are not nodes": "No column seems to hold communities",
    "R writes 100000 as 1e+05, and MATLAB rounds to it": "line 4: The id '1e+05'",
    "KONECT numbers each side from 1": "% bip",
}


@pytest.mark.parametrize("what", CASES)
def test_sample(what, monkeypatch, capsys):
    arguments, expected = CASES[what]
    monkeypatch.chdir(FOLDER)
    status = main([*shlex.split(arguments), "--json"])
    out, err = capsys.readouterr()
    if expected == "error":
        assert (status, out) == (1, "")
        assert CAUSES[what] in err
    else:
        assert status == 0, err
        column, value = expected.split("=")
        first, *subtracted = map(Fraction, value.split("-"))
        assert json.loads(out)[0][column] == close(float(first - sum(subtracted)))
