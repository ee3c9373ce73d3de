"""Tools for studying searches and heuristics: trees, comparisons, ablation and checks."""
