"""Usage: test_report.py BENCH. Holds the report to runs whose answers are known."""

import json
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import arithmetic
import overview
import report
import runs
import solvers
import targets
import ways_in
import widths


def gpu_run(function: str, **figures: object) -> dict[str, Any]:
    """The same result on each of the seven families, of a million entries."""
    result = {
        "function": function,
        "label": function,
        "setting": "auto",
        "route": "native",
        "verified": True,
        "input_entries": 10**6,
        "queried_bytes": 0,
        "touched_bytes": 0,
        "borrowed_bytes": 0,
        **figures,
    }
    matrices = [{"name": n, "rows": 9, "columns": 9, "results": [result]} for n in runs.SEVEN]
    return {"device": "X", "copy_gb_per_s": 3000, "baseline": "Y", "matrices": matrices}


def changed(run: dict[str, Any], family: str, **figures: object) -> dict[str, Any]:
    """With other figures on one family."""
    matrices = [
        m | {"results": [m["results"][0] | figures]} if m["name"] == family else m
        for m in run["matrices"]
    ]
    return run | {"matrices": matrices}


def resized(run: dict[str, Any], entries: int, order: str = "given") -> dict[str, Any]:
    recipe = {"requested_entries": entries, "order": order}
    matrices = [
        m | recipe | {"source": m["name"], "name": f"{m['name']}@{entries}-{order}"}
        for m in run["matrices"]
    ]
    return run | {"matrices": matrices}


def joined(*documents: dict[str, Any]) -> dict[str, Any]:
    return documents[0] | {"matrices": [m for run in documents for m in run["matrices"]]}


def saved(folder: str, sets: Mapping[str, object]) -> list[Path]:
    for name, document in sets.items():
        Path(folder, f"{name}.json").write_text(json.dumps(document))
    return [Path(folder, f"{name}.json") for name in sets]


def read(*documents: object) -> runs.Runs:
    with tempfile.TemporaryDirectory() as folder:
        return runs.read(saved(folder, {str(i): run for i, run in enumerate(documents)}))


def sections_from(sets: Mapping[str, object]) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        return report.sections(saved(folder, sets))


def bench(*options: str) -> Any:
    return json.loads(subprocess.check_output([sys.argv[1], "--json", "--runs", "1", *options]))


def in_way(function: str, ms: float, api: str, bits: int = 32, base: str = "same") -> Any:
    label = f"{function} {api} {bits} {base}"
    way = {"case": function, "api": api, "index_bits": bits, "base": base}
    return gpu_run(function, ms=ms, floor_ms=1, label=label, **way)


def breaches(*documents: object) -> list[str]:
    """Those of `fem`, and those of all families together."""
    lines = targets.summary(read(*documents))
    return [line.strip() for line in lines if " on fem" in line or "families" in line]


class Report(unittest.TestCase):
    def test_reads_what_the_benchmark_writes(self) -> None:
        (result,) = read(bench("--matrix", "small", "--function", "csr2bsr,dense2csr")).results
        self.assertEqual((result.label, result.entries), ("csr2bsr 3x3", 53600))
        self.assertTrue(result.is_default)

    def test_holds_a_product_to_the_mean_over_its_widths(self) -> None:
        shallow = gpu_run("sddmm-32f", ms=1, vendor_ms=4, floor_ms=0.5, arithmetic=True)
        deep = gpu_run("sddmm-128f", ms=1, vendor_ms=1, floor_ms=0.5, arithmetic=True)
        self.assertEqual(widths.target_table(read(shallow)), "")
        self.assertIn(
            "| SDDMM | 2.0 | 2.00 | 2.2 | **no** |", widths.target_table(read(shallow, deep))
        )

    def test_holds_the_largest_square_to_a_target_of_its_own(self) -> None:
        run = gpu_run("spgemm-square", ms=1, vendor_ms=3, floor_ms=0.5, arithmetic=True)
        del run["matrices"][6:]
        self.assertEqual(
            solvers.target_table(read(run)).splitlines()[2:],
            ["| SpGEMM | 2.0 | 3.00 | 2 | yes |", "| SpGEMM, largest | 2.0 | 3.00 | 5 | **no** |"],
        )

    def test_counts_what_a_descriptor_holds_as_memory_of_a_square(self) -> None:
        run = bench("--matrix", "plane@5000", "--function", "spgemm-square,csrgemm-square")
        held, in_place = read(run).results
        self.assertEqual((held.matrix, held.entries), ("plane@5k", 4900))
        self.assertEqual(held.result_bytes, 4 * (24**2 + 1) + 12 * (5 * 24 - 6) ** 2)
        self.assertGreater(held.peak_bytes or 0, held.result_bytes)
        self.assertLess(in_place.peak_bytes or 0, held.result_bytes / 2)

    def test_marks_a_factorisation_only_past_twice_the_vendors_time(self) -> None:
        run = gpu_run("csric02", ms=2, vendor_ms=1, floor_ms=1, setting="native", arithmetic=True)
        del run["matrices"][2:]
        self.assertIn(
            "| csric02 | 2.00 / 1.00 | **2.10 / 1.00** | 0.49 |",
            solvers.factorisations(read(changed(run, "fem", ms=2.1))),
        )

    def test_summarises_the_full_tables_of_different_runs(self) -> None:
        transpose = gpu_run("csr2csc", ms=2, vendor_ms=6, floor_ms=1)
        spmv = gpu_run("spmv-preprocessed", ms=1, vendor_ms=1.5, floor_ms=0.8, arithmetic=True)
        texts = sections_from(
            {"large": transpose, "small": transpose, "widths": spmv | {"device": "NVIDIA Z"}}
        )
        pages = "".join(
            f"<!-- {name} -->\n{text}\n<!-- /{name} -->\n" for name, text in texts.items()
        )
        self.assertEqual(
            overview.rows(pages),
            [overview.Row("csr2csc", "2.0", "3.0", "X"), overview.Row("SpMV", "1.2", "1.50", "Z")],
        )

    def test_allows_five_percent_and_five_microseconds(self) -> None:
        self.assertEqual(breaches(gpu_run("gthr", ms=0.109, vendor_ms=0.1, floor_ms=1)), [])
        self.assertEqual(
            breaches(gpu_run("gthr", ms=0.111, vendor_ms=0.1, floor_ms=1)),
            ["gthr on fem: 0.111 ms against 0.100"],
        )

    def test_holds_a_main_conversion_to_its_speed_up_and_workspace(self) -> None:
        self.assertEqual(
            breaches(gpu_run("csr2csc", ms=1, vendor_ms=1.4, floor_ms=1, borrowed_bytes=34e6)),
            [
                "csr2csc: 1.40 on 7 families, for 2",
                "csr2csc on fem: 34.0 bytes an entry (34.0 used), for 32",
            ],
        )

    def test_keeps_a_baseline_that_a_later_set_has_not_timed(self) -> None:
        first = gpu_run("csr2csc", ms=1, floor_ms=1, vendor_ms=3)
        again = read(first, gpu_run("csr2csc", ms=2, floor_ms=1)).results
        self.assertEqual({(r.ms, r.vendor_ms) for r in again}, {(2, 3)})

    def test_holds_each_family_to_its_speed_up_and_floor(self) -> None:
        transpose = gpu_run("csr2csc", ms=1, vendor_ms=3, floor_ms=1)
        blocks = gpu_run("csr2bsr", ms=4, vendor_ms=80, floor_ms=1, label="csr2bsr 3x3")
        self.assertEqual(breaches(transpose, blocks), [])
        self.assertEqual(
            breaches(changed(transpose, "fem", vendor_ms=1.1), changed(blocks, "fem", ms=4.2)),
            [
                "csr2csc on fem: a speed-up of 1.10, for 1.2",
                "csr2bsr 3x3 on fem: 4.2 times the floor, for 4",
            ],
        )

    def test_holds_assembly_to_the_sort_of_the_same_matrix(self) -> None:
        sort, assembly = (
            gpu_run("coosort", ms=2, floor_ms=1),
            gpu_run("assemble", ms=2.5, floor_ms=1),
        )
        self.assertEqual(breaches(sort, assembly), [])
        self.assertEqual(
            breaches(changed(sort, "fem", ms=1.25), assembly),
            ["assemble on fem: 2.00 times coosort"],
        )

    def test_tabulates_the_targets_of_the_conversions(self) -> None:
        run = joined(
            changed(gpu_run("csr2csc", ms=1, vendor_ms=128, floor_ms=1), "mesh", ms=128),
            changed(gpu_run("csr2bsr", ms=2, floor_ms=1, label="csr2bsr 3x3"), "plane", ms=3),
            gpu_run("coosort", ms=2, vendor_ms=30, floor_ms=1),
            changed(gpu_run("assemble", ms=2, floor_ms=1), "rmat", ms=3),
        )
        self.assertEqual(
            sections_from({"large": run})["conversion_targets"].splitlines()[2:],
            [
                "| csr2csc: a mean speed-up of 2 | 64.0 | yes |",
                "| csr2csc: a speed-up of 1.2 on each | 1.00 on `mesh` | **no** |",
                "| coosort: a mean speed-up of 16 | 15.0 | **no** |",
                "| csr2bsr 3x3: within 4 times the floor on each | 3.00 on `plane` | yes |",
                "| assemble: at most 1.3 times our coosort on each | 1.50 on `rmat` | **no** |",
                "| all: at most 1.05 times the vendor's time plus 5 us | 14 of 14 cases | yes |",
            ],
        )

    def test_calls_no_target_met_on_fewer_than_seven_families(self) -> None:
        run = gpu_run("csr2csc", ms=1, vendor_ms=3, floor_ms=1)
        del run["matrices"][4:]
        self.assertEqual(sections_from({"large": run})["conversion_targets"], "")

    def test_gives_each_size_a_column_and_keeps_it_out_of_the_means(self) -> None:
        run = gpu_run("csr2csc", ms=1, vendor_ms=3, floor_ms=1)
        slow = changed(gpu_run("csr2csc", ms=1, vendor_ms=64, floor_ms=1), "fem", ms=128)
        alone = gpu_run("csr2ell", ms=1, floor_ms=1)
        sets = {
            "large": joined(run, alone),
            "small": run,
            "sizes": joined(resized(run, 5_000_000), resized(slow, 50_000)),
            "largest": resized(changed(run, "mesh", ms=2), 50_000_000),
        }
        sections = sections_from(sets)
        head, _, row = sections["sizes"].splitlines()
        self.assertEqual(head, "| function | 50,000 | 5 M | own size | 50 M |")
        self.assertEqual(row, "| csr2csc | **32 / 0.50** | 3.0 / 3.0 | 3.0 / 3.0 | 2.7 / 1.5 |")
        self.assertIn(" | 1.0 | **3.0** |", sections["sparse"])
        self.assertEqual(
            breaches(*sets.values()), ["csr2csc on fem@50000-given: 128.000 ms against 64.000"]
        )

    def test_gives_each_file_and_order_a_row(self) -> None:
        def on_file(order: str, *documents: dict[str, Any]) -> dict[str, Any]:
            results = [run["matrices"][0]["results"][0] for run in documents]
            matrix = {"name": "in/a.mtx", "rows": 9, "columns": 9, "results": results}
            return resized(documents[0] | {"matrices": [matrix]}, 20_000_000, order)

        sort = gpu_run("coosort", ms=2, vendor_ms=30, floor_ms=1)
        slow = gpu_run("csr2csc", ms=2, vendor_ms=1, floor_ms=1, label="csr2csc complex-double")
        assembly = gpu_run("assemble", ms=2.5, floor_ms=1)
        run = joined(on_file("given", sort, slow, assembly), on_file("permuted", sort))
        self.assertEqual(
            sections_from({"files": run})["files"].splitlines(),
            [
                "| file | coosort | csr2csc | assemble over coosort |",
                "|---|--:|--:|--:|",
                "| `a` | 15 | **0.50** | 1.25 |",
                "| `a`, permuted | 15 | - | - |",
            ],
        )

    def test_reads_how_the_benchmark_made_each_matrix(self) -> None:
        options = ["--matrix", "plane", "--function", "csr2coo", "--entries", "784,2000"]
        found = read(bench(*options, "--order", "permuted"), bench("--function", "csr2coo"))
        self.assertEqual(
            [(r.matrix, r.source, r.requested_entries, r.order) for r in found.results],
            [
                ("plane@784-permuted", "plane", 784, "permuted"),
                ("plane@2k-permuted", "plane", 2000, "permuted"),
                ("small", "small", None, "given"),
            ],
        )

    def test_lets_the_others_pass_by_the_floor_or_the_vendor(self) -> None:
        self.assertEqual(breaches(gpu_run("compress", ms=2, vendor_ms=2, floor_ms=1)), [])
        self.assertEqual(breaches(gpu_run("compress", ms=4, vendor_ms=7, floor_ms=1)), [])
        self.assertEqual(
            breaches(gpu_run("csr2ell", ms=3, floor_ms=1)), ["csr2ell on fem: 3.0 times the floor"]
        )

    def test_holds_sixteen_threads_to_the_faster_peer(self) -> None:
        host = gpu_run("prune", ms=10, vendor_ms=50, floor_ms=1) | {"threads": 16}
        self.assertEqual(breaches(host), [])
        self.assertEqual(
            breaches(host, {"peer": "SciPy", "ms": {"fem": {"prune": 30}}}),
            ["prune on fem, 16 threads: 3.00 times as fast"],
        )

    def test_rewrites_only_sections_that_it_has_figures_for(self) -> None:
        run = gpu_run("prune", ms=0.5, vendor_ms=12, floor_ms=0.25)
        sections = sections_from({"large": run, "small": run})
        kept = "<!-- host -->\nold\n<!-- /host -->\n"
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "page.md")
            page.write_text(f"<!-- sparse -->\nold\n<!-- /sparse -->\n{kept}")
            report.rewrite(page, sections)
            row = "| prune |" + " 0.500 / 12.0 |" * 7 + " - | 2.0 | **24** |"
            self.assertTrue(page.read_text().endswith(f"--:|\n{row}\n<!-- /sparse -->\n{kept}"))

    def test_keeps_products_and_solvers_apart_from_conversions(self) -> None:
        found = read(bench("--function", "csr2coo,spmv,csric02"))
        self.assertEqual([r.label for r in found.only(arithmetic=False).results], ["csr2coo"])
        self.assertEqual(
            [(r.label, arithmetic.is_solver(r)) for r in found.only(arithmetic=True).results],
            [("spmv", False), ("csric02", True)],
        )

    def test_marks_and_counts_a_product_that_costs_too_much(self) -> None:
        run = gpu_run("spmm", ms=1.1, vendor_ms=1, floor_ms=1, arithmetic=True)
        solver = gpu_run("spsm", ms=1, vendor_ms=1, floor_ms=1, arithmetic=True)
        run["matrices"] += solver["matrices"]
        sections = sections_from({"arithmetic": run})
        self.assertIn("| spmm |" + " **1.10 / 1.00** |" * 4 + " - | 1.10 |", sections["products"])
        self.assertIn("| spsm |" + " 1.00 / 1.00 |" * 4 + " - | 1.00 |", sections["solvers"])
        self.assertIn("5 us | 7 of 14 |", sections["arithmetic_targets"])
        self.assertEqual(sections["arithmetic_host_targets"], "")

    def test_tabulates_the_other_routines_on_the_matrices_of_their_run(self) -> None:
        solve = gpu_run("gtsv2", ms=2, vendor_ms=8, floor_ms=1, arithmetic=True)
        solve = changed(solve, "fem", ms=32, route="vendor")
        del solve["matrices"][2:]
        conversion = gpu_run("csr2sell", ms=3, floor_ms=2)
        del conversion["matrices"][1:]
        table = sections_from({"other-routines": joined(solve, conversion)})["other_routines"]
        self.assertEqual(
            table.splitlines(),
            [
                "| function | route | stencil | fem | over floor | speed-up |",
                "|---|--:|--:|--:|--:|--:|",
                "| gtsv2 | native, vendor | 2.00 / 8.00 | **32.0 / 8.00** | 8.0 | 1.0 |",
                "| csr2sell | native | 3.00 / - | - | 1.5 | - |",
            ],
        )

    def test_holds_plans_and_values_to_the_floor_and_to_assembling_anew(self) -> None:
        times = {"assemble-triangles": 20, "reassemble-triangles": 1.6, "scale": 2, "permute": 9}
        run = joined(*(gpu_run(f, ms=ms, floor_ms=1, arithmetic=True) for f, ms in times.items()))
        self.assertEqual(
            breaches(run),
            [
                "reassemble-triangles on fem: 1.6 times the floor",
                "reassemble-triangles on fem: 12.5 times",
            ],
        )
        run["matrices"] = [m for m in run["matrices"] if m["name"] == "fem"]
        self.assertEqual(
            sections_from({"loops": run})["loops"].splitlines()[2:],
            [
                "| assemble-triangles | 20.0 (20.0) |",
                "| reassemble-triangles | **1.60 (1.6)** |",
                "| scale | 2.00 (2.0) |",
                "| permute | 9.00 (9.0) |",
            ],
        )

    def test_reads_the_type_of_a_narrow_product_without_a_longer_label(self) -> None:
        run = bench("--function", "spmv-int8,spmm-blocked-ell")
        self.assertEqual([row["type"] for row in run["matrices"][0]["results"]], ["half", "int8"])
        self.assertEqual(
            [r.label for r in read(run).only(arithmetic=True).results],
            ["spmm-blocked-ell 16x16", "spmv-int8"],
        )

    def test_holds_one_thread_of_spmv_to_eigen(self) -> None:
        one = gpu_run("spmv", ms=10, vendor_ms=9, floor_ms=1, arithmetic=True) | {"threads": 1}
        many = gpu_run("spmv", ms=4, floor_ms=1, arithmetic=True) | {"threads": 16}
        self.assertEqual(breaches(one, many), ["spmv on fem, 1 threads: 0.90 times as fast"])
        row = "| spmv |" + " 9.00 / 10.0 / 4.00 |" * 4
        sections = sections_from({"arithmetic-host": many, "arithmetic-host-1": one})
        self.assertIn(row, sections["arithmetic_host"])

    def test_writes_a_table_only_from_all_of_its_own_sets(self) -> None:
        run = gpu_run("prune", ms=0.5, vendor_ms=12, floor_ms=0.25)
        other = gpu_run("prune", ms=7, floor_ms=1)
        written = [name for name, text in sections_from({"large": run}).items() if text]
        self.assertEqual(written, ["card", "conversion_targets"])
        sparse = sections_from({"large": run, "small": run, "ways-in": other})["sparse"]
        self.assertNotIn("7.00", sparse)

    def test_holds_each_other_way_in_to_its_limit(self) -> None:
        found = [
            in_way("csr2csc", 1, "legacy"),
            in_way("csr2csc", 1.1, "descriptor"),
            in_way("csr2csc", 1.2, "cpp"),
            in_way("csr2csc", 1.32, "descriptor", base="changed"),
            in_way("csr2csc", 1.65, "descriptor", 64),
            in_way("prune-bsr", 5, "cpp"),
            in_way("prune-bsr-as-csr", 2, "cpp"),
        ]
        self.assertEqual(
            breaches(*found),
            [
                "csr2csc cpp 32 same on fem: 1.20 times, 1.200 ms against 1.000",
                "csr2csc descriptor 32 changed on fem: 1.20 times, 1.320 ms against 1.100",
                "prune-bsr cpp 32 same on fem: 2.50 times, 5.000 ms against 2.000",
            ],
        )
        row = "| csr2csc | 1.10 / 1.10 | **1.20 / 1.20** | **1.20 / 1.20** | 1.50 / 1.50 | - |"
        self.assertIn(row, ways_in.section(read(*found)))

    def test_finds_every_comparison_in_what_the_benchmark_writes(self) -> None:
        ways = ["--api", "legacy,descriptor,cpp", "--index", "32,64", "--base", "same,changed"]
        run = bench("--route", "auto", "--function", "prune,prune-bsr,prune-bsr-as-csr", *ways)
        found = {ratio.comparison for ratio in ways_in.ratios(read(run).results)}
        self.assertEqual(found, set(ways_in.LIMITS))

    def test_sets_pytorch_beside_assembly_of_equal_width(self) -> None:
        (wide,) = read(bench("--function", "assemble", "--index", "64")).results
        ours = gpu_run("assemble", ms=2, floor_ms=1, label=wide.label)
        theirs = {"peer": "PyTorch", "ms": dict.fromkeys(runs.SEVEN, {"assemble 64-bit": 9})}
        table = sections_from({"assemble-64": ours, "pytorch": theirs})["pytorch"]
        self.assertIn("| assemble 64-bit |" + " 2.00 / 9.00 |" * 7 + " **4.5** |", table)

    def test_names_a_file_that_is_not_a_run(self) -> None:
        with self.assertRaisesRegex(SystemExit, "0.json is not a run of the benchmark"):
            read({"matrices": [{}]})


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
