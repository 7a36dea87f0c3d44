"""python -m benchmarks [race] [survey] [growth] [profile] [huge] [--only PATTERN]

Prints Markdown tables. It stops if our result differs from a peer's.
"""

import argparse
import os
import platform
from functools import partial
from importlib.metadata import version

from . import (
    agreement,
    drawing,
    generators,
    growth,
    headline,
    held,
    races,
    reading,
    runners,
    survey,
)

RACES = headline, held, agreement, generators, runners, reading, drawing
SECTIONS = {
    "race": partial(races.run, RACES),
    "survey": survey.run,
    "growth": growth.run,
    "profile": growth.profile,
    "huge": growth.huge,
}
PACKAGES = (
    "numpy scipy networkx scikit-learn igraph networkit genieclust cdlib scikit-network pandas"
)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("sections", nargs="*", default=["race"], help=", ".join(SECTIONS))
    parser.add_argument("--only", default="", help="run the groups whose name matches this pattern")
    options = parser.parse_args()
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores ({platform.machine()}),")
    print(", ".join(f"{name} {version(name)}" for name in PACKAGES.split()))
    for section in options.sections:
        print(f"\n## {section}\n")
        SECTIONS[section](options.only)


if __name__ == "__main__":
    main()
