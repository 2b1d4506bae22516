// Works out a calculation, step for step as lib/dicebook/exercises/_grammar.py does.
/* exported answerGrammar */

/**
 * The contents of lib/dicebook/exercises/words.toml.
 * @typedef {Record<"small_print" | "spellings" | "customs" | "alone" | "faults", [string, string][]>
 *   & Record<"asides" | "repeating", string[]>
 *   & Record<"label" | "precision" | "token", string>
 *   & Record<"longest" | "deepest", number>
 *   & Record<"signs" | "bounds" | "replies", Record<string, string>>
 * } AnswerWords
 */

const answerGrammar = (() => {
  /** @type {AnswerWords} */
  const WORDS = Reflect.get(window, "answerBook").words;
  /** @type {Record<string, number>} */
  const CONSTANTS = { e: Math.E, pi: Math.PI };
  /** @type {Record<string, (argument: number) => number>} */
  const FUNCTIONS = { sqrt: Math.sqrt, exp: Math.exp, ln: (x) => (x ? Math.log(x) : NaN) };
  const TIMES = ["*", "x", "·"];
  const OPENERS = ["(", ...Object.keys(CONSTANTS), ...Object.keys(FUNCTIONS)];
  const KNOWN = [...OPENERS, ...TIMES, ..."+-/^!%)cpk", "in"];

  /** @type {(name: string, detail?: string | number) => string} */
  const say = (name, detail = "") => WORDS.replies[name].replace("{}", () => String(detail));

  /** Why a text is not one number. Its message is the reply. */
  class Refusal extends Error {
    /** @param {Parameters<typeof say>} reply */
    constructor(...reply) {
      super(say(...reply));
    }
  }

  /** @type {(token: string) => boolean} */
  const isNumber = (token) => /^\.?\d/.test(token);

  /** @type {(value: number) => number} */
  function finite(value) {
    if (!Number.isFinite(value)) throw new Refusal(Number.isNaN(value) ? "undefined" : "size");
    return value;
  }

  /** @type {(top: number, bottom: number) => number} */
  function divide(top, bottom) {
    if (!bottom) throw new Refusal("by_zero");
    return finite(top / bottom);
  }

  /** @type {(n: number, k: number, ordered: boolean) => number} */
  function ways(n, k, ordered) {
    if (n % 1 || k % 1 || k < 0 || k > n) throw new Refusal("counting");
    let found = 1;
    for (let picked = 0; picked < (ordered ? k : Math.min(k, n - k)); picked++) {
      found = finite((found * (n - picked)) / (ordered ? 1 : picked + 1));
    }
    return found;
  }

  class Parser {
    /** @param {string[]} tokens */
    constructor(tokens) {
      this.rest = [...tokens, ""];
      this.last = "";
      this.depth = 0;
    }

    /** @param {string[]} wanted */
    take(...wanted) {
      if (!wanted.includes(this.rest[0])) return "";
      [this.last, ...this.rest] = this.rest;
      return this.last;
    }

    atomFollows() {
      return OPENERS.includes(this.rest[0]) || isNumber(this.rest[0]);
    }

    sign() {
      return this.take("+", "-") === "-" ? -1 : 1;
    }

    /** @returns {number} */
    ratio() {
      const value = this.sum();
      return this.take("in") ? divide(value, this.sum()) : value;
    }

    sum() {
      let value = this.product();
      while (["+", "-"].includes(this.rest[0])) value = finite(value + this.sign() * this.product());
      return value;
    }

    product() {
      let [value, operator] = [this.sign() * this.power(), ""];
      while ([...TIMES, "/"].includes(this.rest[0]) || this.atomFollows()) {
        if (isNumber(this.rest[0]) && ![")", "!"].includes(this.last)) throw new Refusal("several");
        if (operator === "/" && this.atomFollows()) throw new Refusal("after_bar");
        const before = this.last;
        operator = this.take(...TIMES, "/");
        const factor = this.sign() * this.power();
        if (operator === "/" && ["%", "k"].includes(this.last) && this.last !== before) {
          throw new Refusal("after_bar");
        }
        value = operator === "/" ? divide(value, factor) : finite(value * factor);
      }
      return value;
    }

    power() {
      const base = this.count();
      if (!this.take("^")) return base;
      const exponent = this.sign() * this.count();
      if (this.take("^")) throw new Refusal("tower");
      if (base === 0 && exponent < 0) throw new Refusal("by_zero");
      return finite(base ** exponent);
    }

    count() {
      let value = this.atom();
      const kind = this.take("c", "p");
      if (kind) value = ways(value, this.atom(), kind === "p");
      if (this.take("!")) {
        if (this.take("!")) throw new Refusal("double_factorial");
        return ways(value, value, true);
      }
      if (this.take("%")) return value / 100;
      return this.take("k") ? finite(value * 1000) : value;
    }

    /** @returns {number} */
    atom() {
      if (!this.atomFollows()) throw new Refusal("unreadable");
      const token = this.take(this.rest[0]);
      if (isNumber(token)) return finite(Number(token.replace(" ", "")));
      if (token in CONSTANTS) return CONSTANTS[token];
      return token === "(" ? this.bracket() : this.function(token);
    }

    bracket() {
      this.depth += 1;
      if (this.depth > WORDS.deepest) throw new Refusal("too_deep", WORDS.deepest);
      const value = this.ratio();
      if (!this.take(")")) throw new Refusal("unreadable");
      this.depth -= 1;
      return value;
    }

    /** @param {string} name */
    function(name) {
      if (this.rest[0] in FUNCTIONS) throw new Refusal("reach", name);
      const argument = this.atom();
      if (this.last !== ")" && (this.atomFollows() || [..."^!%cpk"].includes(this.rest[0]))) {
        throw new Refusal("reach", name);
      }
      return finite(FUNCTIONS[name](argument));
    }
  }

  /** @type {(text: string) => number} */
  function calculate(text) {
    const tokens = [...(text.match(new RegExp(WORDS.token, "gu")) ?? [])];
    const strange = tokens.find((token) => !KNOWN.includes(token) && !isNumber(token));
    if (strange) throw new Refusal("word", strange);
    if (text.split("(").length !== text.split(")").length) throw new Refusal("brackets");
    const parser = new Parser(tokens);
    const value = parser.ratio();
    if (parser.rest[0]) throw new Refusal("unreadable");
    return value;
  }

  return { WORDS, Refusal, calculate, say };
})();
