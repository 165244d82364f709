"""Loads a module of Windows or macOS on any system, with stand-ins for what it imports."""

import importlib
import sys
from contextlib import contextmanager
from types import ModuleType

from tests.support.command import TOP


@contextmanager
def loaded(system, module, **stand_ins):
    package = ModuleType(name := f"signkeys.platform.{system}")  # Its own `__init__` would need the real system.
    package.__path__ = [str(TOP / "signkeys" / "platform" / system)]
    before = {each: sys.modules.get(each) for each in (name, f"{name}.{module}", *stand_ins)}
    sys.modules.pop(f"{name}.{module}", None)
    sys.modules.update({name: package, **stand_ins})
    try:
        yield importlib.import_module(f"{name}.{module}")
    finally:
        for each, old in before.items():
            sys.modules.pop(each, None)
            sys.modules.update({each: old} if old else {})
