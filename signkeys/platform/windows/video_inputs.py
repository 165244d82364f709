"""DirectShow's cameras, in OpenCV's order. cv2_enumerate_cameras needs a compiled module, which it lacks on Arm, and
Media Foundation, which the N editions of Windows lack."""

from collections.abc import Iterator
from contextlib import suppress
from ctypes import POINTER, c_ulong, c_void_p

from signkeys.platform.windows.com import join_apartment

# isort: split
from comtypes import COMMETHOD, GUID, HRESULT, STDMETHOD, CoCreateInstance, COMError, IUnknown
from comtypes.automation import VARIANT
from comtypes.persist import IPersist, IPropertyBag

_SYSTEM_DEVICES = GUID("{62BE5D10-60EB-11D0-BD3B-00A0C911CE86}")
_VIDEO_INPUTS = GUID("{860BB310-5D01-11D0-BD3B-00A0C911CE86}")


class IMoniker(IPersist):
    _iid_ = GUID("{0000000F-0000-0000-C000-000000000046}")
    _methods_ = (
        *(STDMETHOD(HRESULT, unused) for unused in ("IsDirty", "Load", "Save", "GetSizeMax", "BindToObject")),
        COMMETHOD(
            [],
            HRESULT,
            "BindToStorage",
            (["in"], c_void_p, "context"),
            (["in"], c_void_p, "left"),
            (["in"], POINTER(GUID), "interface"),
            (["out"], POINTER(POINTER(IPropertyBag)), "properties"),
        ),
    )


class IEnumMoniker(IUnknown):
    _iid_ = GUID("{00000102-0000-0000-C000-000000000046}")
    _methods_ = (
        COMMETHOD(
            [],
            HRESULT,
            "Next",
            (["in"], c_ulong, "wanted"),
            (["out"], POINTER(POINTER(IMoniker)), "device"),
            (["out"], POINTER(c_ulong), "fetched"),
        ),
    )


class ICreateDevEnum(IUnknown):
    _iid_ = GUID("{29840822-5B84-11D0-BD3B-00A0C911CE86}")
    _methods_ = (
        COMMETHOD(
            [],
            HRESULT,
            "CreateClassEnumerator",
            (["in"], POINTER(GUID), "category"),
            (["out"], POINTER(POINTER(IEnumMoniker)), "devices"),
            (["in"], c_ulong, "flags"),
        ),
    )


def names() -> Iterator[str]:
    join_apartment()
    devices = CoCreateInstance(_SYSTEM_DEVICES, ICreateDevEnum).CreateClassEnumerator(_VIDEO_INPUTS, 0)
    while devices and (device := devices.Next(1)[0]):  # With no camera there is no enumerator either.
        name = "Camera"
        with suppress(COMError):
            name = device.BindToStorage(None, None, IPropertyBag._iid_).Read("FriendlyName", VARIANT(), None)
        yield name
