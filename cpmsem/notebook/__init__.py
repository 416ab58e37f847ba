"""cpmsem in Jupyter: the explorer, and the exercises of the course."""
