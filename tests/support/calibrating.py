"""Takes of a synthetic signer, who may have forms of their own."""

from functools import cache

from signkeys.core.signs import Command
from signkeys.profiles.enrolment import enrol
from signkeys.profiles.fitted import fit_learned
from signkeys.profiles.format import Learned
from signkeys.profiles.prompted import Prompted
from signkeys.settings.model import Settings
from signkeys.synthetic.camera import Camera
from signkeys.synthetic.style import Style
from tests.support.signing import play, sightings

LIVELY = Camera(jitter_palms=0.004)
TURNED = Camera(jitter_palms=0.004, turn_deg=(14, -8, 9), left_handed=True)


@cache
def _seen(signing, wpm, seed):
    return sightings(signing, Style(wpm), LIVELY, seed=seed)


def held(name, form=None, seed=0):
    form = form or name
    return Prompted(name, _seen(f"{form if len(form) == 1 else f'<{form}>'}<0.8> ", 40, seed), name in tuple(Command))


def spelled(text, wpm=40, seed=0, **forms):
    return Prompted(text, _seen("".join(forms.get(each, each) for each in text) + " ", wpm, seed))


def enrolled(takes, old=None, **commands):
    return enrol(old or Learned(), takes, Settings(), Learned(commands=commands).commands if commands else None)


def played(learned, signing, camera=TURNED, **options):
    return play(sightings(signing, camera=camera), fitted=fit_learned(learned), **options)
