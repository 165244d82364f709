# PyInstaller's recipe for a SignKeys that carries its own Python. All three installers wrap what it makes.
import re
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from signkeys.core.resources import ASSETS
from signkeys.service.bug_report import LIBRARIES

top, icon = Path(SPECPATH).parent, str(ASSETS / "icon.png")
backend = {"win32": "win32", "linux": "xorg"}.get(sys.platform)
pynput = [f"pynput.{device}._{backend}" for device in ("keyboard", "mouse") if backend]
analysis = Analysis(
    [str(top / "installer" / "entry.py")],
    datas=[
        *collect_data_files("signkeys"),
        *(each for name in LIBRARIES for each in copy_metadata(name)),
        *collect_data_files("emoji", includes=["**/emoji.json"]),
        *((str(top / name), "licences") for name in ("LICENSE", "NOTICE", "installer/Apache-2.0.txt")),
    ],
    hiddenimports=[*collect_submodules("signkeys.ui"), *pynput],
    hooksconfig={"matplotlib": {"backends": ["Agg", "pdf", "svg"]}},
    excludes=["tensorflow", "keras", "pyarrow", "tkinter", "PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick"],
)
# ONNX Runtime's wheel also has the whole runtime as a library for C programs.
analysis.binaries = [each for each in analysis.binaries if not re.match(r"(lib)?onnxruntime\.", Path(each[0]).name)]
if sys.platform == "linux":  # The desktop's own libraries come from the .deb's dependencies, with their updates.
    analysis.exclude_system_libraries(["libpython*", "libffi*", "libssl*", "libcrypto*", "libbz2*", "liblzma*"])
if sys.platform == "win32":
    # Visual C++'s runtime is no part of Windows. Qt's wheel has Microsoft's redistributable files, whatever machine
    # builds. The first copy to be loaded serves every library, so there is only one, where all of them find it.
    qt = Path(find_spec("shiboken6").origin).parent
    runtime = {each.name.lower(): each for name in ("msvcp140*.dll", "vcruntime140*.dll") for each in qt.glob(name)}
    analysis.binaries = [each for each in analysis.binaries if Path(each[0]).name.lower() not in runtime]
    analysis.binaries += [(name, str(file), "BINARY") for name, file in runtime.items()]
code = PYZ(analysis.pure)


def program(name, console):
    shown = None if sys.platform == "linux" else icon
    return EXE(code, analysis.scripts, name=name, console=console, icon=shown, exclude_binaries=True)


programs = [program("signkeys", console=sys.platform != "darwin")]
if sys.platform == "win32":  # For shortcuts and for login, where no console should open.
    programs.append(program("SignKeys-tray", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="signkeys")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="SignKeys.app",
        icon=icon,
        bundle_identifier="org.signkeys.SignKeys",
        version=version("signkeys"),
        info_plist={
            "NSCameraUsageDescription": "SignKeys watches your hand, to type what you fingerspell. "
            "No picture is kept, and none leaves this Mac.",
            "LSMinimumSystemVersion": "15.0",  # As OpenCV's build needs.
            "LSUIElement": True,
            "NSHighResolutionCapable": True,
        },
    )
