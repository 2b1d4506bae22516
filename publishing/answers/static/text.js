// Finds the calculations in a typed answer, step for step as lib/dicebook/exercises/_text.py does.
/* global answerGrammar */
/* exported answerText */

/**
 * @typedef {object} AnswerReading
 * @property {number} value
 * @property {boolean} plain It was written as one ordinary decimal.
 * @property {boolean} comma
 * @property {number} largest The largest number in it, if it is calculated from whole numbers only.
 * @property {string} suffix "%" or "k", if it has either.
 */

const answerText = (() => {
  const { WORDS, Refusal, calculate } = answerGrammar;

  /** @type {(pattern: string) => RegExp} */
  const every = (pattern) => new RegExp(pattern, "gu");

  /**
   * Unicode keeps each script's digits together, in order from 0 to 9.
   * @type {(code: number) => number}
   */
  const digitAt = (code) =>
    /\p{Nd}/u.test(String.fromCodePoint(code - 1)) ? (digitAt(code - 1) + 1) % 10 : 0;

  /** @type {(text: string, rules: [string, string][]) => string} */
  function rewrite(text, rules) {
    for (const [pattern, inPython] of rules) {
      const replacement = inPython.replace(/\\g<(\d)>/g, (_, n) => (n === "0" ? "$&" : `$${n}`));
      text = text.replace(every(pattern), replacement);
    }
    return text;
  }

  /** @type {(typed: string) => string} */
  function tidy(typed) {
    let text = rewrite(typed, WORDS.small_print)
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\p{Nd}/gu, (sign) => String(digitAt(Number(sign.codePointAt(0)))));
    for (const [sign, others] of Object.entries(WORDS.signs)) {
      for (const other of others.split(" ")) text = text.replaceAll(other, sign);
    }
    return rewrite(text, WORDS.spellings);
  }

  /** @type {(text: string, units: string[], label?: string) => string} */
  function trim(text, units, label = "(?!)") {
    const words = [...WORDS.asides, ...units.map((unit) => `${unit.replace(/s$/, "")}s?`)].join("|");
    const start = `^(?:${label}|[ "'\`“”=]|(?:${words})(?![a-z(-])(?:\\. |:)?)`;
    const end = `(?:[ "'\`“”.,?]|(?<![a-z])(?:${words})|${WORDS.precision})$`;
    const trimmed = text.replace(every(`${start}|${end}`), "");
    return trimmed === text ? text : trim(trimmed, units, label);
  }

  /** @type {(side: string) => string[]} */
  function meanings(side) {
    let repeated = side;
    for (const pattern of WORDS.repeating) {
      repeated = repeated.replace(every(pattern), (_, a, b) => a + b.replaceAll("\u0307", "").repeat(17));
    }
    return [side, repeated].flatMap((text) =>
      WORDS.customs.flatMap(([grouped, point]) => {
        const joined = text.replaceAll("…", "").replace(every(grouped), (n) => n.replace(/\D/g, ""));
        if (/[.,'_]/.test(joined.replace(every(point), ""))) return [];
        return [rewrite(joined.replace(every(point), "$1."), WORDS.alone)];
      }),
    );
  }

  /** @type {(text: string, side: string) => AnswerReading} */
  function reading(text, side) {
    const fromWholeNumbers = !/\.|^-?\d+(?: ?e[-+]?\d+)? ?[%k]?$/.test(text);
    return {
      value: calculate(text),
      plain: /^-?[\d.]+$/.test(side),
      comma: side.includes(","),
      largest: fromWholeNumbers ? Math.max(0, ...(text.match(/\d+/g) ?? []).map(Number)) : Infinity,
      suffix: ["%", "k"].find((suffix) => text.includes(suffix)) ?? "",
    };
  }

  /** @type {(side: string) => AnswerReading[]} */
  function readings(side) {
    const fault = WORDS.faults.find(([pattern]) => every(pattern).test(side));
    if (fault) throw new Refusal(fault[1]);
    /** @type {AnswerReading[]} */
    const found = [];
    let refusal;
    for (const text of meanings(side)) {
      try {
        const one = reading(text, side);
        if (!found.some(({ value }) => value === one.value)) found.push(one);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refusal ??= error;
      }
    }
    if (!found.length) throw refusal ?? new Refusal("marks");
    return found;
  }

  /**
   * For each side of the = signs, all that it could mean. Or it throws a Refusal.
   * @type {(typed: string, units: string[], bound: string) => AnswerReading[][]}
   */
  function read(typed, units, bound) {
    if ([...typed].length > WORDS.longest) throw new Refusal("too_long", WORDS.longest);
    let text = bound ? tidy(typed).replace(every(WORDS.bounds[bound]), "=") : tidy(typed);
    const sides = [];
    while ((text = trim(text, units, WORDS.label))) {
      const [taken, side] = /^(.*?)(?:=| or(?: |$)|$)/.exec(text) ?? [text, text];
      sides.push(readings(trim(side, units)));
      text = text.slice(taken.length);
    }
    if (!sides.length) throw new Refusal("empty");
    return sides;
  }

  return { read };
})();
