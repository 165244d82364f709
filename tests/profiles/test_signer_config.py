import pytest

from signkeys.core.errors import SignKeysError
from signkeys.profiles.folder import Profiles
from signkeys.profiles.signer_config import SignerConfig


@pytest.fixture
def config(home):
    (home / "config.yaml").write_text("pace: steady\nspeech: word\nprofile: Ann\n")
    for name in ("Ann", "Bo"):
        Profiles().create(name)
    return SignerConfig()


def test_settings_carry_over_until_a_signer_chooses_their_own(config, home):
    assert (config.settings.pace, config.settings.speech) == ("steady", "word")
    config.change(pace="automatic", large_text=True)
    assert (config.settings.pace, config.settings.speech) == ("automatic", "word")
    config.change(profile="Bo")
    assert (config.settings.pace, config.settings.large_text) == ("steady", True)
    assert SignerConfig(profile="ann").settings.pace == "automatic"
    assert "pace: steady" in (home / "config.yaml").read_text()


def test_a_change_by_another_program_is_followed_and_a_bad_one_is_refused(config):
    config.refresh()
    SignerConfig().change(speech_wpm=200)
    config.refresh()
    with pytest.raises(SignKeysError, match="400"):
        config.change(speech_wpm=900)
    assert config.settings.speech_wpm == 200


def test_with_a_damaged_profile_the_shared_settings_hold(config):
    Profiles().path("Ann").write_text("{")
    config.change(speech="letter")
    assert (SignerConfig().settings.speech, Profiles().path("Ann").read_text()) == ("letter", "{")
