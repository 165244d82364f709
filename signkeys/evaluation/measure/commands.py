"""How often a held sign is taken for another, or fires though nobody meant it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from signkeys.capture.takes import read_takes
from signkeys.core.edits import Action, State
from signkeys.core.keys import Key
from signkeys.core.scores import Sighting
from signkeys.core.signs import (
    COMMAND_SIGNS,
    FREE_DIGITS,
    LEFT,
    RIGHT,
    Command,
    Context,
    Held,
    Pick,
    Sign,
    Spelled,
    shape_of,
    title,
)
from signkeys.decoding.holds import HOLD_S, HoldWatcher
from signkeys.decoding.ticks import TICK_S, Ticker
from signkeys.engine.engine import Engine
from signkeys.engine.replay import replay
from signkeys.engine.scorer import FrameScorer, watch_take
from signkeys.evaluation.labels import read_labels
from signkeys.evaluation.measure.footage import Clip, track
from signkeys.evaluation.measure.synthetic import scored
from signkeys.output.transcript import Transcript
from signkeys.recognition.recogniser import Recogniser
from signkeys.settings.model import Settings
from signkeys.synthetic.camera import random_camera
from signkeys.synthetic.film import film, sign
from signkeys.synthetic.handshapes import HANDSHAPES, pose, varied
from signkeys.synthetic.performer import LOWER, Slide, Step
from signkeys.synthetic.repertoire import Repertoire
from signkeys.synthetic.style import random_style
from signkeys.text.pager import holds_of
from signkeys.text.pages import KEYS, Mode

_ON_KEYS = Context(holds=holds_of(KEYS, False, False))
_AFTER_CTRL = Context(holds=holds_of(None, True, False))
_SLIDES = {LEFT: "accept, slid left", RIGHT: "accept, slid right"}
_SIGNS = (*Command, *FREE_DIGITS, *_SLIDES.values())
_WORD: list[Sign] = [*map(Spelled, "hello ")]
_OPENINGS: dict[str, list[Sign]] = {
    "after a typed word": _WORD,
    "and in numbers mode": [*_WORD, Command.KEYS, Spelled("n")],
    "in literal mode": [*_WORD, Command.KEYS, Spelled("l")],
    "in caps lock": [*_WORD, Command.KEYS, Spelled("k")],
    "in private mode": [Command.KEYS, Command.CAPITAL, *_WORD],
    "in the moving mode": [*_WORD, Command.KEYS, Held("3"), Held("o")],
    "while selecting": [*_WORD, Command.KEYS, Held("3"), Held("o"), Held("s")],
}
_LOWERED_S = 1.0
_TRIES, _FILMED, _SPARE_S, _SLOPPINESS = 200, 10, 0.5, 1.3


def fired(sightings: Iterable[Sighting], context: Context = _ON_KEYS) -> list[str]:
    """Each sign once."""
    watcher, ticker = HoldWatcher(COMMAND_SIGNS, None), Ticker()
    signs = (watcher.watch(tick, context) for each in sightings for _, tick in ticker.ticks(*each))
    names = list[str]()
    for each in filter(None, signs):
        if isinstance(each, Pick):
            names[len(names) - each.instead :] = [_SLIDES[each.at]]
        else:
            names.append(each.symbol if isinstance(each, Held) else each)
    return list(dict.fromkeys(names))


def figures(dev: Path, models: Path) -> Iterator[tuple[str, str]]:
    recogniser = Recogniser(models)
    takes = [list(watch_take(take, recogniser)) for take in read_takes(dev / "fluent" / "signs.npz")]
    counts = Counter(name for take in takes for name in fired(take))
    yield "Takes of `fluent/signs` that fire each sign", ", ".join(f"{title(each)} {counts[each]}" for each in _SIGNS)
    alone = [edit for take in takes for edit in replay(take, Settings(), models=models).edits]
    engine, stream, start_s = Engine(Transcript(), Settings(), True, models), [], 0.0
    for take in takes:
        for time_s, scores in take:
            if not engine.awake:
                engine.set_awake(True)
            stream += engine.step(start_s + time_s, scores)
        start_s += take[-1][0] + TICK_S
    for how, edits in {"each take alone": alone, "as one stream, woken whenever it sleeps": stream}.items():
        kinds = Counter(each.action for each in edits if each.text != State.STANDBY)
        figure = ", ".join(str(kinds[kind]) for kind in (Action.KEY, Action.MODE, Action.OPEN))
        yield f"Keys, mode changes and windows that they set off, {how}", figure
    for name, opening in _OPENINGS.items():
        effects = [_effects(take, opening, models) for take in takes]
        figure = ", ".join(str(sum(kind in each for each in effects)) for kind in ("deletes", "presses", "writes"))
        yield f"Takes that delete, press a key, and press Enter, Tab or Space, {name}", figure
    clips = [Clip(each) for name in ("letters", "spelling") for each in read_labels(dev / name / "labels.csv")]
    seen = list(zip(clips, track(clips, models, "letters and spelling"), strict=True))
    yield (
        f"Of {len(seen)} clips of letters and words, those that fire a held sign",
        str(sum(bool(fired(each)) for _, each in seen)),
    )
    letters = [
        (clip.label.text, fired(each, _AFTER_CTRL)[:1]) for clip, each in seen if clip.label.text in _AFTER_CTRL.holds
    ]
    right, unread = sum(first == [text] for text, first in letters), sum(not first for _, first in letters)
    yield (
        "`letters` after Ctrl: the right shortcut, none, and a wrong one",
        f"{right}, {unread}, {len(letters) - right - unread}",
    )


def _effects(take: list[Sighting], opening: Sequence[Sign], models: Path) -> set[str]:
    """Of a take that follows these signs, and a moment in which the hand is lowered."""
    engine, start_s = Engine(Transcript(), Settings(), True, models), _LOWERED_S - take[0][0]
    for each in opening:
        engine.act_on(each)
    seen = [
        *((tick * TICK_S, None) for tick in range(round(_LOWERED_S / TICK_S))),
        *((start_s + t, s) for t, s in take),
    ]
    edits = [edit for each in seen for edit in engine.step(*each)] + engine.finish()
    keys = {Key(each.text).name for each in edits if each.action is Action.KEY}
    if Mode.MOVING in engine.composition.modes:
        keys |= {"space" for each in edits if each.action is Action.TYPE}
    deletes = any(each.action in (Action.BACKSPACE, Action.TAKE_BACK) for each in edits)
    happened = {"deletes": deletes, "presses": keys, "writes": keys & {"enter", "tab", "space"}}
    return {kind for kind, did in happened.items() if did}


def print_mix_ups(dev: Path, models: Path) -> None:
    """There is no recording of the commands, so a synthetic hand signs them."""
    scorer = FrameScorer(models)
    print(f"\n| Signed | Of {_TRIES} as landmarks: right | Taken for | Of {_FILMED} filmed: right | Taken for |")
    print("|---|---|---|---|---|")
    for name in _SIGNS:
        tries = [_performed(name, seed, noisy=True) for seed in range(_TRIES)]
        filmed = [film(_performed(name, seed, noisy=False)) for seed in range(_FILMED)]
        cells = [title(name)]
        for sightings in ([scored(each, scorer.recogniser) for each in tries], map(scorer.watch, filmed)):
            results = list(map(fired, sightings))
            others = Counter(other for result in results for other in result if other != name)
            cells += [str(results.count([name])), ", ".join(f"{title(each)} {n}" for each, n in others.most_common())]
        print(f"| {' | '.join(cells)} |", flush=True)


def _performed(name: str, seed: int, noisy: bool) -> np.ndarray:
    """With a handshape and a style of its own. The tracker adds its own noise to a film."""
    rng, shape = np.random.default_rng((seed, _SIGNS.index(name))), shape_of(name.partition(",")[0])
    style, camera = random_style(rng, rng.uniform(15, 50)), random_camera(rng)
    camera = camera if noisy else replace(camera, jitter_palms=0.002, faults_per_s=0)
    own = Repertoire({shape: pose(varied(HANDSHAPES[shape], rng, _SLOPPINESS))[None]})
    if name in _SLIDES.values():
        left = (name == _SLIDES[LEFT]) != camera.left_handed
        script: list[Step] = [shape, Slide(rng.uniform(1.5, 2.5) * (1 if left else -1)), _SPARE_S]
    else:
        script = [shape, (HOLD_S[name] if isinstance(name, Command) else _ON_KEYS.holds[name].time_s) + _SPARE_S]
    return sign([*script, LOWER], style, camera, 30, seed, own)
