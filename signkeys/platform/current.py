"""The system that SignKeys is running on."""

import sys

if sys.platform == "win32":
    from signkeys.platform.windows import SYSTEM as SYSTEM
elif sys.platform == "darwin":
    from signkeys.platform.macos import SYSTEM as SYSTEM
else:
    from signkeys.platform.linux import SYSTEM as SYSTEM
