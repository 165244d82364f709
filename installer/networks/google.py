"""Takes the networks out of Google's own mediapipe wheel, from the package index that pip is configured with."""

import hashlib
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

# The last release that carries the networks. The platform is fixed because the files are the same in every
# build, and there is none for newer Pythons.
_WHEEL = ["mediapipe==0.10.21", "--platform=manylinux_2_28_x86_64", "--python-version=3.11"]
PALMS = "palm_detection/palm_detection_full.tflite"
LANDMARKS = "hand_landmark/hand_landmark_full.tflite"
BODY = "pose_detection/pose_detection.tflite"
_SHA256 = {
    PALMS: "1b14e9422c6ad006cde6581a46c8b90dd573c07ab7f3934b5589e7cea3f89a54",
    LANDMARKS: "11c272b891e1a99ab034208e23937a8008388cf11ed2a9d776ed3d01d0ba00e3",
    BODY: "9ba9dd3d42efaaba86b4ff0122b06f29c4122e756b329d89dca1e297fd8f866c",
}


def fetch_networks() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
        subprocess.run([*download, "--dest", scratch, *_WHEEL], check=True)
        with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
            networks = {member: wheel.read(f"mediapipe/modules/{member}") for member in _SHA256}
    for member, content in networks.items():
        if hashlib.sha256(content).hexdigest() != _SHA256[member]:
            raise RuntimeError(f"{member} in the downloaded mediapipe wheel has the wrong SHA-256")
    return networks
