// Starts the game, and runs its frames. All that the game does is in Python.

import * as audio from "./audio.js";
import { localEntries, openDatabase } from "./database.js";
import { link, takeFiles } from "./files.js";
import { followHistory } from "./history.js";
import { listen, pollPads } from "./input.js";
import { network } from "./network.js";
import { showStrip, spinWhileHeld, untilPixelsCanBeRead } from "./overlays.js";
import * as raster from "./raster.js";
import { Renderer } from "./renderer.js";
import { download, startPython } from "./runtime.js";
import { typing } from "./typing.js";

const MOST_PIXELS = 3840 * 2160;

const { canvas, gl, progress, fail, offer, started, contents } = window.loading;
const painted = () => new Promise((done) => setTimeout(done, 20));
let host, finishing;

function send(...event) {
  return window.loading.failed ? undefined : host?.(...event);
}

/** Whether it is still to be finished. */
function frame(seconds) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
  pollPads(send);
  return send("frame", seconds, Math.max(1, Math.round(width * density)), Math.max(1, Math.round(height * density)), density);
}

async function finishFrame() {
  do await new Promise((done) => setTimeout(done));
  while (send("finish_frame"));
}

function runFrames(before) {
  requestAnimationFrame((now) => {
    if (frame(Math.max(0, now - (before ?? now)) / 1000)) finishing ??= finishFrame().then(() => (finishing = undefined));
    runFrames(now);
  });
}

/** As Python sees it. Its lists are copied at once, since they are gone when the call returns. */
function forPython(database) {
  return {
    lasts: database.lasts,
    read: (names) => database.read(names?.toJs()),
    write: (entries) => database.write(entries.toJs()),
  };
}

async function start() {
  const missed = [];
  const [parts, database] = await Promise.all([
    download(contents, (share) => progress(0.75 * share)),
    openDatabase(contents.identity, (names) => (host ? send("stored", names) : missed.push(names))),
    untilPixelsCanBeRead(raster.canReadPixels, window.loading),
  ]);
  const showScreens = followHistory((address) => send("address", address));
  const python = await startPython(parts);
  document.fonts.add(await new FontFace("Rubik", parts.font, { weight: "300 900" }).load());
  python.registerJsModule("tilewright_page", {
    renderer: new Renderer(canvas, gl, () => send("context_restored")),
    raster,
    audio,
    database: forPython(database),
    network: network(contents.relay),
    localEntries,
    showStrip,
    canFillScreen: Boolean(document.fullscreenEnabled),
    fail,
    typing: typing(canvas, send),
    address: () => location.href.split("#")[0],
    chooseFile: takeFiles(send),
    download: (name, bytes) => link(name, bytes).click(),
    offer: (label, name, bytes) => offer(Object.assign(link(name, bytes), { textContent: label })),
    fillScreen: (on) => (on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {}),
    showScreens: (addresses) => showScreens(addresses.toJs()),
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
  for (const names of missed) send("stored", names);
  send("address", location.hash);
  await send("waiting");
  await painted();
  if (frame(0)) await finishFrame();
  send("ready");
  listen(canvas, send);
  canvas.addEventListener("webglcontextlost", () => send("away"));
  runFrames();
  spinWhileHeld();
  started(() => JSON.parse(send("report") ?? "null"));
}

start()
  .then(() => navigator.serviceWorker?.register("offline.js").catch(() => {}))
  .catch((error) => {
    console.error(error);
    fail("The game could not be loaded, so check the connection and reload the page.");
  });
