// What every page shares: the look, the menu, copy buttons, and htmx's manners.
(() => {
  const root = document.documentElement;
  const Parlour = (window.Parlour ??= {});
  const on = Parlour.on = (name, selector, handle) => document.addEventListener(name, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });

  // A pause in milliseconds, scaled to the pace that the player chose.
  Parlour.paced = (ms) => ms * ({ brisk: 0.5, instant: 0 }[root.dataset.pace] ?? 1);
  Parlour.still = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

  function setLook(name, value) {
    root.dataset[name] = value;
    document.cookie = `${name}=${value}; path=/; max-age=31536000; samesite=lax`;
    for (const input of document.querySelectorAll(`[data-look] [name=${name}]`)) {
      input.checked = input.value === value;
    }
    if (name !== "sound") return;
    document.querySelector("[data-sound-switch]").setAttribute("aria-pressed", value === "on");
    Parlour.sound("peg");
  }
  Parlour.setLook = setLook;
  on("change", "[data-look] input", (input) => setLook(input.name, input.value));
  on("click", "[data-sound-switch]", () => setLook("sound", root.dataset.sound === "on" ? "off" : "on"));

  document.addEventListener("click", (event) => {
    for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(event.target);
  });
  on("keydown", ".menu[open]", (menu, event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });

  // The clipboard API exists only on HTTPS and localhost, and a family's own server is neither.
  function copyBySelection(text) {
    const field = Object.assign(document.createElement("textarea"), { value: text, className: "visually-hidden" });
    document.body.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    return copied;
  }
  on("click", "[data-copy]", async (button) => {
    const text = button.dataset.copy;
    const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false) || copyBySelection(text);
    button.focus();
    if (!copied) return;
    const note = document.getElementById("copied");
    note.hidden = false;
    setTimeout(() => { note.hidden = true; }, 2000);
  });

  // A button looks pressed from the tap until the server has answered.
  const release = (within) => {
    for (const button of within.querySelectorAll(".pressed")) button.classList.remove("pressed");
  };
  document.addEventListener("submit", (event) => event.submitter?.classList.add("pressed"), true);
  document.addEventListener("htmx:afterRequest", (event) => release(event.detail.elt));
  addEventListener("pageshow", () => release(document));

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const token = document.querySelector("[name=csrfmiddlewaretoken]");
    if (token && detail.verb !== "get") detail.headers["X-CSRFToken"] = token.value;
  });
  let fading;
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.requestConfig.verb === "get") return;
    const banner = document.getElementById("not-sent");
    const words = banner.querySelector("span");
    const explained = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    words.textContent = (explained && detail.xhr.responseText) || words.dataset.usual;
    banner.hidden = Boolean(detail.successful);
    clearTimeout(fading);
    fading = setTimeout(() => { banner.hidden = true; }, 8000);
  });

  if ("serviceWorker" in navigator) {
    addEventListener("load", () => navigator.serviceWorker.register("/sw.js").catch(() => {}));
  }
})();
