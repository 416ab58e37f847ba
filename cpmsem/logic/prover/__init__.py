"""From two graphs to a proof, a counter-model or a search that gave up."""
