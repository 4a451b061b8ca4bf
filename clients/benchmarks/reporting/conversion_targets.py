"""The table of the conversions' targets, and of what the seven families measure."""

from collections.abc import Iterator

import targets
from runs import SEVEN, Runs, over_floor, speed_up
from tables import number, table

# The target, what was measured, and whether that meets it.
Rows = Iterator[tuple[str, str, bool]]


def at_most(target: str, by_family: dict[str, float], limit: float) -> Rows:
    if by_family.keys() >= set(SEVEN):
        worst = max(SEVEN, key=by_family.__getitem__)
        yield target, f"{number(by_family[worst])} on `{worst}`", by_family[worst] <= limit


def of_function(runs: Runs, function: str) -> Rows:
    results = targets.on_seven(runs, function)
    if not results:
        return
    label = results[0].label
    gains = {r.matrix: gain for r in results if (gain := speed_up([r]))}
    if len(gains) == len(SEVEN) and (mean := speed_up(results)):
        wanted = targets.SPEED_UPS[function]
        yield f"{label}: a mean speed-up of {wanted}", number(mean), mean >= wanted
        if least := targets.LEAST_SPEED_UPS.get(function):
            worst = min(gains, key=gains.__getitem__)
            measured = f"{number(gains[worst])} on `{worst}`"
            yield f"{label}: a speed-up of {least} on each", measured, gains[worst] >= least
    if most := targets.MOST_OVER_FLOOR.get(function):
        distances = {r.matrix: over_floor([r]) for r in results}
        yield from at_most(f"{label}: within {most} times the floor on each", distances, most)


def rows(runs: Runs) -> Rows:
    for function in targets.SPEED_UPS:
        yield from of_function(runs, function)
    limit = targets.ASSEMBLY_OVER_SORT
    target = f"assemble: at most {limit} times our coosort on each"
    yield from at_most(target, targets.assembly_over_sort(runs), limit)
    compared = [r for r in runs.on_gpu() if r.vendor_ms is not None]
    if {r.matrix for r in compared} >= set(SEVEN):
        held = [not targets.is_slower(r) for r in compared]
        target = "all: at most 1.05 times the vendor's time plus 5 us"
        yield target, f"{sum(held)} of {len(held)} cases", all(held)


def section(runs: Runs) -> str:
    """A target is left out unless it was measured on all seven."""
    lines = [[target, measured, "yes" if met else "**no**"] for target, measured, met in rows(runs)]
    return table(["target", "measured", "met"], lines)
