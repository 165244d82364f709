"""What the command line can ask to have measured. It imports nothing heavy, so that `--help` is instant."""

from enum import StrEnum, auto


class Method(StrEnum):
    BOTH = "both-tiers"
    TIER_1 = "tier-1"
    PAPER = "paper"


class Part(StrEnum):
    POOLED = auto()
    FLUENT = auto()
    REAL = auto()
    STRAYS = auto()
    CAMERAS = auto()
    CALIBRATION = auto()
    SYNTHETIC = auto()
    WORDS = auto()
    STREAMS = auto()
    KEYBOARD = auto()
    MESSAGES = auto()
    ABLATION = auto()
