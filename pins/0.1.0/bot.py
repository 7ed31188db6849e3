"""A small bot that closes with the nearest enemy. See docs/own-bots.md.

vaward run examples/ford.toml --games 100 --bot "red=exec:python3 examples/bot.py"
"""

from __future__ import annotations

import json
import random
import sys
from typing import Any

Json = dict[str, Any]

# The step in (q, r) toward each corner that a unit can face, by its hour on the clock.
CORNERS = {1: (1, -2), 3: (2, -1), 5: (1, 1), 7: (-1, 2), 9: (-2, 1), 11: (-1, -1)}
SHOOTERS = {"longbow", "archers", "crossbow", "handgun", "artillery"}


def distance(a: tuple[int, int], b: tuple[int, int]) -> int:
    q, r = a[0] - b[0], a[1] - b[1]
    return max(abs(q), abs(r), abs(q + r))


class Bot:
    """What the program knows of one game."""

    def __init__(self, scenario: Json, begin: Json) -> None:
        self.places = {number: (at["q"], at["r"]) for number, at in scenario["hexes"].items()}
        self.side: str = begin["side"]
        # Drawing only from the game's seed makes the game repeatable.
        self.lots = random.Random(begin["seed"])
        self.units: dict[int, Json] = {}

    def answer(self, message: Json) -> int:
        """Returns the place of the best choice, drawing lots between equals."""
        self.units.update((unit["unit"], unit) for unit in message["position"]["units"])
        foes = [unit for unit in self.units.values() if unit["side"] not in (self.side, None)]
        enemies = [self.places[unit["hex"]] for unit in foes if unit["hex"]]
        scores = [self.score(message, choice, enemies) for choice in message["choices"]]
        best = max(scores)
        return self.lots.choice([place for place, score in enumerate(scores) if score == best])

    def score(self, message: Json, choice: Json, enemies: list[tuple[int, int]]) -> float:
        question, about = message["question"], message["about"]

        def gap(place: tuple[int, int]) -> int:
            return min((distance(place, enemy) for enemy in enemies), default=0)

        if question == "free-activation":
            return float(choice["action"] == "battle")
        if question == "continuation":
            return float(choice.get("chance", 0))
        if question == "order":
            unit = self.units[about["unit"]]
            place = choice.get("hex", unit["hex"])
            if place is None or choice["order"] not in ("turn", "move"):
                return -99
            wanted = 3 if unit["type"] in SHOOTERS else 1
            return -abs(gap(self.places[place]) - wanted) + (0.5 if choice["order"] == "turn" else 0)
        if question == "facing":
            (q, r), (dq, dr) = self.places[about["hex"]], CORNERS[choice["facing"]]
            return -gap((q + dq, r + dr))
        if question == "move-leader" and choice:
            own = [unit for unit in self.units.values() if unit["battle"] == about["battle"] and unit["hex"]]
            return 999 - sum(distance(self.places[choice["hex"]], self.places[unit["hex"]]) for unit in own)
        if question == "fire":
            return float(choice.get("drm", -99))
        if question == "attack":
            return float(choice.get("drm", -0.5))
        # The first choice of any other question is to do nothing.
        return float(not choice)


def main() -> None:
    scenario: Json = {}
    bot: Bot | None = None
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "scenario":
            scenario = message
        elif message["type"] == "begin":
            bot = Bot(scenario, message)
        elif message["type"] == "question" and bot:
            print(json.dumps({"choice": bot.answer(message)}), flush=True)


if __name__ == "__main__":
    main()
