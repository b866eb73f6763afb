// Steps and plays through a record. The server renders each position.
(() => {
  const table = document.getElementById("table");
  const play = document.getElementById("play");
  const slider = document.querySelector("#seek [name=at]");
  const stride = Number(play.dataset.stride);
  const last = Number(slider.max);
  const at = () => Number(document.getElementById("after").value);
  let direction = "play" in play.dataset ? 1 : 0;
  let timer;

  function address(number) {
    const url = new URL(location);
    url.searchParams.delete("after");
    url.searchParams.delete("play");
    url.searchParams.set("at", Math.max(0, Math.min(last, number)));
    return url;
  }

  function go(number, { acted = false } = {}) {
    clearTimeout(timer);
    const url = address(number);
    if (acted) url.searchParams.set("after", at());
    htmx.ajax("GET", url.pathname + url.search, { source: play, swap: "none" }).catch(() => {});
  }

  function setDirection(value) {
    direction = value;
    for (const button of play.querySelectorAll("[data-direction]")) {
      button.setAttribute("aria-pressed", Number(button.dataset.direction) === direction);
    }
  }

  const advance = () => go(at() + (direction > 0 ? stride : -1), { acted: direction > 0 });

  function toggle(wanted) {
    clearTimeout(timer);
    setDirection(direction === wanted ? 0 : wanted);
    if (direction > 0 && at() === last) go(0);
    else if (direction) advance();
    // A board that acts out several moves at a time says how far it has got.
    else if (Parlour.board.isTelling()) go(Number(document.getElementById("board").dataset.reached ?? at()));
  }

  function step(number) {
    setDirection(0);
    go(number, { acted: number === at() + 1 });
  }

  // The form's fields are for browsers with no JavaScript.
  play.addEventListener("htmx:configRequest", ({ detail }) => {
    for (const name of [...detail.formData.keys()]) detail.formData.delete(name);
  });
  play.addEventListener("submit", (event) => {
    event.preventDefault();
    step(Number(event.submitter.value));
  });
  play.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-direction]");
    if (button) toggle(Number(button.dataset.direction));
  });
  slider.addEventListener("change", () => step(Number(slider.value)));
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input, select")) return;
    const number = { ArrowLeft: at() - 1, ArrowRight: at() + 1, Home: 0, End: last }[event.key];
    if (number !== undefined) step(number);
    else if (event.key === " " && !event.target.closest("button, a, summary")) toggle(1);
    else return;
    event.preventDefault();
  });

  table.addEventListener("board:shown", () => {
    slider.value = at();
    history.replaceState(null, "", address(at()));
    document.getElementById("copy-position").dataset.copy = location.href;
    setDirection(at() === (direction > 0 ? last : 0) ? 0 : direction);
  });
  table.addEventListener("board:told", () => {
    if (direction) timer = setTimeout(advance, direction > 0 && stride > 1 ? 0 : Math.max(120, Parlour.paced(600)));
  });
})();
