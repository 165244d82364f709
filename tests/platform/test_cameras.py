import sys

import pytest

from tests.support.desktop import running


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_sees_that_another_program_has_a_device_open(tmp_path):
    from signkeys.platform.linux.cameras import held_open

    (device := tmp_path / "video0").touch()
    with device.open() as ours:
        assert not held_open(device)
        with running("sleep", "60", stdin=ours):
            assert held_open(device)
