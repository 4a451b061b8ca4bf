"""The chart: how far above the memory floor each function is, ours and the vendor's."""

from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

from runs import DENSE, SEVEN, Runs, by_label, over_floor, speed_up
from tables import defaults, number

# Each has enough contrast on white and on near-black, since the background is the reader's.
INK = "#7b848e"
OURS = "#2f81f7"
VENDOR = "#d9730d"
STYLE = {
    "font.size": 10,
    "svg.hashsalt": "sparsebridge",  # The same figures give the same file.
    "text.color": INK,
    "axes.labelcolor": INK,
    "xtick.color": INK,
    "ytick.color": INK,
}


def draw(runs: Runs, path: Path) -> None:
    groups = by_label(defaults(runs), SEVEN)
    for label, results in by_label(defaults(runs), DENSE).items():
        groups.setdefault(label, results)
    vendor = runs.card["baseline"]
    with mpl.rc_context(STYLE):
        figure = Figure(figsize=(8.5, 1.3 + 0.25 * len(groups)), layout="constrained")
        axes = figure.subplots()
        ours = [over_floor(results) for results in groups.values()]
        gains = [speed_up(results) for results in groups.values()]
        theirs = {row: ours[row] * gain for row, gain in enumerate(gains) if gain}
        rows = list(theirs)
        axes.hlines(rows, [ours[row] for row in rows], list(theirs.values()), INK, alpha=0.6)
        axes.plot(ours, range(len(ours)), "o", color=OURS, label="sparsebridge", zorder=3)
        axes.plot(list(theirs.values()), rows, "D", color=VENDOR, markersize=5, label=vendor)

        axes.set_xscale("log")
        axes.axvline(1, color=INK, linewidth=1)
        axes.xaxis.set_major_formatter("{x:g}")
        axes.minorticks_off()
        axes.set_xlabel(f"time over the memory floor on an {runs.card['device']} (less is better)")
        axes.set_yticks(range(len(groups)), list(groups))
        axes.set_ylim(len(groups) - 0.4, -0.6)
        axes.grid(color=INK, alpha=0.18)
        axes.tick_params(length=0)
        for spine in axes.spines.values():
            spine.set_visible(False)
        margin = axes.get_yaxis_transform()
        axes.text(1.1, -1.2, "speed-up", transform=margin, ha="right", va="center")
        for row, gain in enumerate(gains):
            text = f"{number(gain, 2)}x" if gain else ""
            axes.text(1.1, row, text, transform=margin, ha="right", va="center", weight="bold")
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncol=2, frameon=False)
        figure.savefig(path, transparent=True, metadata={"Date": None, "Creator": None})
