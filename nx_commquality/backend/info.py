"""Runs during every `import networkx`, before `nx.Graph` exists: so it imports nothing."""


def get_info() -> dict[str, object]:
    """Describe the backend to NetworkX."""
    note = {"additional_docs": "Computed on arrays; irregular input is handed back to NetworkX."}
    return {
        "backend_name": "commquality",
        "project": "nx-commquality",
        "package": "nx_commquality",
        "short_summary": "Fast modularity and overlapping modularity.",
        "functions": {"modularity": note, "overlapping_modularity": note},
    }
