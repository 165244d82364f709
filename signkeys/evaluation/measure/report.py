"""Prints the table of the decoder's figures, each with and without the language model."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from signkeys.capture.takes import read_takes
from signkeys.core.edits import Action, State
from signkeys.core.errors import SignKeysError
from signkeys.core.keys import Key
from signkeys.core.scores import Sighting
from signkeys.decoding.ticks import TICK_S
from signkeys.engine.engine import Engine
from signkeys.engine.replay import replay
from signkeys.engine.scorer import watch_take
from signkeys.evaluation.choices import Part
from signkeys.evaluation.confusion import check_picture
from signkeys.evaluation.labels import read_labels
from signkeys.evaluation.measure import (
    ablation,
    calibration,
    commands,
    cuts,
    delays,
    fluent,
    messages,
    pooled,
    prediction,
    sessions,
    strays,
    streams,
    synthetic,
    words,
)
from signkeys.evaluation.measure.footage import CAMERAS, Clip, track
from signkeys.evaluation.tally import Tally
from signkeys.output.transcript import Transcript
from signkeys.profiles.fitted import FittedProfile, fit_profile
from signkeys.recognition.recogniser import Recogniser
from signkeys.settings.model import Pace, Settings

_PHRASES = {12: 30, 40: 100, 65: 100}
_STEADY_WPM = 7  # 1.7 s a sign, for the default hold of 0.8 s.
_WLASL_FPS = 25


def print_figures(dev: Path, models: Path, only: Part | None, curve: Path | None) -> None:
    if curve:
        check_picture(curve)
    if not (dev / "spelling").is_dir() and (dev / "dev").is_dir():
        dev = dev / "dev"
    if not (dev / "spelling").is_dir():
        raise SignKeysError(f"{dev}: not the recordings to measure on, for it has no folder spelling.")
    parts: dict[Part, Callable[[Path, Path], None]] = {
        Part.POOLED: _pooled,
        Part.FLUENT: _fluent,
        Part.REAL: _real,
        Part.CAMERAS: _cameras,
        Part.SYNTHETIC: _synthetic,
        Part.CALIBRATION: calibration.print_figures,
        Part.WORDS: _words,
        Part.STREAMS: streams.print_figures,
        Part.KEYBOARD: _keyboard,
        Part.STRAYS: partial(strays.print_figures, curve=curve),
        Part.MESSAGES: messages.print_figures,
        Part.ABLATION: ablation.print_figures,
    }
    if only in (None, Part.POOLED, Part.FLUENT, Part.REAL, Part.CAMERAS, Part.SYNTHETIC):
        print("| Measure | With the language model | Without |\n|---|---|---|")
    for part in [only] if only else parts:
        parts[part](dev.resolve(), models)


def _words(dev: Path, models: Path) -> None:
    words.print_by_stream(dev.parent, models)
    words.print_spotting(dev.parent, models)


def _keyboard(dev: Path, models: Path) -> None:
    print("\n| Measure | Figure |\n|---|---|")
    for title, figure in chain(prediction.figures(dev, models), commands.figures(dev, models)):
        print(f"| {title} | {figure} |", flush=True)
    commands.print_mix_ups(dev, models)


def _row(title: str, figure: Callable[[Settings], str], pace: Pace = Pace.AUTOMATIC) -> None:
    cells = [figure(Settings(language_model=each, pace=pace)) for each in (True, False)]
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def _rate(tally: Tally) -> str:
    return tally.summary


def _exact(tally: Tally) -> str:
    return f"{tally.exact} of {tally.files}"


def _errors(tally: Tally) -> str:
    return str(tally.errors)


def _clips_row(
    title: str,
    clips: Sequence[Clip],
    tracks: list[list[Sighting]],
    models: Path,
    count: Callable[[Tally], str] = _rate,
    fitted: FittedProfile | None = None,
) -> None:
    def figure(settings: Settings) -> str:
        tally = Tally()
        for clip, sightings in zip(clips, tracks, strict=True):
            tally.add(clip.label.text, replay(sightings, settings, models=models, fitted=fitted).text)
        return count(tally)

    _row(title, figure)


def _pooled(dev: Path, models: Path) -> None:
    for title, figure in chain(pooled.figures(dev, models), sessions.figures(dev, models)):
        _row(title, figure)


def _fluent(dev: Path, models: Path) -> None:
    for title, figure in fluent.figures(dev, models):
        _row(title, figure)


def _real(dev: Path, models: Path) -> None:
    clips = {
        name: [Clip(each) for each in read_labels(dev / name / "labels.csv")]
        for name in ("spelling", "letters", "nothing", "studio-signs")
    }
    tracks = {name: track(each, models, name) for name, each in clips.items()}

    def rows(
        name: str, title: str, count: Callable[[Tally], str] = _rate, wanted: Callable[[Clip], bool] = bool
    ) -> None:
        pairs = [pair for pair in zip(clips[name], tracks[name], strict=True) if wanted(pair[0])]
        _clips_row(title, [clip for clip, _ in pairs], [sightings for _, sightings in pairs], models, count)

    rng = np.random.default_rng(0)
    clips["short"] = [
        Clip(clip.label, kept=cuts.short_holds(sightings, len(clip.label.text), rng))
        for clip, sightings in zip(clips["spelling"], tracks["spelling"], strict=True)
        if clip.label.signer.startswith("learner")
    ]
    clips["second"] = [
        Clip(clip.label, kept=cuts.the_second(sightings, clip.label.text))
        for clip, sightings in zip(clips["letters"], tracks["letters"], strict=True)
    ]
    tracks |= {name: track(clips[name], models, name) for name in ("short", "second")}

    rows("spelling", "`spelling`, CER")
    rows("spelling", "Its digits", lambda tally: tally.digits)
    rows("spelling", "Its fluent clip, errors", _errors, lambda clip: clip.label.signer == "fluent")
    rows("spelling", "Its fluent and close-up clips, CER", _rate, _is_near)
    rows("short", "Its learners with holds cut to 5-10 frames, CER")
    for name, title in {"letters": "`letters`", "second": "The same cut to one second"}.items():
        rows(name, f"{title}, exactly right", _exact)
        rows(name, f"{title}, J and Z", _exact, lambda clip: clip.label.text in "jz")
    rows("nothing", "`nothing`, stray characters", _errors)
    rows(
        "studio-signs",
        "`studio-signs`",
        lambda tally: f"{tally.files - tally.exact} of {tally.files} type, {tally.errors} characters",
    )
    _conversation(dev, tracks["nothing"], models)
    both = track([Clip(clip.label, for_words=True) for clip in clips["spelling"]], models, "both hands")
    for title, signs in {
        "ten taught": words.ten_signs(dev.parent, models),
        "the starter": fit_profile(None, True, models),
    }.items():
        _clips_row(f"`spelling` with {title} signs, CER", clips["spelling"], both, models, fitted=signs)


def _is_near(clip: Clip) -> bool:
    return clip.label.signer in ("fluent", "close-up")


def _conversation(dev: Path, nothing: list[list[Sighting]], models: Path) -> None:
    recogniser, stream, start_s = Recogniser(models), [], 0.0
    signs = [watch_take(replace(take, fps=_WLASL_FPS), recogniser) for take in read_takes(dev / "wlasl100.npz")]
    for sightings in [*signs, *nothing]:
        stream += [(start_s + time_s, scores) for time_s, scores in sightings]
        start_s = stream[-1][0] + TICK_S
    # Woken again whenever it sleeps, so that every sign has its chance to send Enter.
    engine, edits = Engine(Transcript(), Settings(), models=models), []
    for sighting in stream:
        engine.awake = True
        edits += engine.step(*sighting)
    wakes = sum(edit.text == State.TYPING for edit in replay(stream, Settings(), False, models).edits)
    enters = sum(edit.action == Action.KEY and edit.text == Key.ENTER for edit in edits)
    deletions = sum(edit.action is Action.BACKSPACE for edit in edits)
    letters = sum(edit.action == Action.TYPE and edit.text.isalpha() for edit in edits)
    title = f"`wlasl100` and `nothing` as one stream of {start_s / 60:.0f} minutes"
    print(f"| {title}, from standby: wakes | {wakes} | the same |")
    print(f"| The same kept awake: Enter, backspaces, letters | {enters}, {deletions}, {letters} | the same |")


def _cameras(dev: Path, models: Path) -> None:
    labels = read_labels(dev / "spelling" / "labels.csv")
    for camera in list(CAMERAS)[1:-1]:
        clips = [Clip(label, camera) for label in labels if camera != "240p" or _is_near(Clip(label))]
        which = "Its fluent and close-up clips" if camera == "240p" else "`spelling`"
        _clips_row(f"{which}, {camera}, CER", clips, track(clips, models, camera), models)


def _synthetic(dev: Path, models: Path) -> None:
    signers, recogniser = synthetic.massey_signers(dev), Recogniser(models)
    phrases = list(map(synthetic.plain, synthetic.phrases_in(dev)))

    def row(
        title: str, texts: list[str], wpm: int, pace: Pace = Pace.AUTOMATIC, runs_on: bool = False
    ) -> list[synthetic.Performance]:
        performances = list(synthetic.perform(texts, signers, wpm, recogniser, pace is Pace.STEADY, runs_on))

        def figure(settings: Settings) -> str:
            outcome = synthetic.read(performances, settings, models)
            return outcome.tally.summary + (f", {outcome.enters} Enter" if pace is Pace.STEADY else "")

        _row(f"Synthetic: {title}, CER", figure, pace)
        return performances

    performed = {wpm: row(f"phrases at {wpm} wpm", phrases[:count], wpm) for wpm, count in _PHRASES.items()}
    row("phrases at 65 wpm with few gaps marked", phrases[:100], 65, runs_on=True)
    rng, names = np.random.default_rng(0), synthetic.names_in(dev)
    row("names at 20 wpm", [" ".join(rng.choice(names, 3)) for _ in range(60)], 20)
    row("random letters at 20 wpm", synthetic.random_strings(60, rng), 20)
    for wpm in _PHRASES:
        numbered = list(synthetic.perform(synthetic.with_numbers(phrases), signers, wpm, recogniser, runs_on=wpm > 60))
        _row(f"Synthetic: phrases with numbers at {wpm} wpm", partial(synthetic.digits_in, numbered, models=models))
    row("steady mode with tremor", phrases[:20], _STEADY_WPM, Pace.STEADY)
    _row(
        "Synthetic at 40 wpm: arrival to the strip and to the keystroke, medians",
        lambda settings: delays.from_arrival(
            [(each.sightings, each.arrivals) for each in performed[40]], settings, models
        ),
    )
