"""Reading the JSON documents of the benchmark and of peers.py."""

import json
import statistics
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

# At their own sizes. A resized or permuted matrix has another name, so it is never among these.
FOUR = ("stencil", "fem", "uniform", "rmat")
SEVEN = (*FOUR, "plane", "mesh", "circuit")
DENSE = ("dense-1", "dense-50")


@dataclass(frozen=True)
class Way:
    """How a function's work is asked for."""

    api: str
    index_bits: int = 32
    rebased: bool = False


@dataclass(frozen=True)
class Result:
    matrix: str
    source: str  # The family or file that the matrix was made from.
    requested_entries: int | None  # None at the source's own size.
    order: str
    lines: int  # Rows and columns.
    function: str
    label: str
    case: str  # The label, without the way.
    way: Way
    is_default: bool  # Doubles, in the function's own blocks and its first way.
    setting: str
    route: str
    threads: int | None  # None on a GPU.
    verified: bool
    ms: float
    floor_ms: float
    vendor_ms: float | None
    entries: int
    workspace: int | None  # None if what it borrows was not measured.
    workspace_used: int
    is_arithmetic: bool  # A product or solver.
    vendor_trouble: str | None
    peak_bytes: int | None  # Buffers, scratch and what descriptors hold, if that was observed.
    result_bytes: int
    vendor_bytes: int | None


@dataclass
class Runs:
    results: list[Result] = field(default_factory=list)
    # Milliseconds by peer, matrix and label.
    peers: dict[str, dict[str, dict[str, float]]] = field(default_factory=dict)
    # The head of the last document from a GPU.
    card: dict[str, Any] = field(default_factory=dict)

    def only(self, arithmetic: bool) -> "Runs":
        """The products and solvers, or else the conversions."""
        return replace(self, results=[r for r in self.results if r.is_arithmetic == arithmetic])

    def in_first_way(self) -> "Runs":
        """Without the other APIs, index widths and bases."""
        return replace(self, results=[r for r in self.results if r.label == r.case])

    def on_gpu(self, setting: str = "auto") -> list[Result]:
        return [r for r in self.results if r.threads is None and r.setting == setting]

    def peer_ms(self, peer: str, result: Result) -> float | None:
        return self.peers.get(peer, {}).get(result.matrix, {}).get(result.label)


DEFAULT_BLOCKS = {
    "csr2bsr": "3x3",
    "bsr2csr": "3x3",
    "csr2gebsr": "2x4",
    "gebsr2csr": "2x4",
    "gebsr2gebsc": "2x2",
    "gebsr2gebsr": "4x4",
}


def parse(document: dict[str, Any], matrix: dict[str, Any], found: dict[str, Any]) -> Result:
    function = found["function"]
    borrowed = found.get("borrowed_bytes", 0)
    differs = None if found.get("vendor_verified", True) else "its result differs"
    differs = found.get("vendor_difference", differs)
    return Result(
        matrix=matrix["name"],
        source=matrix.get("source", matrix["name"]),
        requested_entries=matrix.get("requested_entries"),
        order=matrix.get("order", "given"),
        lines=matrix["rows"] + matrix["columns"],
        function=function,
        label=found["label"],
        case=found.get("case", found["label"]),
        way=Way(
            found.get("api", "legacy"), found.get("index_bits", 32), found.get("base") == "changed"
        ),
        is_default=found["label"] == f"{function} {DEFAULT_BLOCKS.get(function, '')}".strip(),
        setting=found["setting"],
        route=found["route"],
        threads=document.get("threads"),
        verified=found["verified"],
        ms=found["ms"],
        floor_ms=found["floor_ms"],
        vendor_ms=found.get("vendor_ms"),
        entries=found["input_entries"],
        workspace=found["queried_bytes"] + borrowed if "borrowed_bytes" in found else None,
        workspace_used=found.get("touched_bytes", 0) + borrowed,
        is_arithmetic=found.get("arithmetic", False),
        vendor_trouble=found.get("vendor_failure", differs),
        peak_bytes=found["queried_bytes"] + found["peak_bytes"] if "peak_bytes" in found else None,
        result_bytes=found.get("result_bytes", 0),
        vendor_bytes=found.get("vendor_queried_bytes"),
    )


def read(paths: Iterable[Path]) -> Runs:
    """Of two results for one case, the later counts. It keeps the earlier's baseline if need be."""
    runs = Runs()
    latest: dict[tuple[str, str, str, int | None], Result] = {}
    for path in paths:
        try:
            document = json.loads(path.read_text())
            if "peer" in document:
                runs.peers.setdefault(document["peer"], {}).update(document["ms"])
                continue
            for matrix in document["matrices"]:
                for found in matrix["results"]:
                    if "skipped" not in found:
                        result = parse(document, matrix, found)
                        case = result.matrix, result.label, result.setting, result.threads
                        if result.vendor_ms is None and case in latest:
                            result = replace(result, vendor_ms=latest[case].vendor_ms)
                        latest[case] = result
        except OSError as error:
            raise SystemExit(f"error: {path}: {error.strerror}") from error
        except (ValueError, KeyError, TypeError) as error:
            raise SystemExit(f"error: {path} is not a run of the benchmark: {error!r}") from error
        if "threads" not in document:
            runs.card = document
    runs.results = list(latest.values())
    for result in runs.results:
        if result.threads is not None and result.vendor_ms is not None:
            eigen = runs.peers.setdefault("Eigen", {})
            eigen.setdefault(result.matrix, {})[result.label] = result.vendor_ms
    return runs


def by_label(results: Iterable[Result], matrices: Iterable[str]) -> dict[str, list[Result]]:
    wanted = set(matrices)
    groups: dict[str, list[Result]] = {}
    for result in results:
        if result.matrix in wanted:
            groups.setdefault(result.label, []).append(result)
    return groups


def over_floor(results: Iterable[Result]) -> float:
    return statistics.geometric_mean(r.ms / r.floor_ms for r in results)


def speed_up(results: Iterable[Result]) -> float | None:
    ratios = [r.vendor_ms / r.ms for r in results if r.vendor_ms is not None]
    return statistics.geometric_mean(ratios) if ratios else None
