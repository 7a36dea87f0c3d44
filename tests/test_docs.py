"""The examples in the README and the docs run, and print what they show."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import nx_commquality as cq
from nx_commquality.catalog import CATALOG

ROOT = Path(__file__).parents[1]
PAGES = {
    page.name: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if ">>>" in text])
def test_examples_with_output(name):
    for package in ("igraph", "leidenalg", "cdlib.algorithms"):
        if re.search(rf">>> (import|from) .*\b{package}\b", PAGES[name]):
            pytest.importorskip(package)
    examples = re.findall(r"```pycon\n(.*?)```", PAGES[name], re.DOTALL)
    text = re.sub(r"\n\n", "\n<BLANKLINE>\n", "".join(examples))
    test = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS)
    failed, attempted = runner.run(test)
    assert (failed, attempted) == (0, PAGES[name].count(">>>"))


def test_the_api_page_lists_every_name():
    assert set(cq.__all__) <= set((ROOT / "docs/api.rst").read_text().split())


def test_each_measure_has_its_sentence():
    rows = re.findall(r"^\| (`.*`) \| [A-Z].*\. \|$", PAGES["choosing.md"], re.MULTILINE)
    assert sorted(re.findall(r"\w+", " ".join(rows))) == sorted(CATALOG)


def test_without_the_extra():
    """Scores and worked steps need none of it; the rest says how to install it."""
    program = f"""
import runpy, sys
extra = "pandas matplotlib joblib tqdm jinja2 openpyxl webencodings"
sys.modules.update(dict.fromkeys(extra.split()))
import networkx as nx, nx_commquality as cq
runpy.run_path({str(ROOT / "examples/karate.py")!r})
G, found = nx.karate_club_graph(), "club"
cq.evaluate(G, found, found, measures="all"), cq.explain("eq", G, found).to_latex()
for call in (cq.community_table, cq.draw_communities, lambda G, _: cq.modularity_test(G),
             lambda *_: cq.read_communities({__file__!r})):
    try:
        call(G, found)
    except ImportError as error:
        print(error)
"""
    shown = subprocess.run(
        [sys.executable, "-W", "error", "-c", program], capture_output=True, text=True, check=True
    )
    assert shown.stdout.count('pip install ".[full]"') == 4
