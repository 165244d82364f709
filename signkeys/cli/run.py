"""`signkeys run`, and the windows that other commands open."""

import json
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

from signkeys.capture.devices import open_device
from signkeys.capture.source import is_file, read_recording
from signkeys.core.addresses import is_url
from signkeys.core.edits import Action, State, WindowKind
from signkeys.core.errors import NoCameraError, SignKeysError, tell
from signkeys.output.keyboard import NoKeyboard
from signkeys.platform.current import SYSTEM
from signkeys.profiles.folder import Profiles
from signkeys.profiles.signer_config import SignerConfig
from signkeys.service.control import Ask, ControlChannel, Request, WindowRequest, ask, awaited
from signkeys.service.events import Edited, Event, SettingsChanged, StatusChanged
from signkeys.service.hotkey import Hotkey
from signkeys.service.jobs import JobQueue
from signkeys.service.log import start_log
from signkeys.service.machine import Machine
from signkeys.service.service import Service
from signkeys.service.states import Cause
from signkeys.settings.config import Config
from signkeys.settings.store import config_folder, profiles_folder, remove_parts, state_folder
from signkeys.ui.display import start_qt

_HEAD_START_S = 0.3
_STOP_PATIENCE_S = 3.0  # A driver may hang.
_STATES = {
    State.STANDBY: "On standby. To wake it, hold up the wake sign until this changes.",
    State.TYPING: "Typing into the focused window.",
    State.OFF: "Off.",
    State.LENT: "The camera is lent, until another program has finished with it.",
}


def run_service(
    source: str | None,
    profile: str | None = None,
    awake: bool = False,
    ui: bool = True,
    need_camera: bool = False,
    only: WindowRequest | None = None,
    keys: bool = True,
) -> None:
    """With `only`, that window is all that is shown, and closing it ends the program."""
    config = SignerConfig(camera=source, profile=profile and Profiles().load(profile).name)
    if recording := bool(source) and is_file(config.settings.camera):
        read_recording(Path(config.settings.camera)).close()
    claim, channel = SYSTEM.claim_instance(), None
    if claim is None and ui:
        return tell(ask(only or WindowRequest(WindowKind.MENU)))
    if claim is None and not recording:
        raise SignKeysError("SignKeys is running already.")
    with ExitStack() as cleanup:
        try:
            channel = cleanup.enter_context(closing(ControlChannel())) if claim else None
        except SignKeysError as error:
            tell(error)
        if need_camera:
            _check_for_camera(config.settings.camera)
        if ui:
            SYSTEM.qt_platform()  # With no display, that is the one message.
        for folder in (config_folder(), profiles_folder(), state_folder()):
            remove_parts(folder)
        start_log()
        machine = Machine() if keys else Machine(open_keyboard=NoKeyboard)
        service, stops = Service(config, machine, awake, must_start=not ui), list[Future[None]]()
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: stops.append(service.stop()))
        service.subscribe(_Console(ui).hear)
        if ui:
            return _run_behind_windows(service, config, channel, only, not (awake or source), stops)
        hotkey = Hotkey(service)
        service.subscribe(
            lambda event: hotkey.follow(event.settings.hotkey) if isinstance(event, SettingsChanged) else None
        )
        if channel:
            channel.serve(partial(answer, service, None))
        return service.run()


def open_window(source: str | None, kind: WindowKind, profile: str, text: str = "", command: bool = False) -> None:
    run_service(source, only=WindowRequest(kind, Profiles().load_or_new(profile).name, text, command))


def answer(service: Service, show: Callable[[WindowRequest], None] | None, request: Request) -> str:
    if request is Ask.TOGGLE:
        return awaited(service.change_state(Cause.TOGGLED))
    if request is Ask.REPORT:
        return json.dumps(awaited(service.report()))
    if show is None:
        raise SignKeysError("SignKeys is running already, with no windows.")
    show(request)
    return "SignKeys is running already, and has opened its window."


def _run_behind_windows(
    service: Service,
    config: Config,
    channel: ControlChannel | None,
    only: WindowRequest | None,
    welcome: bool,
    stops: list,
) -> None:
    """The service gets a head start on Qt, which is slow to load and would hold it up."""
    jobs, ready = JobQueue(), threading.Event()
    ended = jobs.put(service.run)
    service.subscribe(lambda event: ready.set() if isinstance(event, StatusChanged) and event.status.ready else None)

    def serve() -> None:
        with suppress(Exception):  # `ended` has it.
            jobs.do_next()

    threading.Thread(target=serve, name="service", daemon=True).start()
    try:
        ready.wait(_HEAD_START_S)
        application = start_qt()
        from signkeys.ui.app import Windows, show_windows
        from signkeys.ui.link import ServiceLink

        windows = Windows(application, ServiceLink(service, config))
        if channel:
            channel.serve(partial(answer, service, windows.link.window_wanted.emit))
        show_windows(application, windows, only, welcome, lambda: ended.done() or bool(stops))
    finally:
        service.stop()
        wait([ended], _STOP_PATIENCE_S)
    if ended.done():
        ended.result()


def _check_for_camera(source: str) -> None:
    try:
        if not is_file(source) and not is_url(source):
            open_device(source).video.release()
    except NoCameraError:
        raise
    except SignKeysError:
        pass  # There is one, and the tray will say what is wrong with it.


class _Console:
    """Says on standard error what the tray shows."""

    def __init__(self, ui: bool) -> None:
        self._ui, self._said = ui, list[str]()

    def hear(self, event: Event) -> None:
        new: list[str] = []
        match event:
            case StatusChanged(status):
                state = _STATES[status.state] if status.ready and not status.problem else ""
                lines = [line for line in (*status.notices, status.problem, state) if line]
                new, self._said = [line for line in lines if line not in self._said], lines
            case Edited(edits):
                modes = (each.text for each in edits if each.action is Action.MODE)
                new = [f"{mode.capitalize()}." for mode in modes if not isinstance(mode, State)]
                if not self._ui and any(each.action is Action.OPEN for each in edits):
                    new.append("No window opens with --no-ui.")
        with suppress(OSError):  # The terminal that started us may have closed.
            for line in new:
                tell(line)
