import pytest

from terminal import tilewright
from tilewright_tools.benchmarks.browser import chromium, served
from visitor import Visitor


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """A web server's folder, with all games under a sub-path, and its address."""
    folder = tmp_path_factory.mktemp("host")
    result = tilewright("export", "--web", folder / "some" / "games")
    assert result.returncode == 0, result.stderr
    with served(folder) as address:
        yield folder, address


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def visit(browser, host):
    visitors = []

    def arrive(path="some/games/", address=host[1], **options):
        visitor = Visitor(browser, address, **options)
        visitors.append(visitor)
        return visitor.go(path) if path else visitor

    yield arrive
    for visitor in visitors:
        visitor.context.close()
        assert (visitor.errors, visitor.foreign) == ([], [])
