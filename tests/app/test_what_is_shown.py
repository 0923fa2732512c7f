"""The report, the terminal and the CSV say what was held against dice, and what a person changed."""

import csv
import json

import farmster as library
from support.photos import photo
from support.programs import farmster


def test_a_changed_number_and_the_dice_check_are_shown_everywhere(here):
    result = library.scan([photo(1), photo(2)])
    corn = result["players"][0]["corn"]
    row, column, was = next((r, c, n) for r, cells in enumerate(corn) for c, n in enumerate(cells) if n)
    name = f"{'ABCDEFG'[column]}{row + 1}"
    confirmed = library.settle(result, 1, f"corn {name}", was)
    assert "changed" not in confirmed["players"][0]
    changed = library.settle(library.settle(confirmed, 1, f"corn {name}", 9), 1, f"corn {name}", None)
    assert changed["players"][0]["changed"] == {f"corn.{row}.{column}": was}
    assert "changed" not in library.settle(changed, 1, f"corn {name}", was)["players"][0]

    (here / "r.json").write_text(json.dumps(changed))
    ran = farmster("score", "r.json", "--csv", "r.csv", "--report", "r.html")
    first, second = csv.DictReader((here / "r.csv").read_text("utf-8-sig").splitlines())
    said = f"Corn field {name}: {was} → empty"
    assert (first["changed"], second["changed"], second["dice_check"]) == (said, "", "unchecked")
    report = (here / "r.html").read_text("utf-8")
    assert said in ran.out and said in report and "not checked against dice" in report
