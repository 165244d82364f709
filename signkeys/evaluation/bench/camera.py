"""A camera on loopback: an MJPEG stream that can be unplugged, frozen, delayed, damaged and shown other pictures."""

import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np


class LoopbackCamera:
    def __init__(self, pictures: Iterable[np.ndarray]) -> None:
        self.plugged_in, self.frozen, self.viewers = True, False, 0
        self.burst_s, self.damaged = 0.0, False
        """Frames are kept back, and sent together this often."""
        self.show(pictures)
        camera = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                camera._serve(self)

            def log_message(self, *_: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/video"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def show(self, pictures: Iterable[np.ndarray]) -> None:
        """Over and over, at 30 frames a second."""
        self._jpegs = [cv2.imencode(".jpg", each, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes() for each in pictures]
        self._start_s = time.monotonic()

    def close(self) -> None:
        self.plugged_in = False
        self._server.shutdown()
        self._server.server_close()

    def _serve(self, request: BaseHTTPRequestHandler) -> None:
        if not self.plugged_in or self.viewers:  # Like a webcam, it serves one program at a time.
            return request.send_error(503)
        self.viewers += 1
        with suppress(OSError):
            request.send_response(200)
            request.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            request.end_headers()
            kept, sent_s = b"", time.monotonic()
            while self.plugged_in:
                jpegs, ticks = self._jpegs, (time.monotonic() - self._start_s) * 30
                jpeg = jpegs[0 if self.frozen else int(ticks) % len(jpegs)][: 60 if self.damaged else None]
                kept += b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg)
                if time.monotonic() - sent_s >= self.burst_s:
                    request.wfile.write(kept)
                    kept, sent_s = b"", time.monotonic()
                time.sleep((1.01 - ticks % 1) / 30)
        self.viewers -= 1
        return None
