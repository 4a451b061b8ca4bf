"""The project's conditions on speed and workspace, and the results that break them."""

from collections.abc import Iterator

import loops
import ways_in
from runs import DENSE, FOUR, SEVEN, Result, Runs, by_label, over_floor, speed_up

# Over the vendor, as geometric means over the seven families.
SPEED_UPS = {
    "csr2csc": 2,
    "coosort": 16,
    "csrsort": 55,
    "prune": 3.2,
    "prune-percentage": 55,
    "bsr2csr": 3.7,
    "gebsr2csr": 12,
    "csr2bsr": 10,
    "csr2gebsr": 50,
    "csr2coo": 2.5,
    "coo2csr": 1,
}
# On each of the seven: the least speed-up, and the most time over the floor.
LEAST_SPEED_UPS = {"csr2csc": 1.2}
MOST_OVER_FLOOR = {"csr2bsr": 4, "csr2gebsr": 4}
# The most time of assembly, over that of our coosort on the same matrix.
ASSEMBLY_OVER_SORT = 1.3
# These are to be 1.5 times as fast as the vendor, or within twice the floor.
OTHERS = ("dense", "compress", "gebsr2gebs", "ell", "hyb")
# These may have 32 bytes of workspace an entry, and the rest 8.
ORDERING = ("csr2csc", "gebsr2gebsc", "transpose", "sort", "assemble")
# On one thread, these are to be no slower than Eigen.
AGAINST_EIGEN = ("spmv", "spgemm")
BYTES_A_LINE = 16
FIXED_BYTES = 1 << 20

# For each case that a condition covers: whether it holds, and the figures.
Verdicts = Iterator[tuple[bool, str]]


def is_among(result: Result, words: tuple[str, ...]) -> bool:
    return any(word in result.function for word in words)


def named(result: Result) -> str:
    threads = "" if result.threads is None else f", {result.threads} threads"
    return f"{result.label} on {result.matrix}{threads}"


def verified(runs: Runs) -> Verdicts:
    return ((r.verified, f"{named(r)}, {r.route} route") for r in runs.results)


def is_slower(result: Result) -> bool:
    return result.vendor_ms is not None and result.ms > 1.05 * result.vendor_ms + 0.005


def never_slower(results: list[Result]) -> Verdicts:
    for r in results:
        if r.vendor_ms is not None:
            yield not is_slower(r), f"{named(r)}: {r.ms:.3f} ms against {r.vendor_ms:.3f}"


def main_conversions(runs: Runs) -> Verdicts:
    for label, results in by_label(runs.on_gpu(), SEVEN).items():
        target, gain = SPEED_UPS.get(results[0].function), speed_up(results)
        if results[0].is_default and target and gain:
            yield gain >= target, f"{label}: {gain:.2f} on {len(results)} families, for {target}"


def on_seven(runs: Runs, function: str) -> list[Result]:
    chosen = [r for r in runs.on_gpu() if r.function == function and r.is_default]
    return [r for r in chosen if r.matrix in SEVEN]


def each_family(runs: Runs) -> Verdicts:
    for function, least in LEAST_SPEED_UPS.items():
        for r in on_seven(runs, function):
            if gain := speed_up([r]):
                yield gain >= least, f"{named(r)}: a speed-up of {gain:.2f}, for {least}"
    for function, most in MOST_OVER_FLOOR.items():
        for r in on_seven(runs, function):
            distance = over_floor([r])
            yield distance <= most, f"{named(r)}: {distance:.1f} times the floor, for {most}"


def assembly_over_sort(runs: Runs) -> dict[str, float]:
    """By matrix. Only doubles count, since the sort moves no values."""
    chosen = [r for r in runs.on_gpu() if r.is_default]
    sorts = {r.matrix: r.ms for r in chosen if r.function == "coosort" and r.ms > 0}
    assemblies = [r for r in chosen if r.function == "assemble" and r.matrix in sorts]
    return {r.matrix: r.ms / sorts[r.matrix] for r in assemblies}


def assembly_beside_sort(runs: Runs) -> Verdicts:
    for matrix, ratio in assembly_over_sort(runs).items():
        yield ratio <= ASSEMBLY_OVER_SORT, f"assemble on {matrix}: {ratio:.2f} times coosort"


def other_conversions(runs: Runs) -> Verdicts:
    for r in runs.in_first_way().on_gpu():
        if r.matrix in SEVEN + DENSE and is_among(r, OTHERS):
            gain, distance = speed_up([r]), over_floor([r])
            vendor = "" if gain is None else f", and a speed-up of {gain:.2f}"
            holds = distance <= 2 or (gain or 0) >= 1.5
            yield holds, f"{named(r)}: {distance:.1f} times the floor{vendor}"


def assembly(runs: Runs) -> Verdicts:
    for r in runs.on_gpu():
        if (peer := runs.peer_ms("PyTorch", r)) is not None:
            yield peer >= 3 * r.ms, f"{named(r)}: {peer / r.ms:.2f} times as fast"


def host(runs: Runs) -> Verdicts:
    for r in runs.results:
        peers = [ms for peer in ("Eigen", "SciPy") if (ms := runs.peer_ms(peer, r)) is not None]
        if r.threads is not None and r.matrix in FOUR and peers:
            gain = min(peers) / r.ms
            yield gain >= (4 if r.threads >= 16 else 1), f"{named(r)}: {gain:.2f} times as fast"


def workspace(runs: Runs) -> Verdicts:
    for r in runs.results:
        if r.setting != "vendor" and r.entries > 0 and r.workspace is not None:
            limit = 32 if is_among(r, ORDERING) else 8
            holds = r.workspace <= limit * r.entries + BYTES_A_LINE * r.lines + FIXED_BYTES
            asked, used = r.workspace / r.entries, r.workspace_used / r.entries
            yield holds, f"{named(r)}: {asked:.1f} bytes an entry ({used:.1f} used), for {limit}"


def host_products(runs: Runs) -> Verdicts:
    for r in runs.results:
        if r.threads == 1 and r.function in AGAINST_EIGEN and r.matrix in FOUR and r.vendor_ms:
            yield r.ms <= r.vendor_ms, f"{named(r)}: {r.vendor_ms / r.ms:.2f} times as fast"


def within_limit(runs: Runs, comparison: str) -> Verdicts:
    for ratio in ways_in.ratios(runs.results):
        if ratio.comparison == comparison:
            times = f"{ratio.result.ms:.3f} ms against {ratio.beside.ms:.3f}"
            yield ratio.holds, f"{named(ratio.result)}: {ratio.value:.2f} times, {times}"


def ways_in_conditions(runs: Runs) -> dict[str, Verdicts]:
    return {
        f"Other ways in, {comparison}, at most {limit} times": within_limit(runs, comparison)
        for comparison, limit in ways_in.LIMITS.items()
    }


def arithmetic_conditions(runs: Runs) -> dict[str, Verdicts]:
    return {
        "Products and solvers are right within rounding": verified(runs),
        "They take at most 1.05 times the vendor's time plus 5 us": never_slower(runs.on_gpu()),
        "SpMV and SpGEMM on one thread are no slower than Eigen's": host_products(runs),
    }


def conversion_conditions(runs: Runs) -> dict[str, Verdicts]:
    delegated = [r for r in runs.on_gpu("vendor") if r.route == "vendor"]
    return {
        "Results match their references": verified(runs),
        "auto takes at most 1.05 times the vendor's time plus 5 us": never_slower(runs.on_gpu()),
        "The vendor route takes no more than that": never_slower(delegated),
        "The main conversions reach their speed-ups": main_conversions(runs),
        "csr2csc and the conversions to blocks hold on each family": each_family(runs),
        "The others are 1.5 times as fast, or within twice the floor": other_conversions(runs),
        f"Assembly takes at most {ASSEMBLY_OVER_SORT} times coosort": assembly_beside_sort(runs),
        "Assembly is 3 times as fast as PyTorch's": assembly(runs),
        "The host matches Eigen and SciPy, 4 times over on 16 threads": host(runs),
        "Workspace is within its limits": workspace(runs),
    }


def summary(runs: Runs, more: dict[str, Verdicts] | None = None) -> Iterator[str]:
    """A line for each condition, and under it one for each case that breaks it."""
    computed = runs.only(arithmetic=True)
    conditions = conversion_conditions(runs.only(arithmetic=False))
    conditions |= ways_in_conditions(runs) | arithmetic_conditions(computed)
    conditions |= loops.conditions(computed) | (more or {})
    for condition, verdicts in conditions.items():
        cases = list(verdicts)
        breaches = [f"  {figures}" for holds, figures in cases if not holds]
        held = f"{len(cases) - len(breaches)} of {len(cases)}" if cases else "not measured"
        yield f"{condition}: {held}"
        yield from breaches
    for r in computed.results:
        if r.vendor_trouble:
            yield f"The baseline of {named(r)}: {r.vendor_trouble}"
