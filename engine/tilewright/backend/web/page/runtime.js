// Downloads and starts Python. The parts are compressed by the export, so that it matters little how a host serves them.
// They are in zlib's format and not gzip's, since itch.io has the browser unpack any file that looks like gzip.

async function unpacked(url, count) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, out) {
      count(chunk.length);
      out.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** Each part by name. `progress` is told the share that has come. */
export async function download({ parts, bytes }, progress) {
  let come = 0;
  const count = (more) => progress((come += more) / bytes);
  return Object.fromEntries(await Promise.all(Object.entries(parts).map(async ([name, url]) => [name, await unpacked(url, count)])));
}

export async function startPython(parts) {
  const address = (name, type) => URL.createObjectURL(new Blob([parts[name]], { type }));
  const [{ loadPyodide }, module] = await Promise.all(["loader", "module"].map((name) => import(address(name, "text/javascript"))));
  // Pyodide can be handed every part but this one, which it fetches.
  const fetchAsUsual = globalThis.fetch;
  globalThis.fetch = async (url, ...more) =>
    String(url).endsWith("pyodide.asm.wasm")
      ? new Response(parts.wasm, { headers: { "Content-Type": "application/wasm" } })
      : fetchAsUsual(url, ...more);
  try {
    return await loadPyodide({
      indexURL: new URL(".", location.href).href,
      createPyodideModule: module.default,
      stdLibURL: address("stdlib", "application/zip"),
      lockFileContents: JSON.parse(new TextDecoder().decode(parts.lock)),
    });
  } finally {
    globalThis.fetch = fetchAsUsual;
  }
}
