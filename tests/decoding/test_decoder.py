import pytest

from signkeys.core.resources import MODELS
from signkeys.core.signs import COMMAND_SIGNS, Context, Held
from signkeys.decoding.decoder import Decoder
from signkeys.decoding.language_model import LanguageModel
from signkeys.settings.model import Settings
from signkeys.synthetic.style import Style
from signkeys.text.pager import holds_of
from signkeys.text.pages import OUR_WINDOWS
from tests.support.signing import sightings


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("letter", "byt")
def test_where_spelling_is_ignored_a_plain_letter_from_a_lowered_hand_needs_no_longer_hold(letter, seed):
    decoder = Decoder(Settings(), MODELS, LanguageModel(MODELS), COMMAND_SIGNS)
    buttons = Context(holds=holds_of(OUR_WINDOWS, False, False), spelling=False)
    signs = decoder.transcribe(sightings(f"[{letter}] ", Style(25), seed=seed), buttons)
    assert [each.symbol for each in signs if isinstance(each, Held)] == [letter]
