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

    def its_own():
        return [each for each in sys.modules if each == name or each.startswith(f"{name}.")]

    before = {each: sys.modules.pop(each, None) for each in (*its_own(), *stand_ins)}
    sys.modules.update({name: package, **stand_ins})
    try:
        yield importlib.import_module(f"{name}.{module}")
    finally:
        for each in (*its_own(), *stand_ins):
            del sys.modules[each]
        sys.modules.update({each: old for each, old in before.items() if old})
