"""Every number that decoding is tuned by. `signkeys measure --only ablation` prints what each rule is worth.

Those marked * were chosen on real recordings, and the rest on generated spelling or by what the product promises.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    # The search. Scores are natural logs.
    temperature: float = 1.25  # *
    lm_weight: float = 0.58  # *
    unhurried_lm_weight: float = 0.22
    hurried: float = 0.45  # Above this probability of a hurry, spaces and missed doubles are supplied.
    insertion_bonus: float = 2.6  # Added to each letter's log probability, or English would leave letters out.
    space_bonus: float = 1.4  # Added to the CTC model's log odds of an unmarked gap.
    beam: int = 40
    beam_width: float = 8.0
    blank_skip: float = 0.99  # A tick with a likelier blank is not searched, so noise never adds up to a letter.
    heard: float = 0.15  # Once a new token has been this likely, the empty text cannot win.

    # What a token may write. Each number is a probability.
    twin: float = 0.9  # An O, V, W or F is its digit.
    open_hand: float = 0.1  # A 5 or a 10 is only a relaxed hand.
    stray_mark: float = 0.005  # A movement that is like a mark is none.
    missed_double: float = 0.05
    long_hold: float = 0.85  # A shape that has been held for `long_hold_s` is a letter, emitted or not.
    long_hold_s: float = 0.9
    hold_s: float = 0.3  # A shape that has been held for this long does not become a double.
    literal_change: float = 0.15  # With no English, letters turn into digits or back.
    strokes: bool = True  # A J, a Z or a mark replaces the handshape that it is drawn with.
    mark_s: float = 0.5  # A mark comes this soon after that handshape, or in twice the time if unhurried.
    apostrophes: bool = True
    plain_words: bool = True  # Unhurried letters that make a word get no apostrophe.

    # The language model. Each number is a share of the probability.
    large_lm: float = 0.6
    out_of_context: float = 0.2  # Words that owe nothing to those before, as an answer or a heading does.
    unknown_word: float = 0.004
    address_word: float = 0.0005  # Each of www, com and the like.
    code: float = 0.012  # Strings in which any letter is as likely as another.
    overlong: float = 0.3  # What such a word or string keeps for each letter past its `usual_length`.
    usual_length: int = 8
    lone_letter: float = 0.002  # Each letter as a word, where a sentence begins or letters are listed.
    own_word: float = 0.002
    picked_word: float = 0.0005
    number: float = 0.025
    ends: float = 0.3  # A number or a code has no more characters.
    mixed: float = 0.005  # A digit and a letter stand side by side.
    mark: float = 0.04

    # The spelling detector's log odds.
    offer_odds: float = -2.3  # *
    type_odds: float = 0.0  # *
    sure_odds: float = 2.2
    after_command: float = 3.0
    beside_word: float = 1.5  # Added after a typed word, and to an offer that a word follows. Both fade.
    english: float = 5.0  # The most that reading as English adds.
    fades_s: float = 4.0

    # The endpointer, and what is committed before an endpoint.
    signing_s: float = 0.8
    pause_s: float = 2.5
    detector_lag_s: float = 0.35  # The detector is slow to see a sign, so it vouches only for letters this old.
    agreement: float = 5.0  # The rest of the beam holds at most exp(-agreement × the LM's weight).
    stroke_starts: str = "idgx1"  # These wait, since a stroke may yet replace them.

    # A whole word's token.
    word_token: float = 0.01  # Its probability, beside what English gives its text.
    nearness: float = 10.0  # Its log odds grow by this much as its distance falls by 1 from `even_distance`.
    even_distance: float = 1.05


WEIGHTS = Weights()
PROMPTED = Weights(type_odds=WEIGHTS.offer_odds)
"""For a signer who has been asked to spell, and has no strip: what would be offered is typed."""
