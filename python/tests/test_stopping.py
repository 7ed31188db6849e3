import fcntl
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import vaward

ENDLESS = """
import signal, vaward
# A job in the background starts with it ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    vaward.run("barnet", games=10**9, out="results")
except KeyboardInterrupt as stop:
    print(stop)
    print(vaward.run("barnet", games=2).games.height)
"""


def wait_until(holds):
    for _ in range(1200):
        if holds():
            return
        time.sleep(0.05)
    raise AssertionError("it never happened")


def is_unlocked():
    with open("results/.lock") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


@pytest.fixture
def playing():
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS],
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as python:
        try:
            blocks = Path("results/blocks.bin")
            wait_until(lambda: blocks.exists() and blocks.stat().st_size > 1000)
            yield python
        finally:
            python.kill()


# A terminal signals the whole group, and some notebooks only Python.
@pytest.mark.parametrize("send", [os.killpg, os.kill])
def test_ctrl_c_stops_the_games_and_python_goes_on(playing, send):
    send(playing.pid, signal.SIGINT)
    said, _ = playing.communicate(timeout=60)
    assert said == "Interrupted.\nThe games so far are saved. To finish: vaward.resume('results')\n2\n"
    assert is_unlocked() and "interrupted" in vaward.report("results", markdown=True).text


def test_the_games_stop_if_python_is_killed(playing):
    assert not is_unlocked()
    playing.kill()
    wait_until(is_unlocked)
