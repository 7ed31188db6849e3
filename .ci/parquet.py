"""Checks a run's games.parquet against its summary.json, in Python's Polars."""

import json
import sys
from pathlib import Path

import polars as pl


def check(folder: Path) -> None:
    summary = json.loads((folder / "summary.json").read_text(encoding="utf-8"))
    games = pl.read_parquet(folder / "games.parquet")
    assert games["game"].to_list() == list(range(summary["games"]))
    assert games["winner"].null_count() == summary["draws"] + summary["unfinished"]
    for side, result in summary["sides"].items():
        assert (games["winner"] == side).sum() / games.height == result["rate"], side
        assert games[f"flight_points_{side}"].sum() / games.height == result["flight_points"], side
    for ending, count in summary["endings"].items():
        assert (games["ending"] == ending).sum() == count, ending
    for rule, share in summary["fired"].items():
        assert games[f"fired_{rule}"].sum() / games.height == share, rule
    print(f"{folder}: {games.height} rows agree with the summary")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        check(Path(name))
