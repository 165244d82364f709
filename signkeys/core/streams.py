"""What a word sign can be read from, besides its skeleton."""

from enum import StrEnum


class Stream(StrEnum):
    HANDS = "hand-features"
    """The landmark network's own."""
    COLOUR = "colour"
    FLOW = "flow"
    HHA = "depth"
    DEPTH_FLOW = "depth-flow"


USUAL_STREAMS = (Stream.COLOUR,)
"""Those that lower the errors on real video."""
