// The worker gives the installed app its offline page, and receives notifications.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
