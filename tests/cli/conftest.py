"""Run the command in a folder of its own."""

import json
from pathlib import Path

import pytest

from nx_commquality.cli import main

EDGES = "0 1\n0 2\n1 2\n2 3\n3 4\n3 5\n4 5\n"
SPLIT = "0 1 2\n3 4 5\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(command, files=()):
        for name, text in {"edges.txt": EDGES, "split.txt": SPLIT, **dict(files)}.items():
            Path(name).write_text(text, encoding="utf-8")
        status = main(command.split() if isinstance(command, str) else command)
        return status, *capsys.readouterr()

    return run


def first_row(outcome):
    status, out, err = outcome
    assert status == 0, err
    return json.loads(out)[0]
