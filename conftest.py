from importlib.util import find_spec

# Collecting a module's doctests imports it, and these need the extra that brings torch.
collect_ignore = [] if find_spec("torch") else ["cpmsem/learn"]
