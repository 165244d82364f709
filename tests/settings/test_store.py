import os
import subprocess
import sys

from signkeys.settings.store import write_privately


def test_only_the_parts_that_ended_programs_left_are_removed(tmp_path):
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        ended.wait()
    kept = {f".a.yaml.{os.getppid()}.part", "film.mp4.part", ".a.yaml", f".b.yaml.{ended.pid}.part"}
    for name in {*kept, f".a.yaml.{ended.pid}.part"}:
        (tmp_path / name).touch()
    write_privately(tmp_path / "a.yaml", b"")
    assert {path.name for path in tmp_path.iterdir()} == {*kept, "a.yaml", "home"}
