from contextlib import closing

import pytest

from signkeys.service.log import LOG, log_file, start_log
from tests.support.machine import Rig


@pytest.fixture
def rig():
    """A service that is typing, and has seen its first frame."""
    with closing(Rig(awake=True)) as running:
        running.turn()
        yield running


@pytest.fixture
def log():
    before = list(LOG.handlers)
    start_log()
    yield log_file()
    LOG.handlers = before
