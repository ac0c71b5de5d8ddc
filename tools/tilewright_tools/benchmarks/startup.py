"""How long `tilewright run 2048` takes, beside importing its libraries and nothing else."""

import statistics
import subprocess
import sys
import time

ROUNDS = 21
COMMANDS = {
    "tilewright run 2048": ["-m", "tilewright", "run", "2048"],
    "its libraries alone": ["-c", "import click, esper, importlib.metadata, json, msgspec"],
}


def _seconds(arguments: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    rounds = [[_seconds(arguments) for arguments in COMMANDS.values()] for _ in range(ROUNDS)]
    ours, theirs = medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    for name, median in zip(COMMANDS, medians, strict=True):
        print(f"{name}: {1000 * median:.0f} ms")
    print(f"ratio: {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
