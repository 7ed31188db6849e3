"""A function for each command. `vaward COMMAND --help` says what each keyword does."""

from typing import Literal, Unpack

from . import _keywords as flags
from ._keywords import File
from ._program import ask
from ._result import Result


def assess(scenario: File, **keywords: Unpack[flags.Goal]) -> Result:
    """All that a designer should know about a battle, on one page."""
    return ask("assess", keywords, scenario=scenario)


def balance(scenario: File, **keywords: Unpack[flags.Goal]) -> Result:
    """The gentlest change that gets the odds that you want."""
    return ask("balance", keywords, scenario=scenario)


def run(scenario: File, **keywords: Unpack[flags.Run]) -> Result:
    """Who wins, how often, how, and how long it takes.

    `keep_games=False` leaves out `.games`, and `replays=False` the games that are played again for `.units` and
    the page's maps. Neither changes what `out` saves.
    """
    # With a folder the games are read from there, and need not be held twice.
    keywords.setdefault("keep_games", keywords.get("out") is None)
    keywords.setdefault("replays", True)
    return ask("run", keywords, scenario=scenario)


def compare(scenario: File, **keywords: Unpack[flags.Compare]) -> Result:
    """What each variant does to the win rate."""
    return ask("compare", keywords, scenario=scenario)


def flight(scenario: File, **keywords: Unpack[flags.Flight]) -> Result:
    """Which Flight Levels make a battle fair."""
    return ask("flight", keywords, scenario=scenario)


def sweep(scenario: File, **keywords: Unpack[flags.Sweep]) -> Result:
    """The win rate as one or two numbers change: `vary="sides.york.flight_level=8..12"`."""
    return ask("sweep", keywords, scenario=scenario)


def sensitivity(scenario: File, **keywords: Unpack[flags.Sensitivity]) -> Result:
    """How much of the answer rests on assumed values."""
    return ask("sensitivity", keywords, scenario=scenario)


def ladder(scenario: File, *others: File, **keywords: Unpack[flags.Ladder]) -> Result:
    """Whether the balance holds under other play, or a trick breaks it."""
    return ask("ladder", keywords, scenario=scenario, others=others)


def replay(source: File, **keywords: Unpack[flags.Replay]) -> Result:
    """One game of a scenario, or of a run's folder."""
    return ask("replay", keywords, source=source)


def odds(
    roll: Literal["fire", "shock", "charge"], *attackers: str, on: str, **keywords: Unpack[flags.Odds]
) -> Result:
    """The exact chances of one roll."""
    return ask("odds", keywords, roll=roll, attackers=attackers, on=on)


def check(file: File, *others: File, **keywords: Unpack[flags.Check]) -> Result:
    """Whether scenarios keep within their limits. A failure raises nothing: read `summary["outcome"]`."""
    return ask("check", keywords, file=file, others=others)


def validate(scenario: File, *others: File, **keywords: Unpack[flags.Setup]) -> Result:
    """Every fault in some scenarios. A fault raises nothing: read `summary["valid"]`."""
    return ask("validate", keywords, scenario=scenario, others=others)


def show(scenario: File, **keywords: Unpack[flags.Show]) -> Result:
    """A scenario's armies, options and values."""
    return ask("show", keywords, scenario=scenario)


def new(scenario: File, dir: File, **keywords: Unpack[flags.New]) -> Result:
    """A copy of a scenario to edit."""
    return ask("new", keywords, scenario=scenario, dir=dir)


def list(**keywords: Unpack[flags.Common]) -> Result:
    """The bundled scenarios, their options, and the bots."""
    return ask("list", keywords)


def atlas(*scenarios: File, **keywords: Unpack[flags.Atlas]) -> Result:
    """These battles, or every bundled one, assessed."""
    return ask("atlas", keywords, scenarios=scenarios)


def report(dir: File, **keywords: Unpack[flags.Report]) -> Result:
    """Draws the page of a results folder again."""
    return ask("report", keywords, dir=dir)


def resume(dir: File, **keywords: Unpack[flags.Common]) -> Result:
    """Finishes a question that was stopped, from its `out` folder."""
    return ask("resume", keywords, dir=dir)


def merge(*shards: File, **keywords: Unpack[flags.Merge]) -> Result:
    """Joins the folders of shards into `out`."""
    return ask("merge", keywords, shards=shards)


def campaign(scenario: File, **keywords: Unpack[flags.Campaign]) -> Result:
    """How a club's campaign is likely to go."""
    return ask("campaign", keywords, scenario=scenario)


def minutes(*scenarios: File, **keywords: Unpack[flags.Minutes]) -> Result:
    """The model of playing time, fitted afresh."""
    return ask("minutes", keywords, scenarios=scenarios)


def schema(system: str = "men-of-iron", **keywords: Unpack[flags.Common]) -> Result:
    """The JSON Schema of a scenario file."""
    return ask("schema", keywords, system=system)
