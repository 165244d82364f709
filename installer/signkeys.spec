# PyInstaller's recipe for a SignKeys that carries its own Python. All three installers wrap what it makes.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules

from signkeys.core.resources import ASSETS

top, icon = Path(SPECPATH).parent, str(ASSETS / "icon.png")
backend = {"win32": "win32", "linux": "xorg"}.get(sys.platform)
pynput = [f"pynput.{device}._{backend}" for device in ("keyboard", "mouse") if backend]
analysis = Analysis(
    [str(top / "installer" / "entry.py")],
    datas=[
        *collect_data_files("signkeys"),
        *collect_data_files("emoji", includes=["**/emoji.json"]),
        *((str(top / name), "licences") for name in ("LICENSE", "NOTICE", "installer/Apache-2.0.txt")),
    ],
    binaries=collect_dynamic_libs("ai_edge_litert", search_patterns=["libLiteRt.*", "libpywrap*", "pywrap*"]),
    hiddenimports=[*collect_submodules("signkeys.ui"), *pynput],
    hooksconfig={"matplotlib": {"backends": ["Agg", "pdf", "svg"]}},
    excludes=["tensorflow", "keras", "pyarrow", "tkinter", "PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick"],
)
if sys.platform == "linux":  # The desktop's own libraries come from the .deb's dependencies, with their updates.
    analysis.exclude_system_libraries(["libpython*", "libffi*", "libssl*", "libcrypto*", "libbz2*", "liblzma*"])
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
