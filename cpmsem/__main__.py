"""``python -m cpmsem`` is the ``cpmsem`` command."""

import sys

from cpmsem.cli import program

if __name__ == "__main__":
    sys.exit(program())
