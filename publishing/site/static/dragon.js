// The front page's fight: 2 to 19 deal that much damage, 20 deals none, and 1 kills you.

(() => {
  const game = document.getElementById("dragon-fight");
  if (!game) return;

  const HIT_POINTS = 250;
  game.innerHTML = `
    <svg class="die" viewBox="-45 -52 90 104" aria-hidden="true">
      <path d="M0-50 43-25v50L0 50l-43-25v-50z"/>
      <path d="M0-36 31 18h-62zV-50M31 18l12 7M-31 18l-12 7M0-36l43 11-12 43L0 50l-31-32-12-43L0-36"/>
      <text class="face" y="11"></text>
    </svg>
    <div class="health">
      <div aria-hidden="true"><b>The dragon</b> <span class="left"></span></div>
      <progress max="${HIT_POINTS}" aria-label="The dragon's hit points"></progress>
    </div>
    <div class="report" role="status" aria-live="polite">
      <div class="news"></div>
      <div class="tally">No fights yet.</div>
    </div>
    <div class="buttons">
      <button type="button" class="roll">Roll the d20</button>
      <button type="button" class="finish">Fight to the end</button>
      <button type="button" class="again">New dragon</button>
    </div>`;
  const part = (selector) => game.querySelector(selector);
  const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
  let left = HIT_POINTS, rolls = 0, ending = "", wins = 0, fights = 0;

  function roll() {
    const face = 1 + Math.floor(20 * Math.random());
    rolls += 1;
    if (face > 1 && face < 20) left = Math.max(0, left - face);
    ending = face === 1 ? "lost" : left === 0 ? "won" : "";
    if (ending) fights += 1;
    if (ending === "won") wins += 1;
    return face;
  }

  function news(face) {
    if (!rolls) return "The dragon is waiting.";
    if (ending === "won") return `You win in ${rolls} rolls! Another dragon?`;
    if (ending === "lost") return `A 1 on roll ${rolls}. You die. Try again?`;
    return `Roll ${rolls}: ${face === 20 ? "a 20 glances off" : `${face} damage`}, ${left} to go.`;
  }

  function show(face = 20) {
    part("progress").value = left;
    part(".left").textContent = count(left, "hit point");
    game.dataset.ending = ending;
    part(".face").textContent = face;
    part(".news").textContent = news(face);
    const share = Math.round((100 * wins) / fights);
    if (ending) part(".tally").textContent = `${count(wins, "win")} in ${count(fights, "fight")} (${share}%).`;
    // Not `disabled`, which would drop the keyboard's focus.
    part(".roll").ariaDisabled = part(".finish").ariaDisabled = Boolean(ending);
    part(".again").ariaDisabled = !ending;
  }

  function play(toTheEnd) {
    if (ending) return;
    let face = roll();
    while (toTheEnd && !ending) face = roll();
    show(face);
  }

  function newDragon() {
    if (!ending) return;
    [left, rolls, ending] = [HIT_POINTS, 0, ""];
    show();
    part(".roll").focus();
  }

  part(".roll").addEventListener("click", () => play(false));
  part(".finish").addEventListener("click", () => play(true));
  part(".again").addEventListener("click", newDragon);
  show();
})();
