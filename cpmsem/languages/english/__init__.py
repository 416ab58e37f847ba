"""English: its morphology, its open classes and its rules for senses."""
