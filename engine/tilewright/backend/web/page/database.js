// Where the player's files last. An entry is [name, bytes, time], or [name] for a file that is not there.

import { CacheShelf } from "./cache-shelf.js";

const FILES = "files";
const NO_FILE = "?";

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

class IndexedShelf {
  constructor(name) {
    this.name = name;
  }

  async open() {
    const request = indexedDB.open(this.name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(FILES);
    const connection = (this.connection = await settled(request));
    connection.onversionchange = () => connection.close();
    return this;
  }

  /** With no wait, so that a page which is closing still gets its work in; unless the browser has cut the connection. */
  inTransaction(mode, use) {
    const begin = () => this.connection.transaction(FILES, mode).objectStore(FILES);
    let files;
    try {
      files = begin();
    } catch {
      return this.open().then(() => use(begin()));
    }
    return use(files);
  }

  read(names) {
    return this.inTransaction("readonly", async (files) => {
      const wanted = names ?? (await settled(files.getAllKeys()));
      const found = await Promise.all(wanted.map((name) => settled(files.get(name))));
      return wanted.map((name, at) => (found[at] ? [name, found[at].bytes, found[at].time] : [name]));
    });
  }

  write(entries) {
    return this.inTransaction("readwrite", (files) => {
      const { transaction } = files;
      return new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
        try {
          for (const [name, bytes, time] of entries) {
            if (bytes) files.put({ bytes, time }, name);
            else files.delete(name);
          }
          transaction.commit?.();
        } catch (error) {
          reject(error);
          transaction.abort();
        }
      });
    });
  }
}

/** For a browser that lets the page keep nothing. The files are then in Python's memory alone. */
const NO_SHELF = { read: async () => [], write: async () => {} };

/** WebKit forgets such a frame's IndexedDB and local storage when it quits, but keeps its caches. */
function isForeignFrameInWebKit() {
  return navigator.vendor.startsWith("Apple") && [...(location.ancestorOrigins ?? [])].some((one) => one !== location.origin);
}

async function bestShelf(name) {
  const forgetsIndexed = isForeignFrameInWebKit();
  const cached = forgetsIndexed && (await new CacheShelf(name).open().catch(() => {}));
  if (cached) return { shelf: cached, lasts: true };
  const indexed = await new IndexedShelf(name).open().catch(() => {});
  return { shelf: indexed ?? NO_SHELF, lasts: Boolean(indexed) && !forgetsIndexed };
}

/** `changed` hears the names that another tab has written; with no names, any may have been. */
export async function openDatabase(identity, changed) {
  const name = `tilewright/${identity}`;
  const { shelf, lasts } = await bestShelf(name);
  const tabs = shelf === NO_SHELF ? undefined : new BroadcastChannel(name);
  tabs?.addEventListener("message", (event) => changed(event.data));
  addEventListener("pageshow", (event) => event.persisted && changed());
  let hasAskedToKeep = false;

  return {
    lasts,
    read: (names) => shelf.read(names),

    /** What is wrong, or nothing. */
    async write(entries) {
      try {
        await shelf.write(entries);
      } catch (error) {
        if (error?.name !== "QuotaExceededError") return "blocked";
        // After a refusal, Chromium sometimes refuses small writes too, probably from a stale count of the room in use.
        // A deletion is allowed in a full store, so one is committed to prompt a new count.
        await shelf.write([[NO_FILE]]).catch(() => {});
        return "full";
      }
      tabs?.postMessage(entries.map(([name]) => name));
      // Firefox asks the player, so this waits until there is something to keep.
      if (lasts && !hasAskedToKeep) navigator.storage?.persist?.().catch(() => {});
      hasAskedToKeep = true;
      return "";
    },
  };
}

/** What earlier releases stored. */
export function localEntries() {
  try {
    return Object.entries(localStorage);
  } catch {
    return [];
  }
}
