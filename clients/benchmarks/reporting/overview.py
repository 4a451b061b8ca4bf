"""The summary's rows. They are read from the full tables, which come from different runs."""

import re
from dataclasses import dataclass

from tables import HEADLINE, table


@dataclass(frozen=True)
class Row:
    function: str
    over_floor: str
    speed_up: str
    card: str


def marked_text(pages: str, name: str) -> str:
    found = re.search(rf"(?s)<!-- {name} -->\n(.*?)\n<!-- /{name} -->", pages)
    return found[1] if found else ""


def rows_of(pages: str, name: str, card_name: str) -> list[Row]:
    card = re.sub(r"^An (NVIDIA )?|( \d+GB.*)? that copies.*", "", marked_text(pages, card_name))
    lines = [line.strip("| ").split(" | ") for line in marked_text(pages, name).splitlines()]
    records = [dict(zip(lines[0], line, strict=True)) for line in lines[2:]]
    return [Row(r["function"], r["over floor"], r["speed-up"].strip("*"), card) for r in records]


def rows(pages: str) -> list[Row]:
    """The main conversions, the products, and the solves."""
    conversions = rows_of(pages, "sparse", "card")
    main = [row for name in HEADLINE for row in conversions if row.function.split()[0] == name]
    products = rows_of(pages, "product_targets", "product_card")
    solves = rows_of(pages, "solver_targets", "solver_card")
    return [row for row in main + products + solves if row.speed_up != "-"]


def section(summary: list[Row]) -> str:
    lines = [[row.function, f"{row.speed_up}x", row.over_floor, row.card] for row in summary]
    return table(["function", "speed-up", "over floor", "card"], lines)
