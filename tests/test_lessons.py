"""Each lesson runs, and what its text and answers claim is what its code computes."""

import math
import re
import runpy
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import pytest

import nx_commquality as cq

from .samples import close

FOLDER = Path(__file__).parents[1] / "examples/lessons"


def run(name):
    return SimpleNamespace(**runpy.run_path(str(FOLDER / f"{name}.py")))


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.py")), ids=lambda path: path.stem)
def test_a_lesson_draws_its_graph_and_computes_every_answer(path):
    lesson, *exercises = re.split(r"# \*\*Exercise \d+\.\*\*", path.read_text(encoding="utf-8"))
    assert "cq.draw_" in lesson
    assert len(exercises) >= 3
    for exercise in exercises:
        answer = exercise.partition("\n#\n# **Answer.** ")[2]
        assert re.search(r"^( *print|cq\.explain)\(", answer, re.MULTILINE)


def test_modularity():
    lesson = run("1_modularity")
    assert round(cq.modularity(lesson.karate, lesson.best, weight=None), 4) == 0.4198
    assert lesson.lowest == -0.5
    for name in ("e_ii", "a_i^2"):
        assert sum(lesson.terms["Louvain"][name]) < sum(lesson.terms["clubs"][name])


def test_overlap():
    lesson = run("2_overlap")
    assert lesson.singletons < lesson.no_term < lesson.deleted
    assert lesson.table["covered"].tolist() == close([32 / 34, 12 / 34, 6 / 34])
    assert lesson.twice == lesson.once / 2


def test_comparing():
    lesson = run("3_comparing")
    gains = {name: lesson.after[name] - lesson.before[name] for name in lesson.measures}
    assert max(gains, key=gains.get) == "accuracy"
    assert lesson.split == close((3 / 7, 1))
    assert lesson.over_sum == close({"nats": 1, "bits": 1})
    assert lesson.over_product == close({"nats": 2 / math.log(2), "bits": 2})


def test_chance():
    lesson = run("4_chance")
    assert (lesson.scores.loc[200, ["rand_index", "nmi"]] > 0.5).all()
    assert (lesson.scores[["ari", "ami"]].abs() < 0.05).all(axis=None)
    assert lesson.alone == close({"nmi": lesson.on_paper, "ami": 0})
    assert lesson.terms["a_11"] == 0 < lesson.terms["E"]
    assert (lesson.large["nmi"] < 0.02).all()
    assert ((lesson.large - lesson.scores)["rand_index"].abs() < 0.02).all()


def test_resolution():
    lesson = run("5_resolution")
    assert lesson.lead == {r: Fraction(1, 22) - Fraction(1, r) for r in (20, 22, 24)}
    assert lesson.lead_at[1.3] > lesson.lead_at[15 / 11] == 0 > lesson.lead_at[1.4]
    assert lesson.cpm == {r: (5 * r, -1.5 * r / 2) for r in (10, 30, 300)}


def test_significance():
    lesson = run("6_significance")
    assert lesson.result.statistic > 0.3 > lesson.dense.statistic
    assert min(lesson.result.pvalue, lesson.dense.pvalue) > 0.05
    assert lesson.fixed_z > 10
    assert (lesson.club.pvalue, lesson.longer.pvalue, lesson.lattice.pvalue) == (0.01, 0.001, 0.01)
    assert cq.ari(lesson.first, lesson.second) < 0.8


def test_lfr():
    lesson = run("7_lfr")
    ami = lesson.results.groupby(["algorithm", "graph"])["ami"].mean()
    assert min(ami["Louvain", 0.1], ami["label propagation", 0.1], ami["Louvain", 0.4]) > 0.9
    assert ami["label propagation", 0.5] < 0.2 < ami["Louvain", 0.5]
    for mu, share in lesson.measured.items():
        assert share == pytest.approx(mu, abs=0.01)
        assert lesson.predicted[mu] - 0.03 < lesson.actual[mu] < lesson.predicted[mu]
    assert cq.modularity(lesson.G, lesson.found) > cq.modularity(lesson.G, lesson.truth)
