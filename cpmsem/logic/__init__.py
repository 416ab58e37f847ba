"""Logic: from a tree of boxes to an existential graph, and from two graphs to a proof."""
