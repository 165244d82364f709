"""Every number that reading spelling is tuned by. All that it knows of hands is learned."""

# The networks are trained to these.
SOONEST_TICKS, LOOKAHEAD_TICKS = 5, 8
"""A letter is reported between these times after its forming, or else while it is still held."""
HELD_LAG_TICKS = 6
"""What is being held, it says about this much later."""
GONE_TICKS = 21
"""A hand that is unseen for this long has been lowered. Until then the tracker may only have lost it."""

UNHURRIED_BIAS = 0.35
"""Taken from the log odds of a hurry, so that English overrules no clear letter while the pace is in doubt."""
TIER_1 = 0.5
"""The power of tier 1's own scores, beside the network's, in which letter a report is."""

# English.
ENGLISH, UNHURRIED_ENGLISH = 0.68, 0.3
"""The power that its chances are raised to."""
LETTER_BONUS = 10.0
"""Makes up for a letter's usual chance, or English would favour leaving letters out."""
OUT_OF_CONTEXT = 0.2
"""The share of words that owe nothing to those before, as an answer or a heading does."""
LEAST_LETTER = 1e-3
"""However odd a letter is in its place, as in a name or an address."""
UNKNOWN = 0.01
UNKNOWN_IN_AN_ADDRESS = 0.3
"""The chance of all the words that are in no dictionary: anywhere, and straight after a mark."""
ONE_WORD = 0.002
"""The chance of each of the signer's own words, and of each letter as all that is spelled between marked gaps."""
PICKED_WORD = 0.0005
"""What a word gains by having been picked."""
WORD_SIGN = 0.01
"""The chance of each taught sign, beside what English gives its first word."""
USUAL_GAPS = 0.2
"""The network's chance of an unmarked gap that favours neither way."""

# Numbers and marks.
TWINS = {"o": ("0", 0.6), "v": ("2", 0.6), "w": ("6", 0.6), "f": ("9", 0.6), "d": ("1", 0.1), "b": ("4", 0.03)}
TWINS |= {"1": ("d", 0.18), "4": ("b", 0.3)}
"""What else a handshape may be, and at what cost. Many people's D is a 1, and their B a 4."""
MARK_TICKS = 11
"""A digit that comes less than this before a mark, or twice this if unhurried, is the handshape that drew it."""
OPEN_HAND, STRAY_MARK = 0.1, 0.005
"""The cost of taking a 5 or a 10 for no sign, and a mark."""
NUMBER, NUMBER_ENDS = 0.005, 0.4
"""The chance of a number, beside what English gives those that are written out; and that it has no more digits."""
ROUND = 0.35
"""That a number's next digit is a 0."""
MIXED = 0.005
"""Of a digit and a letter side by side in one word."""
FIRST_MARK, USUAL_MARK = 0.005, 0.15
"""Of each mark: after a plain word, and in a number or an address."""
ADDRESS_ENDS = 0.05
"""Of a space after a word that a mark has joined on."""
LITERAL_START, LITERAL_CHANGE = 0.5, 0.15
"""With no English: the cost of beginning with a digit, and of each change between letters and digits."""

# The search.
BEAM = 12
"""How many hypotheses are kept. Twice as many are tried in a tick, and a third as many live on as corrections."""
UNLIKELY = 0.02
"""With less chance than this, a gap is not tried, and a rival does not hold text back."""
NEGLIGIBLE = 3e-4
"""Of a token's chance, and of a hypothesis beside the best."""
SILENT = 0.99
"""A tick that is surer than this of having nothing new is not searched, so that noise never adds up to a letter."""
LONGEST_WAIT_TICKS, STROKE_WAIT_TICKS = 33, 75
"""After this the best hypothesis is sent anyway. A learner may hold an I or a D a good while before a J or a Z,
and only what follows tells a V from a 2."""

# Long holds.
SURELY, NO_LONGER = 0.75, 0.05
"""A hold that has yet to be reported is over only if that is so likely. Any is over once its shape is this unlikely."""
CLEAR = 0.9
"""At an unhurried pace, a less certain report waits for the hold to end or to grow long."""
LONG_HOLD_TICKS, HOLD_FADES = 21, 0.9
"""A shape that is held for this long is reported once, as what it has lately looked like."""

# Beside signs.
LIKELY_SPELLING, NO_SPELLING = 0.55, -1.5
"""The judge's log odds above which a movement was spelling, and below which what has been read is given up."""
SURER, FAIRLY_SURE, PATIENT_TICKS = 2.0, 0.8, 30
"""How much higher than the first they must be to send a letter while the movement goes on. The second will do for
further letters, and for one that is clearly held for so long."""
LOST_TICKS = 12
"""For how long they must be too low, since a stroke looks like a sign until it has been read."""
LATELY_TICKS = 75
"""The time in which having spelled a moment ago fades."""
TRUST = 3.0
"""What a command adds to the log odds of what follows it."""
STOOD_TICKS = 4
"""The judge is slow to see spelling turn into a sign, so it vouches only for letters that are this old."""
NEARNESS, EVEN_REMOTENESS = 10.0, 1.05
"""A word sign's log odds against letters grow by the first, as its remoteness falls from the second. The judge's log
odds of spelling are taken from them."""
