"""Every number that reading spelling is tuned by. All that it knows of hands is learned.

Whether a hand is spelling at all is for `judging` to say, by numbers of its own.
"""

# The networks are trained to these.
SOONEST_TICKS, LOOKAHEAD_TICKS = 5, 8
"""A letter is reported between these times after its forming, or else while it is still held."""
GONE_TICKS = 21
"""A hand that is unseen for this long has been lowered. Until then the tracker may only have lost it."""

TIER_1 = 0.5
"""The power of tier 1's own scores, beside the network's, in which letter a report is."""

# English.
ENGLISH, UNHURRIED_ENGLISH = 0.68, 0.3
"""The power that its chances are raised to."""
LETTER_BONUS = 10.0
"""Makes up for a letter's usual chance, or English would favour leaving letters out."""
OUT_OF_CONTEXT = 0.2
"""The share of words that owe nothing to those before, as an answer or a heading does."""
UNKNOWN = 0.01
"""The chance of all the words that are in no dictionary, and again of all numbers."""
ONE_WORD = 0.002
"""The chance of each of the signer's own words, and of each letter as all that is spelled between marked gaps."""
DIGIT_TWIN = 0.2
"""What it costs to take a letter's handshape for the digit that shares it."""
SURELY = 0.75
"""That a signer is hurried, for a 3, 7 or 8 to be a digit and no pick. Also that an unreported hold is over."""
USUAL_GAPS = 0.2
"""The network's chance of an unmarked gap that favours neither way."""

# The search.
BEAM = 12
"""How many hypotheses are kept. Twice as many are tried in a tick, and a third as many live on as corrections."""
UNLIKELY = 0.02
"""With less chance than this, a gap is not tried, a rival does not hold text back, and a held shape is over."""
NEGLIGIBLE = 3e-4
"""Of a token's chance, and of a hypothesis beside the best."""
SILENT = 0.99
"""A tick that is surer than this of having nothing new is not searched, so that noise never adds up to a letter."""
LONGEST_WAIT_TICKS, STROKE_WAIT_TICKS = 33, 75
"""After this the best hypothesis is sent anyway. A learner may hold an I or a D a good while before a J or a Z."""

# Long holds.
CLEAR = 0.9
"""At an unhurried pace, a less certain report waits for the hold to end or to grow long."""
LONG_HOLD_TICKS, HOLD_FADES = 21, 0.9
"""A shape that is held for this long is reported once, as what it has lately looked like."""

# Beside signs.
STOOD_TICKS = 4
"""The judge is slow to see spelling turn into a sign, so it vouches only for letters that are this old."""
LETTERS_IN_A_SIGN = 9
"""A word sign that is just as taught wins over this many different letters, and a remote one over none."""
