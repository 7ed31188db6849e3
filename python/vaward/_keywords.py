"""The keywords of each question, and how they are written in a request."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict

File = str | os.PathLike[str]
Repeated = str | Iterable[str] | Mapping[str, object]
"""A flag that may be repeated: one value, several, or a dict for those written `KEY=VALUE`."""
Target = float | str | Mapping[str, float]
Effort = Literal["quick", "normal", "thorough"]

SINGULAR = ("option", "set", "bot", "variant", "lever", "cost", "hexside")
LISTS = (*(f"{flag}s" for flag in SINGULAR), "levels", "vary", "where")


def as_fields(command: str, keywords: Mapping[str, object]) -> dict[str, object]:
    fields: dict[str, object] = {}
    lists: dict[str, list[str]] = {}
    for key, value in keywords.items():
        if value is None:
            continue
        # `sensitivity` has one variant, where `compare` has several.
        if key in SINGULAR and (command, key) != ("sensitivity", "variant"):
            key += "s"
        if key in LISTS:
            fields[key] = lists[key] = lists.get(key, []) + words(value)
        elif key in ("target", "factorial"):
            fields[key] = ",".join(words(value))
        else:
            fields[key] = value
    return fields


def words(value: object) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{key}={text(item)}" for key, item in value.items()]
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [text(item) for item in value]
    return [text(value)]


def text(value: object) -> str:
    """As it would be typed after a flag."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{json.dumps(key)} = {quoted(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(quoted, value)) + "]"
    return json.dumps(value) if isinstance(value, bool) else str(value)


def quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else text(value)


class Common(TypedDict, total=False):
    threads: int | None
    directory: File | None


class Setup(Common, total=False):
    option: Repeated
    options: Repeated
    set: Repeated
    sets: Repeated


class Bots(TypedDict, total=False):
    bot: Repeated
    bots: Repeated


class Play(TypedDict, total=False):
    games: int | None
    precision: float | None
    seed: int


class Out(TypedDict, total=False):
    out: File | None
    force: bool


class Experiment(Setup, Bots, Play, Out, total=False):
    side: str | None


class Sharded(TypedDict, total=False):
    shard: str | None


class Goal(Experiment, total=False):
    target: Target
    slot: str | None
    lever: Repeated
    levers: Repeated
    cost: Repeated
    costs: Repeated
    tolerance: float
    effort: Effort


class Run(Setup, Bots, Play, Out, Sharded, total=False):
    adjust_luck: bool
    slot: str | None
    playtests: File | None
    keep_games: bool
    replays: bool


class Compare(Experiment, Sharded, total=False):
    variant: Repeated
    variants: Repeated
    each_option: bool
    factorial: str | Iterable[str] | None
    margin: float
    target: Target
    adjust_luck: bool


class Flight(Experiment, Sharded, total=False):
    target: Target
    tolerance: float
    levels: Repeated
    audit: bool


class Sweep(Experiment, Sharded, total=False):
    vary: Repeated
    target: Target | None


class Sensitivity(Experiment, Sharded, total=False):
    variant: str | None
    draws: int
    no_ranking: bool


class Ladder(Experiment, Sharded, total=False):
    gauntlet: bool
    exploit: bool
    budget: int | None


class Replay(Setup, Bots, total=False):
    game: int | None
    last_game: int | None
    where: Repeated
    html: File | None
    seed: int | None
    games: int | None


class Odds(Setup, total=False):
    range: int | None
    overhead: bool
    charisma: int
    defenders: int | None
    continued: int
    counter_charged: bool
    terrain: str | None
    hexside: Repeated
    hexsides: Repeated
    drm: int
    scenario: File | None


class Atlas(Common, Out, total=False):
    effort: Effort
    games: int | None
    marshal_games: int | None
    seed: int
    html: bool


class Check(Common, Bots, Out, total=False):
    junit: File | None
    markdown: File | None
    update_baseline: bool
    seed: int | None


class Show(Setup, total=False):
    svg: File | None


class Report(Common, total=False):
    markdown: bool


class New(Common, total=False):
    force: bool


class Merge(Common, Out):
    pass


class Campaign(Setup, Play):
    pass


class Minutes(Common, Bots, Play):
    pass
