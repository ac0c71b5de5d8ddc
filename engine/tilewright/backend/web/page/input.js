// Passes keys, the pointer, touches and pads on.

import * as audio from "./audio.js";

const BROWSERS_OWN = /^F(5|11|12)$/;
const PIXELS_A_NOTCH = 100;

export function listen(canvas, send) {
  addEventListener("keydown", (event) => {
    const shortcut = event.metaKey || ((event.ctrlKey || event.altKey) && /^(Key|Digit|Tab|Equal|Minus)/.test(event.code));
    if (shortcut && !event.altKey && send("shortcut", event.key.toLowerCase(), event.shiftKey)) event.preventDefault();
    if (shortcut || !event.code || BROWSERS_OWN.test(event.code)) return;
    event.preventDefault();
    audio.wake();
    if (!event.repeat) send("key_down", event.code, event.key);
  });
  addEventListener("keyup", (event) => send("key_up", event.code));

  for (const what of ["down", "move", "up", "cancel"]) {
    canvas.addEventListener(`pointer${what}`, (event) => {
      const box = canvas.getBoundingClientRect();
      const place = [((event.clientX - box.x) * canvas.width) / box.width, ((event.clientY - box.y) * canvas.height) / box.height];
      if (what !== "move") audio.wake();
      if (what === "down") {
        focus(); // inside a frame, or the keys go to the page around it
        if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
      }
      if (event.pointerType === "touch") send("touch", what, event.pointerId, ...place);
      else if (what === "down" && event.button === 2) send("mouse", "right", ...place);
      else if (what === "move" || (what !== "cancel" && event.button === 0)) send("mouse", what, ...place);
    });
  }
  for (const name of ["contextmenu", "mousedown", "touchstart", "wheel"]) {
    canvas.addEventListener(name, (event) => event.preventDefault(), { passive: false });
  }
  canvas.addEventListener("wheel", (event) => send("wheel", -event.deltaY / (event.deltaMode ? 3 : PIXELS_A_NOTCH)));

  addEventListener("blur", () => send("away"));
  addEventListener("pagehide", () => send("away"));
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return audio.wake();
    send("away");
    audio.sleep();
  });
  addEventListener("beforeunload", (event) => send("leaving") && event.preventDefault());
  document.addEventListener("fullscreenchange", () => send("full_screen", !!document.fullscreenElement));
}

const pads = new Map();

/** Pads have no events, so they are looked at in each frame. */
export function pollPads(send) {
  let present = [];
  try {
    present = [...navigator.getGamepads()].filter(Boolean);
  } catch {
    // a frame may be denied them
  }
  for (const pad of present) {
    const axes = pad.axes.map((axis) => Math.round(20 * axis) / 20);
    const state = JSON.stringify([pad.index, pad.id, pad.buttons.map((button) => button.pressed), axes, pad.mapping === "standard"]);
    if (state !== pads.get(pad.index)) send("pad", state);
    pads.set(pad.index, state);
  }
  for (const [index, state] of pads) {
    if (present.some((pad) => pad.index === index)) continue;
    pads.delete(index);
    send("pad", JSON.stringify([index, JSON.parse(state)[1], null, [], true]));
  }
}
