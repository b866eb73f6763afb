// Turns web push on for this browser, by filling in and sending the form on the settings page.
(async () => {
  "use strict";

  const form = document.getElementById("add-device");
  if (!form) return;

  function explain(problem) {
    for (const name of ["unsupported", "denied", "failed"]) {
      document.getElementById(`push-${name}`).hidden = name !== problem;
    }
  }

  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    return explain("unsupported");
  }

  const key = Uint8Array.from(atob(form.dataset.key.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  const { pushManager } = await navigator.serviceWorker.ready;
  const held = await pushManager.getSubscription().catch(() => null);
  const isOurs = held && `${new Uint8Array(held.options.applicationServerKey)}` === `${key}`;
  form.hidden = Boolean(isOurs) && held.endpoint === form.dataset.endpoint;

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = form.querySelector("button");
    button.disabled = true;
    try {
      if (await Notification.requestPermission() !== "granted") return explain("denied");
      // One made for another key of the site's would be refused at every send.
      if (held && !isOurs) await held.unsubscribe();
      const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
      const { endpoint, keys } = subscription.toJSON();
      for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
      form.submit();
    } catch {
      explain("failed");
    } finally {
      button.disabled = false;
      button.classList.remove("pressed");
    }
  });
})();
