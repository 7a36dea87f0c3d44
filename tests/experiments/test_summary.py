"""`summarize`, and each form that its table is written in."""

import copy
import io
import re

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest

import nx_commquality as cq

from ..typesetting import HOSTILE, html_text, pdf_text


def results_of(*algorithms):
    return pd.DataFrame(
        {
            "graph": ["g"] * 4 + ["h"] * 4,
            "algorithm": [name for name in algorithms * 2 for _ in range(2)],
            "nmi": [0.2, 0.4, 0.5, 0.7, 0.9, 0.9, np.nan, np.nan],
            "van_dongen": [0.1, 0.1, 0.2, 0.2, 0.3, 0.3, 0.3, 0.3001],
        }
    )


def bold(summary):
    """Which cells the LaTeX sets in bold."""
    rows = summary.to_latex().split("\\hline\n")[2].splitlines()
    width = summary.data.shape[1]
    return [[int(r"\bfseries" in cell) for cell in row.split(" & ")[-width:]] for row in rows]


def test_each_graphs_best_is_bold_by_the_measures_direction():
    summary = cq.summarize(results_of("z", "a"), digits=2)
    assert bold(summary) == [[0, 1], [1, 0], [1, 1], [0, 1]]
    assert summary.data["nmi"].tolist() == ["0.30 ± 0.14", "0.60 ± 0.14", "0.90 ± 0.00", "n/a"]
    assert "font-weight: bold" in summary.to_html()


def test_methods_across():
    summary = cq.summarize(results_of("z", "a"), measures="nmi", columns="algorithm", digits=1)
    assert summary.data.to_dict("split") == {
        "index": ["g", "h"],
        "columns": ["z", "a"],
        "data": [["0.3 ± 0.1", "0.6 ± 0.1"], ["0.9 ± 0.0", "n/a"]],
    }
    assert bold(summary) == [[0, 1], [1, 0]]


def test_several_measures_stand_side_by_side(tmp_path):
    summary = cq.summarize(results_of("z", "a"), columns="algorithm")
    assert summary.data["van_dongen", "z"].tolist() == ["0.100 ± 0.000", "0.300 ± 0.000"]
    assert bold(summary) == [[0, 1, 1, 0], [1, 0, 1, 1]]
    assert pdf_text(summary.to_latex(), tmp_path).count("van_dongen") == 1


def test_with_graphs_across_the_best_is_still_each_graphs():
    summary = cq.summarize(results_of("z", "a"), measures="van_dongen", columns="graph")
    assert list(summary.data) == ["g", "h"]
    assert bold(summary) == [[1, 1], [0, 1]]


def test_a_method_that_did_not_run_on_a_graph():
    results = results_of("z", "a").iloc[2:]
    assert cq.summarize(results).data.index.tolist() == [("g", "a"), ("h", "a"), ("h", "z")]
    assert cq.summarize(results, columns="algorithm").data.loc["g", ("nmi", "z")] == "n/a"


@pytest.mark.parametrize("status", ["failed", "interrupted"])
def test_a_cell_with_missing_runs_is_never_bold(status):
    results = results_of("z", "a").assign(status=["ok"] * 3 + [status] * 3 + ["ok"] * 2)
    summary = cq.summarize(results, measures="nmi", digits=1)
    assert summary.data["nmi"].tolist() == ["0.3 ± 0.1", "0.5 (1 of 2)", status, "n/a"]
    assert bold(summary) == [[1], [0], [0], [0]]


def test_a_users_measure_has_its_direction():
    fewest = cq.Measure(lambda G, found: len(found), against="graph", higher_is_better=False)
    methods = {"apart": lambda G: [{v} for v in G], "whole": lambda G: [set(G)]}
    results = cq.benchmark({"G": nx.path_graph(3)}, methods, runs=1, measures={"parts": fewest})
    summary = cq.summarize(results[results["run"] == 0])
    assert list(summary.data) == ["communities", "parts", "seconds"]
    assert bold(summary) == [[0, 0, 0], [0, 1, 0]]


@pytest.mark.parametrize("columns", ["measure", "algorithm", "graph"])
def test_names_stay_text(columns, tmp_path):
    results = results_of("a_b & <c>", HOSTILE).replace("g", "[1] *")
    summary = cq.summarize(results, measures="nmi", columns=columns)
    latex = summary.to_latex()
    for text in (str(summary), html_text(summary.to_html()), html_text(summary._repr_html_())):
        assert "a_b & <c>" in text
        assert HOSTILE in text
    assert r"a\_b \& \textless{}c\textgreater{}" in latex
    assert latex == summary.to_latex() == copy.deepcopy(summary).to_latex()
    assert HOSTILE in pdf_text(latex, tmp_path)


@pytest.mark.parametrize("columns", ["measure", "algorithm", "graph"])
def test_names_that_are_numbers_or_tuples(columns):
    results = results_of(("k", 3), ("k", 4)).assign(graph=[0.1] * 4 + [0.25] * 4)
    for measures in ("nmi", None):
        text = str(cq.summarize(results, measures=measures, columns=columns))
        assert {"0.1", "0.25", "('k',"} <= set(text.split())


@pytest.mark.parametrize("form", ["to_latex", "to_html", "to_string"])
def test_what_the_user_changes_reaches_every_form(form):
    summary = cq.summarize(results_of("z", "a")).relabel_index(["$I_n$", "D"], axis=1)
    summary.format(lambda cell: cell.replace(" ± ", " +/- "), subset="nmi").hide([("h", "a")])
    text = getattr(summary, form)()
    assert "$I_n$" in text
    assert "0.300 +/- 0.141" in text
    assert "n/a" not in text


def test_names_stay_text_when_numbers_are_reformatted():
    summary = cq.summarize(results_of("a_b", "<c>").assign(graph=[0.1] * 4 + [0.25] * 4))
    summary.format_index(precision=2)
    assert r"0.10 & a\_b" in summary.to_latex()
    assert "&lt;c&gt;" in summary.to_html()


def test_no_form_has_anothers_escapes():
    summary = cq.summarize(results_of("a_b & <c>", "it's"))
    summary.to_html()
    for form in ("to_latex", "to_string", "to_typst"):
        assert not re.search(r"&#?\w+;", getattr(summary, form, str)())


def test_rules():
    summary = cq.summarize(results_of("z", "a"))
    assert summary.to_latex().count(r"\hline") == 3
    assert r"\hline" not in summary.to_latex(hrules=True)
    assert "hline" not in summary.to_html()
    summary.set_table_styles([{"selector": "toprule", "props": ":toprule;"}])
    assert summary.to_latex().count(r"\hline") == 2


def test_text_is_aligned_for_wide_characters():
    summary = cq.summarize(results_of("标签传播", "cnm"), measures="nmi", digits=1)
    assert str(summary).splitlines() == [
        "                        nmi",
        "graph  algorithm",
        "g      标签传播   0.3 ± 0.1",
        "       cnm        0.6 ± 0.1",
        "h      标签传播   0.9 ± 0.0",
        "       cnm              n/a",
    ]


def test_text_without_what_is_hidden():
    summary = cq.summarize(results_of("z", "a").iloc[:4], digits=1).hide(level="graph")
    assert str(summary.hide(["nmi"], axis=1)).splitlines() == [
        "           van_dongen",
        "algorithm",
        "z           0.1 ± 0.0",
        "a           0.2 ± 0.0",
    ]


@pytest.mark.parametrize("engine", ["openpyxl", "xlsxwriter"])
@pytest.mark.parametrize("columns", ["measure", "algorithm"])
def test_a_name_is_no_formula_in_excel(columns, engine, tmp_path):
    pytest.importorskip(engine)
    results = results_of("=1+1", "a & b").replace({"g": "=A1", "h": "#N/A"})
    cq.summarize(results, columns=columns).to_excel(tmp_path / "table.xlsx", engine=engine)
    sheet = openpyxl.load_workbook(tmp_path / "table.xlsx").active
    cells = {cell.value: cell for row in sheet.iter_rows() for cell in row}
    assert [cells[name].data_type for name in ("=1+1", "a & b", "=A1", "#N/A")] == ["s"] * 4
    assert cells["0.600 ± 0.141"].font.bold
    assert not cells["0.300 ± 0.141"].font.bold


@pytest.mark.parametrize("engine", ["openpyxl", "xlsxwriter"])
def test_the_users_own_formulas_stay_formulas(engine):
    pytest.importorskip(engine)
    with pd.ExcelWriter(file := io.BytesIO(), engine=engine) as writer:
        pd.DataFrame(["=2+2"]).to_excel(writer, sheet_name="all", startrow=10)
        cq.summarize(results_of("=1+1", "b")).to_excel(writer, sheet_name="all")
        pd.DataFrame(["=3+3"]).to_excel(writer, sheet_name="all", startrow=20)
    rows = openpyxl.load_workbook(file)["all"].iter_rows()
    assert [cell.value for row in rows for cell in row if cell.data_type == "f"] == ["=2+2", "=3+3"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"measures": "nmii"}, "Did you mean 'nmi'"),
        ({"measures": []}, "nothing to show"),
        ({"columns": "algorithms"}, "Did you mean 'algorithm'"),
        ({"digits": -1}, "digits"),
    ],
)
def test_slips(options, message):
    with pytest.raises(ValueError, match=message):
        cq.summarize(results_of("z", "a"), **options)
