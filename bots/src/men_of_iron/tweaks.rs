//! The small changes to a bot's play among which `ladder --exploit` looks for a trick.

/// Settings to add to a bot's spec, and what the bot then does, in words that can follow "it".
pub type Tweak = (&'static str, &'static str);

/// Tweaks of which at most one can be made.
pub type Choice = &'static [Tweak];

const RESTRICTIONS: &[Choice] = &[
    &[("forbid=allies", "never calls its allies")],
    &[("forbid=army", "never activates the whole army")],
    &[("forbid=charge", "never Charges")],
    &[("forbid=ambush", "never springs its ambush")],
    &[("forbid=withdraw", "never withdraws")],
    &[("forbid=rally", "never rallies at a Standard")],
];

const GENERAL: &[Choice] = &[
    &[
        ("aggression=40", "closes and attacks at poorer odds"),
        ("aggression=-40", "attacks only at good odds"),
    ],
    &[
        ("caution=50", "keeps out of the enemy's reach"),
        ("caution=-40", "pays less heed to the enemy's answer"),
    ],
    &[("pace=50", "marches straight at the enemy"), ("pace=-40", "hangs back and lets the enemy come")],
    &[("archery=50", "shoots whenever it can"), ("archery=-40", "seldom seeks a shot")],
    &[("line=40", "keeps its line above all"), ("line=-30", "lets its units fight alone")],
    &[("cover=50", "clings to cover"), ("cover=-40", "gives up its cover")],
    &[("rest=50", "rallies before it fights"), ("rest=-50", "fights on in disorder")],
    &[("pass=40", "Passes more often"), ("pass=-40", "Passes less often")],
    &[("seize=50", "spends its Seizure counters early"), ("seize=-50", "hoards its Seizure counters")],
    &[("allies=70", "calls its allies early")],
    &[("reserves=50", "brings up every Battle"), ("reserves=-50", "fights with the Battles already engaged")],
    &[("leaders=50", "hunts the enemy's leaders")],
    &[
        ("objectives=60", "goes straight for prizes and objectives"),
        ("objectives=-50", "fights before it goes for objectives"),
    ],
    &[("detour=60", "goes round defended ground"), ("detour=-30", "attacks defended ground head-on")],
];

const CAPTAIN: &[Choice] = &[
    &[
        ("aggression=120,press=160", "closes and attacks at poorer odds"),
        ("aggression=0,press=0", "attacks only at good odds"),
    ],
    &[
        ("outnumbered=30,flanked=50", "avoids being outnumbered or flanked"),
        ("outnumbered=0,flanked=0", "ignores being outnumbered or flanked"),
    ],
    &[
        ("sally=30", "goes to meet the enemy although it has the clock"),
        ("sally=0", "never leaves its ground while it has the clock"),
    ],
    &[
        ("bow_range=2,bow_danger=1", "shoots from close in"),
        ("bow_range=6,bow_danger=20", "shoots from a distance"),
    ],
    &[("support=20,line=10", "keeps its line above all"), ("support=0,line=0", "lets its units fight alone")],
    &[("shelter=40", "clings to cover"), ("shelter=0", "gives up its cover")],
    &[("fall_back=300", "rallies before it fights"), ("fall_back=0", "fights on in disorder")],
    &[("pass=1000,race=12000", "Passes more often"), ("pass=30,race=600", "Passes less often")],
    &[("seize=600", "hoards its Seizure counters")],
    &[("envelop=4", "counts on getting round a flank"), ("envelop=0", "counts on attacking from the front")],
    &[("halt=8", "holds its horse well back"), ("halt=0", "sends its horse straight in")],
    &[
        ("advance=25,muster=60", "brings up every Battle"),
        ("advance=1,muster=3", "fights with the Battles already engaged"),
    ],
    &[("leader=250", "hunts the enemy's leaders")],
    &[("prize=200,prize_pull=60", "goes straight for prizes")],
    &[("plugged=50", "goes round defended ground"), ("plugged=0", "attacks defended ground head-on")],
];

/// `None` for a bot that has no weights to search.
pub fn of(name: &str) -> Option<Vec<Choice>> {
    let own = match name {
        "general" => GENERAL,
        "random" => return None,
        _ if super::NAMES.contains(&name) => CAPTAIN,
        _ => return None,
    };
    Some([own, RESTRICTIONS].concat())
}

/// Whether a bot takes `hold=` and `target=`, which name Battles.
pub fn takes_plans(name: &str) -> bool {
    name == "general"
}
