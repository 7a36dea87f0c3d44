"""
Scores that reward chance
=========================

A random guess should score nothing. We compare ten true communities with random labels, which
know nothing about them, and raise the number of labels.
"""

import math

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd

import nx_commquality as cq

G = nx.planted_partition_graph(10, 20, 0.5, 0.005, seed=0)
truth = np.arange(200) // 20
rng = np.random.default_rng(0)
guess = rng.integers(10, size=200)
axes = cq.draw_comparison(G, dict(enumerate(truth)), dict(enumerate(guess)))

# %%
# The guess on the right is worthless, and so is one with any other number of labels.


def guesses(truth):
    """Score random labels against the truth, for each number of labels."""
    measures = ["rand_index", "nmi", "ari", "ami"]
    rows = {
        k: cq.compare(truth, rng.integers(k, size=len(truth)), measures=measures)
        for k in (2, 5, 10, 20, 50, 100, 200)
    }
    return pd.DataFrame(rows).T.rename_axis("number of random labels")


scores = guesses(truth)
with plt.style.context("tableau-colorblind10"):
    ax = scores.plot(style=["o-", "s-", "^--", "v:"], logx=True, figsize=(6, 4))
    ax.set(ylabel="score against the truth")

# %%
# With many communities almost all pairs are apart in both partitions, and Rand counts each as
# agreement. A tiny community nearly gives its members' true label away, so NMI rises too.
#
# Taking chance off
# -----------------
# ARI and AMI are (score - expected) / (best - expected). Here are two triangles, against three
# pairs that cut across them.
triangles, across = [{0, 1, 2}, {3, 4, 5}], [{0, 3}, {1, 4}, {2, 5}]
axes = cq.draw_comparison(nx.barbell_graph(3, 0), triangles, across)

# %%
# ARI corrects the number of pairs that are together in both.
cq.explain("ari", triangles, across)

# %%
# AMI corrects the mutual information.
cq.explain("ami", triangles, across, base=2)

# %%
# Exercises
# ---------
# **Exercise 1.** Put each of the 200 nodes in a community of its own. Work out NMI on paper.
#
# **Answer.** A node's own label gives its true community away, so :math:`I = H(X) = \ln 10`, while
# :math:`H(Y) = \ln 200`. Any shuffle would do as well, so AMI is 0.
on_paper = 2 * math.log(10) / (math.log(10) + math.log(200))
alone = cq.compare(truth, np.arange(200), measures=["nmi", "ami"])
print(f"on paper: {on_paper:.4f}, NMI: {alone['nmi']:.4f}, AMI: {alone['ami']:.4f}")

# %%
# **Exercise 2.** The ARI above is negative. What does that say about the three pairs?
#
# **Answer.** They agree with the triangles less than a random partition of the same sizes would:
# they keep none of the triangles' pairs together, where chance keeps some.
terms = cq.explain("ari", triangles, across).terms
print(f"together in both: {terms['a_11']}, by chance: {terms['E']}")

# %%
# **Exercise 3.** Repeat the experiment with 20,000 nodes. Which of Rand and NMI is cured by more
# data?
#
# **Answer.** NMI: each random community is now large enough to mirror the whole, and tells nothing.
# Rand depends on the shares of the communities, not on their sizes, so it stays where it was.
large = guesses(np.arange(20_000) // 2_000)
two = ["rand_index", "nmi"]
print(pd.concat({"200 nodes": scores[two], "20,000 nodes": large[two]}, axis=1).round(3))
