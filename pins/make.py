"""Makes a release's pins with that release's own binary: `pins/make.py BINARY pins/VERSION`.

The folder must already hold `scenarios/`, `bot.py` and `balance.toml`. See README.md.
"""

import json
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

FORD = "scenarios/ford.toml"
MARCH = "scenarios/long-march.toml"
CAPTAIN_STYLES = ["captain:style=bold", "captain:style=cautious"]
OTHER_BOTS = [
    "bold",
    "cautious",
    "turtle",
    "headhunter",
    "captain:aggression=300,press=0",
    "captain:forbid=seize+fire+charge+pass+army+rally",
    "captain:forbid=ambush+allies+flank-attack+turncoat+withdraw",
]
# Between them these reach a clock, allies, a King and Battle Flight, each of which `marshal` weighs.
MARSHAL = [
    ("ford", "-", "marshal", "marshal", 2),
    ("ford", "-", "captain", "marshal:effort=2", 1),
    ("first-st-albans", "-", "marshal", "marshal", 1),
    ("bosworth", "battle-flight", "marshal", "marshal", 1),
]
REPLAYS = ["ford", "crossing", "first-st-albans", "mortimers-cross", "dbr-mirror"]

FINISHED = {
    "run": "run barnet --option fog-lifting --games 30",
    "run-marshal": f"run {FORD} --bot red=marshal --games 1",
    "run-outside": f"run {FORD} --bot 'red=exec:python3 bot.py' --games 2",
    "compare": f"compare {FORD} --each-option --games 100",
    "flight": f"flight {FORD} --levels red=14..18 --levels white=14..18 --games 100 --tolerance 10",
    "sweep": f"sweep {FORD} --vary sides.red.flight_level=12..20:4 --games 100 --target 0.5",
    "sensitivity": "sensitivity dbr-mirror --draws 5 --games 10",
    "ladder": f"ladder {FORD} --bots random captain bold --games 20",
    "check": "check balance.toml",
}
STOPPED = {
    "stopped-run": ("run first-st-albans --option tonman-embankment --games 600", signal.SIGINT),
    "killed-run": ("run scenarios/crossing.toml --games 600", signal.SIGKILL),
    "stopped-compare": (f"compare {FORD} --variant low-sun --games 400", signal.SIGINT),
    "long-march": (f"run {MARCH} --games 400", signal.SIGINT),
    "long-march-compare": (f"compare {MARCH} --variant sides.red.flight_level=9 --games 300", signal.SIGINT),
}
SHARDED = {
    "sharded-run": "run bosworth --games 200",
    "sharded-steel": "run mortimers-cross --games 200",
    "sharded-compare": "compare dbr-mirror --variant blades-e --games 200",
}
JSON = [
    "list",
    f"show {FORD}",
    f"validate {FORD}",
    f"run {FORD} --option low-sun --games 20 --slot 3h",
    f"replay {FORD} --game 1",
    "odds shock DM Inf:flank --on Inf:disordered",
    "odds fire longbow --at mounted-men-at-arms --range 3",
    "campaign scenarios/centurions.toml --games 100",
    f"compare {FORD} --factorial low-sun,stout-hearts --games 20",
    f"flight {FORD} --set sides.red.flight_level=8 --levels white=16..16 --games 200 --tolerance 10",
    f"sweep {FORD} --vary sides.red.flight_level=8..24:8 --games 100 --target 0.5",
    "sensitivity scenarios/dbr-mirror.toml --draws 5 --games 10",
    f"ladder {FORD} --bots random captain bold --games 20",
    "check balance.toml",
]


class Release:
    """A released binary, run in the folder of its pins."""

    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary = binary
        self.folder = folder

    def words(self, line: str) -> list[str]:
        return [str(self.binary), "--threads=1", *shlex.split(line)]

    def text(self, line: str) -> str:
        run = subprocess.run(self.words(line), cwd=self.folder, capture_output=True, text=True, check=False)
        if run.returncode:
            sys.exit(f"vaward {line}\n{run.stdout}{run.stderr}")
        return run.stdout

    def json(self, line: str) -> Any:
        return json.loads(self.text(f"{line} --json"))

    def stop(self, line: str, out: str, how: signal.Signals) -> None:
        """Stops a command once it has saved a block."""
        journal = self.folder / out / "blocks.bin"
        with subprocess.Popen(
            self.words(f"{line} --out {out}"), cwd=self.folder, stdout=subprocess.DEVNULL
        ) as child:
            while child.poll() is None and not (journal.exists() and journal.stat().st_size > 1000):
                time.sleep(0.001)
            child.send_signal(how)
        if not journal.exists():
            sys.exit(f"`{line}` finished before it could be stopped; try again")


def with_required(option: str, requires: dict[str, list[str]]) -> list[str]:
    return [*(each for other in requires[option] for each in with_required(other, requires)), option]


def matchups(release: Release) -> Iterator[tuple[str, str, str, str, int]]:
    """Each signature's scenario, options, two bots and number of games."""
    for file in sorted((release.folder / "scenarios").glob("*.toml")):
        name = file.stem
        if name in ("centurions", "long-march"):
            continue
        shown = release.json(f"show scenarios/{file.name}")
        yield name, "-", "captain", "captain", 40
        yield name, "-", "random", "random", 3
        yield name, "-", "captain", "random", 3
        if shown["system"] != "men-of-iron":
            yield name, "-", CAPTAIN_STYLES[0], CAPTAIN_STYLES[1], 20
        elif name in ("ford", "bosworth", "second-st-albans", "tewkesbury"):
            for bot in OTHER_BOTS:
                yield name, "-", bot, "captain", 4
                yield name, "-", "captain", bot, 4
        requires = {option["id"]: option["requires"] for option in shown["options"]}
        for option in requires:
            options = "+".join(with_required(option, requires))
            yield name, options, "captain", "captain", 10
            yield name, options, "random", "captain", 2
    yield from MARSHAL


def write_signatures(release: Release) -> None:
    lines = ["# scenario, options, the two sides' bots, games of seed 1, signature"]
    sides: dict[str, list[str]] = {}
    for name, options, first, second, games in matchups(release):
        run = f"run scenarios/{name}.toml"
        if name not in sides:
            sides[name] = list(release.json(f"{run} --games 1")["sides"])
        chosen = "".join(f" --option {option}" for option in options.split("+") if option != "-")
        seated = f"--bot {sides[name][0]}={first} --bot {sides[name][1]}={second}"
        result = release.json(f"{run}{chosen} {seated} --games {games}")
        lines.append(f"{name} {options} {first} {second} {games} {result['signature']}")
    (release.folder / "signatures.txt").write_text("\n".join(lines) + "\n")


def write_replays(release: Release) -> None:
    for name in REPLAYS:
        _heading, log = release.text(f"replay scenarios/{name}.toml --game 0").split("\n\n", 1)
        (release.folder.parent / "replays" / f"{name}.txt").write_text(log)


def write_answer(release: Release, name: str, line: str) -> None:
    (release.folder / "answers" / f"{name}.json").write_text(json.dumps(release.json(line)) + "\n")


def write_folders(release: Release) -> None:
    release.text("check balance.toml --update-baseline")
    for name, line in FINISHED.items():
        release.text(f"{line} --out folders/{name}")
    for name, (line, how) in STOPPED.items():
        release.stop(line, f"folders/{name}", how)
        write_answer(release, name, line)
    for name, line in SHARDED.items():
        for shard in (1, 2):
            release.text(f"{line} --shard {shard}/2 --out folders/{name}-{shard}")
        write_answer(release, name, line)
    write_answer(release, "campaign", "campaign scenarios/centurions.toml --games 300")
    for folder in (release.folder / "folders").iterdir():
        inputs = folder / "inputs.json"
        inputs.write_text(inputs.read_text().replace(json.dumps(str(release.folder)), '"."'))
        # Pages are large and are drawn again from the rest.
        shutil.rmtree(folder / "charts", ignore_errors=True)
        for drawn in ("report.html", "sample.json", ".lock"):
            (folder / drawn).unlink(missing_ok=True)


def keys(value: Any, path: str = "") -> Iterator[str]:
    """The path and type of every value that is not null."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from keys(inner, f"{path}/{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from keys(inner, f"{path}/*")
    elif value is not None:
        yield f"{path} {'text' if isinstance(value, str) else 'flag' if isinstance(value, bool) else 'number'}"


def write_json_keys(release: Release) -> None:
    parts = ["\n".join([line, *sorted(set(keys(release.json(line))))]) for line in JSON]
    (release.folder / "json-keys.txt").write_text("\n\n".join(parts) + "\n")


def main() -> None:
    binary, folder = (Path(argument).resolve() for argument in sys.argv[1:])
    release = Release(binary, folder)
    if release.text("--version").split() != ["vaward", folder.name]:
        sys.exit(f"{binary} is not Vaward {folder.name}")
    (folder / "answers").mkdir()
    write_folders(release)
    write_json_keys(release)
    write_replays(release)
    write_signatures(release)


if __name__ == "__main__":
    main()
