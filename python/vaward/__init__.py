"""Tells a wargame designer whether a scenario is balanced.

There is a function for each command of `vaward`, with its flags as keywords:

    result = vaward.run("barnet", options=["fog-lifting"], games=1000)
    print(result.headline)
    result.games.group_by("winner").len()
"""

from importlib.metadata import version

from ._errors import Error, GameError, InputError, WriteError
from ._questions import (
    assess,
    atlas,
    balance,
    campaign,
    check,
    compare,
    flight,
    ladder,
    list,
    merge,
    minutes,
    new,
    odds,
    replay,
    report,
    resume,
    run,
    schema,
    sensitivity,
    show,
    sweep,
    validate,
)
from ._result import Result

__version__ = version("vaward")

__all__ = [
    "Error",
    "GameError",
    "InputError",
    "Result",
    "WriteError",
    "assess",
    "atlas",
    "balance",
    "campaign",
    "check",
    "compare",
    "flight",
    "ladder",
    "list",
    "merge",
    "minutes",
    "new",
    "odds",
    "replay",
    "report",
    "resume",
    "run",
    "schema",
    "sensitivity",
    "show",
    "sweep",
    "validate",
]
