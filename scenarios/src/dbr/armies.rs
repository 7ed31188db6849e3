//! Commands, their elements, and areas of the table.

use vaward_engine::Side;
use vaward_engine::dbr::{Ally, CommandSetup, ElementSetup, Going, Grade, MAX_ELEMENTS, Square};

use super::charts::{WEAPONS, troops};
use crate::Field;

/// The table's size in squares.
#[derive(Clone, Copy)]
pub(super) struct Table {
    pub files: u8,
    pub rows: u8,
}

impl Table {
    pub const LARGEST: Table = Table { files: Square::MAX_FILES, rows: Square::MAX_ROWS };

    /// The square so many files from a side's own left and rows from its own edge.
    fn square(self, side: Side, file: i32, row: i32) -> Option<Square> {
        let (files, rows) = (i32::from(self.files), i32::from(self.rows));
        let square = match side {
            Side::First => Square::new(file, row),
            Side::Second => Square::new(files + 1 - file, rows + 1 - row),
        };
        square.filter(|_| (1..=files).contains(&file) && (1..=rows).contains(&row))
    }

    /// A list of rectangles, as `side` sees the table.
    pub fn areas(self, areas: &Field, side: Side, going: Going) -> Vec<(Square, Going)> {
        let mut squares = Vec::new();
        for area in areas.items() {
            let (files, rows) = (span(&area.get("files"), self.files), span(&area.get("rows"), self.rows));
            for file in files {
                squares.extend(rows.clone().filter_map(|row| Some((self.square(side, file, row)?, going))));
            }
        }
        squares
    }

    /// A command, and the entry that gave each of its elements.
    pub fn command<'a>(self, id: &str, command: &Field<'a>, side: Side) -> (CommandSetup, Vec<Field<'a>>) {
        let ally = command.get("ally").given().map(|ally| Ally {
            foreign: ally.get("foreign").flag_or(false),
            never_changes_sides: ally.get("never_changes_sides").flag_or(false),
        });
        let (mut elements, mut entries) = (Vec::new(), Vec::new());
        for entry in command.get("elements").items() {
            let block = self.block(&entry, side);
            if block.iter().any(|element| element.general)
                && elements.iter().any(|e: &ElementSetup| e.general)
            {
                entry.fault("a command has only one general", "keep `general = true` on one entry");
            }
            elements.extend(block);
            entries.resize(elements.len(), entry);
        }
        let name = command.get("name").optional_text().unwrap_or(id).to_owned();
        (CommandSetup { id: id.to_owned(), name, side, ally, elements }, entries)
    }

    /// Like elements, which fill ranks of `width` from the left of the front one.
    fn block(self, entry: &Field, side: Side) -> Vec<ElementSetup> {
        let faults = entry.faults_so_far();
        let most = MAX_ELEMENTS as i32;
        let (file, row) = (entry.get("file").int(1..=self.files), entry.get("row").int(1..=self.rows));
        let count = entry.get("count").int_or(0..=most, 1);
        let width = entry.get("width").int_or(1..=most, count.max(1));
        let (kind, general) = (troops(&entry.get("troops")), entry.get("general").flag_or(false));
        let id = entry.get("id").optional_text().map_or_else(|| kind.kind.id().to_owned(), str::to_owned);
        let name = entry.get("name").optional_text().map_or(id, str::to_owned);
        let flag = |key| entry.get(key).given().is_some_and(|flag| flag.flag());
        let rear_ranks = [("O", Grade::Ordinary), ("S", Grade::Superior)];
        let rear_rank =
            entry.get("rear_rank").given().map_or(Grade::Ordinary, |grade| grade.choice(&rear_ranks));
        let (spearmen, irregular, limbered) = (flag("spearmen"), flag("irregular"), flag("limbered"));
        let (may_dismount, mounted_infantry) = (flag("may_dismount"), flag("mounted_infantry"));
        let weapon = entry.get("weapon").given().map(|weapon| weapon.choice(&WEAPONS));
        let dismounts_as = entry.get("dismounts_as").given().map(|to| troops(&to));
        let element = |place: i32| {
            Some(ElementSetup {
                name: if count > 1 { format!("{name} {}", place + 1) } else { name.clone() },
                troops: kind,
                square: self.square(side, i32::from(file) + place % width, i32::from(row) - place / width)?,
                general: general && place == 0,
                rear_rank,
                spearmen,
                regular: !irregular,
                weapon,
                may_dismount,
                dismounts_as,
                mounted_infantry,
                limbered,
            })
        };
        (0..count).map(element).collect::<Option<_>>().unwrap_or_else(|| {
            if entry.faults_so_far() == faults {
                let help = "`file` and `row` place the left of the front rank; the rest stand to its right and behind";
                entry.fault(format!("`{}` runs off the table", entry.path()), help);
            }
            Vec::new()
        })
    }
}

/// One number, or the first and last of a run.
fn span(field: &Field, most: u8) -> std::ops::RangeInclusive<i32> {
    let ends: Vec<i32> = field.one_or_more().iter().map(|end| end.int(1..=most).into()).collect();
    match ends[..] {
        [only] => only..=only,
        [first, last] => first.min(last)..=first.max(last),
        _ => {
            field.expected("a number, or the first and last of a run, as in [3, 6]");
            1..=1
        }
    }
}
