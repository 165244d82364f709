"""Goes on training the skeleton head, the CTC model and the spelling detector, each on real spelling and on what it
knew before. What is done so far is kept on disk, so memory stays bounded and a run that was stopped goes on."""

import hashlib
import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

import numpy as np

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
from signkeys.settings.store import copy_whole
from signkeys.synthetic.geometry import as_right_hand
from signkeys.synthetic.repertoire import Repertoire
from signkeys.training.export import saved_weights
from signkeys.training.manifest import Recipe, write_manifest
from signkeys.training.poses import Poses
from signkeys.training.reading.detector import train_detector
from signkeys.training.reading.drawing import drawn
from signkeys.training.reading.examples import TrainingExample
from signkeys.training.reading.movements import Moments, Movements
from signkeys.training.reading.reader import BATCH, save_reader, train_reader
from signkeys.training.reading.texts import Texts
from signkeys.training.spelling.preparing import openings, prepare_generated, prepare_poses, prepare_real
from signkeys.training.spelling.sources import Source
from signkeys.training.tier1 import adapt_skeleton_head

_MOST_ALIGNED, _SKELETON_STEPS, _POSES_A_STEP, _MOST_FORMS = 8000, (300, 12_000), 40, 1200
_FEWEST_STEPS, _PASSES, _RATE = 1500, 6, 1e-3
_WANTED_EXAMPLES, _MOST_COPIES = 3000, 12
_GENERATED_LOTS, _LOT, _MOST_GENERATED_LOTS = 8, 400, 40
_MOST_OPENINGS, _REAL_SHARE, _EPISODES, _DETECTOR_STEPS = 200, 0.15, 4000, 500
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
        """Prints the error rates. Says whether the new models are no worse, and so were written."""
        recipe = Recipe.of("--spelling PATH", self.seed, self.effort)
        if self._work.is_dir():
            tell("Going on from where the last run stopped.")
        for other in self._work.parent.glob("unfinished-*"):
            if other != self._work:
                shutil.rmtree(other)
        before = self._errors(self.start, "Testing the models as they are")
        for number, stage in enumerate((self._copy, self._skeleton, self._reader, self._detector)):
            if not (done := self._work / f"done-{number}").exists():
                stage(np.random.default_rng((self.seed, number)))
                done.touch()
        after = self._errors(self._trial, "Testing the new models")
        print(f"Character errors on {whose}: {before.summary} before, and {after.summary} after.")
        if better := after.errors <= before.errors:
            write_manifest(self._trial, recipe, self.start)
            copy_whole(self._trial, self.out)
        shutil.rmtree(self._work)
        return better

    def _copy(self, _: np.random.Generator) -> None:
        shutil.copytree(self.start, self._trial, ignore=shutil.ignore_patterns("unfinished-*"), dirs_exist_ok=True)

    def _skeleton(self, rng: np.random.Generator) -> None:
        steps = self._scaled(np.clip(len(self._poses.shape) // _POSES_A_STEP, *_SKELETON_STEPS))
        adapt_skeleton_head(self._poses, self.start, rng, steps, self._trial)

    def _reader(self, rng: np.random.Generator) -> None:
        real, generated = self._examples(rng)
        examples = sum(len(_loaded(each).length) for each in real)
        steps = self._scaled(max(_FEWEST_STEPS, 2 * _PASSES * examples // BATCH))
        halves = zip(_batches(real, rng), _batches(generated, rng), strict=False)
        batches = (TrainingExample(*map(np.concatenate, zip(*each, strict=True))) for each in halves)
        weights = saved_weights(self.start, "reader")
        save_reader(train_reader(batches, rng, steps, weights, _RATE, self._work / "steps"), self._trial)

    def _detector(self, rng: np.random.Generator) -> None:
        spelled = [each for source in self.learned for each in openings(source, _share(_MOST_OPENINGS, self.learned))]
        source = Movements(self._repertoire, Texts(self.start), spelled, [], _REAL_SHARE)
        moments = Moments(*drawn(partial(source.draw, self._trial), self._scaled(_EPISODES), rng, "Generating signs"))
        train_detector(moments, rng, self._scaled(_DETECTOR_STEPS), self._trial, saved_weights(self.start, "detector"))

    @cached_property
    def _work(self) -> Path:
        """Named after all that the run depends on."""
        files = [(str(each.file.resolve()), each.file.stat().st_size, sorted(each.phrases)) for each in self.learned]
        about = repr((files, self.seed, self.effort)).encode() + (self.start / "reader.onnx").read_bytes()
        return self.out / f"unfinished-{hashlib.sha256(about).hexdigest()[:12]}"

    @property
    def _trial(self) -> Path:
        return self._work / "models"

    @cached_property
    def _poses(self) -> Poses:
        files, phrases = self._files("poses", len(self.learned)), _share(_MOST_ALIGNED, self.learned)
        every = zip(self.learned, files, strict=True)
        jobs = [partial(prepare_poses, each, phrases, self.start, file) for each, file in every if not file.exists()]
        in_parallel(jobs, "Finding the letters")
        if not len((poses := Poses.join(Poses(**read_tables(each)) for each in files)).shape):
            raise SignKeysError("No letter was found in any of the phrases.")
        return poses

    @cached_property
    def _repertoire(self) -> Repertoire:
        """The real hands spell and sign too, so that being real says nothing."""
        typical = dict(zip(SHAPES, map(as_right_hand, likeness_in(self.start).typical), strict=True))
        real = {shape: its for shape in SHAPES if len(its := self._poses.showing(shape).points)}
        return Repertoire(typical, {shape: its[:: 1 + len(its) // _MOST_FORMS] for shape, its in real.items()})

    def _examples(self, rng: np.random.Generator) -> tuple[list[Path], list[Path]]:
        """Files of real examples, and of generated ones."""
        phrases, models = sum(len(each.phrases) for each in self.learned), self._trial
        copies = int(np.clip(self.effort * _WANTED_EXAMPLES // phrases, 1, _MOST_COPIES))
        lots = int(np.clip(phrases // _LOT, _GENERATED_LOTS, _MOST_GENERATED_LOTS))
        count = max(round(_LOT * min(self.effort, 1)), 2)
        jobs: list[Callable[[Path, np.random.Generator], None]] = [
            *(partial(prepare_real, each, copies, models) for each in self.learned),
            *[partial(prepare_generated, self._repertoire, Texts(models), count, models)] * lots,
        ]
        real, generated = self._files("real", len(self.learned)), self._files("generated", lots)
        every = zip(jobs, real + generated, rng.spawn(len(jobs)), strict=True)
        in_parallel(
            [partial(job, file, its) for job, file, its in every if not file.exists()], "Preparing the examples"
        )
        return real, generated

    def _files(self, kind: str, count: int) -> list[Path]:
        return [self._work / f"{kind}-{at}.npz" for at in range(count)]

    def _scaled(self, count: int) -> int:
        return max(4, round(count * self.effort))

    def _errors(self, models: Path, description: str) -> Tally:
        """Of the whole product, at its default settings, on phrases from all the files alike."""
        tally, recogniser = Tally(), Recogniser(models)
        for source in progress(self.tested, description):
            for take in islice(source.takes(), _share(_MOST_TESTED, self.tested)):
                tally.add(take.text or "", replay_take(take, recogniser, Settings(), models).text.replace("'", ""))
        return tally


def _share(phrases: int, sources: Sequence[Source]) -> int:
    return -(-phrases // len(sources))


def _loaded(file: Path) -> TrainingExample:
    return TrainingExample(**read_tables(file))


def _batches(files: Sequence[Path], rng: np.random.Generator) -> Iterator[TrainingExample]:
    """Half batches without end, from a few files at a time."""
    while True:
        for some in np.array_split(rng.permutation(len(files)), -(-len(files) // _FILES_IN_MEMORY)):
            if parts := [part for at in some if len((part := _loaded(files[at])).length)]:
                examples = TrainingExample(*map(np.concatenate, zip(*parts, strict=True)))
                order = np.resize(
                    rng.permutation(len(examples.length)), (-(-2 * len(examples.length) // BATCH), BATCH // 2)
                )
                yield from (TrainingExample(*(each[rows] for each in examples)) for rows in order)
