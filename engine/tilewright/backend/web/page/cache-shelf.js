// Keeps files in the Cache API, which has no transactions. Each version of a file has an address of its own, and a
// change counts from the one step in which the index is replaced.

const INDEX = "/index";

export class CacheShelf {
  constructor(name) {
    this.name = name;
  }

  async open() {
    this.cache = await caches.open(this.name);
    await this.read([]);
    return this;
  }

  /** All tabs take turns, in the order in which they asked. The index has [address, time] by name. */
  withIndex(use) {
    return navigator.locks.request(this.name, async () => {
      const stored = await this.cache.match(INDEX);
      return use(new Map(stored ? await stored.json() : []));
    });
  }

  read(names) {
    return this.withIndex((index) => Promise.all((names ?? [...index.keys()]).map((name) => this.entry(name, index))));
  }

  async entry(name, index) {
    const [address, time] = index.get(name) ?? [];
    const response = address && (await this.cache.match(address));
    return response ? [name, new Uint8Array(await response.arrayBuffer()), time] : [name];
  }

  write(entries) {
    return this.withIndex(async (index) => {
      const next = new Map(index);
      let current = index;
      try {
        for (const [name, bytes, time] of entries) {
          next.delete(name);
          if (bytes) next.set(name, [await this.add(bytes), time]);
        }
        await this.cache.put(INDEX, new Response(JSON.stringify([...next])));
        current = next;
      } finally {
        await this.dropAllBut(current).catch(() => {});
      }
    });
  }

  async add(bytes) {
    const address = `/${crypto.randomUUID()}`;
    await this.cache.put(address, new Response(bytes));
    return address;
  }

  /** Earlier versions, and whatever a change that failed or was cut off has left. */
  async dropAllBut(index) {
    const wanted = new Set([INDEX, ...[...index.values()].map(([address]) => address)]);
    for (const request of await this.cache.keys()) {
      if (!wanted.has(new URL(request.url).pathname)) await this.cache.delete(request);
    }
  }
}
