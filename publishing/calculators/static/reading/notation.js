// Reads a subset of dicebook's notation: sums of constants and of dice, with one keep or drop each.

import { add, constant, negative, pool, sum } from "../methods/die.js";
import { plain, Refusal } from "./fields.js";

/** @import { Die } from "../methods/die.js" */
/**
 * @typedef {object} Roll
 * @property {string} text The roll in its plain form, which dicebook reads in the same way.
 * @property {Die} dice Its dice, which a critical hit rolls twice.
 * @property {Die} die The whole roll, with its constants.
 * @property {boolean} keeps Whether it keeps or drops any dice.
 */

const GROUP = /^(\d*) ?[dw] ?(\d+|%|f)(?: ?(k[hl]?|d[hl]) ?(\d*)|(d)(\d+))?$/;
const SUBSET =
  "This form reads sums of dice and numbers, with keep or drop: 2d6+3, d20-d4, 4d6kh3, 2d20kl.";
/** @type {[RegExp, string][]} */
const ADVICE = [
  [/^\d+-\d+([-+]|$)/, "That looks like a range. Give its dice, such as 2d6."],
  [/^\d+ ?\(.*d/, "Give only the dice from inside the brackets."],
  [/adv|\bdis\b/, "For advantage write 2d20kh, and for disadvantage 2d20kl."],
  [/d00\b/, "For percentile dice, write d100."],
];

/** @type {(message: string) => Refusal} */
const tooMuch = (message) => new Refusal(message, { notebook: true });

/** @param {string} term One group of dice, without its sign. */
function group(term) {
  const match = GROUP.exec(term);
  if (!match) throw tooMuch(`I cannot read “${term}”. ${SUBSET}`);
  const [digits, name, rule = "", number] = match.slice(1).filter((part) => part !== undefined);
  const count = Number(digits || 1);
  const sides = { "%": 100, f: 3 }[name] ?? Number(name);
  if (count < 1 || sides < 1) throw new Refusal("Dice and their sides are counted from 1.");
  if (/^0*66+$/.test(name)) throw tooMuch(`A d${sides} may mean a d6 for each digit, or ${sides} sides.`);
  const chosen = Number(number || 1);
  const keep = !rule ? count : rule[0] === "k" ? chosen : count - chosen;
  if (keep < 1 || keep > count) {
    throw new Refusal(`You cannot ${rule[0] === "k" ? "keep" : "drop"} ${chosen} of ${count} dice.`);
  }
  return { count, sides, keep, rule, lowFace: name === "f" ? -1 : 1 };
}

/** @param {ReturnType<typeof group>} dice */
function rolled({ count, sides, keep, rule, lowFace }) {
  const { chances } = pool(count, sides, keep);
  // The lowest dice are the highest ones of a die that is numbered backwards.
  return { low: keep * lowFace, chances: ["kl", "dh"].includes(rule) ? chances.reverse() : chances };
}

/** @type {(typed: string) => Roll} */
export function roll(typed) {
  const text = plain(typed).replace(/ ?([-+]) ?/g, "$1").replaceAll("+-", "-").replace(/^\+/, "");
  if (!text) throw new Refusal("Give some dice, such as 2d6+3.");
  for (const [sign, advice] of ADVICE) if (sign.test(text)) throw new Refusal(advice);
  const groups = [];
  let bonus = 0;
  for (const signed of text.split(/(?=[-+])/)) {
    const term = signed.replace(/^[-+]/, "");
    if (!term) throw new Refusal("Each + or − needs dice or a number after it.");
    if (/\d{7}/.test(term)) throw tooMuch("Here a number may have up to six digits.");
    if (/^\d+$/.test(term)) bonus += Number(signed);
    else groups.push({ ...group(term), minus: signed[0] === "-" });
  }
  const keeping = groups.filter(({ count, keep }) => keep < count);
  if (sum(groups.map(({ count }) => count)) > 100) throw tooMuch("Here you may roll up to 100 dice.");
  if (sum(groups.map(({ count, sides }) => count * sides)) > 5000) {
    throw tooMuch("Here the dice may have up to 5,000 sides between them.");
  }
  if (sum(keeping.map(({ count, sides, keep }) => count * (sides * keep) ** 2)) > 1e8) {
    throw tooMuch("That keeps too many dice, or dice with too many sides, to work out here.");
  }
  const dice = groups
    .map((each) => (each.minus ? negative(rolled(each)) : rolled(each)))
    .reduce(add, constant(0));
  const die = add(dice, constant(bonus));
  return { text: text.replaceAll(" ", ""), dice, die, keeps: groups.some(({ rule }) => rule) };
}
