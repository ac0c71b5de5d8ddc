// The browser's storage, and files to and from the player.

import { copyOf } from "./bytes.js";

const [MOST_FILES, MOST_BYTES] = [10000, 256 * 2 ** 20];

export const store = {
  everything() {
    try {
      return Object.entries(localStorage);
    } catch {
      return [];
    }
  },

  keys: () => store.everything().map(([key]) => key),

  /** What is wrong, or nothing. */
  set(key, value) {
    try {
      if (value) localStorage.setItem(key, value);
      else localStorage.removeItem(key);
      return "";
    } catch (error) {
      return error.name === "QuotaExceededError" ? "full" : "blocked";
    }
  },
};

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

/** Returns a function that asks for a file. One that is dropped on the page is taken too. */
export function takeFiles(send) {
  const open = async (file) => {
    if (file?.size > MOST_BYTES) send("too_large", file.name);
    else if (file) send("file", file.name, new Uint8Array(await file.arrayBuffer()));
  };
  const openFolder = async (folder) => {
    const files = [];
    let bytes = 0;
    for await (const [path, file] of filesIn(folder)) {
      if ((bytes += file.size) > MOST_BYTES || files.length > MOST_FILES) return send("too_large", folder.name);
      files.push([path, new Uint8Array(await file.arrayBuffer())]);
    }
    send("folder", folder.name, files);
  };
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json,.zip,image/*", hidden: true });
  document.body.append(input);
  input.addEventListener("change", () => open(input.files[0]).then(() => (input.value = "")));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const entry = event.dataTransfer.items?.[0]?.webkitGetAsEntry?.();
    if (entry?.isDirectory) openFolder(entry);
    else open(event.dataTransfer.files[0]);
  });
  return () => input.click();
}
