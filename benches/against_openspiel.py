#!/usr/bin/env python3
"""Vaward's orders per CPU second beside OpenSpiel's random-playout moves.

    pip install open_spiel
    python3 benches/against_openspiel.py target/release/vaward

The two take turns, so that a noisy machine slows both alike, and each ratio is the median of its rounds.
Vaward's time is that of a whole `vaward run` process, loading and statistics included.
"""

import argparse
import importlib
import json
import resource
import statistics
import subprocess
import time
from dataclasses import dataclass

BATTLES = [
    "first-st-albans",
    "blore-heath",
    "second-st-albans",
    "towton",
    "barnet",
    "tewkesbury",
    "bosworth",
    "agincourt",
]
PEERS = ["breakthrough", "havannah"]
PLAYOUTS_A_CALL = 500


class Peer:
    """One of OpenSpiel's games, whose playouts run wholly in C++."""

    def __init__(self, name: str) -> None:
        spiel = importlib.import_module("pyspiel")
        self.game = spiel.load_game(name)
        # A search of one simulation does nothing but play out its root, and is the only way in from Python.
        rollouts = spiel.RandomRolloutEvaluator(PLAYOUTS_A_CALL, 1)
        self.search = spiel.MCTSBot(self.game, rollouts, 2.0, 1, 100, False, 1, False)
        # The playouts do not say how long they were, so an untimed sample does.
        bots = [spiel.make_uniform_random_bot(player, player) for player in range(2)]
        lengths = []
        for seed in range(1500):
            state = self.game.new_initial_state()
            spiel.evaluate_bots(state, bots, seed)
            lengths.append(len(state.history()))
        self.moves_a_game = statistics.fmean(lengths)

    def moves_per_second(self, seconds: float) -> float:
        games, start = 0, time.process_time()
        while (spent := time.process_time() - start) < seconds:
            self.search.mcts_search(self.game.new_initial_state())
            games += PLAYOUTS_A_CALL
        return games * self.moves_a_game / spent


@dataclass
class Run:
    games_per_second: float
    orders_a_game: float

    @property
    def orders_per_second(self) -> float:
        return self.games_per_second * self.orders_a_game


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(vaward: str, battle: str, games: int) -> Run:
    start = children_cpu_seconds()
    command = [vaward, "run", battle, "--games", str(games), "--threads", "1", "--json"]
    summary = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return Run(games / (children_cpu_seconds() - start), summary["means"]["orders"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("vaward", help="the program to time")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--orders", type=int, default=2_000_000, help="orders in each timed run")
    arguments = parser.parse_args()
    peers = [Peer(name) for name in PEERS]
    print(f"| battle | orders/s | games/s | orders a game | {' | '.join(f'× {name}' for name in PEERS)} |")
    print("|---" * (4 + len(PEERS)) + "|")
    peer_rates: list[list[float]] = []
    for battle in BATTLES:
        games = round(arguments.orders / run(arguments.vaward, battle, 50).orders_a_game)
        runs, ratios = [], []
        for _ in range(arguments.rounds):
            runs.append(run(arguments.vaward, battle, games))
            peer_rates.append([peer.moves_per_second(0.4) for peer in peers])
            ratios.append([runs[-1].orders_per_second / rate for rate in peer_rates[-1]])
        middle = sorted(runs, key=lambda it: it.games_per_second)[len(runs) // 2]
        cells = [f"{figure:,.0f}" for figure in (middle.orders_per_second, middle.games_per_second)]
        cells += [f"{middle.orders_a_game:.0f}"]
        cells += [f"{statistics.median(column):.2f}" for column in zip(*ratios, strict=True)]
        print(f"| {battle} | {' | '.join(cells)} |", flush=True)
    for name, rates in zip(PEERS, zip(*peer_rates, strict=True), strict=True):
        print(f"\n{name}: {statistics.median(rates):,.0f} moves a CPU second")


if __name__ == "__main__":
    main()
