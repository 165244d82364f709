"""Turns recordings of handshapes into a profile's calibration, and says what that gains."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np

from signkeys.core.hand import normalised
from signkeys.core.scores import INDEX, Scores
from signkeys.core.signs import COMMAND_SIGNS, SPELLING, Command, shape_of, title
from signkeys.profiles.fitted import calibration
from signkeys.profiles.format import CommandChoice, Profile
from signkeys.recognition.calibration import ALIKE, Calibration

Takes = Mapping[str, Sequence[Sequence[Scores]]]
"""For a letter or a command, the frames of each time that it was recorded."""

_KEPT_A_TAKE, _KEPT_TAKES = 16, 12
_HELD_PALMS, _HOLD_SPREAD = 0.12, 1.5
_IS_A_LETTER = 0.8
_APART = 1.8
_COMMANDS = {shape: command.value for command, shape in COMMAND_SIGNS.items()}


@dataclass(frozen=True)
class Enrolment:
    profile: Profile
    checked: int
    """How many takes were kept out of the fit, to measure it on."""
    right_before: int
    right_after: int
    alike: list[tuple[str, str]]
    """Pairs that look alike on this hand. The first of each was just recorded."""
    refused: dict[str, str]
    """Commands that were not kept, each with the letter that it could be taken for."""
    unsure: list[str]
    """Recorded twice, as two different handshapes. The one more like the standard is kept."""

    def saved_over(self, stored: Profile) -> Profile:
        """The profile to save. A command with no usable recording keeps what it has, and so do the word signs."""
        commands, samples = dict(self.profile.commands), dict(self.profile.samples)
        for command in Command:
            if command in self.refused or (commands.get(command) is CommandChoice.OWN and command not in samples):
                commands.pop(command, None)
                commands |= {each: choice for each, choice in stored.commands.items() if each == command}
                samples |= {name: hands for name, hands in stored.samples.items() if name == command}
        return self.profile.changed(commands=commands, samples=samples, words=stored.words)

    def accuracy(self) -> str:
        if not self.checked:
            return "Accuracy was not measured: that takes two recordings of a handshape."
        before, after = (f"{right / self.checked:.0%}" for right in (self.right_before, self.right_after))
        takes = f"{self.checked} takes that it was not fitted to"
        return f"Read rightly: {before} before calibration and {after} after, on {takes}."

    def warnings(self) -> list[str]:
        lines = [f"{title(one)} and {title(other)} look alike on this hand." for one, other in self.alike]
        lines += [f"The two takes of {title(name)} differ, so only one is kept." for name in self.unsure]
        return lines + [
            f"{title(command)} was not kept: its handshape is too like {title(letter)}."
            for command, letter in self.refused.items()
        ]


def held_frames(frames: Sequence[Scores]) -> list[Scores]:
    """Of a clip, the frames of the shape that it holds longest, without the rise and the drop."""
    frames = frames[:: max(1, len(frames) // 300)]
    poses = normalised(np.array([each.points for each in frames])).reshape(len(frames), -1)
    gaps = np.linalg.norm(poses[:, None] - poses[None], axis=-1) / np.sqrt(21)
    from_held = gaps[(gaps < _HELD_PALMS).sum(axis=1).argmax()]
    return [each for each, gap in zip(frames, from_held, strict=True) if gap < _HOLD_SPREAD * _HELD_PALMS]


def enrol(profile: Profile, takes: Takes) -> Enrolment:
    """What is recorded again replaces its old samples, and the rest stay. Each last take is first kept out,
    where there are two or more, to measure the others' fit."""
    trial = _with(profile, {name: each[:-1] or each for name, each in takes.items()})
    fitted = calibration(trial)
    checks = {name: each[-1] for name, each in takes.items() if len(each) > 1}
    after = {name: _read(frames, fitted) for name, frames in checks.items()}
    before = {name: _read(frames, None) for name, frames in checks.items()}
    pairs = [(name, read) for name, read in after.items() if read not in (name, "")] + _too_near(trial, fitted)
    pairs = [pair if pair[0] in takes else pair[::-1] for pair in pairs if takes.keys() & set(pair)]
    refused = _unsafe_commands(trial, takes, pairs)
    alike = {frozenset(pair): pair for pair in pairs if not refused.keys() & set(pair)}
    unsure = [name for name, each in takes.items() if len(each) == 2 and _apart(name, each[1], fitted)]
    kept = {name: [max(each, key=partial(_standard, name))] if name in unsure else each for name, each in takes.items()}
    return Enrolment(
        _with(profile, {name: each for name, each in kept.items() if name not in refused}),
        len(checks),
        sum(name == read for name, read in before.items()),
        sum(name == read for name, read in after.items()),
        list(alike.values()),
        refused,
        unsure,
    )


def is_standard(command: Command, takes: Sequence[Sequence[Scores]]) -> bool:
    """Whether these takes show the command's usual handshape."""
    return _standard(command, [each for take in takes for each in take]) > 0.3


def _standard(name: str, frames: Sequence[Scores]) -> float:
    return float(np.mean([each.shapes[INDEX[shape_of(name)]] for each in frames]))


def _apart(name: str, frames: Sequence[Scores], fitted: Calibration | None) -> bool:
    at = fitted.shapes.index(shape_of(name)) if fitted else 0
    return fitted is not None and bool(np.median([fitted.distances(each.points)[at] for each in frames]) > _APART)


def _with(profile: Profile, takes: Takes) -> Profile:
    def spread(items: Sequence, most: int) -> list:
        return [items[at] for at in np.linspace(0, len(items) - 1, min(len(items), most)).astype(int)]

    samples = {
        name: normalised(
            np.array([each.points for take in spread(made, _KEPT_TAKES) for each in spread(take, _KEPT_A_TAKE)])
        )
        for name, made in takes.items()
    }
    return profile.changed(samples=profile.samples | samples)


def _read(frames: Sequence[Scores], fitted: Calibration | None) -> str:
    shapes = np.mean([(fitted.applied(each) if fitted else each).shapes for each in frames], axis=0)
    command = max(_COMMANDS, key=lambda shape: shapes[INDEX[shape]])
    return _COMMANDS[command] if shapes[INDEX[command]] > 0.5 else SPELLING.likeliest(shapes).strip()


def _too_near(profile: Profile, fitted: Calibration | None) -> list[tuple[str, str]]:
    if fitted is None:
        return []
    names = [_COMMANDS.get(shape, shape) for shape in fitted.shapes]
    gaps = np.array([np.median([fitted.distances(hand) for hand in profile.samples[name][:16]], 0) for name in names])
    near = np.minimum(gaps, gaps.T) < ALIKE
    return [(names[one], names[other]) for one, other in combinations(range(len(names)), 2) if near[one, other]]


def _unsafe_commands(profile: Profile, takes: Takes, alike: list[tuple[str, str]]) -> dict[str, str]:
    """A command with a letter's handshape would press Enter or delete in the middle of a word."""
    unsafe = {name: other for pair in alike for name, other in (pair, pair[::-1]) if len(name) > 1 and len(other) == 1}
    for name in takes.keys() & set(Command):
        chances = SPELLING.chances(np.mean([each.shapes for take in takes[name] for each in take], axis=0))
        letter = SPELLING.symbols[chances.argmax()]
        if chances.max() > _IS_A_LETTER and letter.isalpha() and shape_of(letter) not in profile.samples:
            unsafe[name] = letter
    return {name: letter for name, letter in unsafe.items() if name in takes}
