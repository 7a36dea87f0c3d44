"""
LFR graphs and the curve over μ
===============================

Few real graphs come with a truth, so methods are tested on graphs with planted communities. In
those of Lancichinetti, Fortunato and Radicchi, degrees and community sizes follow power laws. Each
node has the share μ of its edges outside its community: that sets the difficulty.
"""

from functools import partial

import matplotlib.pyplot as plt
import networkx as nx

import nx_commquality as cq

# Papers use 1,000 nodes or more. These are smaller, to be quick and easy to see.
lfr = partial(cq.lfr_benchmark, 300, average_degree=12, max_degree=30, max_community=60)

figure, axes = plt.subplots(1, 3, figsize=(10, 3.6), layout="constrained")
for ax, mu in zip(axes, (0.1, 0.3, 0.6), strict=True):
    G, truth = lfr(mu, seed=0)
    cq.draw_communities(G, truth, ax=ax)
    ax.get_legend().set_visible(False)
    ax.set_title(f"μ = {mu}")

# %%
# The layout follows the edges alone, so it loses the communities much as a method does.
#
# The curve
# ---------
# Each method runs on several graphs for each :math:`\mu`, and is scored against their truth. Given
# a function in place of a graph, ``cq.benchmark`` makes a new graph for each run, which all the
# methods share. The plot shows the mean and the standard deviation.
graphs = {mu: partial(lfr, mu) for mu in (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)}
methods = {
    "Louvain": nx.community.louvain_communities,
    "label propagation": nx.community.fast_label_propagation_communities,
}
results = cq.benchmark(graphs, methods, runs=5, seed=0)
ax = cq.plot_benchmark(results, "ami")
_ = ax.set_xlabel("μ")

# %%
# Both find the truth while it is plain. Label propagation then fails abruptly, as one label floods
# the graph, and Louvain fades later. The later a curve falls, the better the method.
#
# Exercises
# ---------
# **Exercise 1.** A generator can miss the :math:`\mu` that it was asked for. Measure it with a
# score of this package.
#
# **Answer.** The coverage is the share of the edges inside communities, so :math:`\mu` is 1 less
# the coverage of the truth.
measured = {mu: 1 - cq.coverage(*lfr(mu, seed=0)) for mu in (0.1, 0.3, 0.6)}
for mu, share in measured.items():
    print(f"asked for {mu}, got {share:.3f}")

# %%
# **Exercise 2.** Predict the Q of the truth from :math:`\mu` and the number :math:`c` of
# communities.
#
# **Answer.** The :math:`e_{ii}` add up to :math:`1 - \mu`. If the communities were alike, each
# :math:`a_i` would be :math:`1/c`, and :math:`Q = 1 - \mu - 1/c`. Unequal ones give a little less.
predicted, actual = {}, {}
for mu in (0.1, 0.3, 0.6):
    G, truth = lfr(mu, seed=0)
    predicted[mu], actual[mu] = 1 - mu - 1 / len(truth), cq.modularity(G, truth)
    print(f"μ = {mu}: predicted {predicted[mu]:.3f}, Q = {actual[mu]:.3f}")

# %%
# **Exercise 3.** At :math:`\mu = 0.7` Louvain misses the truth. Would a better optimiser of Q find
# it?
#
# **Answer.** No. Louvain's result already has a higher Q than the truth, so the truth is not the
# optimum. The lumps that chance leaves in any sparse graph now outweigh the planted communities.
G, truth = lfr(0.7, seed=0)
found = nx.community.louvain_communities(G, seed=0)
print(f"truth:   Q = {cq.modularity(G, truth):.3f}")
print(f"Louvain: Q = {cq.modularity(G, found):.3f}, AMI = {cq.ami(truth, found):.3f}")
