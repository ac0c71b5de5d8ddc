import os

import pytest
from hypothesis import settings

from tilewright.graphics.languages.translation import choose_language

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")

# Hundreds of tests start the command line, and each would otherwise compile the whole engine again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(autouse=True)
def home(tilewright_home, monkeypatch):
    """No test touches the real user's saves, or depends on their language."""
    monkeypatch.delenv("TILEWRIGHT_LANGUAGE", raising=False)
    monkeypatch.setenv("LANGUAGE", "en")
    choose_language("")
    return tilewright_home


def pytest_addoption(parser):
    parser.addoption(
        "--portable", action="store_true", help="leave out tests that need more than Python, and `long` ones"
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("--portable"):
        items[:] = [item for item in items if not any(map(item.get_closest_marker, ("skipif", "long")))]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"no test may skip in CI: {report.longrepr[-1]}"
    return report
