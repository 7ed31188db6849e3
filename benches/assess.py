"""The CPU time of `vaward assess` on a battle, at each effort.

python3 benches/assess.py target/release/vaward [--battle agincourt] [--effort quick]
"""

import argparse
import json
import os
import subprocess

AIMS_IN_MINUTES = {"quick": 2, "normal": 10}

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("vaward")
parser.add_argument("--battle", default="agincourt")
parser.add_argument("--effort", choices=AIMS_IN_MINUTES, action="append")
args = parser.parse_args()

print("| battle | units | effort | advice | CPU minutes | aim |\n|---|--:|---|---|--:|--:|")
for effort in args.effort or AIMS_IN_MINUTES:
    before = os.times()
    command = [args.vaward, "assess", args.battle, "--effort", effort, "--json"]
    found = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    after = os.times()
    minutes = (
        after.children_user + after.children_system - before.children_user - before.children_system
    ) / 60
    units, advice = len(found["fighting"]["units"]), found["balance"]["advice"]
    print(
        f"| `{args.battle}` | {units} | {effort} | {advice} | {minutes:.1f} | {AIMS_IN_MINUTES[effort]} |",
        flush=True,
    )
