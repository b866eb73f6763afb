// The picker only writes in the text box, so the two always agree.
(() => {
  const box = document.getElementById("id_cards");
  const buttons = [...document.querySelectorAll("#picker button")];
  const SUITS = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };
  const DEALT = 6;
  const typed = () =>
    box.value.toUpperCase().replaceAll("10", "T").replace(/[♣♦♥♠]/g, (suit) => SUITS[suit]).match(/[A2-9TJQK][CDHS]?/g) ?? [];

  function show() {
    const cards = typed();
    for (const button of buttons) button.setAttribute("aria-pressed", cards.includes(button.value));
  }

  for (const button of buttons) {
    button.addEventListener("click", () => {
      const cards = typed();
      const others = cards.filter((card) => card !== button.value);
      // A seventh card starts a new hand.
      const hand = others.length < cards.length ? others : [...(cards.length < DEALT ? cards : []), button.value];
      box.value = hand.join(" ").replaceAll("T", "10");
      show();
    });
  }
  box.addEventListener("input", show);
  show();
})();
