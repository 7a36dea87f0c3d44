"""
Modularity by hand
==================

Modularity Q is the share of edges inside communities, less the share that chance would put
there. We work it out for two triangles, and then let Louvain maximise it.
"""

import networkx as nx

import nx_commquality as cq

# %%
# Six of the seven edges lie inside the triangles. Each triangle holds half of all edge ends, so
# an edge wired at random would fall inside it a quarter of the time.
G = nx.barbell_graph(3, 0)
cq.explain("modularity", G, [{0, 1, 2}, {3, 4, 5}])

# %%
# Note that :math:`a_i` is a share of edge *ends*, and that each :math:`e_{ij}` off the diagonal
# is *half* the share of the edges between the two communities.
#
# After Louvain
# -------------
# NetworkX's karate club has weights. The textbook's best value, 0.4198, is for the graph without
# them, so both the search and the score need ``weight=None``. Louvain is random, so we try 20.
G = nx.karate_club_graph()
runs = [nx.community.louvain_communities(G, weight=None, seed=seed) for seed in range(20)]
best = max(runs, key=lambda found: cq.modularity(G, found, weight=None))
print(f"without weights: {cq.modularity(G, best, weight=None):.4f}")
print(f"with weights:    {cq.modularity(G, best):.4f}")
ax = cq.draw_communities(G, best)

# %%
# Exercises
# ---------
# 1. Move node 2 to the other triangle. Work Q out on paper, and check it with ``cq.explain``.
# 2. Q is not confined to [0, 1]. Find a graph and a partition with Q = -1/2.
# 3. The real split is ``cq.modularity(G, "club", weight=None)``. Why can it score below Louvain's?
