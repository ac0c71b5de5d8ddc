// The browser's storage, and files to and from the player.

import { copyOf } from "./bytes.js";

export const store = {
  everything() {
    try {
      return Object.entries(localStorage);
    } catch {
      return [];
    }
  },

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
  const href = URL.createObjectURL(new Blob([copyOf(bytes)], { type: "application/json" }));
  return Object.assign(document.createElement("a"), { href, download: name });
}

/** Returns a function that asks for a file. One that is dropped on the page is taken too. */
export function takeFiles(send) {
  const open = async (file) => file && send("file", file.name, new Uint8Array(await file.arrayBuffer()));
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json,application/json", hidden: true });
  document.body.append(input);
  input.addEventListener("change", () => open(input.files[0]).then(() => (input.value = "")));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
  return () => input.click();
}
