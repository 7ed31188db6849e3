"""Runs the `vaward` commands that the docs show, at small sizes: `docs.py VAWARD PAGE...`.

Each page's commands run in order, in a folder of their own that holds the files that a reader would have.
A command that is only named, such as `vaward run --playtests`, must exist and have those flags. A `cargo`
command must name a benchmark or an example that exists.
"""

import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VAWARD = str(Path(sys.argv[1]).resolve())

PLACEHOLDERS = {
    "ID": "first-st-albans",
    "SCENARIO": "first-st-albans",
    "BATTLES": "first-st-albans agincourt",
    "EDITIONS": "first-st-albans@0.1 agincourt@0.1",
    "FILE": "crossing.toml",
    "SIDE": "york",
    "DIR": "results",
    "N": "1",
}
# What the pages suppose that the reader has made.
OWN_BATTLES = ["my-battle.toml", "mine.toml", "other.toml", "my-battles/the-crossing.toml"]
CHECK = "[[check]]\nscenario = 'first-st-albans'\nwin_rate = [0, 0.5]\n"
SMALL = {"--draws": "2", "--budget": "400", "--marshal-games": "1"}


def shown(page: str) -> Iterator[tuple[list[str], bool]]:
    """The words of each command, and whether it stands in a sentence."""
    for language, block, inline in re.findall(r"```(\w*)\n(.*?)```|`([^`]+)`", page, re.DOTALL):
        lines = block.splitlines() if language in ("sh", "console") else [inline.replace("\n", " ")]
        for line in lines:
            line = re.sub(r"^(\$ )?(cargo run --release --|vaward) ", "vaward ", line)
            if line.startswith(("vaward ", "cargo ")):
                line = re.sub(r"\b[A-Z]+\b", lambda word: PLACEHOLDERS.get(word[0], word[0]), line)
                yield shlex.split(line, comments=True), bool(inline)


@cache
def flags_of(command: str) -> set[str]:
    text = subprocess.run([VAWARD, command, "--help"], check=True, capture_output=True, text=True).stdout
    return set(re.findall(r"^ +(?:-\w, )?(--[a-z-]+)", text, re.MULTILINE))


def with_flag(words: list[str], flag: str, value: str | None) -> list[str]:
    """The same command with this value for a flag, or with `None`, without the flag."""
    if flag in words:
        words = words[: words.index(flag)] + words[words.index(flag) + 2 :]
    return words if value is None else [*words, flag, value]


def shrunk(words: list[str]) -> list[str]:
    command, flags = words[1], flags_of(words[1])
    if ">" in words:
        words = words[: words.index(">")]
    if command == "replay":
        return with_flag(words, "--game", "1") if "--game" in words else words
    if command == "atlas" and words[2].startswith("--"):
        words = [*words, "coat-of-steel-mirror"]
    if "--games" in flags:
        # Later commands look for games of some kind in a plain run.
        is_plain = command == "run" and "--out" in words and "--bot" not in words
        words = with_flag(with_flag(words, "--precision", None), "--games", "400" if is_plain else "4")
    for flag, value in SMALL.items():
        if (
            flag in words
            or (flag, command) == ("--draws", "sensitivity")
            or (flag == "--budget" and "--exploit" in words)
        ):
            words = with_flag(words, flag, value)
    if "--out" in words and "--force" not in words:
        words = [*words, "--force"]
    return words


def furnish(folder: Path, page: str) -> None:
    shutil.copytree(ROOT / "examples", folder / "examples")
    for home in (folder, folder / "my-battles"):
        shutil.copytree(ROOT / "examples/tutorial", home, dirs_exist_ok=True)
    for name in OWN_BATTLES:
        shutil.copy(ROOT / "examples/tutorial/crossing.toml", folder / name)
    (folder / ".ci").mkdir()
    for name in ("balance.toml", ".ci/balance.toml"):
        (folder / name).write_text(CHECK, encoding="utf-8")
    for block in re.findall(r"```toml\n(.*?)```", page, re.DOTALL):
        if 'system = "allegiance"' in block:
            (folder / "club-night.toml").write_text(block, encoding="utf-8")
        elif block.startswith("[options.balance-1]"):
            run(["vaward", "new", "first-st-albans", "my-battle"], folder)
            with (folder / "my-battle/first-st-albans.toml").open("a", encoding="utf-8") as copy:
                copy.write(block)


def serve(words: list[str], folder: Path) -> None:
    with subprocess.Popen(
        [*words, "--no-open"], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout is not None
            address = server.stdout.readline().split()[-1]
            # No proxy, and the cookie that lets the page in.
            browser = urllib.request.build_opener(
                urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
            )
            assert b"Vaward" in browser.open(address, timeout=60).read(), "the workbench has no page"
        finally:
            server.terminate()


def run(words: list[str], folder: Path) -> None:
    words = [VAWARD, *shrunk(words)[1:]]
    if words[1] == "serve":
        return serve(words, folder)
    if words[1] in ("replay", "report", "resume") and "/" in words[2]:
        shutil.copytree(ROOT / words[2], folder / words[2], dirs_exist_ok=(folder / words[2]).exists())
    if words[1] == "new" and (folder / words[3] / f"{words[2]}.toml").exists():
        # The reader has pasted into this copy already.
        words[3] += "-again"
    if words[1:3] == ["replay", "results"] and not (folder / "results/games.parquet").exists():
        run(["vaward", "run", "first-st-albans", "--out", "results"], folder)
    if "--update-baseline" in words:
        (folder / words[2]).write_text(f"{CHECK}drift = 0.2\n", encoding="utf-8")
    done = subprocess.run(words, check=False, cwd=folder, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr


def check(words: list[str], inline: bool, folder: Path) -> None:
    if words[0] == "cargo":
        for flag, name in pairwise(words):
            home = {"--bench": "benches", "--example": "examples"}.get(flag)
            assert home is None or list(ROOT.glob(f"benches/{home}/{name}*")), f"there is no {flag} {name}"
    elif inline and (len(words) == 2 or words[2].startswith("--")):
        unknown = {word for word in words if word.startswith("--")} - flags_of(words[1])
        assert not unknown, f"it has no {unknown}"
    else:
        run(words, folder)


def faults(path: str) -> list[str]:
    page, found = Path(path).read_text(encoding="utf-8"), []
    commands = list(shown(page))
    with tempfile.TemporaryDirectory() as scratch:
        furnish(Path(scratch), page)
        for words, inline in commands:
            try:
                check(words, inline, Path(scratch))
            except (AssertionError, subprocess.SubprocessError) as error:
                found.append(f"{path}: {shlex.join(words)}\n{error}")
    print(f"{path}: {len(commands) - len(found)} of {len(commands)} commands work", flush=True)
    return found


def main() -> None:
    with ThreadPoolExecutor(2) as pool:
        found = [fault for page in pool.map(faults, sys.argv[2:]) for fault in page]
    sys.exit("\n".join(found) or 0)


if __name__ == "__main__":
    main()
