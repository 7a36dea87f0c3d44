"""Workbooks and NumPy's arrays."""

import io

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import nx_commquality as cq
from nx_commquality.files import text
from nx_commquality.files.communities import xlsx

SPLIT = [{1, 2, 3}, {4, 5, 6}]
TABLE = pd.DataFrame({"node": range(1, 7), "community": [*"aaabbb"]})


def workbook(index=False, header=True, **sheets):
    pytest.importorskip("openpyxl")
    stream = io.BytesIO()
    with pd.ExcelWriter(stream, engine="openpyxl") as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name, index=index, header=header, startrow=1)
    return stream.getvalue()


def saved(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


def test_workbooks(read):
    assert read("a.xlsx", workbook(data=TABLE)) == SPLIT
    assert read("a.xlsx", workbook(index=True, data=TABLE)) == SPLIT
    assert read("a.xlsx", workbook(header=False, data=TABLE)) == SPLIT
    names = pd.DataFrame({"name": ["a, b", 'c "d"', "007"], "group": [1, 1, 2]})
    assert read("a.xlsx", workbook(data=names)) == [{"a, b", 'c "d"'}, {"007"}]
    sheet = pd.DataFrame({"x": [1, 2, 3], "y": [4, 5, None]})
    assert read("a.xlsx", workbook(data=sheet), format="columns") == [{1, 2, 3}, {4, 5}]


def test_several_sheets(read):
    assert read("a.xlsx", workbook(notes=pd.DataFrame({"by": ["me"]}), data=TABLE)) == SPLIT
    both = workbook(first=TABLE.head(4), second=TABLE)
    assert read("a.xlsx", both, sheet="second") == SPLIT
    for sheet in (None, "third"):
        with pytest.raises(cq.InvalidCommunities, match=r"'first', 'second'.*sheet="):
            read("a.xlsx", both, sheet=sheet)


def test_a_workbooks_error_names_the_row(read):
    with pytest.raises(cq.InvalidCommunities, match="line 5: The row has no community"):
        read("a.xlsx", workbook(data=TABLE.assign(community=["a", "a", None, "b", "b", "b"])))


def test_the_limit_holds_for_an_unpacked_workbook(read, monkeypatch):
    data = workbook(data=TABLE)
    monkeypatch.setattr(text, "MAX_BYTES", len(data))
    with pytest.raises(cq.InvalidCommunities, match="limit"):
        read("a.xlsx", data)


def test_a_sheet_that_spans_too_many_cells(read, monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_CELLS", 10)
    with pytest.raises(cq.InvalidCommunities, match="10 cells"):
        read("a.xlsx", workbook(data=TABLE))


@pytest.mark.parametrize("dtype", [int, np.uint8, np.uint64, np.float32, bool, str, bytes])
def test_an_array_of_labels(read, dtype):
    data = saved(np.array([0, 0, 0, 1, 1, 1]).astype(dtype))
    assert read("a.npy", data) == [{0, 1, 2}, {3, 4, 5}]
    assert read("a.npy", data, first_node=1) == SPLIT
    assert read("a.npy", data, graph=nx.empty_graph(range(1, 7))) == SPLIT
    assert read("a.npy", data, graph=nx.empty_graph("fedcba")) == [set("fed"), set("cba")]


def test_an_array_of_pairs(read):
    assert read("a.npy", saved([(v, v // 4) for v in range(1, 7)])) == SPLIT


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (saved(np.array([{1}, {2}])), "allow_pickle"),
        (saved([0.0, np.nan, 1.0]), "missing value"),
        (saved([0.5, 0.25]), "fraction"),
        (saved(np.eye(4, dtype=int)), "membership matrix"),
        (saved(np.zeros((2, 2, 2))), "shape"),
        (saved([1, 2]).replace(b"(2,), }" + b" " * 12, b"(2000000000000,), }"), "cannot be read"),
    ],
    ids=["pickle", "NaN", "shares", "matrix", "cube", "vast shape"],
)
def test_arrays_that_are_refused(read, data, message):
    with pytest.raises(cq.InvalidCommunities, match=f"a.npy.*{message}"):
        read("a.npy", data)
