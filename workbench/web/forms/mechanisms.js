// What each mechanism of a special rule is called, and the fields that it has. `docs/scenario-format.md` has the rules.

/**
 * A field is its key, its label and its kind. A number in place of the kind is a new rule's value for it, and a kind
 * that ends in `?` may be left out.
 * @typedef {[key: string, label: string, kind: string | number]} Parameter
 * @type {Record<string, [name: string, about: string, ...Parameter[]]>}
 */
export const MECHANISMS = {
  reinforcements: [
    "Reinforcements",
    "A Battle whose units have no hexes enters the map.",
    ["battle", "Battle", "battle"],
    ["hexes", "It enters by", "hexes"],
    ["after", "Only after all of", "battle?"],
  ],
  clock: [
    "A clock",
    "One side loses once the other has Passed so often.",
    ["timed", "Side against the clock", "side"],
    ["start", "Passes", 8],
  ],
  "changes-sides": [
    "Changing sides",
    "A Battle goes over where it stands.",
    ["battle", "Battle", "battle"],
    ["side", "It joins", "side?"],
  ],
  prize: [
    "A king or baggage",
    "A fixed counter that costs its side Flight Points if taken.",
    ["name", "Name", "text"],
    ["kind", "Kind", "prize"],
    ["side", "Side", "side"],
    ["hex", "Hex", "hex"],
    ["flight_points", "Flight Points", 5],
  ],
  ambush: [
    "An ambush",
    "A Battle's units with no hex are hidden, and enter on a roll.",
    ["battle", "Battle", "battle"],
    ["enters_on", "On this or less", 4],
    ["hexes", "They enter in", "hexes"],
  ],
  inspiration: [
    "Inspiration",
    "A leader adds to the rating of leaders with or next to him.",
    ["battle", "The leader of", "battle"],
    ["bonus", "Bonus", 1],
  ],
  opening: [
    "A fixed opening",
    "Its side's first activation is this Battle.",
    ["battle", "Battle", "battle"],
    ["must_reach", "Its units must reach", "hexes?"],
  ],
  fog: [
    "Fog",
    "No Charges, worse fire and slower going.",
    ["fire_drm", "Fire DRM", -2],
    ["clear_cost", "Cost of a clear hex", 2],
  ],
  "fog-lifting": [
    "Fog lifting",
    "A side rolls at each Free Activation after its first.",
    ["side", "Side", "side"],
    ["starts_on", "Thins on this or more", 7],
    ["lifts_on", "Lifts on this or more", 5],
  ],
  wind: [
    "Wind",
    "Fire into it is short and weak, and fire with it carries.",
    ["blows_to", "Blows toward", "direction"],
    ["against_range", "Range against it", 4],
    ["against_drm", "DRM against it", -2],
    ["with_range", "Range with it", 7],
    ["types", "Only for", "types?"],
  ],
  misfire: [
    "Misfires",
    "A shot is lost on a roll.",
    ["side", "Side", "side"],
    ["fails_on", "On this or more", 7],
    ["types", "Only for", "types?"],
  ],
  caltrops: [
    "Caltrops",
    "Hidden markers, some of them dummies.",
    ["side", "Side", "side"],
    ["real", "Real markers", 4],
    ["dummies", "Dummies", "number?"],
    ["within", "Within so many hexes", 3],
    ["near", "Of the Battle", "battle?"],
    ["area", "Only in", "hexes?"],
    ["real_hexes", "Real ones fixed in", "hexes?"],
    ["dummy_hexes", "Dummies fixed in", "hexes?"],
  ],
  netting: [
    "Netting",
    "Its player places counters on hexsides.",
    ["side", "Side", "side"],
    ["count", "Counters", 2],
    ["sites", "Hexsides, as 0603/0703", "text"],
  ],
  message: [
    "A message",
    "Delivered once the way is open and its messenger gets there.",
    ["messenger", "The leader of", "battle"],
    ["blockers", "Barred by", "battle"],
    ["hex", "Hex", "hex"],
  ],
  "roaming-leader": [
    "A roaming leader",
    "A leader with no units, who may move in each activation.",
    ["battle", "Battle", "battle"],
  ],
  turncoat: [
    "A turncoat",
    "Once, the enemy eliminates one unit of the Battle.",
    ["battle", "Battle", "battle"],
    ["types", "Only", "types?"],
  ],
  withdrawal: [
    "Withdrawal",
    "A Battle's units may leave the map.",
    ["battle", "Battle", "battle"],
    ["covered_by", "Covered by", "battle"],
    ["enemy_flight_points", "After enemy Flight Points", 10],
    ["raises_flight_level", "Raises their Flight Level", "yes?"],
    ["exits", "They leave by", "hexes"],
  ],
  "flank-attack": [
    "A flank attack",
    "Once, its leader may Continue after his own activation.",
    ["battle", "Battle", "battle"],
  ],
  reluctance: [
    "Reluctance",
    "It rolls to act even on a Free Activation.",
    ["battle", "Battle", "battle"],
    ["losses_per_drm", "Losses for each DRM", 3],
    ["most_drm", "DRM at most", 3],
  ],
  "ally-cup": [
    "Allies from a cup",
    "A side draws a counter, and rolls to win the neutral Battles.",
    ["side", "Side", "side"],
    ["starts_holding", "Starts with one", "no?"],
    ["counters", "Numbers on the counters", "numbers"],
  ],
  "no-rally": [
    "No rally",
    "They never rally, and are eliminated rather than Retired.",
    ["side", "Side", "side"],
    ["types", "Only", "types?"],
  ],
  indiscipline: [
    "Indiscipline",
    "It starts Disordered, and must close with the enemy or fire.",
    ["side", "Side", "side"],
  ],
  crush: [
    "A crush",
    "A unit that Retires Disorders the friends in its path.",
    ["side", "Side", "side"],
    ["lost_on", "Lost on this or more", 7],
    ["types", "Only", "types?"],
  ],
  "battle-flight": [
    "Battle Flight",
    "A Battle at its Battle Flight number may flee.",
    ["bonus", "Added to its rating", 1],
  ],
  pursuit: [
    "Pursuit",
    "A Battle may chase a fleeing one.",
    ["bonus", "Added to its rating", 2],
    ["sides", "Only for", "sides?"],
  ],
  treachery: ["Cries of treachery", "In fog, a Battle back from Pursuit may start a flight.", ["drm", "DRM", 0]],
  watch: [
    "Count a terrain",
    "It changes nothing, but reports say how often it came into play.",
    ["terrain", "Terrain", "terrain?"],
    ["hexside", "Or hexside", "hexside?"],
  ],
};

/** When reinforcements may enter. @type {Record<string, [name: string, ...Parameter[]]>} */
export const TRIGGERS = {
  always: ["From the start"],
  when: ["Once a condition has held"],
  "free-activation": ["By a Free Activation"],
  countdown: [
    "Some time after a Battle fights",
    ["engaged", "That Battle", "battle"],
    ["divisor", "A die divided by", 3],
  ],
  march: ["On a roll, after a Continuation", ["arrives_on", "On this or more", 8]],
  message: ["Once the message is delivered"],
};
