"""The tables and targets of SpGEMM, the triangular solves and the tridiagonal ones."""

from collections.abc import Callable, Iterator

import targets
import widths
from arithmetic import marked_pair
from runs import SEVEN, Result, Runs, over_floor, speed_up
from tables import cells, number, pair, table

TRIDIAGONAL = (
    "gtsv2",
    "gtsv2-nopivot",
    *(
        f"{name}-{rows}"
        for name in ("gtsv2-strided", "gtsv-interleaved")
        for rows in (64, 512, 4096)
    ),
)
MOST_FACTORISATION_RATIO = 2
MOST_MEMORY_RATIO = 1.5
BYTES_PER_ROW = 96  # What a product may take besides.


def is_square(result: Result, of_own_size: bool) -> bool:
    return result.function == "spgemm-square" and (result.matrix == "fem") == of_own_size


# By its title: the results that a target is the geometric mean of, their number, and the speed-up.
TARGETS: dict[str, tuple[Callable[[Result], bool], int, float]] = {
    "SpGEMM": (lambda r: is_square(r, of_own_size=False), 5, 2),
    "SpGEMM, largest": (lambda r: is_square(r, of_own_size=True), 1, 5),
    "SpSV": (lambda r: r.function == "spsv" and r.matrix in SEVEN, 7, 2),
    "SpSV's analysis": (lambda r: r.function == "spsv-analysis" and r.matrix in SEVEN, 7, 2),
    "tridiagonal": (lambda r: r.function in TRIDIAGONAL, 8, 2),
}


def measured(runs: Runs) -> Iterator[widths.Measured]:
    for title, (counts, cases, wanted) in TARGETS.items():
        results = list(filter(counts, widths.compared(runs)))
        if len(results) == cases and (gain := speed_up(results)):
            yield title, over_floor(results), gain, wanted


def target_table(runs: Runs) -> str:
    return widths.table_of_targets(measured(runs))


def headline(runs: Runs) -> str:
    return widths.row_of_gains(measured(runs), len(TARGETS))


def by_function(results: list[Result], text: Callable[[Result], str]) -> list[list[str]]:
    """A heading with each matrix of the run, and a row for each function."""
    matrices = list(dict.fromkeys(r.matrix for r in results))
    rows = [["function", *matrices, "speed-up"]]
    for label in dict.fromkeys(r.label for r in results):
        own = [r for r in results if r.label == label]
        rows.append([label, *cells(own, matrices, text), number(speed_up(own), 2)])
    return rows


def gigabytes(result: Result) -> str:
    sizes = result.peak_bytes, result.vendor_bytes
    return " / ".join(number(None if size is None else size / 1e9, 2) for size in sizes)


def times(runs: Runs) -> str:
    head, *rows = by_function(runs.on_gpu(), marked_pair)
    return table(head, rows)


def square_memory(runs: Runs) -> str:
    results = [r for r in runs.on_gpu() if r.peak_bytes is not None]
    head, *rows = by_function(results, gigabytes)
    sizes = cells(results, head[1:-1], lambda r: number(r.result_bytes / 1e9, 2))
    return table(head[:-1], [row[:-1] for row in rows] + [["the result", *sizes]]) if rows else ""


def is_within_reach(result: Result) -> bool:
    return result.vendor_ms is None or result.ms <= MOST_FACTORISATION_RATIO * result.vendor_ms


def factorisations(runs: Runs) -> str:
    head, *rows = by_function(
        runs.on_gpu("native"), lambda r: pair(r) if is_within_reach(r) else f"**{pair(r)}**"
    )
    return table(head, rows)


def tridiagonal(runs: Runs) -> str:
    rows = [
        [r.label, marked_pair(r), number(over_floor([r]), 2), number(speed_up([r]), 2)]
        for r in runs.on_gpu()
    ]
    return table(["function", "time", "over floor", "speed-up"], rows)


def conditions(runs: Runs) -> dict[str, targets.Verdicts]:
    gains = (
        (gain >= wanted, f"{title}: {gain:.2f}, for {wanted}")
        for title, _, gain, wanted in measured(runs)
    )
    memory = (
        (
            r.peak_bytes <= MOST_MEMORY_RATIO * r.result_bytes + BYTES_PER_ROW * r.lines / 2,
            f"{targets.named(r)}: {r.peak_bytes} bytes, for a result of {r.result_bytes}",
        )
        for r in runs.on_gpu()
        if r.is_arithmetic and r.peak_bytes is not None
    )
    reach = (
        (is_within_reach(r), f"{targets.named(r)}: {pair(r)} ms")
        for r in runs.on_gpu("native")
        if r.function in ("csrilu02", "csric02") and r.vendor_ms is not None
    )
    return {
        "SpGEMM and the solves reach their speed-ups": gains,
        f"SpGEMM takes at most {MOST_MEMORY_RATIO} times its result, beside its rows": memory,
        "Our ILU(0) and IC(0) take at most twice the vendor's time": reach,
    }
