// Suggests the options that suit the number of players.
(() => {
  const form = document.getElementById("new-table");
  const suggestions = JSON.parse(document.getElementById("suggestions").textContent);
  form.addEventListener("change", ({ target }) => {
    if (target.name !== "seats") return;
    for (const [name, value] of Object.entries(suggestions[target.value])) form.elements[name].value = value;
  });
})();
