"""The chart: how far above the memory floor each function is, ours and the vendor's."""

from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

from overview import Row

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


def draw(summary: list[Row], path: Path) -> None:
    rows = range(len(summary))
    ours = [float(row.over_floor) for row in summary]
    theirs = [float(row.over_floor) * float(row.speed_up) for row in summary]
    with mpl.rc_context(STYLE):
        figure = Figure(figsize=(8.5, 1.3 + 0.25 * len(summary)), layout="constrained")
        axes = figure.subplots()
        axes.hlines(rows, ours, theirs, INK, alpha=0.6)
        axes.plot(ours, rows, "o", color=OURS, label="sparsebridge", zorder=3)
        axes.plot(theirs, rows, "D", color=VENDOR, markersize=5, label="the vendor")

        axes.set_xscale("log")
        axes.axvline(1, color=INK, linewidth=1)
        axes.xaxis.set_major_formatter("{x:g}")
        axes.minorticks_off()
        axes.set_xlabel("time over the memory floor (less is better)")
        axes.set_yticks(rows, [row.function for row in summary])
        axes.set_ylim(len(summary) - 0.4, -0.6)
        axes.grid(color=INK, alpha=0.18)
        axes.tick_params(length=0)
        for spine in axes.spines.values():
            spine.set_visible(False)
        margin = axes.get_yaxis_transform()
        axes.text(1.1, -1.2, "speed-up", transform=margin, ha="right", va="center")
        for place, row in enumerate(summary):
            text = f"{row.speed_up}x"
            axes.text(1.1, place, text, transform=margin, ha="right", va="center", weight="bold")
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncol=2, frameon=False)
        figure.savefig(path, transparent=True, metadata={"Date": None, "Creator": None})
