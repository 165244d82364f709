"""The table by stream on real video, as it is and blurred, and with the paper's flow in place of ours."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np

from signkeys.evaluation.sign_videos import read_sign_videos
from signkeys.evaluation.stream_table import print_table, ranks_by_stream


def tv_l1(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    from skimage.registration import optical_flow_tvl1

    return np.moveaxis(optical_flow_tvl1(before, after)[::-1], 0, -1)


def print_figures(dev: Path, models: Path) -> None:
    table = dev / "gestures" / "labels.csv"
    columns = {"": read_sign_videos(table)[0], "blurred": read_sign_videos(table, "blurred")[0]}
    if find_spec("skimage"):
        columns["with TV-L1"] = read_sign_videos(table, flow=tv_l1)[0]
    print_table({name: ranks_by_stream(videos, models) for name, videos in columns.items()})
