"""The code on the page for a paper runs."""

import re

from .test_docs import PAGES
from .typesetting import pdf_text


def test_the_papers_table_is_short_and_compiles(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (code,) = re.findall(r"```python\n(.*?)```", PAGES["paper_table.md"], re.DOTALL)
    assert code.count("\n") < 15
    exec(code, {})
    typeset = pdf_text((tmp_path / "table.tex").read_text(encoding="utf-8"), tmp_path)
    assert typeset.count("label propagation") == 2
