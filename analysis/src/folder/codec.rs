//! How games are packed into a frame of the journal.

use serde::Serialize;
use serde::de::DeserializeOwned;
use vaward_engine::BySide;
use vaward_runner::{Luck, Moves, Row, Verdict};

const HAS_MOVES: u8 = 1;
const HAS_LUCK: u8 = 2;

/// What is kept of one game.
pub(crate) trait Packed: Sized + Send {
    fn pack(&self, into: &mut Vec<u8>);
    fn unpack(game: u64, from: &mut &[u8]) -> Option<Self>;
}

/// A row, and what any outside programs answered.
pub(crate) struct Played {
    pub row: Row,
    pub moves: Option<Moves>,
}

impl Packed for Played {
    fn pack(&self, into: &mut Vec<u8>) {
        let row = &self.row;
        into.extend([row.verdict.code(), row.ending]);
        for count in [row.activations, row.orders, row.rolls].into_iter().chain(row.flight_points.0) {
            put(count.into(), into);
        }
        put(row.fired, into);
        let used = row.columns.iter().rposition(|&value| value != 0).map_or(0, |last| last + 1);
        into.push(used as u8);
        // Zigzag, so that -1 is as short as 1.
        row.columns[..used].iter().for_each(|&value| put(((value << 1) ^ (value >> 63)) as u64, into));
        let has_luck = row.luck != Luck::default();
        into.push(if self.moves.is_some() { HAS_MOVES } else { 0 } | if has_luck { HAS_LUCK } else { 0 });
        if has_luck {
            into.extend_from_slice(row.luck.0.map(u32::to_le_bytes).as_flattened());
        }
        self.moves.iter().for_each(|moves| Json(moves).write(into));
    }

    fn unpack(game: u64, from: &mut &[u8]) -> Option<Played> {
        let mut row = Row::default();
        (row.game, row.verdict, row.ending) = (game, Verdict::from_code(byte(from)?)?, byte(from)?);
        let mut count = || u32::try_from(take(from)?).ok();
        (row.activations, row.orders, row.rolls) = (count()?, count()?, count()?);
        row.flight_points = BySide([count()?, count()?]);
        row.fired = take(from)?;
        for value in row.columns.get_mut(..usize::from(byte(from)?))? {
            *value = take(from).map(|zigzag| (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))?;
        }
        let parts = byte(from)?;
        if parts & HAS_LUCK != 0 {
            let (words, _) = from.split_off(..size_of::<Luck>())?.as_chunks();
            row.luck = Luck(std::array::from_fn(|sum| u32::from_le_bytes(words[sum])));
        }
        let moves = if parts & HAS_MOVES == 0 { None } else { Some(Json::unpack(game, from)?.0) };
        Some(Played { row, moves })
    }
}

/// Anything that serde can write.
pub(crate) struct Json<T>(pub T);

impl<T: Serialize> Json<T> {
    fn write(&self, into: &mut Vec<u8>) {
        let text = serde_json::to_vec(&self.0).expect("what is kept of a game has only text keys");
        put(text.len() as u64, into);
        into.extend(text);
    }
}

impl<T: Serialize + DeserializeOwned + Send> Packed for Json<T> {
    fn pack(&self, into: &mut Vec<u8>) {
        self.write(into);
    }

    fn unpack(_: u64, from: &mut &[u8]) -> Option<Json<T>> {
        let length = usize::try_from(take(from)?).ok()?;
        serde_json::from_slice(from.split_off(..length)?).ok().map(Json)
    }
}

/// Seven bits a byte, low bits first.
fn put(mut value: u64, into: &mut Vec<u8>) {
    while value >= 0x80 {
        into.push(value as u8 | 0x80);
        value >>= 7;
    }
    into.push(value as u8);
}

fn take(from: &mut &[u8]) -> Option<u64> {
    let mut value = 0;
    for shift in (0..u64::BITS).step_by(7) {
        let byte = byte(from)?;
        value |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(value);
        }
    }
    None
}

fn byte(from: &mut &[u8]) -> Option<u8> {
    from.split_off_first().copied()
}

#[cfg(test)]
mod tests {
    use vaward_runner::toy::Toy;

    use super::*;

    #[test]
    fn extreme_rows_come_back_whole_and_cut_ones_not_at_all() {
        let mut row = Toy::new(0.5).row(1, 9);
        (row.fired, row.orders) = (u64::MAX, u32::MAX);
        row.set_columns([-1, 0, i64::MIN, i64::MAX, 127, 128]);
        row.luck = Luck::new(std::array::from_fn(|sum| sum as f32 - 4.5));
        let mut bytes = Vec::new();
        Played { row, moves: None }.pack(&mut bytes);
        assert_eq!(Played::unpack(9, &mut bytes.as_slice()).map(|played| played.row), Some(row));
        assert!((0..bytes.len()).all(|cut| Played::unpack(9, &mut &bytes[..cut]).is_none()));
    }
}
