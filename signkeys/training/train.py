"""Rebuilds every shipped model. Each stage has a random stream of its own, so changing one leaves the rest."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from signkeys.core.scores import SPECIALIST_SETS
from signkeys.evaluation.recorded_words import halves, recorded_words
from signkeys.synthetic.geometry import as_right_hand
from signkeys.synthetic.handshapes import HANDSHAPES, pose, varied
from signkeys.synthetic.repertoire import Repertoire
from signkeys.training.export import to_onnx
from signkeys.training.language import train_language, word_chances
from signkeys.training.made_poses import made_poses
from signkeys.training.motions import Words, followed_takes, recorded_js, recorded_letters, word_hands
from signkeys.training.pictures import Readings, read_training_pictures
from signkeys.training.poses import DRAWN, Poses, recorded_poses
from signkeys.training.punctuation import train_punctuation
from signkeys.training.reading.detector import train_detector
from signkeys.training.reading.drawing import drawn
from signkeys.training.reading.examples import TrainingExample, example
from signkeys.training.reading.movements import Moments, Movements
from signkeys.training.reading.reader import save_reader, shuffled, train_reader
from signkeys.training.reading.signers import repertoire_of
from signkeys.training.reading.texts import Texts
from signkeys.training.tier1 import train_appearance_head, train_skeleton_head
from signkeys.training.tier2 import train_specialist
from signkeys.training.typical import train_typical
from signkeys.training.word_model import train_word_model
from signkeys.training.words.encoder import train_encoder
from signkeys.training.words.made_clips import made_clips, made_handshape_changes
from signkeys.training.words.made_signs import MadeSigns
from signkeys.training.words.non_signs import train_non_signs
from signkeys.training.words.starter import train_starter
from signkeys.training.words.video import train_video

_ASL_SIGNERS = ("traduttore", "tresajoby")
_EXAMPLES, _READER_STEPS, _MOVEMENTS, _DETECTOR_STEPS = 14_000, 6000, 13_000, 4000


@dataclass(frozen=True)
class Training:
    data: Path
    out: Path
    seed: int
    effort: float
    """Scales every stage's length. 1 gives the shipped models."""

    def run(self) -> None:
        readings, words = self._readings(), followed_takes(self.data / "words")
        recorded, poses = self._poses(readings, words)
        train_language(chances := word_chances(self.data / "text"), self.out)
        train_word_model(self.data / "text", chances, self.out)
        train_punctuation(self.data / "text", self._rng(12), self.effort, self.out)
        self.recogniser(readings, poses)
        hands = readings.points, readings.pooled, readings.shape
        del readings
        self.reading(poses, words)
        train_typical(poses, self._rng(6), self.out)
        self.word_signs(recorded)
        self.video_streams(recorded, *hands)

    def run_reading(self) -> None:
        """For the tier 1 that is in `out` already."""
        words = followed_takes(self.data / "words")
        self.reading(self._poses(self._readings(), words)[1], words)

    def reading(self, poses: Poses, words: Words) -> None:
        self.reader(repertoire := repertoire_of(poses, self.data, self._rng(5)), texts := Texts(self.out))
        self.detector(repertoire, texts, words)

    def reader(self, repertoire: Repertoire, texts: Texts) -> None:
        rng, draw = self._rng(10), partial(example, repertoire, texts, self.out)
        examples = TrainingExample(*drawn(draw, self._scaled(_EXAMPLES), rng, "Generating spelling"))
        save_reader(train_reader(shuffled(examples, rng), rng, self._scaled(_READER_STEPS)), self.out)

    def detector(self, repertoire: Repertoire, texts: Texts, words: Words) -> None:
        """As for the encoder, the ASL words and the second half of the idle hands are left to measure on."""
        signs = [takes for name, takes in words.items() if not name.startswith(_ASL_SIGNERS)]
        signs += [halves(takes)[0] for name, takes in words.items() if name.endswith("idle")]
        rng, source = self._rng(11), Movements(repertoire, texts, recorded_letters(self.data), signs)
        moments = Moments(*drawn(partial(source.draw, self.out), self._scaled(_MOVEMENTS), rng, "Generating signs"))
        train_detector(moments, rng, self._scaled(_DETECTOR_STEPS), self.out)

    def recogniser(self, readings: Readings, poses: Poses) -> None:
        train_skeleton_head(poses, self._rng(2), self._scaled(5000), self.out)
        appearance = train_appearance_head(readings, self._rng(3), self._scaled(1500))
        (self.out / "appearance.onnx").write_bytes(to_onnx(appearance))
        for letters, rng in zip(SPECIALIST_SETS, self._rng(4).spawn(len(SPECIALIST_SETS)), strict=True):
            specialist = train_specialist(letters, readings, poses, rng, self._scaled(800))
            (self.out / f"specialist-{letters}.onnx").write_bytes(to_onnx(specialist))

    def word_signs(self, poses: Poses) -> None:
        """The encoder sees nothing of the people who signed the ASL words, so those measure it fairly."""
        files = {file.stem: recorded_words(file) for file in sorted((self.data / "words").glob("*.npz"))}
        asl = [word for name, words in files.items() if name.startswith(_ASL_SIGNERS) for word in words]
        others = [word for name, words in files.items() if not name.startswith(_ASL_SIGNERS) for word in words]
        rng = self._rng(7)
        made = made_signs(poses, rng)
        (self.out / "signs.onnx").write_bytes(to_onnx(train_encoder(others, made, rng, self._scaled(5000))))
        idle, _ = halves([word for word in asl if not word.text])
        train_non_signs({"idle": idle, "foreign": others}, self._rng(8), self._scaled(4000), self.out)
        train_starter(asl[:: max(1, round(0.05 / self.effort))], self.out)

    def video_streams(self, poses: Poses, points: np.ndarray, features: np.ndarray, shapes: np.ndarray) -> None:
        rng = self._rng(9)
        signs = made_clips(made_signs(poses, rng), points, features, self._scaled(1200), rng)
        train_video(
            signs + made_handshape_changes(shapes, features, self._scaled(3000), rng), rng, self._scaled(600), self.out
        )

    def _readings(self) -> Readings:
        return read_training_pictures(self.data, self._scaled(60))

    def _poses(self, readings: Readings, words: Words) -> tuple[Poses, Poses]:
        """The recorded ones, and all."""
        recorded = recorded_poses(self.data, Poses(as_right_hand(readings.points), readings.shape, readings.signer))
        made = made_poses(recorded, word_hands(words), recorded_js(self.data), self._rng(1))
        return recorded, Poses.join([recorded, made])

    def _rng(self, stage: int) -> np.random.Generator:
        return np.random.default_rng((self.seed, stage))

    def _scaled(self, count: int) -> int:
        return max(4, round(count * self.effort))


def made_signs(poses: Poses, rng: np.random.Generator) -> MadeSigns:
    modelled = [np.array([pose(varied(shape, rng, 1.3)) for _ in range(100)]) for shape in HANDSHAPES.values()]
    parts = [Poses.of(points, name, DRAWN) for points, name in zip(modelled, HANDSHAPES, strict=True)]
    return MadeSigns(Poses.join([poses.where(~np.isin(poses.signer, _ASL_SIGNERS)), *parts]))
