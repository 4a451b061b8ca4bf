"""The Markdown that stands between the markers of the README and of the pages on performance."""

import math
import statistics
from collections.abc import Callable, Iterable

from runs import DENSE, FOUR, SEVEN, Result, Runs, by_label, over_floor, speed_up

SHAPES = ("huge-row", "huge-column", "empty-rows", "wide", "tall")
HEADLINE = (
    "csr2csc",
    "csr2bsr",
    "bsr2csr",
    "csr2gebsr",
    "gebsr2csr",
    "coosort",
    "csrsort",
    "prune",
    "prune-percentage",
)


def number(value: float | None, digits: int = 3) -> str:
    if value is None:
        return "-"
    places = digits - 1 - math.floor(math.log10(max(value, 1e-3)))
    return f"{value:.{min(max(places, 0), 3)}f}"


def table(head: Iterable[str], rows: list[list[str]], first: str = "---") -> str:
    """Empty without rows."""
    titles = list(head)
    lines = ["| " + " | ".join(row) + " |" for row in [titles, *rows]]
    lines.insert(1, "|" + "|".join([first] + ["--:"] * (len(titles) - 1)) + "|")
    return "\n".join(lines) if rows else ""


def cells(
    results: list[Result], matrices: Iterable[str], text: Callable[[Result], str]
) -> list[str]:
    found = {r.matrix: text(r) for r in results}
    return [found.get(matrix, "-") for matrix in matrices]


def by_matrix(
    results: list[Result], matrices: tuple[str, ...], text: Callable[[Result], str]
) -> str:
    """A row for each function, and a column for each matrix."""
    groups = by_label(results, matrices)
    rows = [[label, *cells(own, matrices, text)] for label, own in groups.items()]
    return table(["function", *matrices], rows)


def pair(result: Result) -> str:
    return f"{number(result.ms)} / {number(result.vendor_ms)}"


def with_floor(result: Result) -> str:
    return f"{pair(result)} / {number(result.floor_ms)}"


def defaults(runs: Runs) -> list[Result]:
    return [r for r in runs.on_gpu() if r.is_default]


def card(runs: Runs) -> str:
    if not runs.card:
        return ""
    return f"An {runs.card['device']} that copies {runs.card['copy_gb_per_s'] / 1000:.1f} TB/s."


def times(runs: Runs, of_dense: bool) -> str:
    """Each cell is our time and the vendor's, and the floor where there is room for it."""
    averaged, small = (DENSE, "dense-small") if of_dense else (SEVEN, "small")
    chosen = [r for r in defaults(runs) if ("dense" in r.function) == of_dense]
    matrices = (*averaged, small)
    everywhere = by_label(chosen, matrices)
    rows = []
    for label, results in by_label(chosen, averaged).items():
        own = cells(everywhere[label], matrices, with_floor if of_dense else pair)
        gain = speed_up(results)
        means = [number(over_floor(results), 2), f"**{number(gain, 2)}**" if gain else "-"]
        rows.append([label, *own, *means])
    return table(["function", *matrices, "over floor", "speed-up"], rows)


def shapes(runs: Runs) -> str:
    return by_matrix(defaults(runs), SHAPES, pair)


def variants(runs: Runs) -> str:
    others = [r for r in runs.in_first_way().on_gpu() if not r.is_default]
    rows = [
        [label, str(len(results)), number(over_floor(results), 2), number(speed_up(results), 2)]
        for label, results in by_label(others, FOUR).items()
    ]
    return table(["variant", "families", "over floor", "speed-up"], rows)


def peers(runs: Runs) -> str:
    rows = []
    for label, results in by_label(runs.on_gpu(), SEVEN).items():
        pairs = {r.matrix: (r.ms, ms) for r in results if (ms := runs.peer_ms("PyTorch", r))}
        if len(pairs) == len(SEVEN):
            gain = statistics.geometric_mean(theirs / ours for ours, theirs in pairs.values())
            own = [" / ".join(map(number, pairs[matrix])) for matrix in SEVEN]
            rows.append([label, *own, f"**{number(gain, 2)}**"])
    return table(["function", *SEVEN, "speed-up"], rows)


def host(runs: Runs) -> str:
    on_host = [r for r in runs.results if r.threads is not None and r.is_default]
    counts = sorted({r.threads or 0 for r in on_host})
    rows = []
    for label, results in by_label(on_host, FOUR).items():
        for matrix in FOUR:
            ours = {r.threads: r for r in results if r.matrix == matrix}
            if not ours:
                continue
            theirs = [runs.peer_ms(peer, next(iter(ours.values()))) for peer in ("Eigen", "SciPy")]
            own = [ours[count].ms if count in ours else None for count in counts]
            if any(theirs):
                rows.append([f"{label}, {matrix}", *map(number, theirs + own)])
    threads = [f"{count} thread{'s' if count > 1 else ''}" for count in counts]
    return table(["function and family", "Eigen", "SciPy", *threads], rows)


def headline(runs: Runs) -> str:
    gains = {
        results[0].function: gain
        for results in by_label(defaults(runs), SEVEN).values()
        if len(results) == len(SEVEN) and (gain := speed_up(results))
    }
    if not gains.keys() >= set(HEADLINE):
        return ""
    return table(HEADLINE, [[f"{number(gains[name], 2)}x" for name in HEADLINE]], "--:")
