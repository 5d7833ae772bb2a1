// Shows notifications, and one page when offline. It keeps nothing of the household's.

const CACHE = "offline-2";
const OFFLINE = ["/offline", "/static/base.css", "/static/forms.css"];

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(OFFLINE)).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  event.waitUntil(forgetOldCaches().then(() => self.clients.claim()));
});

async function forgetOldCaches() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.mode === "navigate" ? "/offline" : new URL(request.url).pathname;
  // A form that cannot be sent keeps the browser's own error, which offers to send it again.
  if (request.method !== "GET" || !OFFLINE.includes(path)) return;
  event.respondWith(fetch(request).catch(() => caches.match(path)));
});

self.addEventListener("push", (event) => {
  const { title, body, url, tag, urgent } = event.data.json();
  event.waitUntil(
    self.registration.showNotification(title, {
      body,
      tag, // The same on a retry, so that it shows once.
      data: { url },
      icon: "/static/app/icon-192.png",
      requireInteraction: urgent,
    }),
  );
});

// The first tap opens the card, and the second is its button. A notification approves nothing.
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(new URL(event.notification.data.url, self.location.origin)));
});

async function show(url) {
  if (url.origin !== self.location.origin) return;
  // Only a window that is already on that page is reused: another may hold a half-typed form.
  const windows = await self.clients.matchAll({ type: "window" });
  const there = windows.find((each) => new URL(each.url).pathname === url.pathname);
  if (!there) return self.clients.openWindow(url.href);
  // A new query makes it load afresh, where a new fragment alone would show the old cards.
  url.searchParams.set("opened", Date.now());
  await (await there.navigate(url.href))?.focus();
}
