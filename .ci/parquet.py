"""Reads results folders as users do: `parquet.py FOLDER...`.

Polars, pyarrow and DuckDB must each read, filter and sort every table, and a run's games must add up to its
summary.json.
"""

import json
import sys
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.parquet as pq  # type: ignore[import-untyped]

# The types that every Arrow library has, R's included.
PLAIN_TYPES = {pa.string(), pa.int64(), pa.float64(), pa.bool_()}


def check_readers(file: Path) -> None:
    frame = pl.read_parquet(file)
    table = pq.read_table(file)
    assert frame.height > 0 and set(table.schema.types) <= PLAIN_TYPES, (file, table.schema)
    assert table.to_pylist() == frame.to_dicts(), file
    assert duckdb.read_parquet(str(file)).fetchall() == frame.rows(), file
    for name in frame.columns:
        values = frame[name].drop_nulls().sort().to_list()
        if not values:
            continue
        assert table.sort_by(name)[name].drop_null().to_pylist() == values, (file, name)
        least = values.count(values[0])
        assert pq.read_table(file, filters=[(name, "=", values[0])]).num_rows == least, (file, name)
        query = f'select "{name}" from read_parquet(?) where "{name}" >= ? order by 1'
        assert [row[0] for row in duckdb.execute(query, [str(file), values[0]]).fetchall()] == values, (
            file,
            name,
        )
    print(f"{file}: Polars, pyarrow and DuckDB agree on {frame.height} rows")


def check_games(folder: Path) -> None:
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


def main() -> None:
    for folder in map(Path, sys.argv[1:]):
        files = sorted(folder.glob("*.parquet"))
        assert files, f"{folder} holds no table"
        for file in files:
            check_readers(file)
        if (folder / "games.parquet").exists():
            check_games(folder)


if __name__ == "__main__":
    main()
