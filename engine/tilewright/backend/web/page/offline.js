// The service worker. Every file but the page is named for its content, so no two exports mix.

const FILES = $files;
const CACHE = "tilewright " + registration.scope;
const PAGE = new URL("index.html", registration.scope).href;
const PATIENCE = 4000;

const wanted = FILES.map((file) => new URL(file, registration.scope).href);

/** Some hosts redirect `index.html`, and a browser refuses a page that comes as the end of a redirect. */
const asIfDirect = (response) => new Response(response.body, response);

async function keepAll() {
  const cache = await caches.open(CACHE);
  for (const url of wanted) {
    if (!(await cache.match(url))) await cache.add(new Request(url, { cache: "force-cache" }));
  }
  const page = await fetch(PAGE, { cache: "reload" }); // last, when all that it needs is here
  if (!page.ok) throw new Error(page.statusText);
  await cache.put(PAGE, page);
}

async function dropOthers() {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    if (request.url !== PAGE && !wanted.includes(request.url)) await cache.delete(request);
  }
  await clients.claim();
}

async function answer(request) {
  const address = new URL(request.url);
  const isPage = [PAGE, registration.scope].includes(address.origin + address.pathname);
  const kept = await caches.match(isPage ? PAGE : request, { cacheName: CACHE });
  if (!kept) return fetch(request);
  if (!isPage) return kept;
  const fresh = await fetch(PAGE, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE) }).catch(() => undefined);
  return asIfDirect(fresh?.ok ? fresh : kept);
}

addEventListener("install", (event) => event.waitUntil(keepAll().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(dropOthers()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
