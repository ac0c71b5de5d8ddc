import pytest

from xserver import XServer


@pytest.fixture
def x():
    server = XServer()
    yield server
    server.close()
