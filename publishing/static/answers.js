// Checks an exercise's answer box by the rules of dicebook.exercises.check.

(() => {
  const DECIMAL = String.raw`(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?`;
  const NUMBER = new RegExp(`^([-+]?${DECIMAL})(?:/(${DECIMAL}))? ?(%?)$`);
  const HOW = "Give one number, such as 0.278, 5/18 or 27.8%.";

  // Unicode keeps each script's digits together, in order from 0 to 9.
  const digit = (code) => (/\p{Nd}/u.test(String.fromCodePoint(code - 1)) ? (digit(code - 1) + 1) % 10 : 0);

  function judge(typed, key) {
    const text = typed.normalize("NFKC").replace(/[\s\x1c-\x1f\x85]+/g, " ").trim()
      .replace(/\p{Nd}/gu, (sign) => digit(sign.codePointAt(0)))
      .replace(/[−–]/g, "-").replace(/ ?[/⁄] ?/g, "/");
    if (!text) return HOW;
    // Normalising turns 1½ into 11/2, and 5² into 52.
    if (/\p{Nd}[¼-¾⅐-⅞]|[²³¹⁰-⁹]/u.test(typed)) return `I cannot read that. ${HOW}`;
    if (/(^|[^\d.,])[1-9]\d{0,2},\d{3}(?![\d.,])/.test(text)) {
      const [whole, decimal] = ["", "."].map((mark) => text.replaceAll(",", mark));
      return `That could be ${whole} or ${decimal}. Write it without the comma.`;
    }
    const [, top, bottom = "1", percent] = NUMBER.exec(text.replaceAll(",", ".")) ?? [];
    const [[over, up = 0], [under, down = 0]] = [top ?? "", bottom].map((part) => part.split(/e/i));
    if (!top || !Number(under)) return `I cannot read that. ${HOW}`;
    const given = Number(over) && ((over / under) * 10 ** (up - down)) / (percent ? 100 : 1);

    const reply = key.replies.find(([value]) => Math.abs(given - value) <= key.slack);
    if (reply) return reply[1];
    const advice = key.places
      ? `Round only at the end, to ${key.places} or more decimal places, and give a percentage its sign.`
      : "The answer is a whole number.";
    return `Not right yet. ${advice} The hint may help.`;
  }

  for (const form of document.querySelectorAll(".answer-box")) {
    const [input, , output] = form.elements;
    form.addEventListener("input", () => (output.value = ""));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      output.value = judge(input.value, JSON.parse(form.dataset.key));
      output.classList.toggle("right", output.value === "Right.");
    });
  }
})();
