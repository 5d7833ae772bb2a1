// Turns on notifications for this device: asks the browser, then posts its subscription.

const form = document.getElementById("push");
const problem = document.getElementById("push-problem");

function explain(sentence) {
  problem.textContent = sentence;
  problem.hidden = false;
}

async function subscribe() {
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const options = { userVisibleOnly: true, applicationServerKey: form.dataset.key };
  try {
    return await pushManager.subscribe(options);
  } catch (error) {
    if (error.name !== "InvalidStateError") throw error;
    // It was subscribed under another installation key.
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  }
}

if ("serviceWorker" in navigator && "PushManager" in window) {
  document.getElementById("push-unsupported").hidden = true;
  form.hidden = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if ((await Notification.requestPermission()) !== "granted") {
      explain("This browser is blocking notifications. Allow them in its settings for this site, then try again.");
      return;
    }
    try {
      form.elements.subscription.value = JSON.stringify(await subscribe());
      form.submit();
    } catch {
      explain("This browser could not reach its notification service. Check the connection, then try again.");
    }
  });
}
