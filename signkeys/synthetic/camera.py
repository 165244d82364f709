"""What a camera and the tracker make of a performance: landmarks with jitter, glitches and dropouts."""

from dataclasses import dataclass, replace

import numpy as np

from signkeys.core.geometry import rotation
from signkeys.core.hand import MIDDLE_KNUCKLE, PALM, WRIST
from signkeys.core.scores import LETTERS
from signkeys.synthetic.geometry import blend, palm_frame
from signkeys.synthetic.handshapes import HANDSHAPES, pose
from signkeys.synthetic.timeline import Timeline

# Fingertips are tracked worse than knuckles, and depth worse than either.
_SHAKINESS = np.array([0.7, *[0.6, 0.8, 1.1, 1.5] * 5])[:, None] * (1, 1, 1.6)
_JOINTS_A_PART = (1, 4, 4, 4, 4, 4)
_LONGEST_DROPOUT_S = 0.6
_MODEL_POSES = np.array([pose(replace(HANDSHAPES[letter], turn=(0, 0, 0))) for letter in LETTERS])


@dataclass(frozen=True)
class Camera:
    """The defaults are a faultless one."""

    jitter_palms: float = 0.0
    faults_per_s: float = 0.0
    """Of dropouts. The tracker's slips into another shape are a few times as many."""
    flicker: float = 0.0
    """The probability that a hand which is found again is lost again within a few frames."""
    turn_deg: tuple[float, float, float] = (0, 0, 0)
    left_handed: bool = False
    tremor_hz: float = 0.0
    """Above 0, the signer shakes at this rate and has spasms."""
    stretch: tuple[float, float, float] = (1, 1, 1)
    """A picture may have the wrong aspect ratio, and depth is only the tracker's guess."""
    rereads_s: float = 0.0
    """Above 0, the fingers of a hand that keeps its shape are read only this often."""
    sway: float = 1.0
    """Scales how much the arm sways, where there is any jitter."""


def random_camera(rng: np.random.Generator) -> Camera:
    """The range of jitter is that of real tracks, from a bright studio to a silhouette."""
    yaw, pitch, roll = rng.normal(0, (10, 8, 6))
    return Camera(
        jitter_palms=np.exp(rng.uniform(np.log(0.002), np.log(0.022))),
        faults_per_s=float(rng.choice([0, 0.04, 0.15, 0.4, 1], p=[0.2, 0.25, 0.3, 0.2, 0.05])),
        turn_deg=(yaw, pitch, roll),
        left_handed=bool(rng.integers(2)),
        stretch=tuple(np.exp(rng.normal(0, (0.09, 0, 0.2)))),
        rereads_s=rng.uniform(0.16, 0.4) * (rng.random() < 0.3),
    )


def wander(rng: np.random.Generator, shape: tuple[int, ...], frames: float) -> np.ndarray:
    """Noise of unit spread along axis 0, which keeps its value for about this many frames."""
    places = np.arange(shape[0]) / frames + rng.random()
    knots = rng.standard_normal((int(places[-1]) + 2, *shape[1:]), np.float32)
    before = places.astype(int)
    share = (places - before).reshape(-1, *[1] * (len(shape) - 1)).astype(np.float32)
    return 1.22 * (knots[before] * (1 - share) + knots[before + 1] * share)


def observe(
    timeline: Timeline, times_s: np.ndarray, floor_palms: float, camera: Camera, rng: np.random.Generator
) -> np.ndarray:
    """Landmarks (T, 21, 3) in palms at evenly spaced times, NaN where the hand is not seen."""
    count, fps = len(times_s), 1 / (times_s[1] - times_s[0])
    poses, places = timeline.sample(times_s)
    if camera.tremor_hz:
        poses, places = _shaken(poses, places, times_s, camera.tremor_hz, rng)
    hidden = places[:, 1] > floor_palms
    # In palms a thirtieth of a second. The tracker fails most where the hand changes fastest.
    reshaping = np.abs(np.gradient(poses, axis=0)) * fps / 30
    speed = reshaping.mean(axis=(1, 2)) + 0.3 * np.abs(np.gradient(places, axis=0)).sum(axis=1) * fps / 30
    turning = reshaping[:, PALM].mean(axis=(1, 2))

    def faults(per_s: float, proneness: np.ndarray) -> np.ndarray:
        return rng.choice(count, rng.poisson(per_s * count / fps), p=proneness / proneness.sum())

    for start in faults(camera.faults_per_s, turning**2 + 5e-5):
        hidden[start : (end := start + _dropout_frames(fps, rng))] = True
        while camera.flicker and rng.random() < camera.flicker:
            start = end + rng.geometric(0.4)
            hidden[start : (end := start + _dropout_frames(fps / 2, rng))] = True
    found = np.flatnonzero(hidden[:-1] & ~hidden[1:]) + 1  # Its first readings of a hand are often wrong too.
    found = found[rng.random(len(found)) < 0.2 * bool(camera.faults_per_s)]
    for start in (*faults(min(5 * camera.faults_per_s, 1), speed + 3 * turning + 0.004), *found):
        run = poses[start : start + max(1, round(rng.uniform(0.02, 0.14) * fps))]
        wrong = _MODEL_POSES[rng.integers(len(_MODEL_POSES))] @ palm_frame(run[0])
        run += (rng.uniform(0.4, 1) * rng.random(6) ** 0.6).repeat(_JOINTS_A_PART)[:, None] * (wrong - run)
    if camera.faults_per_s:  # A hand that rises or drops is a blur, which the tracker loses or makes anything of.
        travel_palms_a_s = np.hypot(*np.gradient(places[:, :2], axis=0).T) * fps
        blurred = travel_palms_a_s + 4 * wander(rng, (count,), 2) - rng.uniform(9, 22)
        hidden |= blurred > rng.uniform(0, 8)
        wrong = _MODEL_POSES[rng.integers(len(_MODEL_POSES), size=count)] @ rotation(*rng.normal(30, 60, (3, count)))
        poses = poses + np.clip(blurred / 6, 0, 1)[:, None, None] * (wrong - poses)
    if camera.jitter_palms:
        at_edge = np.clip(places[:, 1] - floor_palms + 1, 0, 1)
        # A hand that points sideways, down or at the camera, as in G, H, P and Q, is tracked far less steadily.
        tipped = np.clip(poses[:, MIDDLE_KNUCKLE, 1] - poses[:, WRIST, 1] + 0.85, 0, 0.6) * rng.uniform(0, 7)
        jitter_palms = camera.jitter_palms * (1 + 3 * at_edge + tipped)
        poses, places = _jittered(poses, places, jitter_palms, speed, fps, rng)
        poses, places = _swayed(poses, places, fps, camera.sway, rng)
    if camera.rereads_s:
        read = (reshaping.max(axis=(1, 2)) > 0.03) | (rng.random(count) < 1 / (camera.rereads_s * fps))
        poses = poses[np.maximum.accumulate(np.arange(count) * read)]

    points = poses @ rotation(*camera.turn_deg) * np.exp(places[:, 2, None, None]) + (places * (1, 1, 0))[:, None]
    points[hidden] = np.nan
    return (points * camera.stretch * (-1 if camera.left_handed else 1, 1, 1)).astype(np.float32)


def _dropout_frames(fps: float, rng: np.random.Generator) -> int:
    return max(1, round(_LONGEST_DROPOUT_S * rng.random() ** 2.5 * fps))


def _jittered(
    poses: np.ndarray,
    places: np.ndarray,
    jitter_palms: np.ndarray,
    speed: np.ndarray,
    fps: float,
    rng: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """The tracker's own noise, which comes in bursts and grows with speed."""
    count = len(poses)
    level = jitter_palms * np.exp(0.6 * wander(rng, (count,), fps / 3))
    lately = np.convolve(speed, np.array([1, 2, 4, 2, 1]) / 10)[2:-2]
    level = np.minimum(level + rng.uniform(0.05, 0.5) * lately, 0.08)[:, None]
    noise = 0.6 * wander(rng, poses.shape, 1.3) + 0.8 * wander(rng, poses.shape, 8)
    noise += 0.8 * wander(rng, (count, 6, 3), 3).repeat(_JOINTS_A_PART, axis=1) * (_SHAKINESS > 1)
    poses = poses + rng.uniform(0.4, 1) * level[..., None] * _SHAKINESS * noise
    poses[..., 2] *= 1 + rng.uniform(0, 8) * level * wander(rng, (count, 1), 2)
    poses = poses @ rotation(*(rng.uniform(0, (120, 120, 50)) * level * wander(rng, (count, 3), 2)).T)
    return poses, places + rng.uniform(0.3, (1.5, 1.5, 2.5)) * level * wander(rng, (count, 3), 1.5)


def _swayed(
    poses: np.ndarray, places: np.ndarray, fps: float, size: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """No arm is still."""
    sway = sum(
        most_palms * rng.uniform(0.15, 1) ** 2 * wander(rng, (len(poses), 6), period_s * fps)
        for period_s, most_palms in ((1.8, 0.35), (0.6, 0.13), (0.22, 0.04))
    )
    # Where frames are lost the hand jumps, and that is no double letter.
    jumps = rng.random((len(poses), 1)) < rng.choice([0.05, 0.3, 1.5], p=[0.6, 0.2, 0.2]) / fps
    offset = np.zeros((len(poses), 6))
    for start in np.flatnonzero(jumps):
        offset[start:] = rng.normal(0, rng.uniform(0.03, 0.25), 6)
    offset = size * (offset + sway)
    return poses @ rotation(*(offset[:, 3:] * (30, 30, 20)).T), places + offset[:, :3] * (0.8, 1, 0.25)


def _shaken(
    poses: np.ndarray, places: np.ndarray, times_s: np.ndarray, tremor_hz: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """A tremor of up to a third of a palm and 12 degrees, and a jerk with a clench every four seconds or so."""
    beats = np.sin(2 * np.pi * tremor_hz * times_s[:, None] + rng.uniform(0, 7, 6))
    strength = rng.uniform(0.5, 1)
    places = places + strength * beats[:, :3] * (0.33, 0.25, 0.03)
    poses = poses @ rotation(*(12 * strength * beats[:, 3:]).T)
    for start_s in rng.uniform(0, times_s[-1], rng.poisson(times_s[-1] / 4)):
        jerk = np.sin(np.pi * np.clip((times_s - start_s) / rng.uniform(0.15, 0.45), 0, 1))
        during = jerk > 1e-6
        cramp = np.broadcast_to(pose(HANDSHAPES[str(rng.choice(["s", "claw", "5", "pinch"]))]), poses[during].shape)
        poses[during] = blend(poses[during], cramp, np.outer(jerk[during], np.ones(21)))
        places = places + np.outer(jerk, rng.normal(0, 0.7, 3) * (1, 1, 0.1))
    return poses, places
