"""Keeps the camera open, opens it again when it fails, and never takes it from another program."""

import math

import numpy as np

from signkeys.capture.source import Source, is_file
from signkeys.core.addresses import is_url
from signkeys.core.edits import State
from signkeys.core.errors import SignKeysError
from signkeys.core.frame import Frame
from signkeys.service.machine import Machine
from signkeys.service.rate import SLOWED, FrameRate, too_slow

_WAIT_S, _RETRY_S = 0.1, 1.0
# A call lets go of the camera for a moment between its preview and the call itself.
_FREE_S, _FREE_AFTER_LOAN_S = 2.5, 4.0
_UNCLAIMED_LOAN_S = 300.0
_SUSPENDED_S = 4.0  # The service never waits this long between two reads, unless the computer has slept.


class ReconnectingCamera:
    def __init__(self, name: str, machine: Machine) -> None:
        """`name` is as for `--source`. A recording plays on in every state, since it could only start again."""
        self.name, self.problem = name, ""
        self.rate = FrameRate()
        self.frame: Frame | None = None
        """The last, unless the camera has failed or been closed since."""
        self._machine, self._clock, self._recording, self._wanted = machine, machine.clock, is_file(name), False
        self._source: Source | None = None
        self._last_picture: np.ndarray | None = None
        self._try_s = self._released_s = self._read_s = self._used_s = -math.inf

    @property
    def playing(self) -> bool:
        return self._recording and self._source is not None

    @property
    def notice(self) -> str:
        return SLOWED if self._source and self._source.slowed and not self.rate.problem else ""

    def follow(self, state: State) -> None:
        was_wanted, self._wanted = self._wanted, self._recording or state in (State.TYPING, State.STANDBY)
        if not self._wanted:
            self.close()
            self.problem, self._released_s, self._used_s = "", self._clock.now_s(), -math.inf
        elif not was_wanted:
            self._open(None)

    def close(self) -> None:
        if self._source:
            self._source.close()
        self._source, self.frame, self.rate = None, None, FrameRate()

    def read(self, resting: bool) -> Frame | None:
        """Raises when the camera fails, and a later call opens it again."""
        if self._source is None:
            self._clock.sleep(_WAIT_S)
            if self._wanted and self._due():
                self._reopen()
            return None
        resting = resting and self.frame is not None and not too_slow(self.rate.fps)
        try:
            try:
                frame = self._source.read(_WAIT_S, resting)
            finally:  # After a sleep the camera may seem frozen or lost, which is not the cause.
                self._check_for_sleep()
        except Exception as error:
            if not self._recording:
                self.close()
                self._try_s = self._clock.now_s() + _RETRY_S
                self.problem = str(error) if isinstance(error, SignKeysError) else ""
            raise
        if frame:
            self.frame, self._last_picture, self.problem = frame, frame.picture, ""
            if resting and not self._recording:
                self.rate.pause()
            else:
                self.rate.count(frame.time_s, self._recording or not frame.repeated)
        return frame

    def given_back(self) -> bool:
        """The other program has had the camera and finished with it, or none has come for it in five minutes."""
        if self._recording or not (self._due() and self._free_for(_FREE_AFTER_LOAN_S)):
            return self._recording
        return self._used_s > -math.inf or self._clock.now_s() - self._released_s > _UNCLAIMED_LOAN_S

    def _check_for_sleep(self) -> None:
        before_s, self._read_s = self._read_s, self._clock.waited_s()
        if self.frame and not self._recording and abs(self._read_s - before_s) > _SUSPENDED_S:
            raise SignKeysError("The computer has been asleep. The camera is starting again.")

    def _reopen(self) -> None:
        if is_url(self.name) or self._free_for(_FREE_S):
            self._open(self._last_picture)
        else:
            self.problem = "Another program is using the camera. SignKeys comes back when that has finished."

    def _open(self, frozen_on: np.ndarray | None) -> None:
        try:
            self._source = self._machine.open_source(self.name, frozen_on)
        except SignKeysError as error:
            self.problem = str(error)

    def _due(self) -> bool:
        if due := self._clock.now_s() >= self._try_s:
            self._try_s = self._clock.now_s() + _RETRY_S / 2
        return due

    def _free_for(self, free_s: float) -> bool:
        if self._machine.camera_in_use(self.name):
            self._used_s = self._clock.now_s()
        return self._clock.now_s() - self._used_s > free_s
