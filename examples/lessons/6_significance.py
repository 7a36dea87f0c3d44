"""
Is this Q significant?
======================

"Q above 0.3 means communities" is only a rule of thumb. An optimiser finds lumps in anything,
even in a sparse random graph, which has no communities by construction.
"""

import networkx as nx

import nx_commquality as cq

noise = nx.gnm_random_graph(60, 120, seed=1)
result = cq.modularity_test(noise, seed=0)
print(f"Q = {result.statistic:.3f}, p = {result.pvalue:.2f}")
ax = cq.plot_null(result)

# %%
# The test rewires the graph, keeping each node's degree, and runs Louvain *again* on each copy.
# It does as well on those, so this Q is chance. The karate club has a similar Q, but stands out:
ax = cq.plot_null(cq.modularity_test(nx.karate_club_graph(), weight=None, seed=0))

# %%
# The common mistake
# ------------------
# If the partition is held fixed, it fits the original graph and none of the copies. Then even
# noise looks overwhelmingly significant.
fixed = nx.community.louvain_communities(noise, seed=0)
wrong = cq.modularity_test(noise, lambda G: fixed, seed=0)
print(f"detecting again: z = {result.zscore:.1f}")
print(f"holding fixed:   z = {wrong.zscore:.1f}")

# %%
# Exercises
# ---------
# 1. Why can p not be below 0.01 here? How many rewirings would p = 0.001 need?
# 2. Raise the random graph's edges from 120 to 600. What happens to Q, and to p?
# 3. Test ``nx.grid_2d_graph(8, 8)``. It is significant; does it have communities?
