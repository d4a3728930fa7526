"""Writing the tables of a demo environment."""

import csv
from pathlib import Path

Row = dict[str, object]

DEMO = Path(__file__).resolve().parents[2] / "grader_audit/demo/adversarial"


def write_table(folder: Path, name: str, rows: list[Row]) -> None:
    """Write one table as CSV; None becomes an empty field, which DuckDB reads as NULL."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, fieldnames=list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
