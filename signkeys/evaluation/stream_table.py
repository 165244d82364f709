"""The second paper's table: how well each stream, and each ensemble, names the signs of people it never saw."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import numpy as np

from signkeys.core.errors import SignKeysError
from signkeys.core.streams import USUAL_STREAMS, Stream
from signkeys.evaluation.sign_videos import SignVideo
from signkeys.word_signs.grouping import Grouping
from signkeys.word_signs.video import LSTM, WIDTH, Directions, VideoEncoder, fused
from signkeys.word_signs.vocabulary import Vocabulary

TRAINED_ON = "trained-on.txt"
"""Beside models that learned from a user's videos: those signers, one a line."""
_SKELETON = "skeleton"
_ROWS: dict[str, tuple[str, ...]] = {
    "Skeleton": (_SKELETON,),
    "Hand features": (Stream.HANDS,),
    "Colour": (Stream.COLOUR,),
    "Flow": (Stream.FLOW,),
    "Depth as HHA": (Stream.HHA,),
    "Depth flow": (Stream.DEPTH_FLOW,),
    "The LSTM over those streams": (LSTM,),
    "Colour and flow": (Stream.COLOUR, Stream.FLOW),
    "Depth and depth flow": (Stream.HHA, Stream.DEPTH_FLOW),
    **{f"Skeleton and {stream.replace('-', ' ')}": (_SKELETON, stream) for stream in Stream},
    "Skeleton and the default streams": (_SKELETON, *USUAL_STREAMS),
}
_ALL = "All fused"

Ranks = dict[str, np.ndarray]
"""By row: for each tested take, how many signs were nearer than the right one."""


def ranks_by_stream(videos: Sequence[SignVideo], models: Path) -> Ranks:
    """Those signers are taught whom the models learned from. If there are none, each is left out in turn."""
    signers, listed = {each.signer for each in videos}, models / TRAINED_ON
    known = signers & set(listed.read_text("utf-8").splitlines() if listed.exists() else ())
    if known == signers:
        raise SignKeysError("These models learned from all of these signers, so none is left to measure on.")
    encoder = VideoEncoder(models)
    seen = [encoder.for_either_hand(each.clips) for each in videos]
    seen = [{name.partition("+")[0]: its for name, its in each.items()} for each in seen]
    present = {name for each in seen for name in each} | {_SKELETON for each in videos if each.take}
    rows = {title: names for title, names in _ROWS.items() if {*names} <= present} | {_ALL: tuple(present)}
    ranks = defaultdict[str, list[float]](list)
    for tested in [signers - known] if known else [{each} for each in sorted(signers)]:
        _rank(videos, seen, tested, rows, models, ranks)
    return {title: np.array(ranks[title]) for title in rows}


def _rank(
    videos: Sequence[SignVideo],
    seen: Sequence[Directions],
    tested: Collection[str],
    rows: Mapping[str, Collection[str]],
    models: Path,
    ranks: dict[str, list[float]],
) -> None:
    skeletal, taught = _SKELETON in rows[_ALL], defaultdict[str, list[int]](list)
    for at, video in enumerate(videos):
        if video.signer not in tested and (video.take if skeletal else seen[at]):
            taught[video.text].append(at)
    if not taught:
        raise SignKeysError("No hand was found in the videos of those who are to be taught.")
    signs, texts = Grouping(list(map(len, taught.values()))), list(taught)
    takes = [[take for at in its if (take := videos[at].take)] for its in taught.values()]
    vocabulary = Vocabulary(takes, models) if skeletal else None
    missing = np.zeros((2, WIDTH))
    known = {
        name: np.array([seen[at].get(name, missing)[0] for its in taught.values() for at in its]) for name in rows[_ALL]
    }
    for video, directions in zip(videos, seen, strict=True):
        if video.signer in tested:
            streams = {name: 1 - (its @ known[name].T)[:, None] for name, its in directions.items()}
            skeleton = vocabulary.compare_take(video.take).fused if vocabulary and video.take else None
            for title, names in rows.items():
                total = fused({name: streams[name] for name in names if name in streams})
                total = total + skeleton if skeleton is not None and _SKELETON in names else total
                if video.text in taught and isinstance(total, np.ndarray):
                    distances = signs.nearest(total)
                    ranks[title].append((distances <= distances[texts.index(video.text)]).sum() - 1)
                else:
                    ranks[title].append(np.inf)


def print_table(columns: Mapping[str, Ranks]) -> None:
    headings = (f"Top-{top} {name}".strip() for name in columns for top in (1, 5))
    first = next(iter(columns.values()))
    print(f"| Stream, on {len(first[_ALL])} takes | {' | '.join(headings)} |\n|---{'|---|---' * len(columns)}|")
    for title in first:
        cells = (f"{(ranks[title] < top).mean():.1%}" for ranks in columns.values() for top in (1, 5))
        print(f"| {title} | {' | '.join(cells)} |", flush=True)
