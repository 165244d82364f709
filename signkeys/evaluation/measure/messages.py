"""Short chat messages, filmed as `signkeys film` does and read from the video."""

import tempfile
from functools import cache, partial
from pathlib import Path

from signkeys.engine.replay import Replay, replay_file
from signkeys.engine.scorer import FrameScorer
from signkeys.evaluation.measure.synthetic import as_written, phrases_in, plain
from signkeys.evaluation.parallel import in_parallel
from signkeys.settings.model import Settings
from signkeys.synthetic.film import film_spelling

_MESSAGES, _MOST_WORDS, _PACES_WPM = 100, 4, (15, 40, 65)
_scorer = cache(FrameScorer)


def print_figures(dev: Path, models: Path) -> None:
    written = (as_written(each) for each in phrases_in(dev) if not any(map(str.isdigit, each)))
    texts = [each for each in dict.fromkeys(written) if 0 < len(each.split()) <= _MOST_WORDS][1::2][:_MESSAGES]
    print(f"\n| Filmed messages, of {len(texts)} | Exactly right | But for apostrophes | With a word lost | Wrong |")
    print("|---" * 5 + "|")
    for wpm in _PACES_WPM:
        jobs = [partial(_filmed_and_read, text, wpm, wpm * _MESSAGES + at, models) for at, text in enumerate(texts)]
        pairs = [(text, each.text.lower()) for text, each in zip(texts, in_parallel(jobs, "Filming"), strict=True)]
        counts = (
            sum(text == typed for text, typed in pairs),
            sum(text.replace("'", "") == typed.replace("'", "") for text, typed in pairs),
            sum(len(typed.split()) < len(text.split()) for text, typed in pairs),
            "; ".join(f"{text} > {typed}" for text, typed in pairs if text != typed),
        )
        print(f"| At {wpm} words a minute | {' | '.join(map(str, counts))} |", flush=True)


def _filmed_and_read(text: str, wpm: float, seed: int, models: Path) -> Replay:
    with tempfile.TemporaryDirectory() as scratch:
        film_spelling(plain(text), video := Path(scratch, "message.mp4"), wpm, seed)
        return replay_file(video, _scorer(models), Settings(), models)
