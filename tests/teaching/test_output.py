"""Worked steps as text, HTML and LaTeX: names stay text, and all stays within the page."""

import re
import shutil
import subprocess
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import nx_commquality as cq
from nx_commquality.teaching.explanations import STEPS

from ..samples import TRIANGLES, barbell, sets
from ..typesetting import HOSTILE, html_text, overflows, pdf_text

EAST_ASIAN = ["张伟", "王芳", "さくら", "山田太郎", "김민준", "Ann"]


def all_steps(G, cover, X, Y):
    """Every measure on one input."""
    everything = [cq.explain("eq", G, cover), cq.explain("modularity", G, X)]
    everything += [cq.explain("eq", G.to_directed(), cover, resolution=0.5)]
    everything += [cq.explain("onmi", cover, Y, variant="lfk", base=2.5), cq.explain("entropy", X)]
    return everything + [cq.explain(name, X, Y) for name in STEPS if name != "entropy"]


def named(names):
    G = nx.relabel_nodes(barbell(), dict(enumerate(names)))
    G[names[0]][names[1]]["weight"] = 1e-7
    X, Y = ({name: names[v // size] for v, name in enumerate(names)} for size in (3, 1))
    return all_steps(G, [names[:4], names[2:]], X, Y)


def latex(everything):
    return "".join(steps.to_latex() for steps in everything)


def test_a_fraction_of_fractions_keeps_its_shape():
    nested = r"\frac{2 - \frac{6}{5}}{\frac{9}{2} - \frac{6}{5}}"
    assert nested in cq.explain("ari", TRIANGLES, sets("01|23|45")).to_latex()


def test_names_stay_text_and_all_latex_compiles(tmp_path):
    names = [HOSTILE[:14], HOSTILE[14:], "[a]", r"\(b\)", "γ", "`c`"]
    everything = [*named(names), cq.explain("nmi", [0], [0], average_method="geometric")]
    page = everything[0]._repr_html_()
    assert all(name in str(everything[0]) and name in html_text(page) for name in names)
    for steps in everything:
        assert not re.search(r"(?<!<span>)\$|<b>|\\\(b\\", steps._repr_html_())
    typeset = pdf_text(latex(everything), tmp_path)
    assert all(name in typeset for name in names[:4])


@pytest.mark.parametrize("size", ["10pt", "12pt,a4paper"])
def test_nothing_passes_the_margin(size, tmp_path):
    everything = named([f"{v}{'WM' * 20}" for v in range(3)] + ["Madame de la Tour Blanche", 1, 2])
    for G in (nx.karate_club_graph(), nx.les_miserables_graph(), nx.cycle_graph(30_000)):
        X, Y = ({v: i % count for i, v in enumerate(G)} for count in (7, 34))
        cover = [set(part) for part in np.array_split(np.array(list(G), object), 3)]
        everything += all_steps(G, [*cover, set(list(G)[::2])], X, Y)
    assert overflows(latex(everything), tmp_path, rf"\documentclass[{size}]{{article}}") == []


def test_wide_characters_are_aligned():
    table = str(named(EAST_ASIAN)[0]).split("\n\n")[4].splitlines()
    assert [line.split()[0] for line in table[2:]] == EAST_ASIAN
    # These names take two cells a character, and the last column is set to the right.
    assert len({len(line) + sum(not c.isascii() for c in line) for line in table}) == 1


def test_the_preamble_in_the_docs_sets_east_asian_names(tmp_path):
    needs = ["kpsewhich", "xeCJK.sty"], ["fc-list", "-q", "Noto Serif CJK SC"]
    if not all(shutil.which(n[0]) and not subprocess.run(n).returncode for n in needs):
        pytest.skip("needs xeCJK and the Noto CJK fonts")
    page = (Path(__file__).parents[2] / "docs/teaching.md").read_text(encoding="utf-8")
    (preamble,) = re.findall(r"```latex\n(.*?xeCJK.*?)\\begin\{document\}", page, re.DOTALL)
    assert overflows(latex(named(EAST_ASIAN)), tmp_path, preamble, "xelatex") == []
