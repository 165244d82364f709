"""The global hotkey."""

from collections.abc import Callable

from AppKit import NSEvent, NSEventMaskKeyDown, NSF1FunctionKey

from signkeys.platform.system import hotkey_parts

_MASKS = {"shift": 1 << 17, "ctrl": 1 << 18, "alt": 1 << 19, "super": 1 << 20}


def listen(hotkey: str, pressed: Callable[[], object]) -> Callable[[], None]:
    mask, key = hotkey_parts(hotkey, _MASKS)
    character = key if len(key) == 1 else chr(NSF1FunctionKey + int(key[1:]) - 1)

    def seen(event: NSEvent) -> None:
        held = event.modifierFlags() & sum(_MASKS.values())
        if held == mask and not event.isARepeat() and event.charactersIgnoringModifiers().lower() == character:
            pressed()

    monitor = NSEvent.addGlobalMonitorForEventsMatchingMask_handler_(NSEventMaskKeyDown, seen)
    return lambda: NSEvent.removeMonitor_(monitor)
