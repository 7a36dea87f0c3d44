"""
Modularity by hand
==================

Modularity Q is the share of edges inside communities, less the share that chance would put
there. We work it out for two triangles, and then let Louvain maximise it.
"""

import networkx as nx

import nx_commquality as cq

G = nx.barbell_graph(3, 0)
triangles = [{0, 1, 2}, {3, 4, 5}]
ax = cq.draw_communities(G, triangles)

# %%
# Six of the seven edges lie inside the triangles. Each triangle holds half of all edge ends, so
# an edge wired at random would fall inside it a quarter of the time.
cq.explain("modularity", G, triangles)

# %%
# Note that :math:`a_i` is a share of edge *ends*, and that each :math:`e_{ij}` off the diagonal
# is *half* the share of the edges between the two communities.
#
# After Louvain
# -------------
# NetworkX's karate club has weights. The textbook's best value, 0.4198, is for the graph without
# them, so both the search and the score need ``weight=None``. Louvain is random, so we try 20.
karate = nx.karate_club_graph()
runs = [nx.community.louvain_communities(karate, weight=None, seed=seed) for seed in range(20)]
best = max(runs, key=lambda found: cq.modularity(karate, found, weight=None))
print(f"without weights: {cq.modularity(karate, best, weight=None):.4f}")
print(f"with weights:    {cq.modularity(karate, best):.4f}")
ax = cq.draw_communities(karate, best)

# %%
# Exercises
# ---------
# **Exercise 1.** Move node 2 to the other triangle, and work Q out on paper.
#
# **Answer.** The bridge is now inside, but two edges of the triangle are cut, and the larger
# community holds more edge ends. Both lower Q.
cq.explain("modularity", G, [{0, 1}, {2, 3, 4, 5}])

# %%
# **Exercise 2.** Q is not confined to [0, 1]. Find a graph and a partition with Q = -1/2.
#
# **Answer.** Take the two sides of any bipartite graph, even of a single edge. No edge lies inside,
# and each side holds half the edge ends, so :math:`Q = 2 \, (0 - 1/4)`.
lowest = cq.modularity(nx.complete_bipartite_graph(2, 3), "bipartite")
print(lowest)

# %%
# **Exercise 3.** The club really split in two, as the node attribute ``"club"`` records. Score that
# split. Why can the truth score below Louvain's result?
#
# **Answer.** Louvain searches for a high Q, and the members did not. Splitting each club cuts more
# edges, but lowers the chance term by more than that costs.
terms = {}
for name, split in {"clubs": "club", "Louvain": best}.items():
    terms[name] = cq.explain("modularity", karate, split, weight=None).terms
    inside, chance = float(sum(terms[name]["e_ii"])), float(sum(terms[name]["a_i^2"]))
    print(f"{name:8} Q = {inside:.4f} - {chance:.4f} = {inside - chance:.4f}")
axes = cq.draw_comparison(karate, "club", best)
