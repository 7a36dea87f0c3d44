"""What other packages and papers call our functions. These names are errors, not aliases."""

from collections.abc import Collection

# Our name, and theirs in lower case: from scikit-learn, NetworkX, igraph, cdlib, clusim and papers.
_THEIRS = {
    "accuracy": "acc accuracy_score clustering_accuracy",
    "ami": "adjusted_mutual_info_score adjusted_mutual_information adj_mi",
    "ari": "adjusted_rand_score adjusted_rand_index adjusted_rand adjrand_index",
    "average_f1": "f1 avg_f1 nf1",
    "community_table": "avg_odf cut_ratio edges_inside expansion flake_odf max_odf normalized_cut",
    "compare": "compare_communities",
    "completeness": "completeness_score",
    "contingency_table": "contingency_matrix confusion_matrix",
    "cpm": "constant_potts_model",
    "draw_communities": "draw plot_network_clusters",
    "element_centric": "element_sim ecs",
    "eq": "overlapping_modularity extended_modularity shen_modularity",
    "evaluate": "partition_quality",
    "fowlkes_mallows": "fowlkes_mallows_score fowlkes_mallows_index fmi",
    "homogeneity": "homogeneity_score",
    "internal_density": "internal_edge_density",
    "jaccard_index": "jaccard",
    "lazar_modularity": "modularity_overlap mov m_ov",
    "lfr_benchmark": "lfr lfr_benchmark_graph",
    "map_equation": "codelength",
    "matched_f1": "f1_score macro_f1",
    "modularity": "q newman_girvan_modularity get_modularity modularity_score",
    "mutual_information": "mi mutual_info_score",
    "nicosia_modularity": "qov q_ov link_modularity",
    "nmi": "normalized_mutual_info_score normalized_mutual_information v_measure_score v_measure",
    "omega": "omega_index",
    "onmi": "overlapping_normalized_mutual_information_lfk "
    "overlapping_normalized_mutual_information_mgh overlapping_nmi",
    "pair_counts": "pair_confusion_matrix count_pairwise_cooccurence",
    "purity": "purity_index purity_score",
    "rand_index": "rand_score rand ri",
    "reduced_mutual_information": "rmi",
    "van_dongen": "split_join_distance split_join",
    "variation_of_information": "vi",
}
_OURS = {theirs: ours for ours, names in _THEIRS.items() for theirs in names.split()}

# Where the same call would give another number.
_DIFFERENCES = {
    "accuracy_score": "It first matches the communities one to one.",
    "adjusted_mutual_info_score": 'For the same number, pass average_method="arithmetic".',
    "adjusted_mutual_information": 'For cdlib\'s number, pass average_method="arithmetic".',
    "f1": "It matches both ways, where cdlib's goes one way.",
    "f1_score": "It first matches the communities one to one.",
    "link_modularity": "It follows the paper; cdlib's is another quantity.",
    "nf1": "It is not normalised as cdlib's is.",
    "overlapping_normalized_mutual_information_lfk": 'Pass variant="lfk".',
    "pair_confusion_matrix": "It counts each pair once, not twice.",
    "partition_quality": 'Pass measures=["coverage", "performance"].',
    "split_join": "It divides the count by 2n.",
    "split_join_distance": "It divides the count by 2n.",
}


def advice(name: str, public: Collection[str]) -> str:
    """Return the sentences that lead from a name we lack to ours, or "" if none is known."""
    theirs = name.lower()
    if (ours := theirs if theirs in public else _OURS.get(theirs)) is None:
        return ""
    return f". Use cq.{ours}. {_DIFFERENCES.get(theirs, '')}".rstrip()
