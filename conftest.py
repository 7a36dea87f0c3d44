"""Shared by the tests and the doctests."""

import os
import sys

import networkx as nx
import pytest
from hypothesis import HealthCheck, settings

import nx_commquality as cq

os.environ["MPLBACKEND"] = "agg"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("COMMQUALITY_EXAMPLES", "40")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _doctest_names(doctest_namespace):
    doctest_namespace.update(nx=nx, cq=cq)


@pytest.fixture(autouse=True)
def _fresh_figures():
    if matplotlib := sys.modules.get("matplotlib"):
        matplotlib.rcdefaults()  # importing cdlib's algorithms sets a style
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
