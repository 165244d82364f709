"""Films the README's animation: the synthetic signer's landmarks, through the real engine and strip.

QT_QPA_PLATFORM=offscreen python -m tests.support.animation docs/sentence.gif
"""

import sys

import cv2
import numpy as np
from PIL import Image, ImageQt
from PySide6.QtWidgets import QApplication, QLabel

from signkeys.core.edits import State
from signkeys.engine.lesson import Lesson
from signkeys.evaluation.measure.synthetic import scored
from signkeys.profiles.fitted import FittedProfile
from signkeys.service.status import Status, with_signing
from signkeys.settings.model import Settings
from signkeys.synthetic.camera import Camera
from signkeys.synthetic.demonstration import Demonstration
from signkeys.synthetic.film import sign
from signkeys.synthetic.style import Style
from signkeys.ui.strip_view import StripView
from signkeys.ui.theme import style_sheet
from signkeys.ui.widgets import holding, label, row, stack
from tests.support.signing import recogniser, script

SIGNING, SENTENCE, EVERY, SIDE_PX = "can we meet tom<accept> <right> <1.5>", "Can we meet tomorrow?", 3, 170

if __name__ == "__main__":
    application = QApplication([])
    application.setStyleSheet(style_sheet(Settings(theme="light")))
    hand, box, strip = QLabel(), label(role="box"), StripView()
    window = holding(layout := row(hand, stack(None, box, row(strip, None), None)))
    layout.setContentsMargins(10, 10, 10, 10)
    window.setFixedSize(780, SIDE_PX + 20)
    hands = sign(script(SIGNING), Style(30), Camera())
    film, lesson, frames = Demonstration(hands, SIDE_PX, False), Lesson(Settings(), FittedProfile()), []
    lesson.set_awake(True)
    for at, sighting in enumerate(scored(hands, recogniser())):
        lesson.see(*sighting)
        if at % EVERY == 0:
            picture = np.ascontiguousarray(film.picture(at))
            hand.setPixmap(ImageQt.toqpixmap(Image.fromarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))))
            box.setText(lesson.draft + "|")
            strip.show_status(with_signing(Status(State.TYPING), lesson, picture), False)
            strip.setFixedSize(strip.fitting_size(window.width()))
            application.processEvents()
            frames.append(ImageQt.fromqpixmap(window.grab()).convert("RGB"))
    assert lesson.draft == SENTENCE, lesson.draft
    palette = Image.fromarray(np.vstack(frames[::8])).quantize(96, Image.Quantize.FASTOCTREE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    first.save(sys.argv[1], save_all=True, append_images=rest, duration=round(EVERY * 1000 / 30), loop=0)
