import html
import inspect
import json
import pickle
import re
import subprocess
import sys
import typing
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import vaward

FORD = "examples/ford.toml"


def command(*words):
    return subprocess.run(["vaward", *words], check=True, capture_output=True, text=True).stdout


def test_a_run_is_the_commands():
    result = vaward.run("barnet", options=["fog-lifting"], games=50, seed=2**64 - 1)
    flags = f"run barnet --option fog-lifting --games 50 --seed {2**64 - 1} --json"
    assert result.summary | {"timing": None} == json.loads(command(*flags.split())) | {"timing": None}
    assert result.headline == result.summary["headline"] and repr(result).startswith(result.headline)
    assert result.games.height == 50
    assert result.games.filter(pl.col("winner") == "york").height == result.summary["sides"]["york"]["wins"]
    assert {"side", "battle", "type", "name", "eliminated"} <= set(result.units.columns)
    assert pickle.loads(pickle.dumps(result)).games.equals(result.games)


def test_a_saved_run_has_the_same_tables_and_keeps_them():
    kept, saved = vaward.run(FORD, games=30), vaward.run(Path(FORD), games=30, out=Path("é out"))
    assert saved.folder == Path("é out") and (saved.folder / "report.html").is_file()
    vaward.run(FORD, games=5, out="é out", force=True)
    assert saved.tables == kept.tables and saved.games.equals(kept.games)


def test_paths_start_at_the_directory():
    result = vaward.run("ford.toml", games=5, out="results", directory="examples")
    assert result.folder == Path("examples/results") and result.games.height == 5


@pytest.mark.parametrize(
    "keywords",
    [
        {"set": "sides.red.flight_level=9", "bot": "red=random", "games": 20},
        {"sets": {"sides.red.flight_level": 9}, "bots": {"red": "random"}, "games": 20, "slot": None},
        {
            "sets": {"sides.red.flight_level": np.int64(9)},
            "bots": iter(["red=random"]),
            "games": np.int64(20),
        },
    ],
)
def test_a_repeated_flag_may_be_text_a_list_or_a_dict(keywords):
    flags = ["--set", "sides.red.flight_level=9", "--bot", "red=random", "--games", "20", "--json"]
    assert (
        vaward.run(FORD, **keywords).summary["signature"]
        == json.loads(command("run", FORD, *flags))["signature"]
    )


def test_values_are_written_as_in_a_file():
    sets = {"rules.stanleys.counters": [9, 8], "sides.york.loss_check_die": False, "name": 'a "b" é'}
    summary = vaward.run("bosworth", sets=sets, games=2).summary
    assert summary["sets"][:2] == ["rules.stanleys.counters=[9, 8]", "sides.york.loss_check_die=false"]
    assert summary["title"] == 'a "b" é'


@pytest.mark.parametrize(
    ("ask", "table"),
    [
        (lambda: vaward.compare("barnet", variant="no-fog", games=10, target={"york": 0.6}), "variants"),
        (
            lambda: vaward.compare("first-st-albans", factorial=["small-world", "battle-flight"], games=10),
            "effects",
        ),
        (lambda: vaward.sweep(FORD, vary={"sides.red.flight_level": "9..11"}, games=10), "cells"),
        (lambda: vaward.flight(FORD, games=50, target=0.5), "grid"),
        (lambda: vaward.sensitivity("first-st-albans", variant="small-world", draws=2, games=4), "draws"),
        (lambda: vaward.ladder(FORD, bots=["random", "captain"], games=4), "ratings"),
        (lambda: vaward.balance("first-st-albans", bot="captain", games=20), "levers"),
        (lambda: vaward.assess(FORD, games=10), "units"),
    ],
)
def test_each_experiment_has_its_tables_and_its_page(ask, table):
    result = ask()
    assert getattr(result, table).height > 0 and table in dir(result)
    assert "<svg" in result.html


def test_the_other_questions():
    assert "barnet" in [scenario["id"] for scenario in vaward.list().summary["scenarios"]]
    copy = vaward.new("barnet", "mine").summary["scenario"]
    assert vaward.validate(copy).summary["valid"]
    assert "Oxford" in vaward.show(copy).text
    assert (
        vaward.odds("fire", "longbow", on="infantry", range=3).text
        == command(*["odds", "fire", "longbow", "--on", "infantry", "--range", "3"]).rstrip()
    )
    assert vaward.replay(FORD, where={"winner": "red"}).summary["winner"] == "red"
    assert "properties" in vaward.schema().summary
    assert vaward.campaign("centurions", games=10).html is None
    assert "1 battle" in vaward.atlas("coat-of-steel-mirror", games=4).headline
    for part in (1, 2):
        vaward.run(FORD, games=200, shard=f"{part}/2", out=f"part-{part}")
    assert vaward.merge("part-1", "part-2", out="whole").games.equals(vaward.run(FORD, games=200).games)
    assert "Red" in vaward.report("whole", markdown=True).text
    Path("check.toml").write_text(f"[[check]]\nscenario = '{FORD}'\nwin_rate = [0.9, 1]\n")
    assert vaward.check("check.toml").summary["outcome"] == "fail"


def test_every_command_is_a_function_with_its_flags_as_keywords():
    listed = re.findall(r"^  ([a-z]+) ", command("--help").split("Options:")[0], re.MULTILINE)
    for name in set(listed) - {"serve", "completions", "help"}:
        function = getattr(vaward, name)
        (keywords,) = typing.get_args(typing.get_type_hints(function)["keywords"])
        known = {*typing.get_type_hints(keywords), *inspect.signature(function).parameters}
        helps = [command(name, roll, "--help") for roll in ("fire", "shock")] if name == "odds" else []
        flags = re.findall(
            r"^ +(?:-\w, )?--([a-z-]+)", command(name, "--help") + "".join(helps), re.MULTILINE
        )
        # `assess` and `balance` have --shard only to refuse it, and `show` always gives its keys.
        missing = {flag.replace("-", "_") for flag in flags} - known - {"json", "help", "keys"}
        assert missing <= ({"shard"} if name in ("assess", "balance") else set()), name


def test_a_notebook_gets_the_page_in_a_frame_with_the_users_text_as_text():
    result = vaward.run(FORD, sets={"name": '"><script>alert(1)</script>'}, games=5)
    frame = result._repr_html_()
    assert frame.count("<") == 2 and "<script>alert" not in result.html
    assert html.unescape(re.search(r'srcdoc="([^"]*)"', frame)[1]) == result.html
    assert vaward.list()._repr_html_() is None


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: vaward.run("barnett"), "did you mean `barnet`"),
        (lambda: vaward.run("barnet", options=["fog"]), "fog-lifting"),
        (lambda: vaward.run("barnet", gamez=5), "`gamez` cannot be used"),
        (lambda: vaward.run("barnet", games="many"), "`games` cannot be used"),
        (lambda: vaward.run("barnet", games=-1), "`games` cannot be used"),
        (lambda: vaward.run("barnet", games=0), "from 1"),
        (lambda: vaward.run("barnet", precision=float("nan")), "number"),
        (lambda: vaward.run("barnet", games=object()), "cannot be used"),
        (lambda: vaward.run(7), "the arguments cannot be used"),
        (lambda: vaward.list(command="schema"), "command"),
        (lambda: vaward.run("examples/bot.py"), "bot.py"),
    ],
)
def test_bad_input_raises_our_message(ask, message):
    with pytest.raises(vaward.InputError, match=message):
        ask()


def test_a_missing_table_says_which_there_are():
    with pytest.raises(AttributeError, match="this result has games"):
        _ = vaward.run(FORD, games=2, replays=False).variants


def test_a_bot_that_fails_raises():
    with pytest.raises(vaward.GameError):
        vaward.run(FORD, games=1, bot=f"red=exec:{sys.executable} -c pass")


def test_the_example_plots():
    subprocess.run([sys.executable, "examples/flight_level.py"], check=True)
    assert Path("flight-level.png").read_bytes().startswith(b"\x89PNG")


def test_the_guides_examples_run(root):
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.DOTALL)
    assert blocks
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], check=True)
