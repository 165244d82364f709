"""Succeeds if the libraries in constraints.txt have builds for the Python that runs it. Any Python can run it."""

import platform
import sys
import sysconfig

newest = (3, 13) if sys.platform == "win32" else (3, 14)  # The limits of the pinned Qt.
suitable = (3, 11) <= sys.version_info[:2] <= newest and sys.maxsize > 2**32
suitable = suitable and not sysconfig.get_config_var("Py_GIL_DISABLED")
if sys.platform == "darwin":  # ONNX Runtime has no build for Intel, and OpenCV none for an earlier macOS.
    suitable = suitable and platform.machine() == "arm64" and int(platform.mac_ver()[0].split(".")[0]) >= 15
sys.exit(not suitable)
