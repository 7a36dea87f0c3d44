"""The code on the page for a paper runs."""

import re
import warnings
from itertools import islice

import matplotlib
import pytest

import nx_commquality as cq

from .test_docs import PAGES
from .typesetting import pdf_text


def test_the_page_makes_its_figures_and_a_table_that_compiles(tmp_path, monkeypatch):
    # Importing cdlib warns, and restyles matplotlib.
    with warnings.catch_warnings(action="ignore"), matplotlib.rc_context():
        pytest.importorskip("cdlib.algorithms")
    pytest.importorskip("leidenalg")
    benchmark, tables = cq.benchmark, []

    def shortened(graphs, methods, **options):
        first = dict(islice(graphs.items(), 2))
        tables.append(benchmark(first, methods, **options | {"runs": 1, "n_jobs": None}))
        return tables[-1]

    monkeypatch.setattr(cq, "benchmark", shortened)
    monkeypatch.chdir(tmp_path)
    exec("".join(re.findall(r"```python\n(.*?)```", PAGES["paper_table.md"], re.DOTALL)), {})
    assert [set(table["status"]) for table in tables] == [{"ok"}] * 3
    assert sorted(path.name for path in tmp_path.glob("*.pdf")) == ["mixing.pdf", "overlap.pdf"]
    typeset = pdf_text((tmp_path / "table.tex").read_text(encoding="utf-8"), tmp_path)
    assert "label propagation" in typeset
    assert "karate club" in typeset
