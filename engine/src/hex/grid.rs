use std::fmt;

use super::Hex;

/// Lattice cells kept clear all round the map, so that no window or sight line needs an edge test.
pub(super) const MARGIN: i32 = 12;

/// A hex as the map prints it: `1836` is column 18, row 36.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HexNumber {
    pub column: u8,
    pub row: u8,
}

impl HexNumber {
    /// The hex whose four printed digits read as `digits`.
    pub const fn new(digits: u16) -> HexNumber {
        HexNumber { column: (digits / 100) as u8, row: (digits % 100) as u8 }
    }
}

impl fmt::Display for HexNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}{:02}", self.column, self.row)
    }
}

/// A rectangle of printed hexes, and where it lies on the lattice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    from: HexNumber,
    to: HexNumber,
    even_columns_low: bool,
}

impl Grid {
    /// The most columns, and the most rows, that a map can have.
    pub const LIMIT: u8 = 64;

    /// `None` if `to` is above or left of `from`, or the map is past [`Grid::LIMIT`].
    pub fn new(from: HexNumber, to: HexNumber, even_columns_low: bool) -> Option<Grid> {
        let fits = |low: u8, high: u8| high.checked_sub(low).is_some_and(|span| span < Grid::LIMIT);
        (fits(from.column, to.column) && fits(from.row, to.row)).then_some(Grid {
            from,
            to,
            even_columns_low,
        })
    }

    pub fn from(&self) -> HexNumber {
        self.from
    }

    pub fn to(&self) -> HexNumber {
        self.to
    }

    /// Whether this column sits half a hex lower than its neighbours.
    pub fn is_low(&self, column: u8) -> bool {
        column.is_multiple_of(2) == self.even_columns_low
    }

    /// The lattice row of this column's first hex.
    fn top(&self, column: i32) -> i32 {
        let half = |column: i32| (column + i32::from(self.even_columns_low)).div_euclid(2);
        MARGIN + half(self.to.column.into()) - half(column)
    }

    /// `None` if the number is off the map.
    pub fn hex(&self, number: HexNumber) -> Option<Hex> {
        let on_map = (self.from.column..=self.to.column).contains(&number.column)
            && (self.from.row..=self.to.row).contains(&number.row);
        on_map.then(|| {
            let q = MARGIN + i32::from(number.column - self.from.column);
            Hex::new(q, self.top(number.column.into()) + i32::from(number.row - self.from.row))
        })
    }

    fn column_and_row(&self, hex: Hex) -> (i32, i32) {
        let column = hex.q() - MARGIN + i32::from(self.from.column);
        (column, hex.r() - self.top(column) + i32::from(self.from.row))
    }

    /// The printed number of a hex on the map.
    pub fn number(&self, hex: Hex) -> HexNumber {
        let (column, row) = self.column_and_row(hex);
        HexNumber { column: column as u8, row: row as u8 }
    }

    pub fn contains(&self, hex: Hex) -> bool {
        let (column, row) = self.column_and_row(hex);
        (self.from.column.into()..=self.to.column.into()).contains(&column)
            && (self.from.row.into()..=self.to.row.into()).contains(&row)
    }

    /// Every printed number, column by column.
    pub fn numbers(&self) -> impl Iterator<Item = HexNumber> + use<> {
        let rows = self.from.row..=self.to.row;
        (self.from.column..=self.to.column)
            .flat_map(move |column| rows.clone().map(move |row| HexNumber { column, row }))
    }

    /// Every hex, column by column.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> + use<> {
        let grid = *self;
        self.numbers().filter_map(move |number| grid.hex(number))
    }
}
