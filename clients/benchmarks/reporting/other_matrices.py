"""The tables of speed-ups on the families at other sizes, and on files."""

from pathlib import Path

import targets
from runs import SEVEN, Result, Runs, speed_up
from tables import defaults, number, table

# Where the families' own sizes, of 13 to 49 million entries, stand among the columns.
OWN_ENTRIES = 30_000_000


def marked(text: str, results: list[Result]) -> str:
    return f"**{text}**" if any(map(targets.is_slower, results)) else text


def size_title(entries: int | None) -> str:
    if entries is None:
        return "own size"
    return f"{entries:,}" if entries % 10**6 else f"{entries // 10**6} M"


def mean_and_worst(results: list[Result]) -> str:
    gains = [gain for r in results if (gain := speed_up([r]))]
    if not gains:
        return "-"
    return marked(f"{number(speed_up(results), 2)} / {number(min(gains), 2)}", results)


def sizes(runs: Runs) -> str:
    """Each cell is over the seven families, and bold if any is slower than the vendor."""
    chosen = [r for r in defaults(runs) if r.source in SEVEN and r.order == "given" and r.vendor_ms]
    columns = sorted({r.requested_entries for r in chosen}, key=lambda size: size or OWN_ENTRIES)
    rows = []
    for label in dict.fromkeys(r.label for r in chosen):
        own = [r for r in chosen if r.label == label]
        by_size = [[r for r in own if r.requested_entries == size] for size in columns]
        rows.append([label, *map(mean_and_worst, by_size)])
    return table(["function", *map(size_title, columns)], rows)


def files(runs: Runs) -> str:
    """The vendor has no assembly, so the last column is its time over that of our coosort."""
    results = runs.on_gpu()
    # By function and not by label, which differs for a complex file.
    gains = {
        (r.matrix, r.function): marked(number(speed_up([r]), 2), [r])
        for r in results
        if r.vendor_ms
    }
    functions = list(dict.fromkeys(function for _, function in gains))
    assembly = targets.assembly_over_sort(runs)
    rows = []
    for matrix, r in {r.matrix: r for r in results}.items():
        title = f"`{Path(r.source).stem}`" + ("" if r.order == "given" else f", {r.order}")
        own = [gains.get((matrix, function), "-") for function in functions]
        rows.append([title, *own, number(assembly.get(matrix))])
    return table(["file", *functions, "assemble over coosort"], rows) if gains else ""
