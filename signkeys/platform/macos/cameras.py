"""Tells whether another program has a camera."""

import ctypes


def camera_in_use(index: int) -> bool:
    """CoreMediaIO's `kCMIODevicePropertyDeviceIsRunningSomewhere`, for any camera."""
    return any(_property(device, b"gone") == [1] for device in _property(1, b"dev#"))


def _property(of: int, selector: bytes) -> list[int]:
    media = ctypes.CDLL("/System/Library/Frameworks/CoreMediaIO.framework/CoreMediaIO")
    address = (ctypes.c_uint32 * 3)(int.from_bytes(selector), int.from_bytes(b"glob"), 0)
    values, used = (ctypes.c_uint32 * 32)(), ctypes.c_uint32()
    size = ctypes.sizeof(values) if of == 1 else 4
    failed = media.CMIOObjectGetPropertyData(of, address, 0, None, size, ctypes.byref(used), values)
    return [] if failed else list(values[: used.value // 4])
