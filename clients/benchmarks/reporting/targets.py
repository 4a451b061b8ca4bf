"""The project's conditions on speed and workspace, and the results that break them."""

from collections.abc import Iterator

from runs import DENSE, LARGE, Result, Runs, by_label, over_floor, speed_up

# Over the vendor, as geometric means over the large families.
SPEED_UPS = {
    "csr2csc": 1.5,
    "coosort": 12,
    "csrsort": 35,
    "prune": 3.2,
    "prune-percentage": 35,
    "bsr2csr": 3.7,
    "gebsr2csr": 12,
    "csr2bsr": 6,
    "csr2gebsr": 35,
    "csr2coo": 2.5,
    "coo2csr": 1,
}
# These are to be 1.5 times as fast as the vendor, or within twice the floor.
OTHERS = ("dense", "compress", "gebsr2gebs", "ell", "hyb")
# These may have 32 bytes of workspace an entry, and the rest 8.
ORDERING = ("csr2csc", "gebsr2gebsc", "sort", "assemble")
BYTES_A_LINE = 16
FIXED_BYTES = 1 << 20


def is_among(result: Result, words: tuple[str, ...]) -> bool:
    return any(word in result.function for word in words)


def named(result: Result) -> str:
    threads = "" if result.threads is None else f", {result.threads} threads"
    return f"{result.label} on {result.matrix}{threads}"


def wrong(runs: Runs) -> Iterator[str]:
    return (f"{named(r)}, {r.route} route" for r in runs.results if not r.verified)


def slower(results: list[Result]) -> Iterator[str]:
    for r in results:
        if r.vendor_ms is not None and r.ms > 1.05 * r.vendor_ms + 0.005:
            yield f"{named(r)}: {r.ms:.3f} ms against {r.vendor_ms:.3f}"


def below_target(runs: Runs) -> Iterator[str]:
    for label, results in by_label(runs.on_gpu(), LARGE).items():
        target, reached = SPEED_UPS.get(results[0].function), speed_up(results)
        if results[0].is_default and target and reached and reached < target:
            yield f"{label}: {reached:.2f} times on {len(results)} families, for {target}"


def others_behind(runs: Runs) -> Iterator[str]:
    for r in runs.on_gpu():
        gain, distance = speed_up([r]), over_floor([r])
        is_judged = r.matrix in LARGE + DENSE and is_among(r, OTHERS)
        if is_judged and distance > 2 and (gain is None or gain < 1.5):
            vendor = "" if gain is None else f", and a speed-up of {gain:.2f}"
            yield f"{named(r)}: {distance:.1f} times the floor{vendor}"


def assembly_behind(runs: Runs) -> Iterator[str]:
    for r in runs.on_gpu():
        peer = runs.peer_ms("PyTorch", r)
        if peer is not None and peer < 3 * r.ms:
            yield f"{named(r)}: {peer / r.ms:.2f} times as fast"


def host_behind(runs: Runs) -> Iterator[str]:
    for r in runs.results:
        peers = [ms for peer in ("Eigen", "SciPy") if (ms := runs.peer_ms(peer, r)) is not None]
        if r.threads is not None and peers and min(peers) < (4 if r.threads >= 16 else 1) * r.ms:
            yield f"{named(r)}: {min(peers) / r.ms:.2f} times as fast"


def too_much_workspace(runs: Runs) -> Iterator[str]:
    for r in runs.results:
        limit = 32 if is_among(r, ORDERING) else 8
        allowed = limit * r.entries + BYTES_A_LINE * r.lines + FIXED_BYTES
        if r.setting != "vendor" and r.workspace > allowed:
            asked, used = r.workspace / r.entries, r.workspace_used / r.entries
            yield f"{named(r)}: {asked:.1f} bytes an entry ({used:.1f} used), for {limit}"


def broken(runs: Runs) -> dict[str, list[str]]:
    """By condition. One that no run measures has nothing listed."""
    delegated = [r for r in runs.on_gpu("vendor") if r.route == "vendor"]
    conditions = {
        "Results match their references": wrong(runs),
        "auto takes at most 1.05 times the vendor's time plus 5 us": slower(runs.on_gpu()),
        "The vendor route takes no more than that": slower(delegated),
        "The main conversions reach their speed-ups": below_target(runs),
        "The others are 1.5 times as fast, or within twice the floor": others_behind(runs),
        "Assembly is 3 times as fast as PyTorch's": assembly_behind(runs),
        "The host matches Eigen and SciPy, 4 times over on 16 threads": host_behind(runs),
        "Workspace is within its limits": too_much_workspace(runs),
    }
    return {condition: list(breaches) for condition, breaches in conditions.items()}
