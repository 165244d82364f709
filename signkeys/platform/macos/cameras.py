"""Lists the cameras, asks for leave to use them, and tells whether another program has one."""

import ctypes
from dataclasses import dataclass
from typing import Any

import AVFoundation

_DRIVER = 1200  # OpenCV's CAP_AVFOUNDATION.
_BUILT_IN, _PLUGGED_IN, _OTHER, _VIRTUAL, _BEHIND_A_SHUT_LID = range(5)
_TRANSPORTS = {b"bltn": _BUILT_IN, b"usb ": _PLUGGED_IN, b"virt": _VIRTUAL}
_NOT_ASKED, _ALLOWED = 0, 3
_NOT_ALLOWED = (
    "SignKeys has no permission to use the camera. Allow it, or the terminal that starts it, under "
    "System Settings, Privacy & Security, Camera."
)


@dataclass(frozen=True)
class Camera:
    index: int
    name: str
    rank: int


def list_cameras() -> list[Camera]:
    """OpenCV numbers just these devices, in the order of their ids. `enumerate_cameras` asks for other kinds, so its
    numbers may be another camera's."""
    # News of a camera that was plugged in comes through the run loop.
    AVFoundation.NSRunLoop.currentRunLoop().runUntilDate_(AVFoundation.NSDate.date())
    kinds = AVFoundation.AVMediaTypeVideo, AVFoundation.AVMediaTypeMuxed
    devices = [each for kind in kinds for each in AVFoundation.AVCaptureDevice.devicesWithMediaType_(kind)]
    devices.sort(key=lambda each: each.uniqueID())
    return [Camera(at, str(each.localizedName()), _rank(each)) for at, each in enumerate(devices, _DRIVER)]


def _rank(device: Any) -> int:
    if device.isSuspended():
        return _BEHIND_A_SHUT_LID
    transport = device.transportType().to_bytes(4, signed=True)
    return _OTHER if device.isContinuityCamera() else _TRANSPORTS.get(transport, _OTHER)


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
