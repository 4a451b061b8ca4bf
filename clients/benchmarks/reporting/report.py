#!/usr/bin/env python3
"""Rewrites the figures of the docs from saved runs, and lists the targets that they miss.

A section stands between <!-- NAME --> and <!-- /NAME -->. It is rewritten only if each of its sets
is given, as the file SET.json that measure.sh leaves, and takes figures from no other.
"""

import argparse
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

import arithmetic
import conversion_targets
import loops
import other_matrices
import overview
import runs
import solvers
import tables
import targets
import ways_in
import widths

OF_SOLVERS = "squares solves tridiagonal"
ON_HOST = "arithmetic-host arithmetic-host-1"
# By its marker's name: the sets that a section needs, and what writes it.
SECTIONS: dict[str, tuple[str, Callable[[runs.Runs], str]]] = {
    "card": ("large", tables.card),
    "headline": ("large", tables.headline),
    "conversion_targets": ("large", conversion_targets.section),
    "sparse": ("large small", partial(tables.times, of_dense=False)),
    "sizes": ("sizes large largest", other_matrices.sizes),
    "files": ("files", other_matrices.files),
    "dense": ("dense small", partial(tables.times, of_dense=True)),
    "shapes": ("shapes", tables.shapes),
    "variants": ("types blocks", tables.variants),
    "ways_in": ("ways-in", ways_in.section),
    "ways_in_host": ("ways-in-host-1", ways_in.section),
    "pytorch": ("assemble-64 pytorch", tables.peers),
    "host": ("host host-1 scipy", tables.host),
    "product_card": ("widths", tables.card),
    "product_headline": ("widths", widths.headline),
    "product_targets": ("widths", widths.target_table),
    "widths": ("widths", widths.times),
    "widths_sizes": ("widths-sizes", other_matrices.sizes),
    "widths_files": ("widths-files", widths.files),
    "solver_card": (OF_SOLVERS, tables.card),
    "solver_headline": (OF_SOLVERS, solvers.headline),
    "solver_targets": (OF_SOLVERS, solvers.target_table),
    "squares": ("squares", solvers.times),
    "square_memory": ("squares", solvers.square_memory),
    "solves": ("solves", solvers.times),
    "factorisations": ("factorisations", solvers.factorisations),
    "tridiagonal": ("tridiagonal", solvers.tridiagonal),
    "solves_sizes": ("solves-sizes", other_matrices.sizes),
    "solves_files": ("solves-files", widths.files),
    "products": ("arithmetic", partial(arithmetic.beside_the_vendor, of_solvers=False)),
    "solvers": ("arithmetic", partial(arithmetic.beside_the_vendor, of_solvers=True)),
    "arithmetic_targets": ("arithmetic", partial(arithmetic.counts, on_host=False)),
    "arithmetic_native": ("arithmetic-native", arithmetic.native),
    "other_routines": ("other-routines", arithmetic.other_routines),
    "loops": ("loops", loops.section),
    "arithmetic_host": (ON_HOST, arithmetic.host),
    "arithmetic_host_targets": (ON_HOST, partial(arithmetic.counts, on_host=True)),
}


def read_sets(paths: list[Path], names: str) -> runs.Runs:
    """Empty unless all are among the files."""
    chosen = [[path for path in paths if path.stem == name] for name in names.split()]
    return runs.read(path for files in chosen for path in files) if all(chosen) else runs.Runs()


def sections(paths: list[Path]) -> dict[str, str]:
    """One whose sets are not all given is empty."""
    return {name: write(read_sets(paths, sets)) for name, (sets, write) in SECTIONS.items()}


def rewrite(page: Path, texts: dict[str, str]) -> None:
    def fill(marked: re.Match[str]) -> str:
        name = marked[1]
        if not texts.get(name):
            print(f"{page.name}: kept {name}, which needs the sets: {SECTIONS[name][0]}")
            return marked[0]
        print(f"{page.name}: rewrote {name}")
        return f"<!-- {name} -->\n{texts[name]}\n<!-- /{name} -->"

    page.write_text(re.sub(r"(?s)<!-- (\w+) -->.*?<!-- /\1 -->", fill, page.read_text()))


def rewrite_all(root: Path, texts: dict[str, str]) -> None:
    """The summary and its chart follow the full tables."""
    pages = sorted((root / "docs/performance").glob("*.md"))

    def summary() -> list[overview.Row]:
        return overview.rows("".join(page.read_text() for page in pages))

    before = summary()
    for page in [root / "README.md", *pages]:
        rewrite(page, texts)
    if (after := summary()) != before:
        import chart  # Only this needs matplotlib.

        rewrite(root / "docs/performance.md", {"summary": overview.section(after)})
        chart.draw(after, root / "docs/performance.svg")
        print("performance.svg: redrawn")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+", type=Path, metavar="RUN.json")
    parser.add_argument("--check", action="store_true", help="only list the missed targets")
    parser.add_argument(
        "--root", type=Path, default=Path(__file__).parents[3], help="of README.md and docs/"
    )
    options = parser.parse_args()
    found = runs.read(options.runs)
    print("\n".join(targets.summary(found, widths.conditions(found) | solvers.conditions(found))))
    if options.check:
        return
    if not all(result.verified for result in found.results):
        raise SystemExit("error: the docs take no figures from runs with a wrong result")
    rewrite_all(options.root, sections(options.runs))


if __name__ == "__main__":
    main()
