import os

import pytest
from hypothesis import settings

from puzzles import needs_corpus

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tilewright_home):
    """No test touches the real user's saves."""
    return tilewright_home


def pytest_addoption(parser):
    parser.addoption("--portable", action="store_true", help="leave out tests that need a display, OpenGL or a program")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--portable"):
        items[:] = [item for item in items if all(mark == needs_corpus.mark for mark in item.iter_markers("skipif"))]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"no test may skip in CI: {report.longrepr[-1]}"
    return report
