"""Goes on training a reader, on real and generated spelling by halves. What is done so far is kept on disk, so memory
stays bounded and a run that was stopped goes on where it was."""

import hashlib
import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

import numpy as np
import tensorflow as tf

from signkeys.core.errors import SignKeysError, tell
from signkeys.core.network import read_tables
from signkeys.core.scores import SHAPES
from signkeys.engine.replay import replay_take
from signkeys.evaluation.parallel import in_parallel
from signkeys.evaluation.progress import progress
from signkeys.evaluation.tally import Tally
from signkeys.recognition.likeness import likeness_in
from signkeys.recognition.recogniser import Recogniser
from signkeys.settings.model import Settings
from signkeys.synthetic.geometry import as_right_hand
from signkeys.synthetic.repertoire import Repertoire
from signkeys.training.reading.lessons import Lesson
from signkeys.training.reading.reader import BATCH, WEIGHTS, save_reader, train_reader
from signkeys.training.reading.texts import Texts
from signkeys.training.spelling.preparing import prepare_generated, prepare_real
from signkeys.training.spelling.sources import Source

_FEWEST_STEPS, _PASSES, _RATE = 1500, 6, 1e-3
_WANTED_LESSONS, _MOST_COPIES = 3000, 12
_GENERATED_LOTS, _LOT, _MOST_GENERATED_LOTS = 8, 400, 40
_FILES_IN_MEMORY, _MOST_TESTED = 4, 400


@dataclass(frozen=True)
class SpellingTraining:
    learned: Sequence[Source]
    tested: Sequence[Source]
    start: Path
    """The models to go on from."""
    out: Path
    seed: int
    effort: float

    def run(self, whose: str) -> bool:
        """Prints the error rates. Says whether the new reader is no worse, and so was written."""
        tell(f"Training on the {'GPU' if tf.config.list_physical_devices('GPU') else 'CPU'}.")
        if self._work.is_dir():
            tell("Going on from where the last run stopped.")
        for other in self._work.parent.glob("unfinished-*"):
            if other != self._work:
                shutil.rmtree(other)
        shutil.copytree(
            self.start,
            trial := self._work / "models",
            ignore=shutil.ignore_patterns("unfinished-*"),
            dirs_exist_ok=True,
        )
        before = self._errors(trial, "Testing the reader as it is")
        real, generated = self._prepared()
        lessons = sum(len(_loaded(each).length) for each in real)
        if not lessons:
            raise SignKeysError("In none of the takes is a hand seen for long enough to spell its text.")
        steps = max(4, round(self.effort * max(_FEWEST_STEPS, 2 * _PASSES * lessons // BATCH)))
        weights, rng = list(read_tables(self.start / WEIGHTS).values()), np.random.default_rng(self.seed)
        halves = zip(_batches(real, rng), _batches(generated, rng), strict=False)
        batches = (Lesson(*map(np.concatenate, zip(*each, strict=True))) for each in halves)
        save_reader(train_reader(batches, rng, steps, weights, _RATE, self._work / "steps"), trial)
        after = self._errors(trial, "Testing the new reader")
        print(f"Character errors on {whose}: {before.summary} before, and {after.summary} after.")
        if better := after.errors <= before.errors:
            shutil.copytree(trial, self.out, dirs_exist_ok=True)
        shutil.rmtree(self._work)
        return better

    @cached_property
    def _work(self) -> Path:
        """Named after all that the run depends on."""
        files = [(str(each.file.resolve()), each.file.stat().st_size, sorted(each.phrases)) for each in self.learned]
        about = repr((files, self.seed, self.effort)).encode() + (self.start / WEIGHTS).read_bytes()
        return self.out / f"unfinished-{hashlib.sha256(about).hexdigest()[:12]}"

    def _prepared(self) -> tuple[list[Path], list[Path]]:
        """Files of real lessons, and of generated ones."""
        phrases = sum(len(each.phrases) for each in self.learned)
        copies = int(np.clip(self.effort * _WANTED_LESSONS // phrases, 1, _MOST_COPIES))
        hands = likeness_in(self.start).typical
        repertoire = Repertoire({shape: as_right_hand(its) for shape, its in zip(SHAPES, hands, strict=True)})
        lots = int(np.clip(phrases // _LOT, _GENERATED_LOTS, _MOST_GENERATED_LOTS))
        count = max(round(_LOT * min(self.effort, 1)), 2)
        jobs: dict[str, list[Callable[[Path, np.random.Generator], None]]] = {
            "real": [partial(prepare_real, each, copies, self.start) for each in self.learned],
            "generated": [partial(prepare_generated, repertoire, Texts(self.start), count, self.start)] * lots,
        }
        real, generated = ([self._work / f"{kind}-{at}.npz" for at in range(len(its))] for kind, its in jobs.items())
        rngs = np.random.default_rng(self.seed).spawn(len(real + generated))
        every = zip([*jobs["real"], *jobs["generated"]], real + generated, rngs, strict=True)
        if left := [partial(job, file, rng) for job, file, rng in every if not file.exists()]:
            in_parallel(left, "Preparing the lessons")
        return real, generated

    def _errors(self, models: Path, description: str) -> Tally:
        """Of the whole product, at its default settings, on phrases from all the files alike."""
        tally, recogniser, each_file = Tally(), Recogniser(models), -(-_MOST_TESTED // len(self.tested))
        for source in progress(self.tested, description):
            for take in islice(source.takes(), each_file):
                tally.add(take.text or "", replay_take(take, recogniser, Settings(), models).text.replace("'", ""))
        if not tally.characters:
            raise SignKeysError("No hand is seen in any of the takes that are left out to test on.")
        return tally


def _loaded(file: Path) -> Lesson:
    return Lesson(**read_tables(file))


def _batches(files: Sequence[Path], rng: np.random.Generator) -> Iterator[Lesson]:
    """Half batches without end, from a few files at a time."""
    while True:
        for some in np.array_split(rng.permutation(len(files)), -(-len(files) // _FILES_IN_MEMORY)):
            if parts := [part for at in some if len((part := _loaded(files[at])).length)]:
                lessons = Lesson(*map(np.concatenate, zip(*parts, strict=True)))
                order = np.resize(
                    rng.permutation(len(lessons.length)), (-(-2 * len(lessons.length) // BATCH), BATCH // 2)
                )
                yield from (Lesson(*(each[rows] for each in lessons)) for rows in order)
