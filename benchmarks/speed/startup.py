"""How long the command line takes to answer."""

import subprocess
import sys
from functools import partial
from pathlib import Path

from benchmarks.speed.measuring import Row, race, speed_up


def against_importing_torch(repeats: int) -> list[Row]:
    commands = {
        "help": [str(Path(sys.executable).with_name("maxgrad")), "--help"],
        "torch": [sys.executable, "-c", "import torch"],
    }
    run = partial(subprocess.run, check=True, capture_output=True)
    times = race({name: partial(run, command) for name, command in commands.items()}, repeats)
    measure = "`maxgrad --help`, against importing torch"
    return [speed_up(measure, times["help"], times["torch"], "a new process each")]
