"""Asks for leave to use the cameras, and tells whether another program has one."""

import ctypes

import AVFoundation

_NOT_ASKED, _ALLOWED = 0, 3
_NOT_ALLOWED = (
    "SignKeys has no permission to use the camera. Allow it, or the terminal that starts it, under "
    "System Settings, Privacy & Security, Camera."
)


def camera_obstacle(index: int) -> str:
    """OpenCV can ask only on the main thread, and says nothing of the answer."""
    devices, video = AVFoundation.AVCaptureDevice, AVFoundation.AVMediaTypeVideo
    if (status := devices.authorizationStatusForMediaType_(video)) == _NOT_ASKED:
        devices.requestAccessForMediaType_completionHandler_(video, lambda allowed: None)
        return "macOS is asking whether SignKeys may use the camera. Choose Allow."
    return "" if status == _ALLOWED else _NOT_ALLOWED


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
