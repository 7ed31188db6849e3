"""Hands a request to the `vaward` program of this wheel, and reads its reply."""

import json
import os
import subprocess
import tempfile
from collections.abc import Mapping
from functools import cache
from importlib.metadata import files
from pathlib import Path
from typing import Any

from ._errors import Error, GameError, InputError, WriteError
from ._keywords import as_fields
from ._result import Result

ERRORS: dict[str, type[BaseException]] = {
    "Input": InputError,
    "Write": WriteError,
    "Game": GameError,
    "Stopped": KeyboardInterrupt,
}


@cache
def program() -> Path:
    """Not the one on the path, which may be of another version, or missing in a notebook."""
    for file in files("vaward") or []:
        if file.name in ("vaward", "vaward.exe"):
            return Path(file.locate()).resolve()
    raise Error("the vaward program is missing: install the package again")


def plain(value: object) -> object:
    """JSON for a path, or for a NumPy number or array."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise ValueError(f"{value!r} cannot be used")


def ask(command: str, keywords: Mapping[str, object], **arguments: object) -> Result:
    fields = as_fields(command, keywords)
    for key in fields.keys() & {"command", *arguments}:
        raise InputError(f"`{key}` is not a keyword of {command}(): see its help()")
    try:
        request = json.dumps([{"command": command, **arguments}, fields], default=plain, allow_nan=False)
    except ValueError as error:
        raise InputError(f"every value must be text, a finite number, a path or a list: {error}") from None
    with tempfile.TemporaryDirectory(prefix="vaward-") as scratch:
        reply = play(request, Path(scratch))
        folders = [Path(scratch)]
        folder = None
        if reply["folder"] is not None:
            folder = Path(str(keywords.get("directory") or ""), reply["folder"])
            folders.append(folder)
        tables = {file.stem: file.read_bytes() for each in folders for file in each.glob("*.parquet")}
    return Result(
        reply["summary"], reply["headline"], reply["warnings"], reply["text"], reply["html"], folder, tables
    )


def play(request: str, scratch: Path) -> dict[str, Any]:
    process = subprocess.Popen([program(), "python", scratch], stdin=subprocess.PIPE)
    assert process.stdin is not None
    try:
        # However this block is left, closing the pipe stops the games.
        with process.stdin:
            process.stdin.write(request.encode() + b"\n")
            process.stdin.flush()
            process.wait()
    except KeyboardInterrupt:
        process.wait()
        error = read_reply(scratch).get("error")
        raise failure(error) if error and error["kind"] == "Stopped" else KeyboardInterrupt from None
    finally:
        process.wait()
    reply = read_reply(scratch)
    if not reply:
        raise Error(f"the vaward program ended with status {process.returncode}, and gave no answer")
    if "error" in reply:
        raise failure(reply["error"])
    return reply


def read_reply(scratch: Path) -> dict[str, Any]:
    file = scratch / "reply.json"
    return json.loads(file.read_bytes()) if file.exists() else {}


def failure(error: Mapping[str, Any]) -> BaseException:
    lines = [error["message"], *(f"  cause: {cause}" for cause in error["causes"])]
    if error["help"]:
        lines.append(f"  help: {error['help']}")
    if error["kind"] == "Stopped":
        lines = ["Interrupted."]
    if error["unfinished"]:
        lines.append(f"The games so far are saved. To finish: vaward.resume({error['unfinished']!r})")
    return ERRORS.get(error["kind"], Error)("\n".join(lines))
