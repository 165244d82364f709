"""Writes files as Kaggle gives Google's fingerspelling corpus, from synthetic signers with a habit of their own."""

import csv

import numpy as np
import pyarrow as pa
from pyarrow import parquet

from signkeys.synthetic.camera import Camera
from signkeys.synthetic.film import sign
from signkeys.synthetic.performer import spell
from signkeys.synthetic.style import Gap, Style

PHRASES = ["take the next train", "41 east street", "tom@test.net", "it is too late", "a letter to the editor"]
PHRASES += ["+1-785-304", "what time is it", "that was a great trip", "meet at the station", "just two tickets"]
HABITS = {"t": "bent-v", "e": "hooks", "@": "claw", "+": "claw"}
ASPECTS = (0.56, 0.75, 1.33)


def performed(text, signer, seed):
    """(frames, 21, 3) in pixels."""
    style = Style(35 + 7 * (seed % 4), moving_share=0.5, gaps=(Gap.UNMARKED,))
    camera = Camera(jitter_palms=0.004, faults_per_s=0.1, left_handed=signer % 2 == 1)
    return sign([HABITS.get(each, each) for each in spell(text)], style, camera, seed=seed)


def write_corpus(folder, signers=3, phrases=PHRASES):
    """A file for each signer, of whom the last is in the supplement. Now and then a frame has no row."""
    tables = {"train.csv": [], "supplemental_metadata.csv": []}
    for signer in range(signers):
        table, kind = ("train.csv", "train") if signer < signers - 1 else ("supplemental_metadata.csv", "supplemental")
        path, parts = f"{kind}_landmarks/{signer}.parquet", []
        for number, text in enumerate(phrases, 1000 * signer):
            hand = performed(text, signer, number) / (480 * np.array([aspect := ASPECTS[signer % 3], 1, aspect]))
            frames = np.flatnonzero(np.arange(len(hand)) % 23 != 7).astype(np.int16)
            columns = {"frame": frames, "x_face_0": np.zeros(len(frames), np.float32)}
            for side in ("left", "right"):
                points = hand[frames].astype(np.float32) * (1 if (side == "left") == signer % 2 else np.nan)
                columns |= {
                    f"{axis}_{side}_hand_{joint}": pa.array(points[:, joint, at], from_pandas=True)
                    for at, axis in enumerate("xyz")
                    for joint in range(21)
                }
            parts.append(pa.table(columns | {"sequence_id": np.full(len(frames), number)}))
            tables[table].append([path, signer, number, 100 + signer, text])
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        parquet.write_table(pa.concat_tables(parts), folder / path)
    for name, rows in tables.items():
        with (folder / name).open("w", newline="") as file:
            csv.writer(file).writerows([["path", "file_id", "sequence_id", "participant_id", "phrase"], *rows])
    return folder
