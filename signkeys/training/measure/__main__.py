"""Prints the table of the decoder's figures, each with and without the language model."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from signkeys.capture.files import read_picture
from signkeys.capture.takes import read_takes
from signkeys.decoding.events import Action, Key
from signkeys.decoding.signs import Command
from signkeys.decoding.ticks import TICK_S
from signkeys.engine.engine import Engine, State
from signkeys.engine.enrolment import enrol, held_frames
from signkeys.engine.personal import Personal, personal
from signkeys.engine.replay import replay
from signkeys.engine.sight import Sighting, watch_take
from signkeys.native import single_threaded
from signkeys.output.transcript import Transcript
from signkeys.recognition.recogniser import Recogniser
from signkeys.resources import MODELS
from signkeys.settings.model import Settings
from signkeys.settings.profile import Profile
from signkeys.tracking.geometry import as_right_hand
from signkeys.tracking.tracker import HandTracker
from signkeys.training.evaluation import Tally
from signkeys.training.labels import read_labels
from signkeys.training.measure import cuts, delays, fluent, synthetic, words
from signkeys.training.measure.footage import CAMERAS, Clip, track
from signkeys.training.signer.repertoire import Repertoire

Tracked = tuple[Clip, list[Sighting]]

_PHRASES = {12: 100, 40: 200, 65: 200}
_STEADY_WPM = 7  # 1.7 s a sign, for the default hold of 0.8 s.
_WLASL_FPS = 25


def main(
    dev: Path,
    models: Path = MODELS,
    only: Annotated[str | None, typer.Option(help="fluent, real, cameras, synthetic or words")] = None,
) -> None:
    single_threaded()
    print("| Measure | With the language model | Without |\n|---|---|---|")
    for name, part in {"fluent": _fluent, "real": _real, "cameras": _cameras, "synthetic": _synthetic}.items():
        if only in (None, name):
            part(dev, models)
    if only in (None, "words"):
        words.print_by_stream(dev.parent, models)
        words.print_spotting(dev.parent, models)


def _row(title: str, figure: Callable[[Settings], str], pace: str = "automatic") -> None:
    cells = [figure(Settings.model_validate({"language_model": each, "pace": pace})) for each in (True, False)]
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def _clips_row(
    title: str,
    clips: Sequence[Clip],
    tracks: list[list[Sighting]],
    models: Path,
    count: str = "",
    personal: Personal | None = None,
) -> None:
    def figure(settings: Settings) -> str:
        tally = Tally()
        for clip, sightings in zip(clips, tracks, strict=True):
            tally.add(clip.label.text, replay(sightings, settings, models=models, personal=personal).text)
        return {"exact": f"{tally.exact} of {tally.files}", "errors": str(tally.errors)}.get(count) or tally.summary

    _row(title, figure)


def _fluent(dev: Path, models: Path) -> None:
    for title, figure in fluent.figures(dev, models):
        _row(title, figure)


def _real(dev: Path, models: Path) -> None:
    clips = {
        name: [Clip(each) for each in read_labels(dev / name / "labels.csv")]
        for name in ("spelling", "letters", "nothing")
    }
    tracks = {name: track(each, models, name) for name, each in clips.items()}

    def rows(name: str, title: str, count: str = "", wanted: Callable[[Clip], bool] = bool) -> None:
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
    rows("spelling", "Its fluent clip, errors", "errors", lambda clip: clip.label.signer == "fluent")
    rows("spelling", "Its fluent and close-up clips, CER", "", _is_near)
    rows("short", "Its learners with holds cut to 5-10 frames, CER")
    for name, title in {"letters": "`letters`", "second": "The same cut to one second"}.items():
        rows(name, f"{title}, exactly right", "exact")
        rows(name, f"{title}, J and Z", "exact", lambda clip: clip.label.text in "jz")
    rows("nothing", "`nothing`, stray characters", "errors")
    _conversation(dev, tracks["nothing"], models)
    _calibrated(
        list(zip(clips["letters"], tracks["letters"], strict=True)),
        list(zip(clips["spelling"], tracks["spelling"], strict=True)),
        models,
    )
    both = track([Clip(clip.label, for_words=True) for clip in clips["spelling"]], models, "both hands")
    for title, signs in {
        "ten taught": words.ten_signs(dev.parent, models),
        "the starter": personal(None, True, models),
    }.items():
        _clips_row(f"`spelling` with {title} signs, CER", clips["spelling"], both, models, personal=signs)


def _calibrated(letters: list[Tracked], spelling: list[Tracked], models: Path) -> None:
    for signer in sorted({clip.label.signer for clip, _ in spelling if clip.label.signer.startswith("learner")}):
        takes = {
            clip.label.text: [held_frames([each for _, each in seen if each])]
            for clip, seen in letters
            if clip.label.signer == signer
        }
        fitted = personal(enrol(Profile(name=signer), takes).profile, models=models)
        own = [pair for pair in spelling if pair[0].label.signer == signer]
        for title, each in {"uncalibrated": None, "calibrated on `letters`": fitted}.items():
            _clips_row(
                f"`spelling` of {signer}, {title}",
                [clip for clip, _ in own],
                [seen for _, seen in own],
                models,
                personal=each,
            )


def _is_near(clip: Clip) -> bool:
    return clip.label.signer in ("fluent", "close-up")


def _conversation(dev: Path, nothing: list[list[Sighting]], models: Path) -> None:
    recogniser, stream, start_s = Recogniser(models), [], 0.0
    signs = [watch_take(replace(take, fps=_WLASL_FPS), recogniser) for take in read_takes(dev / "wlasl100.npz")]
    for sightings in [*signs, *nothing]:
        stream += [(start_s + time_s, scores) for time_s, scores in sightings]
        start_s = stream[-1][0] + TICK_S
    # Woken again whenever it sleeps, so that every sign has its chance to send Enter.
    engine, events = Engine(Transcript(), Settings(), models=models), []
    for sighting in stream:
        engine.state = State.TYPING
        events += engine.step(*sighting)
    wakes = sum(event.text == State.TYPING for event in replay(stream, Settings(), State.STANDBY, models).events)
    enters = sum(event.action == Action.KEY and event.text == Key.ENTER for event in events)
    deletions = sum(event.action == Command.BACKSPACE.value for event in events)
    letters = sum(event.action == Action.TYPE and event.text.isalpha() for event in events)
    title = f"`wlasl100` and `nothing` as one stream of {start_s / 60:.0f} minutes"
    print(f"| {title}, from standby: wakes | {wakes} | the same |")
    print(f"| The same kept awake: Enter, backspaces, letters | {enters}, {deletions}, {letters} | the same |")


def _cameras(dev: Path, models: Path) -> None:
    labels = read_labels(dev / "spelling" / "labels.csv")
    for camera in list(CAMERAS)[1:]:
        clips = [Clip(label, camera) for label in labels if camera != "240p" or _is_near(Clip(label))]
        which = "Its fluent and close-up clips" if camera == "240p" else "`spelling`"
        _clips_row(f"{which}, {camera}, CER", clips, track(clips, models, camera), models)


def _synthetic(dev: Path, models: Path) -> None:
    signers, recogniser = _massey_signers(dev), Recogniser(models)
    phrases = list(map(synthetic.plain, (dev / "phrases.txt").read_text(encoding="utf-8").splitlines()))

    def row(title: str, texts: list[str], wpm: int, pace: str = "automatic") -> list[synthetic.Performance]:
        performances = list(synthetic.perform(texts, signers, wpm, recogniser, pace == "steady"))

        def figure(settings: Settings) -> str:
            outcome = synthetic.read(performances, settings, models)
            return outcome.tally.summary + (f", {outcome.enters} Enter" if pace == "steady" else "")

        _row(f"Synthetic: {title}, CER", figure, pace)
        return performances

    performed = {wpm: row(f"phrases at {wpm} wpm", phrases[:count], wpm) for wpm, count in _PHRASES.items()}
    row("random letters at 40 wpm", synthetic.random_strings(100, np.random.default_rng(0)), 40)
    row("steady mode with tremor", phrases[:60], _STEADY_WPM, "steady")
    _row(
        "Synthetic at 40 wpm: arrival to the overlay and to the keystroke, medians",
        lambda settings: delays.from_arrival(
            [(each.sightings, each.arrivals) for each in performed[40]], settings, models
        ),
    )


def _massey_signers(dev: Path) -> list[Repertoire]:
    """Five people who are in no training set."""
    tracker, poses = HandTracker(), dict[str, dict[str, list[np.ndarray]]]()
    for label in read_labels(dev / "stills" / "labels.csv"):
        if label.signer.startswith("massey") and (hand := tracker.in_picture(read_picture(label.file))):
            poses.setdefault(label.signer, {}).setdefault(label.text, []).append(hand.points)
    return [
        Repertoire({text: as_right_hand(np.array(hands)) for text, hands in each.items()}) for each in poses.values()
    ]


if __name__ == "__main__":
    typer.run(main)
