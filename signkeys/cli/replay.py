"""`signkeys replay`."""

import json
from pathlib import Path

from signkeys.capture.takes import holds_takes, read_takes
from signkeys.core.errors import SignKeysError, tell
from signkeys.engine.replay import Replay, replay_file, replay_take
from signkeys.engine.scorer import FrameScorer
from signkeys.profiles.active import user_choices


def replay_files(files: list[str], as_json: bool, profile: str | None) -> int:
    """Returns the exit status. A bad file is reported, and the others are still read."""
    (settings, fitted), scorer, status = user_choices(profile), FrameScorer(), 0

    def show(result: Replay, title: str, **source: object) -> None:
        edits = [{"t": round(each.time_s, 3), "action": each.action, "text": each.text} for each in result.edits]
        found = source | {"text": result.text, "offered": result.offered, "events": edits}
        print(json.dumps(found) if as_json else title + result.text, flush=True)

    for file in files:
        title = f"{file}: " if len(files) > 1 else ""
        try:
            if holds_takes(path := Path(file)):
                for number, take in enumerate(read_takes(path)):
                    result = replay_take(take, scorer.recogniser, settings, fitted=fitted)
                    show(result, f"{title}take {number}: ", file=file, take=number)
            else:
                show(replay_file(path, scorer, settings, fitted=fitted), title, file=file)
        except SignKeysError as error:
            tell(error)
            status = error.status
    return status
