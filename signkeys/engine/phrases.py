"""The phrases that a signer is asked to copy, and the choice among them."""

from collections.abc import Collection, Mapping

FOR_CALIBRATING = (
    "quick brown fox",
    "we pack five jugs",
    "my dog has a lazy nap",
    "six very big quilts",
    "the farm duck went home",
)
"""Every still letter is in two of them, so that each can be held back."""

FOR_PRACTICE = (
    "hello world", "see you at lunch", "my tea is cold", "please open the window", "we walk the dog by five",
    "pack six jam jars", "a quiet zebra naps", "call me back soon", "meet me at ten", "my mum made lemon jam",
    "send a text next", "time to start", "no news is fine", "many men sang", "sit on the seat",
    "turn up the music", "your soup is ready", "drive very slowly", "keep the key safe", "a kind quick joke",
    "high on the hill", "the light is too bright", "put the paper away", "queen of the quiz", "an equal square",
    "fix the extra box", "just enjoy june", "a dozen lazy days", "half a cup of coffee", "four fresh figs",
    "we will wave", "why wait for the van", "bring a big blue bag", "did dad read it", "i like ice cream",
    "you may try", "our car is red", "good old dog", "thank you very much", "love and hugs",
)  # fmt: skip


def next_phrase(marks: Mapping[str, str], lately: Collection[str]) -> str:
    """The one that is richest in the letters that this signer misses, or has hardly been asked for."""

    def weakness(letter: str) -> float:
        its = marks.get(letter, "")
        return (its.count("-") + 0.3) / (len(its) + 2)

    def worth(phrase: str) -> float:
        return sum(weakness(each) ** 2 * phrase.count(each) ** 0.5 for each in set(phrase) - {" "}) / len(phrase) ** 0.5

    return max((each for each in FOR_PRACTICE if each not in lately), key=worth) if marks or lately else FOR_PRACTICE[0]
