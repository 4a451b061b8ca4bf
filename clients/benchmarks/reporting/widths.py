"""The tables and targets of SpMV, SpMM and SDDMM, for dense operands of several widths."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import targets
import ways_in
from arithmetic import marked_pair
from other_matrices import marked
from runs import SEVEN, Result, Runs, by_label, over_floor, speed_up
from tables import cells, number, table

SUFFIXES = ("8d", "32d", "32f", "128f")
# By its title: the functions that a target is the geometric mean of, and the speed-up it asks for.
TARGETS = {
    "SpMV": (("spmv-preprocessed",), 1.1),
    "SpMM, row-major": (tuple(f"spmm-rows-{width}" for width in SUFFIXES), 2.1),
    "SpMM, column-major": (tuple(f"spmm-columns-{width}" for width in SUFFIXES), 3.5),
    "SDDMM": (("sddmm-32f", "sddmm-128f"), 2.2),
}
# A target's title, the time over the floor, the speed-up, and the speed-up that it asks for.
Measured = tuple[str, float, float, float]


def compared(runs: Runs) -> list[Result]:
    return [r for r in runs.in_first_way().on_gpu() if r.vendor_ms is not None]


def times(runs: Runs) -> str:
    rows = [
        [
            label,
            *cells(results, SEVEN, marked_pair),
            number(over_floor(results), 2),
            number(speed_up(results), 2),
        ]
        for label, results in by_label(compared(runs), SEVEN).items()
    ]
    return table(["function", *SEVEN, "over floor", "speed-up"], rows)


def measured(runs: Runs) -> Iterator[Measured]:
    """Each target that ran on all seven."""
    for title, (functions, wanted) in TARGETS.items():
        results = [r for r in compared(runs) if r.function in functions and r.matrix in SEVEN]
        if len(results) == len(functions) * len(SEVEN) and (gain := speed_up(results)):
            yield title, over_floor(results), gain, wanted


def table_of_targets(found: Iterable[Measured]) -> str:
    rows = [
        [
            title,
            number(distance, 2),
            number(gain),
            str(wanted),
            "yes" if gain >= wanted else "**no**",
        ]
        for title, distance, gain, wanted in found
    ]
    return table(["function", "over floor", "speed-up", "target", "met"], rows)


def row_of_gains(found: Iterable[Measured], count: int) -> str:
    """Empty unless all `count` were measured."""
    gains = {title: f"{number(gain, 2)}x" for title, _, gain, _ in found}
    return table(gains, [list(gains.values())], "--:") if len(gains) == count else ""


def target_table(runs: Runs) -> str:
    return table_of_targets(measured(runs))


def headline(runs: Runs) -> str:
    return row_of_gains(measured(runs), len(TARGETS))


def files(runs: Runs) -> str:
    """The last column is the worst time with 64-bit indices, over that with 32."""
    results = compared(runs)
    functions = list(dict.fromkeys(r.function for r in results))
    wide = [ratio for ratio in ways_in.ratios(runs.results) if ratio.comparison == "64-bit"]
    rows = []
    for matrix, first in {r.matrix: r for r in results}.items():
        title = f"`{Path(first.source).stem}`" + ("" if first.order == "given" else ", permuted")
        gains = {
            r.function: marked(number(speed_up([r]), 2), [r]) for r in results if r.matrix == matrix
        }
        worst = max((ratio.value for ratio in wide if ratio.result.matrix == matrix), default=None)
        rows.append([title, *(gains.get(name, "-") for name in functions), number(worst)])
    return table(["file", *functions, "64-bit"], rows)


def conditions(runs: Runs) -> dict[str, targets.Verdicts]:
    verdicts = (
        (gain >= wanted, f"{title}: {gain:.2f} on seven families, for {wanted}")
        for title, _, gain, wanted in measured(runs)
    )
    return {"The products reach their speed-ups": verdicts}
