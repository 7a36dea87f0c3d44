"""
Scores that reward chance
=========================

A random guess should score nothing. We compare ten true communities with random labels, which
know nothing about them, and raise the number of labels.
"""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import nx_commquality as cq

rng = np.random.default_rng(0)
truth = np.arange(200) // 20
measures = ["rand_index", "nmi", "ari", "ami"]
scores = pd.DataFrame(
    {
        k: cq.compare(truth, rng.integers(k, size=200), measures=measures)
        for k in (2, 5, 10, 20, 50, 100, 200)
    }
).T
with plt.style.context("tableau-colorblind10"):
    ax = scores.plot(style=["o-", "s-", "^--", "v:"], logx=True, figsize=(6, 4))
    ax.set(xlabel="number of random labels", ylabel="score against the truth")

# %%
# With many communities almost all pairs are apart in both partitions, and Rand counts each as
# agreement. A tiny community nearly gives its members' true label away, so NMI rises too.
#
# ARI and AMI take off what chance would give: (score - expected) / (best - expected).
cq.explain("ari", [{0, 1, 2}, {3, 4, 5}], [{0, 3}, {1, 4}, {2, 5}])

# %%
# Exercises
# ---------
# 1. Put every node in a community of its own. Work out NMI on paper, and check it.
# 2. The ARI above is negative. What does that say about the second partition?
# 3. Repeat the experiment with 20,000 nodes. Which of Rand and NMI is cured by more data?
