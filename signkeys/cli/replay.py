"""`signkeys replay`."""

import json
from pathlib import Path

from signkeys.capture.takes import holds_takes, read_takes
from signkeys.cli.messages import tell, user_choices
from signkeys.engine.replay import Replay, replay_file, replay_take
from signkeys.engine.sight import Sight
from signkeys.errors import SignKeysError


def replay_files(files: list[str], as_json: bool, profile: str | None) -> int:
    """Returns the exit status. A bad file is reported, and the others are still read."""
    (settings, personal), sight, status = user_choices(profile), Sight(), 0

    def show(result: Replay, title: str, **source: object) -> None:
        events = [{"t": round(each.time_s, 3), "action": each.action, "text": each.text} for each in result.events]
        print(
            json.dumps(source | {"text": result.text, "events": events}) if as_json else title + result.text, flush=True
        )

    for file in files:
        title = f"{file}: " if len(files) > 1 else ""
        try:
            if holds_takes(path := Path(file)):
                for number, take in enumerate(read_takes(path)):
                    result = replay_take(take, sight.recogniser, settings, personal=personal)
                    show(result, f"{title}take {number}: ", file=file, take=number)
            else:
                show(replay_file(path, sight, settings, personal=personal), title, file=file)
        except SignKeysError as error:
            tell(error)
            status = error.status
    return status
