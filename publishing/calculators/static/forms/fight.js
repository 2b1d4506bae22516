// How long a fight lasts, and who wins if the foe hits back.

import { add, atMost, items, mean, pool, quantile, sum, uncertain } from "../methods/die.js";
import { attacksToKill, damageDealt, hitChances, noHigher, woundsToKill } from "../methods/race.js";
import { choice, Refusal, whole } from "../reading/fields.js";
import { roll } from "../reading/notation.js";
import { chance, number, plural, say } from "./answer.js";

/** @import { Die } from "../methods/die.js" */
/** @import { Series } from "../page/chart.js" */
/** @import { Answer, Read } from "./answer.js" */

const MOST_ROUNDS = 2000;
const BETTER_OF_TWO = pool(2, 20, 1).chances;
const D20S = {
  normal: { text: "d20", die: pool(1, 20, 1) },
  advantage: { text: "2d20kh", die: { low: 1, chances: BETTER_OF_TWO } },
  disadvantage: { text: "2d20kl", die: { low: 1, chances: [...BETTER_OF_TWO].reverse() } },
};

/**
 * One side's attacks on the other.
 * @param {Read} read
 * @param {string} attacker How the names of the attacker's fields begin.
 * @param {string} defender
 */
function attacks(read, attacker, defender) {
  const bonus = read(`${attacker}bonus`, whole(-100, 100));
  const d20 = read(`${attacker}roll`, choice(D20S));
  const ac = read(`${defender}ac`, whole(0, 100));
  const hp = read(`${defender}hp`, whole(1, 2000, true));
  const [ordinary, critical] = hitChances(d20.die, bonus, ac);
  return read(`${attacker}damage`, (typed) => {
    const { text, dice, die, keeps } = roll(typed);
    const dealt = damageDealt([[ordinary, die], [critical, add(die, dice)]], hp);
    const wounding = sum(dealt.slice(1));
    if (!wounding) throw new Refusal("This attack can never deal any damage.");
    const wounds = woundsToKill(dealt);
    if (mean(wounds) / wounding > MOST_ROUNDS) {
      throw new Refusal("With this attack the fight would last over 2,000 rounds.", { notebook: true });
    }
    const options = [`bonus=${bonus}`, `ac=${ac}`, `damage="${text}"`];
    if (keeps) options.push(`critical=combat.critical("${text}")`);
    if (d20 !== D20S.normal) options.push(`roll=dice("${d20.text}")`);
    const python = `combat.attack(${options.join(", ")})`;
    const hit = `dice("${d20.text}").at_least(${Math.min(Math.max(ac - bonus, 2), 20)})`;
    return { hp, hits: ordinary + critical, rounds: attacksToKill(wounds, wounding), python, hit };
  });
}

/** @type {(rounds: Die) => [number, number][]} */
const likely = (rounds) => items(rounds).slice(quantile(rounds, 1e-4) - 1, quantile(rounds, 0.998));

/** @type {(read: Read) => Answer} */
export function fight(read) {
  const you = attacks(read, "", "foe-");
  const foe = read("duel", choice({ yes: true, no: false })) ? attacks(read, "foe-", "") : null;
  const nearlyAll = quantile(you.rounds, 0.9);
  const average = number(mean(you.rounds));

  const words = [
    say`You hit with chance ${chance(you.hits)}, and need ${average}
      ${average.text === "1" ? "round" : "rounds"} on average to take off ${plural(you.hp, "hit point")}.`,
    say`At one attack a round, you are done within ${plural(nearlyAll, "round")} with chance
      ${chance(uncertain(atMost(you.rounds, nearlyAll)))}.`,
  ];
  const python = [
    "from dicebook import combat, dice",
    `yours = ${you.python}`,
    `rounds = combat.attacks_to_kill(yours, hp=${you.hp})`,
    `print(float(${you.hit}))`,
    `print(rounds.mean, rounds.at_most(${nearlyAll}))`,
  ];
  /** @type {Series[]} */
  const series = [{ name: "you", style: foe ? "pale" : "bars", points: likely(you.rounds) }];
  if (foe) {
    // Going second is like needing one attack more.
    const [first, second] = [1, 2].map((low) => noHigher({ ...you.rounds, low }, foe.rounds));
    words.push(say`You win the duel with chance ${chance(uncertain(first))} if you strike first,
      and ${chance(uncertain(second))} if the foe does.`);
    python.push(
      `theirs = ${foe.python}`,
      `you = combat.Fighter(hp=${foe.hp}, attack=yours)`,
      `foe = combat.Fighter(hp=${you.hp}, attack=theirs)`,
      "print(combat.duel(you, foe), 1 - combat.duel(foe, you))",
    );
    series.push({ name: "the foe", style: "outline", points: likely(foe.rounds) });
  }
  return {
    words,
    charts: [{
      alt: "A bar chart of the chance of needing each number of rounds to kill.",
      x: "rounds needed to kill",
      y: "chance",
      series,
    }],
    python,
  };
}
