// Files to and from the player.

import { copyOf } from "./bytes.js";

const [MOST_FILES, MOST_BYTES] = [10000, 256 * 2 ** 20];

export function link(name, bytes) {
  const href = URL.createObjectURL(new Blob([copyOf(bytes)], { type: "application/octet-stream" }));
  return Object.assign(document.createElement("a"), { href, download: name });
}

async function* filesIn(folder, path = "") {
  const reader = folder.createReader();
  for (let entries; (entries = await new Promise((...settle) => reader.readEntries(...settle))).length; ) {
    for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
      if (entry.isDirectory) yield* filesIn(entry, `${path}${entry.name}/`);
      else yield [path + entry.name, await new Promise((...settle) => entry.file(...settle))];
    }
  }
}

/** Returns a function that asks for a file. One that is dropped on the page is taken too, and several count as a folder. */
export function takeFiles(send) {
  const open = async (chosen) => {
    if (chosen.length > 1) return openAll("files", chosen.map((file) => [file.name, file]));
    const [file] = chosen;
    if (file?.size > MOST_BYTES) send("too_large", file.name);
    else if (file) send("file", file.name, new Uint8Array(await file.arrayBuffer()));
  };
  const openAll = async (name, entries) => {
    const files = [];
    let bytes = 0;
    for await (const [path, file] of entries) {
      if ((bytes += file.size) > MOST_BYTES || files.length > MOST_FILES) return send("too_large", name);
      files.push([path, new Uint8Array(await file.arrayBuffer())]);
    }
    send("folder", name, files);
  };
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
  document.body.append(input);
  input.addEventListener("change", () => open([...input.files]).then(() => (input.value = "")));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const entry = event.dataTransfer.items?.[0]?.webkitGetAsEntry?.();
    if (entry?.isDirectory) openAll(entry.name, filesIn(entry));
    else open([...event.dataTransfer.files]);
  });
  return () => input.click();
}
