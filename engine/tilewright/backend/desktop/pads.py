"""The desktop's game pads."""

import contextlib
from typing import Any

from tilewright.backend.pad_keys import PadKeys
from tilewright.graphics.languages.translation import tr


class DesktopPads(PadKeys):
    def watch(self) -> None:
        """Take the pads that are there and any that come. A system with no input devices has none."""
        try:
            from pyglet.input import ControllerManager

            self._source = ControllerManager()
            present = self._source.get_controllers()
        except Exception:  # each platform's device layer fails in its own way
            return
        self._source.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
        for pad in present:
            self.on_connect(pad)

    def on_connect(self, pad: Any) -> None:
        if pad in self._held:
            return
        try:
            pad.open()
        except Exception as error:  # as above
            self._shell.notices.warn(
                tr("The pad {name} cannot be opened ({error}). Keys and mouse still work.", name=pad.name, error=error)
            )
            return
        self.plug(pad)
        pad.push_handlers(self)

    def on_disconnect(self, pad: Any) -> None:
        if pad not in self._held:
            return
        pad.remove_handlers(self)
        with contextlib.suppress(Exception):  # the device is gone, and closing may say so
            pad.close()
        self.unplug(pad, pad.name)
