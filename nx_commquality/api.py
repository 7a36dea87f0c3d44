"""The public names. Importing this loads NumPy, but no optional dependency and no SciPy."""

from .catalog import Measure
from .comparison.best_match import average_f1, average_jaccard
from .comparison.consensus import consensus
from .comparison.covers import omega, onmi, overlap_f1
from .comparison.information import (
    ami,
    completeness,
    entropy,
    homogeneity,
    mutual_information,
    nmi,
    variation_of_information,
)
from .comparison.matching import (
    accuracy,
    classification_error,
    contingency_table,
    element_centric,
    matched_f1,
    purity,
    van_dongen,
)
from .comparison.pairs import (
    ari,
    fowlkes_mallows,
    jaccard_index,
    mean_wallace,
    pair_counts,
    rand_index,
    wallace,
)
from .comparison.reduced import reduced_mutual_information
from .experiments.benchmarking import benchmark
from .experiments.lfr import lfr_benchmark
from .experiments.ranks import rank_methods
from .experiments.significance import modularity_test
from .experiments.summary import summarize
from .experiments.sweep import resolution_sweep
from .files.communities import read_communities
from .inputs.graphs import Network
from .inputs.node_labels import from_memberships
from .model.errors import InvalidCommunities, InvalidWeight, UndefinedScore
from .plots.benchmark_curves import plot_benchmark
from .plots.charts import plot_contingency, plot_null, plot_sweep
from .plots.drawing import draw_communities, draw_comparison
from .quality.counting import coverage, performance
from .quality.means import conductance, internal_density
from .quality.modularity import eq, modularity
from .quality.overlapping import fuzzy_modularity, lazar_modularity, nicosia_modularity
from .quality.statistical import map_equation, significance, surprise
from .quality.variants import (
    bipartite_modularity,
    cpm,
    erdos_renyi_modularity,
    modularity_density,
    signed_modularity,
    z_modularity,
)
from .reports.community_table import community_table
from .reports.evaluation import compare, evaluate
from .reports.matches import match_communities
from .reports.node_table import node_table
from .reports.tables import score_table, similarity_matrix
from .teaching.explanations import explain

__all__ = [
    "InvalidCommunities",
    "InvalidWeight",
    "Measure",
    "Network",
    "UndefinedScore",
    "accuracy",
    "ami",
    "ari",
    "average_f1",
    "average_jaccard",
    "benchmark",
    "bipartite_modularity",
    "classification_error",
    "community_table",
    "compare",
    "completeness",
    "conductance",
    "consensus",
    "contingency_table",
    "coverage",
    "cpm",
    "draw_communities",
    "draw_comparison",
    "element_centric",
    "entropy",
    "eq",
    "erdos_renyi_modularity",
    "evaluate",
    "explain",
    "fowlkes_mallows",
    "from_memberships",
    "fuzzy_modularity",
    "homogeneity",
    "internal_density",
    "jaccard_index",
    "lazar_modularity",
    "lfr_benchmark",
    "map_equation",
    "match_communities",
    "matched_f1",
    "mean_wallace",
    "modularity",
    "modularity_density",
    "modularity_test",
    "mutual_information",
    "nicosia_modularity",
    "nmi",
    "node_table",
    "omega",
    "onmi",
    "overlap_f1",
    "pair_counts",
    "performance",
    "plot_benchmark",
    "plot_contingency",
    "plot_null",
    "plot_sweep",
    "purity",
    "rand_index",
    "rank_methods",
    "read_communities",
    "reduced_mutual_information",
    "resolution_sweep",
    "score_table",
    "signed_modularity",
    "significance",
    "similarity_matrix",
    "summarize",
    "surprise",
    "van_dongen",
    "variation_of_information",
    "wallace",
    "z_modularity",
]
