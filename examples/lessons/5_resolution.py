"""
The resolution limit
====================

Thirty cliques in a ring are thirty communities to any eye. Modularity disagrees: in a large
graph chance expects so few edges between two small groups that even one binds them.
"""

import networkx as nx
import numpy as np

import nx_commquality as cq

G = nx.ring_of_cliques(30, 5)
cliques = {v: v // 5 for v in G}
pairs = {v: v // 10 for v in G}
print(f"each clique alone: {cq.modularity(G, cliques):.4f}")
print(f"cliques in pairs:  {cq.modularity(G, pairs):.4f}")

# %%
# So a good optimiser merges cliques:
ax = cq.draw_communities(G, nx.community.louvain_communities(G, seed=0))

# %%
# A sweep
# -------
# The resolution :math:`\gamma` multiplies the chance term, so a higher one favours smaller
# communities. Look for a plateau in their number. Q at each resolution falls merely because the
# penalty grows; only Q at 1 compares across the sweep, and it peaks at the wrong answer.
resolutions = np.geomspace(0.1, 10, 15)
sweep = cq.resolution_sweep(G, nx.community.louvain_communities, resolutions, truth=cliques, seed=0)
ax = cq.plot_sweep(sweep)

# %%
# Exercises
# ---------
# 1. Write Q for r single cliques and for r / 2 pairs. From which r on do the pairs win?
# 2. From the same formulas, find the least resolution that separates the thirty cliques.
# 3. Score both partitions with ``cq.cpm(..., resolution=0.5)``. Does the winner depend on r?
