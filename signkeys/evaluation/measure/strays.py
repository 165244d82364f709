"""What hands that are not spelling type, and what it costs in spelling to type less."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np

from signkeys.core.edits import Action
from signkeys.core.scores import Sighting
from signkeys.decoding.ticks import TICK_S
from signkeys.decoding.weights import WEIGHTS
from signkeys.engine.replay import Replay, replay
from signkeys.evaluation.confusion import save_figure
from signkeys.evaluation.measure.pooled import SHORT_TAKES, recorded
from signkeys.evaluation.measure.sessions import joined
from signkeys.evaluation.parallel import in_parallel
from signkeys.settings.model import Settings

Takes = Sequence[Sequence[Sighting]]
_SHIFTS = (-0.5, 0.0, 0.5, 1.0)  # Of the log odds above which a stretch is typed.
_GAPS_S = {"and a lowered hand": 0.8, "with no gap": TICK_S}
_SPELLING = (*SHORT_TAKES, "spelling")
_SIGNS = ("fluent/signs", "studio-signs")


def print_figures(dev: Path, models: Path, curve: Path | None) -> None:
    takes = {name: [each.sightings for each in recorded(dev, name, models)] for name in (*_SPELLING, *_SIGNS)}
    cases = [(name, gap) for name in _SIGNS for gap in _GAPS_S]
    jobs = [partial(_after_a_word, takes["fluent/words"], models, takes[name], _GAPS_S[gap]) for name, gap in cases]
    after = in_parallel(jobs, "Signs after a word")
    print("\n| Straight after a spelled word | Takes that add text; that spoil the word; that delete or press a key |")
    print("|---|---|")
    for (name, gap), counts in zip(cases, after, strict=True):
        print(f"| `{name}`, {gap} | {'; '.join(map(str, counts))} of {len(takes[name])} |", flush=True)
    thresholds = [WEIGHTS.type_odds + shift for shift in _SHIFTS]
    jobs = [partial(_typing, list(takes.values()), models, each) for each in thresholds]
    typing = np.array(in_parallel(jobs, "Other thresholds"))
    sizes = np.array(list(map(len, takes.values())))
    wrong = np.where([name in _SPELLING for name in takes], sizes - typing, typing)
    heads = (f"`{name}`: {'not typed' if name in _SPELLING else 'type'}, of {len(takes[name])}" for name in takes)
    print(f"\n| The threshold for typing | {' | '.join(heads)} |\n{'|---' * (len(takes) + 1)}|")
    for threshold, counts in zip(thresholds, wrong, strict=True):
        print(f"| {threshold:.2f} | {' | '.join(map(str, counts))} |")
    if curve:
        spelling = len(_SPELLING)
        _draw(
            100 * wrong[:, spelling:] / sizes[spelling:], wrong[:, :spelling].sum(axis=1), sizes[:spelling].sum(), curve
        )


def _typing(sets: Sequence[Takes], models: Path, threshold: float) -> list[int]:
    """How many takes of each set type anything."""
    weights = replace(WEIGHTS, type_odds=threshold)
    return [
        sum(bool(replay(take, Settings(), models=models, weights=weights).text) for take in takes) for takes in sets
    ]


def _after_a_word(words: Takes, models: Path, signs: Takes, gap_s: float) -> list[int]:
    def typed(take: Sequence[Sighting]) -> Replay:
        return replay(take, Settings(), models=models)

    spelled = [(word, text) for word in words if len(text := typed(word).text) > 2]
    counts = np.zeros(3, int)
    for sign, (word, text) in zip(signs, cycle(spelled)):
        if any(scores for _, scores in sign):
            result = typed(joined(word, sign, gap_s))
            presses = any(edit.action in (Action.KEY, Action.BACKSPACE, Action.TAKE_BACK) for edit in result.edits)
            counts += len(result.text) > len(text), not result.text.startswith(text), presses
    return counts.tolist()


def _draw(stray_percent: np.ndarray, missed: np.ndarray, spelled: int, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes, shipped = figure.subplots(), _SHIFTS.index(0)
    for name, strays in zip(_SIGNS, stray_percent.T, strict=True):
        axes.plot(strays, missed, ".-", label=name)
    axes.plot(
        stray_percent[shipped], [missed[shipped]] * len(_SIGNS), "ko", fillstyle="none", ms=11, label="as shipped"
    )
    axes.set(xlabel="Signs that type something (%)", ylabel=f"Words and letters not typed, of {spelled}")
    axes.set(xlim=(0, None), ylim=(0, None))
    axes.legend()
    save_figure(figure, path)
