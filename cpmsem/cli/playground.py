"""Build a static site on which cpmsem runs in the browser."""

import argparse
import shlex


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="where to write the site")
    parser.add_argument(
        "--sheet",
        action="append",
        metavar="FILE",
        help="a sheet of exercises, by path or name; may be repeated (default: first-steps)",
    )


def run(arguments: argparse.Namespace) -> None:
    from cpmsem.playground.site import DEFAULT_SHEETS, build_site

    page = build_site(arguments.folder, arguments.sheet or DEFAULT_SHEETS)
    folder = shlex.quote(str(page.parent))
    print(f"Wrote {page}. To try it: python -m http.server --bind 127.0.0.1 --directory {folder}")
