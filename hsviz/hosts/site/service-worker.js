/**
 * Keeps a copy of the site, so that it works with no network. build.py puts `site` in front of this text.
 * A page names the folder of its own version, whose files never change, so two versions cannot mix.
 */
/* global site, clients, registration, skipWaiting */

const PATIENCE_MS = 2500; // for a page from the network, before the copy is shown

const family = `hsviz ${registration.scope} `;
const own = family + site.folder;

async function install() {
  const cache = await caches.open(own);
  const pages = site.pages.map(async (path) => {
    const text = await (await fetch(`${path}index.html`, { cache: "no-cache" })).text();
    if (!text.includes(site.folder)) throw new Error("The site is being replaced.");
    await cache.put(`${path}index.html`, new Response(text, { headers: { "Content-Type": "text/html" } }));
  });
  const files = site.files.map((name) => new Request(`${site.folder}/${name}`, { cache: "force-cache" }));
  await Promise.all([...pages, cache.addAll(files)]);
  await skipWaiting();
}

/** Another tab may still be running the version before this one. */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(family) && name !== own);
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(registration.scope)).length > 1) older.pop();
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

/** The network comes first, so that a rebuilt site shows at once. */
async function page(request, path) {
  const url = new URL(request.url);
  const copy = async () =>
    /(\/|\.html)$/.test(url.pathname)
      ? caches.match(`${path}index.html`, { cacheName: own })
      : Response.redirect(`${url.pathname}/${url.search}`);
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = await Promise.race([fetch(request, { cache: "no-cache" }).catch(() => null), slow]);
  return fresh && fresh.status < 500 ? fresh : ((await copy()) ?? fetch(request));
}

function onFetch(event) {
  const { request } = event;
  const relative = request.url.slice(registration.scope.length).split(/[?#]/)[0];
  if (request.method !== "GET" || !request.url.startsWith(registration.scope)) return;
  const path = site.pages.find((each) => [each, `${each}index.html`, each.slice(0, -1)].includes(relative));
  if (request.mode === "navigate" && path !== undefined) event.respondWith(page(request, path));
  else if (relative.startsWith("hsviz-"))
    event.respondWith(caches.match(request, { ignoreVary: true }).then((copy) => copy ?? fetch(request)));
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", onFetch);
