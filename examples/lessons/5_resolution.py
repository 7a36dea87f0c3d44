"""
The resolution limit
====================

Thirty cliques in a ring are thirty communities to any eye. Modularity disagrees: in a large
graph chance expects so few edges between two small groups that even one binds them.
"""

import networkx as nx
import numpy as np

import nx_commquality as cq


def ring(r):
    """Return a ring of r cliques of five nodes, its cliques, and its pairs of cliques."""
    G = nx.ring_of_cliques(r, 5)
    return G, {v: v // 5 for v in G}, {v: v // 10 for v in G}


G, cliques, pairs = ring(30)
print(f"each clique alone: {cq.modularity(G, cliques):.4f}")
print(f"cliques in pairs:  {cq.modularity(G, pairs):.4f}")

# %%
# So a good optimiser merges neighbouring cliques:
ax = cq.draw_communities(G, nx.community.louvain_communities(G, seed=0))

# %%
# A sweep
# -------
# The resolution :math:`\gamma` multiplies the chance term, so a higher one favours smaller
# communities. Look for a plateau in their number. Q at each resolution falls merely because the
# penalty grows; only Q at 1 compares across the sweep, and it peaks at the wrong answer.
resolutions = np.geomspace(0.1, 10, 15)
louvain = nx.community.louvain_communities
sweep = cq.resolution_sweep(G, louvain, resolutions, truth=cliques, seed=0)
ax = cq.plot_sweep(sweep)

# %%
# Exercises
# ---------
# **Exercise 1.** Write Q for r single cliques and for r / 2 pairs. From which r on do the pairs
# win?
#
# **Answer.** There are :math:`11r` edges. A clique holds 10 and a pair 21, so
# :math:`Q = 10/11 - 1/r` for the cliques and :math:`21/22 - 2/r` for the pairs. The pairs are
# ahead by :math:`1/22 - 1/r`: they tie at 22 cliques, and win beyond.
lead = {}
for r in (20, 22, 24):
    H, *partitions = ring(r)
    alone, paired = (cq.explain("modularity", H, x) for x in partitions)
    lead[r] = paired.exact - alone.exact
    print(f"r = {r}: the pairs lead by {lead[r]}")

# %%
# **Exercise 2.** From the same formulas, find the resolution above which the thirty cliques beat
# their pairs.
#
# **Answer.** The pairs' lead becomes :math:`1/22 - \gamma / 30`, which is 0 at
# :math:`\gamma = 15/11`.
lead_at = {}
for gamma in (1.3, 15 / 11, 1.4):
    alone = cq.explain("modularity", G, cliques, resolution=gamma)
    paired = cq.explain("modularity", G, pairs, resolution=gamma)
    lead_at[gamma] = paired.exact - alone.exact
    print(f"resolution {gamma:.4f}: the pairs lead by {lead_at[gamma]}")

# %%
# **Exercise 3.** Score both partitions with ``cq.cpm(..., resolution=0.5)``. Does the winner depend
# on r?
#
# **Answer.** No. CPM charges 0.5 for each pair of nodes in a community, whatever the rest of the
# graph. A clique scores :math:`10 - 5` and a pair of cliques :math:`21 - 22.5`, in any ring.
cpm = {}
for r in (10, 30, 300):
    H, alone, paired = ring(r)
    cpm[r] = cq.cpm(H, alone, resolution=0.5), cq.cpm(H, paired, resolution=0.5)
    print(f"r = {r:3}: cliques {cpm[r][0]:6.1f}, pairs {cpm[r][1]:6.1f}")
