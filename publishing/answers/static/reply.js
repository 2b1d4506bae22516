// Compares an answer with its line of the key, step for step as lib/dicebook/exercises/_reply.py does.
/* global answerGrammar, answerText */
/* exported answerReply */

/**
 * @typedef {object} AnswerKey
 * @property {number} places
 * @property {number} slack
 * @property {boolean} chance
 * @property {string[]} units
 * @property {number} scale
 * @property {string} bound
 * @property {[number, string][]} replies The right answer, and then each likely mistake.
 */

const answerReply = (() => {
  const { abs, floor, max } = Math;
  const { Refusal, say } = answerGrammar;
  const PLAIN = new Intl.NumberFormat("en", { useGrouping: false, maximumSignificantDigits: 8 });

  /** @type {(value: number, places: number) => boolean} */
  const hasPlaces = (value, places) =>
    abs(value - Number(value.toFixed(places))) < 1e-12 * max(abs(value), 1);

  /** @type {(given: AnswerReading, places: number) => boolean} */
  const claimsToBeExact = ({ value, largest }, places) =>
    largest < 10 ** (places + 1) && !hasPlaces(value, places + 1);

  /** @type {(given: AnswerReading, value: number, key: AnswerKey) => boolean} */
  function agrees(given, value, { places, slack }) {
    if (claimsToBeExact(given, places)) slack /= 10_000;
    else if (places && hasPlaces(value, places)) slack /= 10;
    return abs(given.value - value) <= slack;
  }

  /** @type {(given: number, right: number, places: number) => boolean} */
  function isClose(given, right, places) {
    const gap = abs(given - right);
    const shorter = Array.from({ length: places }, (_, n) => floor(right * 10 ** n + 0.5) / 10 ** n);
    const shortened = shorter.some((rounded) => abs(given - rounded) < 1e-9);
    const slightlyOff = gap <= max(2 / 10 ** places, abs(right) / 500);
    return gap <= 0.5 / 10 ** places || (gap <= abs(right) / 20 && (shortened || slightlyOff));
  }

  /** @type {(given: AnswerReading, key: AnswerKey) => string} */
  function reason(given, { places, slack, chance, replies: [[right]] }) {
    const { value, suffix } = given;
    if (suffix === "%" && isClose(value * 100, right, places)) return "drop_percent";
    if (!suffix && right > 0 && right < 1 && isClose(value / 100, right, places)) return "add_percent";
    if (chance && (value < 0 || value > 1)) return value < 0 ? "negative" : "above_one";
    if (!places) return hasPlaces(value, 0) ? "wrong" : "whole";
    if (!isClose(value, right, places)) return "wrong";
    if (given.largest < Infinity) return "near_fraction";
    return abs(value - right) <= slack ? "near_exact" : "rounding";
  }

  /** @type {(value: number) => string} */
  const inDigits = (value) => String(Number(PLAIN.format(Number(value.toPrecision(12)))));

  /** @type {(readings: AnswerReading[], key: AnswerKey) => AnswerReading & { shown: string }} */
  function settle(readings, { places, scale, units, replies: [[right]] }) {
    const options = [];
    for (const given of readings[0].comma && !places ? readings.slice(0, 1) : readings) {
      if (scale === 1 || !given.suffix) options.push({ ...given, shown: inDigits(given.value) });
      if (scale !== 1) {
        const value = given.value / scale;
        if (!Number.isFinite(value)) throw new Refusal("size");
        options.push({ ...given, value, plain: false, shown: `${inDigits(value)} ${units[0]}` });
      }
    }
    /** @type {(given: AnswerReading) => number} */
    const distance = ({ value }) => abs(value - right) / (abs(value) + abs(right) || 1);
    return options.reduce((best, other) => (distance(other) < distance(best) ? other : best));
  }

  /** @type {(sides: AnswerReading[][], key: AnswerKey) => { correct: boolean, message: string }} */
  function mark(sides, key) {
    const steps = sides.map((readings) => settle(readings, key));
    const given = steps[steps.length - 1];
    const unequal = steps.find(({ value }) => abs(value - given.value) > 0.999999 / 10 ** key.places);
    if (unequal) throw new Refusal("unequal", `${unequal.shown} and ${given.shown}`);
    const known = key.replies.find(([value]) => agrees(given, value, key));
    let message = known?.[1] ?? say(reason(given, key), key.places);
    if (sides.flat().length > 1 || !given.plain) message += ` ${say("read_as", given.shown)}`;
    return { correct: known === key.replies[0], message };
  }

  /** @type {(typed: string, key: AnswerKey) => { correct: boolean, message: string, refused: boolean }} */
  function toText(typed, key) {
    try {
      return { ...mark(answerText.read(typed, key.units, key.bound), key), refused: false };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { correct: false, message: error.message, refused: true };
    }
  }

  return { toText };
})();
