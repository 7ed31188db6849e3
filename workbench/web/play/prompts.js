// The words for each of the engine's questions, and for its choices. `docs/own-bots.md` lists them.

/**
 * @typedef {{ drm: number, drms: { name: string, drm: number }[], results: { result: string, chance: number }[] }} Odds
 * @typedef {object} Choice
 * @property {number} [unit]
 * @property {string} [battle]
 * @property {string} [hex]
 * @property {string[]} [hexes]
 * @property {number} [facing]
 * @property {string} [action]
 * @property {string} [order]
 * @property {string} [attack]
 * @property {string} [counter]
 * @property {number} [chance]
 * @property {number} [drm]
 * @property {boolean} [yes]
 * @property {{ defender: number, attackers: number, odds: Odds }[]} [odds]
 * @typedef {{ counters: string[], ally_counter: number | null, real_caltrops: string[] }} Hand
 * @typedef {{ side: number, question: string, about: Choice & { real?: boolean, number?: number }, choices: Choice[], hand: Hand }} Question
 * @typedef {{ unit(id: number | undefined): string, battle(id: string | undefined): string }} Names
 */

/** The question, what to do about it, the words for declining, and those for agreeing. @param {Question} question @param {Names} names @returns {string[]} */
export function wordsOf({ question, about }, names) {
  const [unit, battle] = [names.unit(about.unit), names.battle(about.battle)];
  const leave = "Leave it to lots";
  /** @type {Record<string, string[]>} */
  const words = {
    "free-activation": ["Free Activation", "Choose a Battle, here or on the map."],
    continuation: ["Try to Continue?", "If the roll fails, the enemy has a Free Activation.", "Hand over to the enemy"],
    seize: ["Seize the activation?", `The enemy is trying to Continue with ${battle}.`, "Let it pass"],
    negation: ["Play your Negation?", `The enemy has played ${about.counter} against ${battle}.`, "Keep it", "Play it"],
    "next-unit": [
      "Move and fire",
      "Choose a lit unit. Any that you leave will stand, and may still attack.",
      "Finish moving",
    ],
    order: [unit, "Choose a lit hex to move to."],
    facing: [`Face ${unit}`, "Choose an arrow."],
    fire: [`Fire with ${unit}?`, "", "Hold fire"],
    attack: [
      `Attack with ${unit}?`,
      "Dice are rolled once every attack is declared. The odds count those declared so far, but no reaction to them.",
      "No attack",
    ],
    "move-leader": [`Move the leader of ${battle}?`, "Choose a lit hex.", "He stays"],
    "counter-charge": [`Counter-charge with ${unit}?`, "Choose the enemy.", "Stand"],
    retreat: [unit, "It must Retreat or be Disordered.", "Stand, Disordered", "Retreat"],
    "battle-cry": ["Play Battle Cry?", "Choose a Retired unit to rally.", "Keep it"],
    "unsteady-troops": ["Play Unsteady Troops?", "Choose an enemy unit to Disorder.", "Keep it"],
    "into-the-breach": ["Play Into the Breach?", "Choose the defender whose roll it adds to.", "Keep it"],
    turncoat: ["Is there a turncoat?", "Choose an enemy unit to eliminate, once in the game.", "Not now"],
    "deploy-mounted": [`Set up ${unit} mounted?`, "", "On foot", "Mounted"],
    "drop-pavise": [`Drop the pavise of ${unit}?`, "", "Keep it", "Drop it"],
    ambush: [`Spring the ambush of ${battle}?`, "", "Not yet", "Roll for it"],
    "play-ally-counter": [`Play ally counter ${about.number} now?`, "", "Keep it", "Play it"],
    "activate-ally": ["Which ally acts at once?", "", "None"],
    "place-standard": [`Place the Standard of ${battle}`, "Choose a lit hex.", leave],
    "place-caltrops": [about.real ? "Place real caltrops" : "Place a dummy marker", "Choose a lit hex.", leave],
    "place-netting": ["Place netting", "Choose a lit hexside.", leave],
    "place-unit": [`Set up ${unit}`, "Choose a lit hex.", leave],
    "entry-hex": [`Where does ${unit} enter?`, "Choose a lit hex.", "Any of them"],
  };
  return words[question] ?? [question, "", "Decline", "Agree"];
}

/** The words on a choice's button. @param {Choice} choice @param {Names} names */
export function labelOf({ action, order, attack, battle: id, unit, counter, chance, hex }, names) {
  const battle = names.battle(id);
  /** @type {Record<string, string>} */
  const labels = {
    pass: "Pass",
    battle,
    army: "Army Activation",
    rally: `Rally at the Standard of ${battle}`,
    "move-standard": `Move the Standard of ${battle}…`,
    recall: `Recall ${battle}`,
    "draw-ally-counter": "Draw an ally counter",
    "play-ally-counter": "Play the ally counter",
    "return-ally-counter": "Return the ally counter",
    stand: "Stand",
    turn: "Turn where it stands",
    "change-mount": "Mount or dismount",
    "change-limber": "Limber or unlimber",
    withdraw: "Withdraw from the field",
    shock: `Shock ${names.unit(unit)}`,
    charge: `Charge ${names.unit(unit)}, from ${hex}`,
    "shock-both": "Shock both",
  };
  const kind = action ?? order ?? attack;
  if (kind) return labels[kind];
  if (chance !== undefined) return `${battle}: ${Math.round(100 * chance)}%`;
  return id ? [battle, counter].filter(Boolean).join(", with ") : names.unit(unit);
}
