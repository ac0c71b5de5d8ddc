"""`python -m tilewright`. The command line is found by its entry point, so the engine imports no tool."""

from importlib.metadata import distribution

if __name__ == "__main__":
    distribution("tilewright").entry_points["tilewright"].load()()
