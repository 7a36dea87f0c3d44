"""
Is this Q significant?
======================

"Q above 0.3 means communities" is only a rule of thumb. An optimiser finds lumps in anything,
even in a sparse random graph, which has no communities by construction.
"""

import networkx as nx
import numpy as np

import nx_commquality as cq

noise = nx.gnm_random_graph(60, 120, seed=1)
lumps = nx.community.louvain_communities(noise, seed=0)
print(f"Q = {cq.modularity(noise, lumps):.3f}")
ax = cq.draw_communities(noise, lumps)

# %%
# The test
# --------
# It rewires the graph, keeping each node's degree, and runs Louvain *again* on each copy. Louvain
# does as well on those, so this Q is chance.
result = cq.modularity_test(noise, seed=0)
ax = cq.plot_null(result)

# %%
# The karate club has a similar Q, but stands out:
karate = nx.karate_club_graph()
ax = cq.draw_communities(karate, nx.community.louvain_communities(karate, weight=None, seed=0))

# %%
club = cq.modularity_test(karate, weight=None, seed=0)
ax = cq.plot_null(club)

# %%
# The common mistake
# ------------------
# If the partition is held fixed, it fits the original graph and none of the copies. Then even
# noise looks overwhelmingly significant. ``cq.modularity_test`` refuses a detector that does this,
# so we make the mistake ourselves.
copies = [nx.double_edge_swap(noise.copy(), 600, 6000, seed=seed) for seed in range(99)]
null = [cq.modularity(copy, lumps) for copy in copies]
fixed_z = (cq.modularity(noise, lumps) - np.mean(null)) / np.std(null, ddof=1)
print(f"detecting again: z = {result.zscore:.1f}")
print(f"holding fixed:   z = {fixed_z:.1f}")

# %%
# Exercises
# ---------
# **Exercise 1.** Why can p not be below 0.01 here? How many rewirings would p = 0.001 need?
#
# **Answer.** The graph counts as one of its own copies, so with :math:`R` rewirings p is at least
# :math:`1 / (R + 1)`. The default is 99, and 0.001 needs 999.
longer = cq.modularity_test(karate, weight=None, n_resamples=999, seed=0)
print(f"99 rewirings: p = {club.pvalue}, 999 rewirings: p = {longer.pvalue}")

# %%
# **Exercise 2.** Raise the random graph's edges from 120 to 600. What happens to Q, and to p?
#
# **Answer.** Q falls, as a denser graph has no sparse cuts to find by luck. It falls on the copies
# too, so p stays unremarkable. No fixed threshold for Q could serve both graphs.
dense = cq.modularity_test(nx.gnm_random_graph(60, 600, seed=1), seed=0)
for edges, test in {120: result, 600: dense}.items():
    print(f"{edges} edges: Q = {test.statistic:.3f}, p = {test.pvalue:.2f}")

# %%
# **Exercise 3.** Test ``nx.grid_2d_graph(8, 8)``. It is significant; does it have communities?
#
# **Answer.** No. The test shows only that the graph is unlike a random one with its degrees. A grid
# is local, so any compact patch scores well, and each run of Louvain draws other borders.
grid = nx.grid_2d_graph(8, 8)
lattice = cq.modularity_test(grid, seed=0)
first, second = (nx.community.louvain_communities(grid, seed=seed) for seed in (0, 1))
print(f"Q = {lattice.statistic:.3f}, p = {lattice.pvalue:.2f}")
print(f"ARI between two runs: {cq.ari(first, second):.2f}")
axes = cq.draw_comparison(grid, first, second, pos={v: v for v in grid}, node_size=150)
