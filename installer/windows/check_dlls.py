"""Fails unless every DLL that a frozen folder imports is in it, or is part of Windows: check_dlls.py FOLDER

The machine that builds cannot be asked, since it has more than a new laptop does.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import pefile

# Every edition of Windows 10 has these. The N editions have no Media Foundation, and none has Visual C++'s runtime.
_OF_WINDOWS = """advapi32 authz avicap32 bcrypt bcryptprimitives comctl32 comdlg32 crypt32 d2d1 d3d11 d3d12 d3d9 dbghelp
dnsapi dwmapi dwrite dxgi gdi32 imagehlp imm32 iphlpapi kernel32 mpr msvcrt ncrypt netapi32 ntdll ole32 oleacc oleaut32
pdh powrprof propsys psapi rpcrt4 secur32 setupapi shell32 shlwapi ucrtbase uiautomationcore urlmon user32 userenv
uxtheme version wevtapi winhttp winmm ws2_32 wtsapi32"""
_API_SETS = ("api-ms-win-", "ext-ms-win-")
_TABLES = ("DIRECTORY_ENTRY_IMPORT", "DIRECTORY_ENTRY_DELAY_IMPORT")


def imports_of(file: Path) -> list[str]:
    with pefile.PE(file, fast_load=True) as program:
        tables = [pefile.DIRECTORY_ENTRY[f"IMAGE_{table}"] for table in _TABLES]
        program.parse_data_directories(tables, import_dllnames_only=True)
        return [each.dll.decode().lower() for table in _TABLES for each in getattr(program, table, ())]


def missing(folder: Path) -> Iterator[str]:
    files = sorted(each for each in folder.rglob("*") if each.suffix.lower() in (".dll", ".exe", ".pyd"))
    present = {each.name.lower() for each in files} | {f"{name}.dll" for name in _OF_WINDOWS.split()}
    for file in files:
        for name in imports_of(file):
            if name not in present and not name.startswith(_API_SETS):
                yield f"{file.name} imports {name}, which is neither in the bundle nor known to be part of Windows."


if __name__ == "__main__":
    sys.exit("\n".join(missing(Path(sys.argv[1]))) or 0)
