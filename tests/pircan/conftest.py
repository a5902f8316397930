import pytest

from remit_runner.errors import Unusable
from remit_subjects.pircan.network.launcher import Launcher
from support import missing


@pytest.fixture(scope="session")
def launcher():
    try:
        started = Launcher()
    except Unusable:
        missing("the network extra")
    with started:
        yield started


@pytest.fixture
def network(launcher):
    with launcher.launch(irc=False) as running:
        yield running
