"""Score Louvain's communities and overlapping k-cliques on Zachary's karate club."""

import networkx as nx

import nx_commquality as cq

G = nx.karate_club_graph()
found = nx.community.louvain_communities(G, seed=0)

print("Q: ", cq.modularity(G, found))
print("EQ:", cq.eq(G, nx.community.k_clique_communities(G, 4)))
print("NMI with the two clubs:", cq.nmi(dict(G.nodes(data="club")), found))
print("Q, through NetworkX:", nx.community.modularity(G, found, backend="commquality"))
