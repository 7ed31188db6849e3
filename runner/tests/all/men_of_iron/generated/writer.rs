//! Writes a small random scenario file: its charts and map here, its armies and rules beside.

use vaward_engine::dice::Stream;

pub const SIDES: [&str; 2] = ["red", "blue"];
pub const COLUMNS: u32 = 14;
pub const ROWS: u32 = 9;
const BUILT_IN_TYPES: [&str; 11] = ["MM", "Cav", "DM", "UH", "Inf", "Lvy", "LB", "A", "CB", "HG", "Art"];
const TERRAIN: [&str; 7] = ["woods", "ruins", "bog", "marsh", "houses", "trench", "wagons"];
const HEXSIDES: [&str; 7] = ["slope", "stream", "brook", "hedgerow", "stakes", "ditch", "river"];

#[derive(Clone)]
pub struct Battle {
    /// As in `red.b1`.
    pub id: String,
    /// `None` if it is neutral.
    pub side: Option<usize>,
    pub led: bool,
    pub off_map: bool,
    pub hidden_units: bool,
}

pub struct Writer {
    rng: Stream,
    text: String,
    pub types: Vec<&'static str>,
    pub battles: Vec<Battle>,
}

pub fn scenario(seed: u64) -> String {
    let rng = Stream::new(seed, 0, 0);
    let mut writer = Writer { rng, text: String::new(), types: BUILT_IN_TYPES.into(), battles: Vec::new() };
    let first = writer.pick(&["red", "blue", "roll"]);
    writer.line(format!("format = 1\nsystem = 'men-of-iron'\nname = 'Generated'\nfirst = '{first}'"));
    writer.charts();
    writer.map();
    writer.armies();
    writer.rules();
    writer.text
}

pub fn hex(column: u32, row: u32) -> String {
    format!("{column:02}{row:02}")
}

impl Writer {
    pub fn line(&mut self, line: impl AsRef<str>) {
        self.text += line.as_ref();
        self.text.push('\n');
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.rng.below(times) == 0
    }

    pub fn between(&mut self, low: u32, high: u32) -> u32 {
        low + self.rng.below(high - low + 1)
    }

    pub fn drm(&mut self) -> i32 {
        self.pick(&[-3, -2, -1, 1, 2, 3])
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.below(items.len() as u32) as usize].clone()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.rng.shuffle(items);
    }

    pub fn unit_type(&mut self) -> &'static str {
        self.pick(&self.types.clone())
    }

    /// `, KEY = VALUE` once in so many times, and otherwise nothing.
    pub fn maybe<T: ToString>(&mut self, times: u32, key: &str, values: &[T]) -> String {
        if !self.one_in(times) {
            return String::new();
        }
        format!(", {key} = {}", values[self.rng.below(values.len() as u32) as usize].to_string())
    }

    /// A block of hexes anywhere, of at least two.
    pub fn area(&mut self) -> String {
        let (column, row) = (self.between(1, COLUMNS - 2), self.between(1, ROWS - 2));
        format!("'{}:{}'", hex(column, row), hex(column + self.between(0, 2), row + self.between(1, 2)))
    }

    fn charts(&mut self) {
        let charts = self.pick(&["blood-and-roses", "blood-and-roses-2", "men-of-iron", "men-of-iron-2"]);
        self.line(format!("[charts]\nextends = '{charts}'"));
        let switches = "switches.loss_on_tie switches.declining_moves_clock switches.pass_through_missile \
                        switches.disordered_attacker_retreats switches.losses_hold_clock \
                        switches.flat_entry_cost switches.ambush_retires guns.stay_once_fired guns.burst";
        for switch in switches.split(' ') {
            let on = self.one_in(2);
            if self.one_in(3) {
                self.line(format!("{switch} = {on}"));
            }
        }
        if self.one_in(4) {
            self.line("guns.burst_chance = 10");
        }
        for (id, letters) in [("pike", "PK"), ("sling", "SL"), ("lancer", "LN")] {
            if self.one_in(2) {
                self.own_type(id, letters);
            }
        }
        for (id, likes) in [("thicket", TERRAIN), ("wall", HEXSIDES)] {
            let costs = ["1", "2", "5", "'closed'"];
            let keys = [
                format!("like = '{}'", self.pick(&likes)),
                self.maybe(3, "foot", &costs),
                self.maybe(3, "mounted", &costs),
                self.maybe(3, "shock", &[-3, 1]),
                self.maybe(3, "fire", &[-3, 1]),
                self.maybe(3, "blocks_sight", &[true, false]),
                self.maybe(3, "no_charge", &[true, false]),
            ];
            self.line(format!("terrain.{id} = {{ {} }}", keys.concat()));
        }
    }

    fn own_type(&mut self, id: &'static str, letters: &'static str) {
        let like = match id {
            "pike" => self.pick(&["infantry", "levy", "dismounted-men-at-arms"]),
            "sling" => self.pick(&["longbow", "archers", "crossbow", "handgun", "artillery"]),
            _ => self.pick(&["mounted-men-at-arms", "cavalry"]),
        };
        let keys = [
            format!("like = '{like}', name = 'Own {id}', letters = '{letters}'"),
            self.maybe(2, "movement", &[2, 3, 9]),
            self.maybe(2, "defence", &[-3, 2]),
            self.maybe(2, "flight_points", &[0, 1, 6]),
            self.maybe(3, "all_round", &[true]),
        ];
        self.line(format!("units.{id} = {{ {} }}", keys.concat()));
        let (cell, ranges) = (self.drm(), self.pick(&["[1]", "[2, 0, -1, -1, -2, -2, -3]"]));
        match id {
            "pike" => self.line(format!("shock.matrix.MM.PK = {cell}\nshock.matrix.PK.Inf = {cell}")),
            "sling" if self.one_in(2) => self.line(format!("fire.ranges.sling = {ranges}")),
            _ => {}
        }
        self.types.extend([id; 3]);
    }

    /// The armies stand in the four columns at each end, which have only terrain that any unit can enter.
    fn map(&mut self) {
        let low = self.pick(&["even", "odd"]);
        self.line(format!("[map]\nfrom = '0101'\nto = '{}'\nlow_columns = '{low}'", hex(COLUMNS, ROWS)));
        let mut middle: Vec<_> =
            (5..=10).flat_map(|column| (2..=ROWS).map(move |row| (column, row))).collect();
        self.shuffle(&mut middle);
        let mut rest = middle.iter();
        for terrain in TERRAIN.into_iter().chain(["thicket"]) {
            let count = self.between(0, 5) as usize;
            let hexes: Vec<_> = rest.by_ref().take(count).map(|&(column, row)| hex(column, row)).collect();
            if !hexes.is_empty() {
                self.line(format!("hexes.{terrain} = '{}'", hexes.join(", ")));
            }
        }
        for (column, feature) in [(5, self.pick(&HEXSIDES)), (7, "wall"), (9, self.pick(&["slope", "gate"]))]
        {
            let rows: Vec<_> = (1..=ROWS).filter(|_| self.one_in(2)).collect();
            let sides = rows.iter().map(|&row| format!("{}/{}", hex(column, row), hex(column + 1, row)));
            if !rows.is_empty() && !self.text.contains(&format!("hexsides.{feature}")) {
                self.line(format!("hexsides.{feature} = '{}'", sides.collect::<Vec<_>>().join(", ")));
            }
        }
    }
}
