#!/usr/bin/env python3
"""How much sooner than 0.1.0 a win rate between captains is known to ±1 point.

    python3 benches/to_one_point.py VAWARD_0_1_0 target/release/vaward

Both play 0.1.0's editions of the battles, in turns. Each time is a whole process's CPU time, as the median of its rounds.
"""

import argparse
import statistics
import subprocess

from against_openspiel import BATTLES, children_cpu_seconds


def seconds(vaward: str, *run: str) -> float:
    start = children_cpu_seconds()
    subprocess.run(
        [vaward, "run", *run, "--precision", "1", "--threads", "1"], check=True, capture_output=True
    )
    return children_cpu_seconds() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("first", help="the program of 0.1.0")
    parser.add_argument("vaward", help="the program to time, with --adjust-luck")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    print("| battle | 0.1.0, seconds | seconds | times sooner |\n|---|--:|--:|--:|")
    gains = []
    for battle in BATTLES:
        rounds = [
            (seconds(arguments.first, battle), seconds(arguments.vaward, f"{battle}@0.1", "--adjust-luck"))
            for _ in range(arguments.rounds)
        ]
        before, after = (statistics.median(column) for column in zip(*rounds, strict=True))
        gains.append(before / after)
        print(f"| {battle} | {before:.2f} | {after:.2f} | {gains[-1]:.2f} |", flush=True)
    print(f"\nGeometric mean: {statistics.geometric_mean(gains):.2f} times sooner")


if __name__ == "__main__":
    main()
