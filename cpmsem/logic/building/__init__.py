"""From a tree of boxes to its graph, with each inference licensed by the traits of a word."""
