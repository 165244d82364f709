"""Turns a signer's takes into a calibration, and keeps it only if it does no harm."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from signkeys.core.resources import MODELS
from signkeys.core.scores import INDEX
from signkeys.core.signs import Command, shape_of, title
from signkeys.profiles.fitted import FittedProfile, fit_learned
from signkeys.profiles.format import MOST_SHOWINGS, CommandChoice, Learned, Profile
from signkeys.profiles.harm import VITAL, alike_in, harm_in, out_of_step, shown_in
from signkeys.profiles.held_back import Comparison, compare
from signkeys.profiles.practised import with_marks
from signkeys.profiles.prompted import Prompted, Shown
from signkeys.profiles.vetting import Doubt, doubts
from signkeys.settings.model import Settings

_MOST_WRONG_TAKES = 1 / 3
_MOST_WRONG_LETTERS = 1 / 4  # With more, and at least two, a take is of some other text.
_USUAL_FORM = 0.3
_OUT_OF_STEP = "Many takes show something other than what was asked for. They may be out of step with their prompts."

Trusted = Mapping[Prompted, Sequence[Shown]]


@dataclass(frozen=True)
class Enrolment:
    learned: Learned
    """What to keep: the old calibration, if the new one was refused."""
    refusal: str = ""
    comparison: Comparison = field(default_factory=Comparison)
    used: Trusted = field(default_factory=dict)
    left_out: Mapping[Prompted, Doubt | None] = field(default_factory=dict)
    """Whole takes. There is no `Doubt` about a phrase, or where no hand was seen."""
    alike: Sequence[tuple[str, str]] = ()
    """Letters that were both learned, though they can hardly be told apart."""

    def saved_in(self, profile: Profile) -> Profile:
        return with_marks(profile.recalibrated(self.learned).changed(marks={}), self.comparison.after)

    def accuracy(self) -> str:
        if not (signs := self.comparison.signs):
            return "Accuracy was not measured: that takes two recordings of a handshape."
        before, after = (f"{share:.0%}" for share in self.comparison.shares_right())
        return (
            f"Read rightly: {before} before calibration and {after} after, on {signs} signs that it was not fitted to."
        )

    def warnings(self) -> list[str]:
        alike = (f"{title(one)} and {title(other)} look alike on this hand." for one, other in self.alike)
        return list(dict.fromkeys([*(_why_left_out(*each) for each in self.left_out.items()), *alike]))


def enrol(
    old: Learned,
    takes: Sequence[Prompted],
    settings: Settings,
    commands: Mapping[Command, CommandChoice] | None = None,
    models: Path = MODELS,
) -> Enrolment:
    """A sign that is shown alone replaces all that was known of it, and spelling adds to that. `commands` are the
    choices from now on. A handshape of one's own needs a usable take, or the command stays as it was."""
    current, choices = fit_learned(old, models), dict(old.commands if commands is None else commands)
    base = Learned() if harm_in(old, current, models) else old
    used, left_out = vetted(base, takes, choices, models)
    result = Enrolment(old, used=used, left_out=left_out)
    seen = [take for take in takes if take.shown]
    many_wrong = sum(take in left_out for take in seen) > max(_MOST_WRONG_TAKES * len(seen), 1)
    if many_wrong or out_of_step([each for take in seen for each in take.shown]):
        return replace(result, refusal=_OUT_OF_STEP)

    def learned_from(some: Sequence[Prompted]) -> Learned:
        return _with(base, {take: used[take] for take in some}, choices)

    def fit(some: Sequence[Prompted]) -> FittedProfile:
        return fit_learned(learned_from(some), models)

    learned = learned_from(list(used))
    if not used and learned.commands == old.commands:
        return replace(result, refusal="Nothing usable was recorded.")
    alone = {take.text for take in used if not take.spelled}
    comparison = compare(list(used), base.showings.keys() - alone, current, fit, settings, models)
    alike = alike_in([each for shown in used.values() for each in shown], models)
    refusal = harm_in(learned, fit_learned(learned, models), models) or _worse(comparison)
    return replace(result, learned=old if refusal else learned, refusal=refusal, comparison=comparison, alike=alike)


def own_commands(old: Learned, takes: Sequence[Prompted]) -> dict[Command, CommandChoice]:
    """The choices that recordings imply: a command is shown in its usual handshape, or in the signer's own."""
    choices = dict(old.commands)
    for command in Command:
        if shapes := [each.shapes for take in takes for each in take.shown if each.name == command]:
            choices.pop(command, None)
            if np.concatenate(shapes)[:, INDEX[shape_of(command)]].mean() < _USUAL_FORM:
                choices[command] = CommandChoice.OWN
    return choices


def vetted(
    old: Learned, takes: Sequence[Prompted], choices: Mapping[Command, CommandChoice], models: Path
) -> tuple[Trusted, dict[Prompted, Doubt | None]]:
    """What can be learned from each take, and the takes that are left out."""
    replaced = _changed(old, choices) | {take.text for take in takes if not take.spelled}
    kept = [each for each in shown_in(old, models) if each.name not in replaced]
    found = iter(doubts([*(each for take in takes for each in take.shown), *kept], choices, models))
    used, left_out = {}, {}
    for take in takes:
        its = [(each, next(found)) for each in take.shown]
        trusted = [each for each, doubt in its if not doubt]
        if trusted and len(take.wanted) - len(trusted) <= max(_MOST_WRONG_LETTERS * len(take.wanted), 1):
            used[take] = trusted
        else:
            left_out[take] = its[0][1] if its and not take.spelled else None
    return used, left_out


def _with(old: Learned, used: Trusted, choices: Mapping[Command, CommandChoice]) -> Learned:
    alone, commands = {take.text for take in used if not take.spelled}, {}
    for command in Command:
        unrecorded = choices.get(command) is CommandChoice.OWN and command not in alone
        if choice := (old.commands if unrecorded else choices).get(command):
            commands[command] = choice
    replaced = alone | _changed(old, commands)
    showings = {name: its for name, its in old.showings.items() if name not in replaced}
    for each in (each for shown in used.values() for each in shown):
        showings[each.name] = (*showings.get(each.name, ()), each.showing)[-MOST_SHOWINGS:]
    return Learned(showings=dict(sorted(showings.items())), commands=commands)


def _changed(old: Learned, choices: Mapping[Command, CommandChoice]) -> set[str]:
    return {command for command in Command if choices.get(command) != old.commands.get(command)}


def _worse(comparison: Comparison) -> str:
    for command in VITAL:
        before, after = comparison.errors(command)
        if after > before:
            return f"The sign for {title(command).lower()} does not work as well with it."
    before, after = comparison.errors()
    return "It read the held-back takes worse than before." if after > before else ""


def _why_left_out(take: Prompted, doubt: Doubt | None) -> str:
    if not any(scores for _, scores in take.sightings):
        why = "no hand was found, so it is left out."
    elif doubt is None:
        why = f'"{take.text}" was not what the hand spelled, so it is left out.'
    elif doubt.alike:
        why = f"{title(take.text)} and {title(doubt.other)} look alike on this hand, so that take is left out."
    else:
        why = f"{title(take.text)} looks like {title(doubt.other)}, so that take is left out."
    return f"{take.source}: {why}" if take.source else why[0].upper() + why[1:]
