//! A generated scenario's sides, Battles, units and orders.

use super::writer::{Battle, COLUMNS, ROWS, SIDES, Writer, hex};

impl Writer {
    pub fn armies(&mut self) {
        // Orders name Battles that come later in the file, so all are chosen first.
        for (side, name) in SIDES.into_iter().enumerate() {
            for number in 1..=self.between(2, 3) {
                let off_map = number > 1 && self.one_in(4);
                let battle = Battle {
                    id: format!("{name}.b{number}"),
                    side: Some(side),
                    led: number == 1 || off_map || !self.one_in(8),
                    off_map,
                    hidden_units: number == 1 && self.one_in(8),
                };
                self.battles.push(battle);
            }
        }
        if self.one_in(4) {
            let id = "neutral.lord".to_owned();
            self.battles.push(Battle { id, side: None, led: true, off_map: false, hidden_units: false });
            self.line("[neutral]\nfacing = 5\n[neutral.battles.lord]");
            self.line("leader = { name = 'Lord', hex = '0701', activation = 3, range = 3 }");
            let kind = self.unit_type();
            self.line(format!("units = [{{ type = '{kind}', hexes = '0701, 0801' }}]"));
        }
        (0..SIDES.len()).for_each(|side| self.side(side));
    }

    fn side(&mut self, side: usize) {
        let column = |depth: u32| if side == 0 { depth } else { COLUMNS + 1 - depth };
        let (level, counters) = (self.pick(&[9, 14, 20, 30, 999]), self.between(0, 5));
        self.line(format!("[sides.{}]\nflight_level = {level}\nseizure_counters = {counters}", SIDES[side]));
        self.line(format!("facing = {}\nedge = '{:02}xx'", [3, 9][side], column(1)));
        for key in ["loss_check_die", "army_activation", "may_dismount"] {
            if self.one_in(5) {
                self.line(format!("{key} = false"));
            }
        }
        let mut free: Vec<_> =
            (3..=4).flat_map(|depth| (1..=ROWS).map(move |row| hex(column(depth), row))).collect();
        self.shuffle(&mut free);
        let own = self.battles.clone().into_iter().filter(|battle| battle.side == Some(side));
        for (number, battle) in (1..).zip(own) {
            self.line(format!("[sides.{}.battles.b{number}]", SIDES[side]));
            if battle.led {
                self.leader(number == 1, free.last().filter(|_| !battle.off_map));
            } else {
                self.line("name = 'Leaderless'");
            }
            let standard = format!("'{}'", hex(column(1), 2 * number + 1));
            let standard = self.pick(&[&standard, &standard, &standard, "'free'", "'none'"]).to_owned();
            self.line(format!("standard = {standard}"));
            let zone = format!("{}:{}", hex(column(2), 3 * number - 2), hex(column(2), 3 * number));
            self.units(&battle, &mut free, &zone, standard != "'none'");
            if self.one_in(2) {
                self.orders(side);
            }
        }
    }

    fn leader(&mut self, overall: bool, hex: Option<&String>) {
        let keys = [
            format!("name = 'Leader', activation = {}, range = {}", self.between(1, 6), self.between(1, 6)),
            hex.map(|hex| format!(", hex = '{hex}'")).unwrap_or_default(),
            self.maybe(2, "charisma", &[1, 2]),
            self.maybe(4, "flight_points", &[0, 9]),
            self.maybe(4, "replacements", &[0, 1]),
            if overall { self.maybe(2, "overall", &["true", "true, king = true"]) } else { String::new() },
        ];
        self.line(format!("leader = {{ {} }}", keys.concat()));
    }

    fn units(&mut self, battle: &Battle, free: &mut Vec<String>, zone: &str, has_standard: bool) {
        let mut entries = Vec::new();
        for entry in 0..self.between(2, 3) {
            let (kind, count) = (self.unit_type(), self.between(1, 2));
            let place = if battle.off_map || (battle.hidden_units && entry == 1) {
                format!("count = {count}")
            } else if entry == 2 && self.one_in(2) {
                format!("zone = '{zone}', count = {count}")
            } else {
                let hexes = free.split_off(free.len() - count as usize).join(", ");
                let may_retire = has_standard && entry > 0 && !matches!(kind, "Art" | "sling");
                let state = if may_retire { self.maybe(8, "retired", &[true]) } else { String::new() };
                let state = if state.is_empty() { self.maybe(6, "disordered", &[true]) } else { state };
                format!("hexes = '{hexes}'{state}")
            };
            let more = [
                self.maybe(8, "all_round", &[true]),
                self.maybe(8, "name", &["'Guard'"]),
                self.maybe(8, "defence", &[-2, 2]),
                match kind {
                    "DM" => self.maybe(3, "may_mount", &[true]),
                    "CB" => self.maybe(2, "pavise", &[true]),
                    "Art" => self.maybe(2, "limbered", &[true]),
                    _ => String::new(),
                },
            ];
            entries.push(format!("{{ type = '{kind}', {place}{} }}", more.concat()));
        }
        self.line(format!("units = [{}]", entries.join(", ")));
    }

    fn orders(&mut self, side: usize) {
        let mut orders = Vec::new();
        for _ in 0..self.between(1, 3) {
            let order = match self.between(0, 3) {
                0 => format!("hold = {}", self.area()),
                1 => format!("go_to = {}", self.area()),
                2 => format!("attack = '{}'", self.battle(|it| it.side == Some(1 - side))),
                _ => "wait = true".to_owned(),
            };
            let until =
                if self.one_in(4) { String::new() } else { format!(", until = {}", self.steady_condition()) };
            orders.push(format!("{{ {order}{until} }}"));
        }
        self.line(format!("orders = [{}]", orders.join(", ")));
    }

    /// The id of one of the Battles that are `wanted`.
    pub fn battle(&mut self, wanted: impl Fn(&Battle) -> bool) -> String {
        let ids: Vec<_> = self.battles.iter().filter(|it| wanted(it)).map(|it| it.id.clone()).collect();
        self.pick(&ids)
    }
}
