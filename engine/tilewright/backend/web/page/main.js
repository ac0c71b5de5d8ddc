// Starts the game, and runs its frames. All that the game does is in Python.

import * as audio from "./audio.js";
import { link, store, takeFiles } from "./files.js";
import { listen, pollPads } from "./input.js";
import * as raster from "./raster.js";
import { Renderer } from "./renderer.js";
import { download, startPython } from "./runtime.js";
import { typing } from "./typing.js";

const MOST_PIXELS = 3840 * 2160;

const { canvas, gl, progress, fail, offer, started, contents } = window.loading;
const painted = () => new Promise((done) => setTimeout(done, 20));
let host;

function send(...event) {
  return window.loading.failed ? undefined : host?.(...event);
}

function frame(seconds) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
  pollPads(send);
  send("frame", seconds, Math.max(1, Math.round(width * density)), Math.max(1, Math.round(height * density)), density);
}

function runFrames(before) {
  requestAnimationFrame((now) => {
    frame(Math.max(0, now - (before ?? now)) / 1000);
    runFrames(now);
  });
}

async function start() {
  const parts = await download(contents, (share) => progress(0.75 * share));
  const python = await startPython(parts);
  document.fonts.add(await new FontFace("Rubik", parts.font, { weight: "300 900" }).load());
  python.registerJsModule("tilewright_page", {
    renderer: new Renderer(canvas, gl, () => send("context_restored")),
    raster,
    audio,
    store,
    fail,
    typing: typing(canvas, send),
    address: () => location.href.split("#")[0],
    chooseFile: takeFiles(send),
    download: (name, bytes) => link(name, bytes).click(),
    offer: (label, name, bytes) => offer(Object.assign(link(name, bytes), { textContent: label })),
    fillScreen: (on) => (on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {}),
    showAddress(address) {
      if (address !== location.hash) history.replaceState(null, "", location.href.split("#")[0] + address);
    },
  });
  const steps = [
    () => python.unpackArchive(parts.libraries, "zip", { extractDir: "/export" }),
    () => python.unpackArchive(parts.games, "zip", { extractDir: "/export" }),
    () => python.runPython("import gc, sys; gc.disable(); sys.path.append('/export'); import numpy"),
    async () => (host = await python.pyimport("tilewright_tools.export.in_page").open_window(matchMedia("(pointer: coarse)").matches, navigator.languages.join(":"))),
  ];
  for (const [done, step] of steps.entries()) {
    progress(0.8 + 0.05 * done);
    await painted();
    await step();
  }
  send("address", location.hash);
  await send("waiting");
  frame(0);
  send("ready");
  listen(canvas, send);
  canvas.addEventListener("webglcontextlost", () => send("away"));
  runFrames();
  started(() => JSON.parse(send("report") ?? "null"));
}

start()
  .then(() => navigator.serviceWorker?.register("offline.js").catch(() => {}))
  .catch((error) => {
    console.error(error);
    fail("The game could not be loaded, so check the connection and reload the page.");
  });
