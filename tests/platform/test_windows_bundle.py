"""The Windows build's check of its DLLs. Here a program is a list of the names that it imports."""

import runpy
import sys
from unittest.mock import MagicMock

import pytest

from tests.support.command import TOP


@pytest.mark.parametrize(
    ("imported", "bundled", "fails"),
    [
        ("KERNEL32.dll api-ms-win-crt-heap-l1-1-0.dll", "", False),
        ("MSVCP140.dll", "msvcp140.DLL", False),
        ("MSVCP140.dll VCRUNTIME140_THREADS.dll", "msvcp140.dll", True),
        ("MFPlat.DLL", "", True),
    ],
)
@pytest.mark.parametrize("table", ["DIRECTORY_ENTRY_IMPORT", "DIRECTORY_ENTRY_DELAY_IMPORT"])
def test_the_build_fails_for_a_dll_that_a_new_laptop_lacks(tmp_path, monkeypatch, table, imported, bundled, fails):
    def read(file, **_):
        program = MagicMock()
        program.__enter__.return_value = program
        setattr(program, table, [MagicMock(dll=name) for name in file.read_bytes().split()])
        return program

    (tmp_path / "library").mkdir()
    (tmp_path / "library" / "network.pyd").write_text(imported)
    for name in bundled.split():
        (tmp_path / name).touch()
    monkeypatch.setitem(sys.modules, "pefile", MagicMock(PE=read))
    monkeypatch.setattr(sys, "argv", ["check_dlls.py", str(tmp_path)])
    with pytest.raises(SystemExit) as ended:
        runpy.run_path(str(TOP / "installer" / "windows" / "check_dlls.py"), run_name="__main__")
    assert imported.split()[-1].lower() in ended.value.code if fails else ended.value.code == 0
