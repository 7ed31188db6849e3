//! The battles that `general` is trained on: generated ones, and six of the bundled ones with redrawn values.

use std::fmt::Write;

use rayon::prelude::*;
use vaward_engine::dice::Stream;
use vaward_engine::men_of_iron::Scenario;
use vaward_scenarios::Document;

/// Barnet and Tewkesbury are left out, to show how well it plays a battle that it has never seen.
const BUNDLED: [&str; 6] =
    ["first-st-albans", "blore-heath", "second-st-albans", "towton", "bosworth", "agincourt"];

/// Every other one is a bundled battle.
pub fn all(seed: u64, count: u64) -> Vec<Scenario> {
    let one = |number: u64| {
        let mut rng = Stream::new(seed, number, 22);
        let mut attempts = (0..100).filter_map(|attempt| {
            let document = if number.is_multiple_of(2) {
                bundled(BUNDLED[(number / 2) as usize % BUNDLED.len()], &mut rng)?
            } else {
                Document::from_text("generated", &Generator::new(&mut rng).scenario()).ok()?
            };
            let groups: Vec<String> = document
                .groups()
                .into_iter()
                .map(|group| group.name)
                .filter(|id| id != "switches" && rng.below(6) == 0)
                .collect();
            let document =
                document.vary(&[], &document.redraw(seed, number * 100 + attempt, &groups)).ok()?;
            let compiled = vaward_scenarios::men_of_iron::compile(&document).ok()?;
            Scenario::with_additions(compiled.setup, compiled.additions).ok()
        });
        attempts.next().expect("most attempts are playable")
    };
    (0..count).into_par_iter().map(one).collect()
}

fn bundled(id: &str, rng: &mut Stream) -> Option<Document> {
    let plain = Document::load(id, &[], &[]).ok()?;
    let options: Vec<String> =
        plain.options().iter().filter(|_| rng.below(5) == 0).map(|option| option.id.clone()).collect();
    plain.vary(&options, &[]).ok()
}

struct Generator<'a> {
    rng: &'a mut Stream,
    columns: i32,
    rows: i32,
    /// The column of each side's front rank.
    fronts: [i32; 2],
    text: String,
    rules: String,
}

const SIDES: [&str; 2] = ["west", "east"];

fn hex(column: i32, row: i32) -> String {
    format!("{column:02}{row:02}")
}

impl Generator<'_> {
    fn new(rng: &mut Stream) -> Generator<'_> {
        let (gap, rows, depth) =
            (5 + rng.below(9) as i32, 12 + rng.below(12) as i32, 6 + rng.below(3) as i32);
        Generator {
            rng,
            columns: 2 * depth + gap,
            rows,
            fronts: [depth, depth + gap],
            text: String::new(),
            rules: String::new(),
        }
    }

    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.rng.below((high - low + 1).max(1) as u32) as i32
    }

    fn percent(&mut self, chance: u32) -> bool {
        self.rng.below(100) < chance
    }

    fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.below(items.len() as u32) as usize]
    }

    fn scenario(mut self) -> String {
        let charts =
            self.one_of(&["blood-and-roses-2", "blood-and-roses-2", "blood-and-roses", "men-of-iron-2"]);
        self.text = format!(
            "format = 1\nsystem = \"men-of-iron\"\nname = \"Generated\"\nfirst = \"roll\"\ncharts = \"{charts}\"\n"
        );
        let defended = self.percent(45);
        self.map(defended);
        let (points, die) = (self.between(26, 85), self.percent(75));
        let share = self.between(45, 70);
        let odds = if defended { self.between(70, 100) } else { self.between(88, 112) };
        self.army(0, points, share, die);
        self.army(1, points * odds / 100, share, die);
        if self.percent(35) {
            self.victory(defended);
        } else if defended || self.percent(10) {
            let start = self.between(6, 14);
            _ = writeln!(
                self.rules,
                "[rules.clock]\nmechanism = \"clock\"\ntimed = \"west\"\nstart = {start}"
            );
        }
        if self.percent(14) {
            self.allies();
        }
        if self.percent(10) {
            self.rules += "[rules.fog]\nmechanism = \"fog\"\nfire_drm = -3\nclear_cost = 2\n";
        }
        if self.percent(10) {
            self.rules += "[rules.flight]\nmechanism = \"battle-flight\"\nbonus = 1\n";
        }
        self.text + &self.rules
    }

    /// A neutral Battle on a flank between the armies, which one side may bring over.
    fn allies(&mut self) {
        let (column, length) = (self.between(self.fronts[0] + 1, self.fronts[1] - 1), self.between(2, 5));
        let (row, facing) = self.one_of(&[(1, 5), (self.rows, 1)]);
        let (first, kind) = (
            hex(column - length / 2, row),
            self.one_of(&["dismounted-men-at-arms", "mounted-men-at-arms", "infantry", "longbow"]),
        );
        let (last, rating) = (hex(column - length / 2 + length, row), self.between(2, 4));
        let (side, counter, holding) = (self.one_of(&SIDES), self.between(3, 9), self.percent(70));
        _ = writeln!(
            self.rules,
            "[neutral]\nfacing = {facing}\n[neutral.battles.allies]\nunits = [{{ type = \"{kind}\", hexes = \"{first}:{last}\" }}]\n\
             leader = {{ name = \"ally\", hex = \"{first}\", activation = {rating}, range = 5 }}\n\
             [rules.allies]\nmechanism = \"ally-cup\"\nside = \"{side}\"\ncounters = [{counter}]\nstarts_holding = {holding}"
        );
    }

    /// Victory conditions of one of the usual kinds.
    fn victory(&mut self, defended: bool) {
        let (row, [west, east]) = (self.between(3, self.rows - 4), self.fronts);
        let column = if defended { east + self.between(0, 2) } else { (west + east) / 2 };
        let ground = format!("{}:{}", hex(column, row), hex(column + 1, row + self.between(0, 2)));
        let rear = format!("{}:{}", hex(self.columns - 1, row - 2), hex(self.columns, row + 3));
        let (count, late) = (self.between(2, 4), format!("{{ activations = {} }}", self.between(16, 40)));
        let holds = |side: &str| {
            format!(
                "{{ holds = \"{ground}\", side = \"{side}\", count = {} }}",
                if defended { count.min(2) } else { 2 }
            )
        };
        let conditions = match self.between(0, 5) {
            0 | 1 if !defended => SIDES.map(|side| format!("{{ all = [{late}, {}] }}", holds(side))),
            0 | 1 => [holds("west"), late],
            2 => [format!("{{ reaches = \"{rear}\", side = \"west\", count = {count} }}"), late],
            3 => [format!("{{ reaches = \"{rear}\", battle = \"west.b0\", count = 2 }}"), late],
            4 => ["{ leader_lost = \"east.b0\" }".to_owned(), late],
            _ => [
                format!("{{ all = [{late}, {}] }}", holds("west")),
                format!("{{ all = [{late}, {{ not = {} }}] }}", holds("west")),
            ],
        };
        for (side, when) in SIDES.into_iter().zip(conditions) {
            _ = writeln!(self.rules, "[victory.{side}-wins]\nside = \"{side}\"\nwhen = {when}");
        }
    }

    /// A block of hexes between the armies, or on a flank.
    fn patch(&mut self) -> String {
        let (column, row) =
            (self.between(self.fronts[0] + 1, self.fronts[1] - 2), self.between(1, self.rows - 1));
        let (width, height) = (self.between(0, 2), self.between(0, 3));
        format!(
            "{}:{}",
            hex(column, row),
            hex((column + width).min(self.fronts[1] - 1), (row + height).min(self.rows))
        )
    }

    /// If it is `defended`, an obstacle covers some of the second side's front.
    fn map(&mut self, defended: bool) {
        _ = writeln!(
            self.text,
            "[map]\nfrom = \"0101\"\nto = \"{}\"\nlow_columns = \"even\"\n[map.hexes]",
            hex(self.columns, self.rows)
        );
        for terrain in ["woods", "marsh", "bog", "ruins", "houses"] {
            if self.percent(if terrain == "woods" { 55 } else { 12 }) {
                let patch = self.patch();
                _ = writeln!(self.text, "{terrain} = \"{patch}\"");
            }
        }
        if defended || self.percent(20) {
            let feature = self
                .one_of(&["slope", "slope", "hedgerow", "hedgerow", "stream", "brook", "stakes", "ditch"]);
            let column = self.fronts[1]
                - 1
                - if defended { self.one_of(&[0, 0, 0, 1, 2]) } else { self.between(1, 3) };
            let margin = if feature == "ditch" { self.rows / 3 } else { self.rows / 4 };
            let (top, bottom) = (
                self.between(1, 1 + margin) + i32::from(feature == "ditch") * 2,
                self.rows - self.between(0, margin),
            );
            let strip = |column| format!("{}-{}", hex(column, top), hex(column, bottom));
            _ = writeln!(
                self.text,
                "[map.hexsides]\n{feature} = \"{}/{}\"",
                strip(column),
                strip(column + 1)
            );
        }
    }

    /// An army of about `points`, whose Flight Level is `share` percent of its units' Flight Points.
    fn army(&mut self, side: usize, points: i32, share: i32, die: bool) {
        let (id, back) = (SIDES[side], if side == 0 { -1 } else { 1 });
        let (battles, in_depth) = (self.one_of(&[1, 2, 2, 2, 3, 3, 3, 3, 4]), self.percent(30));
        // Each type's name, its cost, its Flight Points and how common it is in this army.
        let mut types = [
            ("longbow", 3, 2, 6),
            ("archers", 2, 1, 2),
            ("crossbow", 2, 1, 1),
            ("handgun", 2, 1, 1),
            ("artillery", 1, 0, 2),
            ("dismounted-men-at-arms", 3, 3, 7),
            ("mounted-men-at-arms", 3, 3, 5),
            ("cavalry", 2, 2, 1),
            ("infantry", 2, 1, 9),
            ("levy", 1, 1, 2),
        ];
        types.iter_mut().for_each(|it| it.3 *= self.one_of(&[0, 1, 1, 2]));
        types[8].3 += 2;
        let (mut text, mut flight_points) = (String::new(), 0);
        for battle in 0..battles {
            let (mut units, mut left) = (Vec::new(), points / battles + self.between(-2, 2));
            let only = self.percent(20).then(|| self.one_of(&[0, 5, 6, 8]));
            while left > 0 || units.len() < 2 {
                let mut lot = self.between(1, types.iter().map(|it| it.3).sum());
                let drawn = types.iter().position(|it| {
                    lot -= it.3;
                    lot <= 0
                });
                let kind = only.or(drawn).unwrap_or(8);
                left -= types[kind].1;
                flight_points += types[kind].2;
                units.push(kind);
            }
            units.sort_unstable();
            let reserve = in_depth && battle > 0 && battle == battles - 1;
            let abreast = battles - i32::from(in_depth && battles > 1);
            let (frontage, rank) = (((self.rows - 2) / abreast).min(10), if reserve { 3 } else { 0 });
            let middle =
                self.rows / 2 + 1 + if reserve { 0 } else { (2 * battle + 1 - abreast) * frontage / 2 };
            let width = frontage.min(units.len() as i32).max(1);
            let places: Vec<String> = (0..units.len() as i32)
                .map(|n| hex(self.fronts[side] + back * (rank + n / width), middle - width / 2 + n % width))
                .collect();
            let arrives = reserve && self.percent(40);
            let (rating, range, charisma) =
                (self.one_of(&[2, 3, 3, 3, 4, 4]), self.between(3, 6), self.one_of(&[0, 0, 1, 1, 2]));
            let post = if arrives {
                String::new()
            } else {
                format!("hex = \"{}\", ", places[(places.len() - 1).min(width as usize / 2)])
            };
            let rank = if battle > 0 {
                ""
            } else {
                self.one_of(&[", overall = true", ", overall = true", ", overall = true, king = true"])
            };
            _ = writeln!(
                text,
                "[sides.{id}.battles.b{battle}]\nleader = {{ name = \"{id} {battle}\", {post}activation = {rating}, range = {range}, charisma = {charisma}{rank} }}"
            );
            if battle == 0 || self.percent(70) {
                text += "standard = \"free\"\n";
            }
            if !arrives && self.percent(6) {
                let ground =
                    format!("{}:{}", places[0], hex(self.fronts[side] + 2 * back, middle + width / 2));
                let order = if side == 0 {
                    "attack = \"east.b0\"".to_owned()
                } else {
                    format!("hold = \"{ground}\"")
                };
                _ = writeln!(text, "orders = [{{ {order} }}]");
            }
            let schiltrons = self.percent(8);
            text += "units = [\n";
            for (&kind, place) in units.iter().zip(&places) {
                let place = if arrives { "count = 1".to_owned() } else { format!("hexes = \"{place}\"") };
                let form = if schiltrons && types[kind].0 == "infantry" { ", all_round = true" } else { "" };
                _ = writeln!(text, "{{ type = \"{}\", {place}{form} }},", types[kind].0);
            }
            text += "]\n";
            if arrives {
                let (edge, row) = (if side == 0 { 1 } else { self.columns }, self.between(1, self.rows - 2));
                _ = writeln!(
                    self.rules,
                    "[rules.{id}-reserve]\nmechanism = \"reinforcements\"\nbattle = \"{id}.b{battle}\"\nhexes = \"{}-{}\"",
                    hex(edge, row),
                    hex(edge, row + 2)
                );
            }
        }
        let level = (flight_points * share / 100).max(5) + if die { 5 } else { 0 };
        let (counters, facing, edge) = (self.between(1, 4), [3, 9][side], [1, self.columns][side]);
        _ = writeln!(
            self.text,
            "[sides.{id}]\nname = \"{id}\"\nflight_level = {level}\nloss_check_die = {die}\nseizure_counters = {counters}\nfacing = {facing}\nedge = \"{edge:02}xx\"\n{text}"
        );
    }
}
