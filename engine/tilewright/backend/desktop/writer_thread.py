"""Writes autosaves on another thread, so that no frame waits for the disk."""

from collections.abc import Callable
from threading import Thread, current_thread

from tilewright.session.progress.player_folder import Writer


class WriterThread(Writer):
    _thread: Thread | None = None

    def start(self, work: Callable[[], object]) -> None:
        self.wait()
        self._thread = Thread(target=work)
        self._thread.start()

    def wait(self) -> None:
        if self._thread and self._thread is not current_thread():
            self._thread.join()
