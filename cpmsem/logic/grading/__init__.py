"""How near a hypothesis comes, where nothing proves it."""
