"""Usage: test_matrices.py BENCH. Checks the matrices that --entries and --order make."""

import subprocess
import sys
import tempfile
import unittest
from array import array
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from runs import SEVEN


@dataclass
class Matrix:
    rows: int
    columns: int
    entries: list[tuple[int, int, float]]  # In the order in which they are stored.


def load(path: Path) -> Matrix:
    data = path.read_bytes()
    rows, columns, count = array("i", data[:12])
    ints = array("i", data[12 : 4 * (4 + rows + count)])
    offsets, indices = ints[: rows + 1], ints[rows + 1 :]
    values = array("d", data[len(data) - 8 * count :])
    spans = enumerate(pairwise(offsets))
    entries = [(row, indices[i], values[i]) for row, span in spans for i in range(*span)]
    return Matrix(rows, columns, entries)


def made(*options: str) -> dict[str, Matrix]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.argv[1], *options, "--save", folder], check=True)
        return {path.stem: load(path) for path in Path(folder).iterdir()}


def made_from(matrix: Matrix, *options: str) -> dict[str, Matrix]:
    lines = [
        "%%MatrixMarket matrix coordinate real general",
        f"{matrix.rows} {matrix.columns} {len(matrix.entries)}",
        *(f"{row + 1} {column + 1} {value}" for row, column, value in matrix.entries),
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "m.mtx")
        path.write_text("\n".join(lines) + "\n")
        return made("--matrix", str(path), *options)


def numbered(rows: int, columns: int) -> Matrix:
    """Each value says where it stands, and no row or column is empty."""
    places = {(i % rows, (i + k) % columns) for i in range(max(rows, columns)) for k in (0, 1, 7)}
    return Matrix(rows, columns, [(r, c, r * columns + c) for r, c in sorted(places)])


def share_that_stay(places: dict[int, int]) -> float:
    return sum(old == new for old, new in places.items()) / len(places)


class Matrices(unittest.TestCase):
    def test_repeats_a_file_as_often_as_fits_and_at_least_once(self) -> None:
        one = Matrix(3, 2, [(0, 1, 5), (2, 0, 6), (2, 1, 7)])
        two = Matrix(6, 4, [*one.entries, (3, 3, 5), (5, 2, 6), (5, 3, 7)])
        found = made_from(one, "--entries", "1,5,6,8")
        self.assertEqual(found, {"m@1": one, "m@5": one, "m@6": two, "m@8": two})

    def test_leaves_a_file_without_entries_as_it_is(self) -> None:
        found = made_from(Matrix(3, 4, []), "--entries", "1000000", "--order", "permuted")
        self.assertEqual(found, {"m@1M-permuted": Matrix(3, 4, [])})

    def test_repeats_a_family_that_has_one_size(self) -> None:
        twice = made("--matrix", "dense-small", "--entries", "20000")["dense-small@20k"]
        once = made("--matrix", "dense-small")["dense-small"].entries
        self.assertEqual(twice.entries, once + [(r + 300, c + 300, v) for r, c, v in once])

    def permutations_of(self, given: Matrix) -> tuple[dict[int, int], dict[int, int]]:
        """Of the rows and of the columns, as the values show them."""
        found = made_from(given, "--order", "permuted")["m-permuted"]
        rows = {int(value) // given.columns: row for row, _, value in found.entries}
        columns = {int(value) % given.columns: column for _, column, value in found.entries}
        self.assertEqual(sorted(rows.values()), list(range(given.rows)))
        self.assertEqual(sorted(columns.values()), list(range(given.columns)))
        moved = sorted((rows[r], columns[c], value) for r, c, value in given.entries)
        self.assertTrue(found == Matrix(given.rows, given.columns, moved))
        self.assertLess(max(share_that_stay(rows), share_that_stay(columns)), 0.05)
        return rows, columns

    def test_permutes_a_square_matrix_symmetrically_and_always_alike(self) -> None:
        given = numbered(10_000, 10_000)  # Enough rows for several threads.
        rows, columns = self.permutations_of(given)
        self.assertTrue(rows == columns == self.permutations_of(given)[0])

    def test_permutes_the_rows_and_columns_of_a_rectangle_independently(self) -> None:
        rows, columns = self.permutations_of(numbered(300, 301))
        self.assertLess(share_that_stay({rows[i]: columns[i] for i in rows}), 0.05)

    def test_permutes_after_repeating(self) -> None:
        one = Matrix(2, 2, [(0, 1, 5)])
        found = made_from(one, "--entries", "1000", "--order", "permuted")["m@1k-permuted"]
        self.assertEqual(len({i for r, c, _ in found.entries for i in (r, c)}), 2000)
        self.assertGreater(sum(abs(r - c) > 100 for r, c, _ in found.entries), 800)

    def test_generates_the_seven_families_with_their_own_kind_of_rows(self) -> None:
        found = made("--matrix", *SEVEN, "--entries", "200000")
        sizes = {n: (found[f"{n}@200k"].rows, len(found[f"{n}@200k"].entries)) for n in SEVEN}
        self.assertEqual(sizes["stencil"], (31**3, 7 * 31**3 - 6 * 31**2))
        self.assertEqual(sizes["fem"], (3 * 10**3, 9 * 28**3))
        self.assertEqual(sizes["uniform"], (12_500, 200_000))
        self.assertEqual(sizes["plane"], (150**2, 448**2))
        self.assertEqual(sizes["mesh"], (2 * 13**3, 4 * 37**3))
        self.assertEqual((sizes["rmat"][0], sizes["circuit"][0]), (2**14, 38_095))
        for name in ("rmat", "circuit"):
            self.assertAlmostEqual(sizes[name][1], 200_000, delta=6000)
        # The window is 20,000 * (13 / 64)^2 = 825 nodes, and neighbours lie in at most two.
        reach = max(c - r for r, c, _ in found["mesh@200k"].entries) // 2
        self.assertTrue(825 < reach < 2 * 825, reach)

    def test_generates_each_family_for_a_single_entry(self) -> None:
        found = made("--matrix", *SEVEN, "--entries", "1", "--order", "given,permuted")
        self.assertEqual(len(found), 14)
        self.assertTrue(all(1 <= len(matrix.entries) <= 9 for matrix in found.values()))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
