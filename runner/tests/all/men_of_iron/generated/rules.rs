//! A generated scenario's special rules, conditions and start.

use super::writer::{COLUMNS, SIDES, Writer, hex};

/// Rules that suit any armies, in groups that go together. Words in capitals are filled in for one side.
const MECHANISMS: [&[&str]; 16] = [
    &["'prize', name = 'Prize', side = 'SIDE', hex = 'REAR', flight_points = 5, kind = 'king'"],
    &["'prize', name = 'Wagons', side = 'SIDE', hex = 'CORNER', flight_points = 3, kind = 'baggage'"],
    &["'inspiration', battle = 'BATTLE', bonus = 1"],
    &["'caltrops', side = 'SIDE', real = 2, dummies = 2, within = 4"],
    &["'netting', side = 'SIDE', count = 2, sites = '0403/0503, 0405/0505, 1003/1103, 1005/1105'"],
    &["'turncoat', battle = 'BATTLE'"],
    &["'fog', fire_drm = -1, clear_cost = 2", "'fog-lifting', side = 'SIDE', starts_on = 5, lifts_on = 5"],
    &["'wind', blows_to = 4, against_range = 2, against_drm = -1, with_range = 6"],
    &["'misfire', side = 'SIDE', fails_on = 7"],
    &["'flank-attack', battle = 'BATTLE'"],
    &["'reluctance', battle = 'BATTLE', losses_per_drm = 2, most_drm = 3"],
    &["'no-rally', side = 'SIDE', types = ['TYPE']"],
    &["'indiscipline', side = 'SIDE'"],
    &["'crush', side = 'SIDE', lost_on = 5"],
    &["'battle-flight', bonus = 0", "'pursuit', bonus = 0", "'treachery', drm = 1"],
    &["'watch', terrain = 'thicket'", "'watch', hexside = 'wall'"],
];

impl Writer {
    pub fn rules(&mut self) {
        let mut rules = Vec::new();
        for group in MECHANISMS {
            if self.one_in(6) {
                rules.extend(group.iter().map(|rule| self.filled_in(rule)));
            }
        }
        if !rules.iter().any(|rule| rule.starts_with("'fog'")) {
            rules.retain(|rule| !rule.starts_with("'treachery'"));
        }
        let timed = self.one_in(3);
        rules.extend(timed.then(|| self.filled_in("'clock', timed = 'SIDE', start = 9")));
        rules.extend(self.arrivals());
        for _ in 0..self.pick(&[0, 0, 1, 1, 3]) {
            let battle = self.battle(|it| it.side.is_some());
            rules.push(format!("'changes-sides', battle = '{battle}', when = {}", self.condition(2, true)));
        }
        self.line("[rules]");
        for (number, rule) in rules.iter().enumerate() {
            self.line(format!("r{number} = {{ about = 'A rule.', mechanism = {rule} }}"));
        }
        for number in 0..self.between(0, 3) {
            let modifier = self.modifier();
            self.line(format!("m{number} = {{ about = 'A modifier.', modifiers = [{modifier}] }}"));
        }
        for number in 0..self.between(0, 2) {
            let (side, least, when) = (self.pick(&SIDES), self.between(3, 40), self.condition(2, true));
            self.line(format!("[victory.v{number}]\nside = '{side}'"));
            self.line(format!("when = {{ all = [{{ activations = {least} }}, {when}] }}"));
        }
        if self.one_in(3) {
            self.line(if timed { "[start]\nclock = 3" } else { "[start]" });
            let counters = self.pick(&["0", "3", "[5, 'negation']"]);
            self.line(format!("sides.red.counters = {counters}\nsides.blue.flight_points = 8"));
        }
    }

    fn filled_in(&mut self, rule: &str) -> String {
        let side = self.between(0, 1) as usize;
        let battle = self.battle(|it| it.side == Some(side) && it.led && !it.off_map);
        let rule =
            rule.replace("SIDE", SIDES[side]).replace("BATTLE", &battle).replace("TYPE", self.unit_type());
        let edge = [1, COLUMNS][side];
        rule.replace("REAR", &hex(edge, 4)).replace("CORNER", &hex(edge, 1))
    }

    /// The rules that bring in every unit that is off the map or neutral.
    fn arrivals(&mut self) -> Vec<String> {
        let (mut rules, mut withdrawal) = (Vec::new(), self.one_in(3));
        for battle in self.battles.clone() {
            let id = &battle.id;
            let Some(side) = battle.side else {
                if self.one_in(2) {
                    rules.push(self.filled_in("'ally-cup', side = 'SIDE', counters = [3, 6]"));
                } else {
                    for side in SIDES {
                        let when = self.condition(1, true);
                        rules.push(format!(
                            "'changes-sides', battle = '{id}', side = '{side}', when = {when}"
                        ));
                    }
                }
                continue;
            };
            let (edge, first) = ([1, COLUMNS][side], format!("{}.b1", SIDES[side]));
            let hexes = format!("'{}-{}'", hex(edge, 8), hex(edge, 9));
            if battle.hidden_units {
                rules.push(format!("'ambush', battle = '{id}', hexes = '0501, 0601, 0901', enters_on = 6"));
            }
            if !battle.off_map {
                continue;
            }
            let trigger = match self.between(0, 5) {
                0 => String::new(),
                1 => ", trigger = 'march', arrives_on = 6".to_owned(),
                2 => format!(", trigger = 'countdown', engaged = '{first}', divisor = 3"),
                _ => format!(", when = {}", self.condition(2, true)),
            };
            rules.push(format!("'reinforcements', battle = '{id}', hexes = {hexes}{trigger}"));
            if std::mem::take(&mut withdrawal) {
                rules.push(format!(
                    "'withdrawal', battle = '{first}', exits = {hexes}, enemy_flight_points = 1, covered_by = '{id}'"
                ));
            }
        }
        rules
    }

    fn modifier(&mut self) -> String {
        let roll = self.pick(&["fire", "shock", "continuity"]);
        let mut tests = format!("side = '{}'", self.pick(&SIDES));
        if roll != "continuity" {
            let types = format!("['{}']", self.unit_type());
            tests += &self.maybe(3, "aspect", &["'front'", "['flank', 'rear']"]);
            tests += &self.maybe(3, "disordered", &[true, false]);
            tests += &self.maybe(3, "target_disordered", &[true, false]);
            tests += &self.maybe(4, "target_types", &[types]);
            tests += &self.maybe(6, "across", &["['wall']"]);
        }
        if roll == "shock" {
            tests += &self.maybe(2, "charge", &[true, false]);
        }
        let lasting =
            if self.one_in(2) { format!(", while = {}", self.steady_condition()) } else { String::new() };
        format!("{{ roll = '{roll}', drm = {}, when = {{ {tests} }}{lasting} }}", self.drm())
    }

    /// For `while` and `until`, which cannot roll a die.
    pub fn steady_condition(&mut self) -> String {
        self.condition(2, false)
    }

    fn condition(&mut self, depth: u32, dice: bool) -> String {
        let (side, battle) = (self.pick(&SIDES), self.battle(|it| it.led));
        let keys = match self.between(0, if depth == 0 { 8 } else { 12 }) {
            0 if dice => format!("die = {}", self.between(0, 4)),
            0 | 1 => format!(
                "activations = {}{}",
                self.between(1, 20),
                self.maybe(2, "side", &[format!("'{side}'")])
            ),
            2 => format!("holds = {}, side = '{side}'{}", self.area(), self.maybe(2, "count", &[1, 2])),
            3 => format!("reaches = {}, leader = '{battle}'", self.area()),
            4 => format!("reaches = {}, battle = '{battle}'{}", self.area(), self.maybe(2, "count", &[2])),
            5 => format!("reaches = {}, side = '{side}'", self.area()),
            6 => format!("leader_lost = '{battle}'"),
            7 => format!("engaged = '{battle}'"),
            8 => format!("flight_points = {}, side = '{side}'", self.between(1, 8)),
            9 => format!("not = {}", self.condition(depth - 1, dice)),
            choice => {
                let parts = [self.condition(depth - 1, dice), self.condition(depth - 1, dice)].join(", ");
                format!("{} = [{parts}]", if choice == 10 { "all" } else { "any" })
            }
        };
        format!("{{ {keys} }}")
    }
}
