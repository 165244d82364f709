"""Takes the networks out of Google's own mediapipe wheel."""

from installer.wheels import fetch

_WHEEL = "mediapipe==0.10.21"  # The last release that carries the networks.
PALMS = "palm_detection/palm_detection_full.tflite"
LANDMARKS = "hand_landmark/hand_landmark_full.tflite"
BODY = "pose_detection/pose_detection.tflite"
_SHA256 = {
    PALMS: "1b14e9422c6ad006cde6581a46c8b90dd573c07ab7f3934b5589e7cea3f89a54",
    LANDMARKS: "11c272b891e1a99ab034208e23937a8008388cf11ed2a9d776ed3d01d0ba00e3",
    BODY: "9ba9dd3d42efaaba86b4ff0122b06f29c4122e756b329d89dca1e297fd8f866c",
}


def fetch_networks() -> dict[str, bytes]:
    return fetch(_WHEEL, "mediapipe/modules/", _SHA256)
