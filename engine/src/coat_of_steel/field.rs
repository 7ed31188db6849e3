//! The table: where things stand, and what ground lies there.

use super::names::Terrain;
use super::set::Set;
use super::setup::{Setup, Spot};
use crate::Side;

/// Inches across the lanes, and from the first host's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub x: i32,
    pub y: i32,
}

/// The way that a host advances.
#[inline]
pub(crate) fn forward(side: Side) -> i32 {
    if side == Side::First { 1 } else { -1 }
}

impl Point {
    /// Inches to march, along the lane and then across.
    #[inline]
    pub fn distance(self, other: Point) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// Within so many inches in a straight line.
    #[inline]
    pub fn is_within(self, inches: i32, other: Point) -> bool {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2) <= inches * inches
    }

    /// How far `other` lies toward the enemy of `side`.
    #[inline]
    pub fn lead(self, side: Side, other: Point) -> i32 {
        (other.y - self.y) * forward(side)
    }

    /// So many inches toward the enemy of `side`.
    #[inline]
    pub fn advanced(self, side: Side, inches: i32) -> Point {
        Point { y: self.y + inches * forward(side), ..self }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ground {
    pub terrain: Set<Terrain>,
    pub uphill: Option<Side>,
}

impl Ground {
    #[inline]
    pub fn is_linear_hindrance(self) -> bool {
        self.terrain.has(Terrain::Hedge) || self.terrain.has(Terrain::Works)
    }

    #[inline]
    pub fn is_area_hindrance(self) -> bool {
        self.terrain.has(Terrain::Marsh) || self.terrain.has(Terrain::Woods)
    }

    pub fn conceals(self) -> bool {
        [Terrain::Woods, Terrain::Hollow, Terrain::Buildings].into_iter().any(|it| self.terrain.has(it))
    }
}

/// The ground of every inch of every lane.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    ground: Vec<Ground>,
    depth: i32,
    lane_gap: i32,
}

impl Field {
    /// The features must lie on the table.
    pub fn new(setup: &Setup) -> Field {
        let ground = vec![Ground::default(); (setup.lanes * (setup.depth + 1)) as usize];
        let mut field = Field { ground, depth: setup.depth, lane_gap: setup.charts.movement.lane_gap };
        for feature in &setup.features {
            for at in feature.from..=feature.to {
                let place = field.place(Field::point(setup, feature.side, Spot { lane: feature.lane, at }));
                field.ground[place].terrain.insert(feature.terrain);
                if feature.terrain == Terrain::Slope {
                    field.ground[place].uphill = Some(feature.side);
                }
            }
        }
        field
    }

    pub fn point(setup: &Setup, side: Side, spot: Spot) -> Point {
        Point { x: (spot.lane - 1) * setup.charts.movement.lane_gap, y: setup.seen_by(side, spot.at) }
    }

    /// The nearest lane, from 0.
    #[inline]
    pub fn lane(&self, point: Point) -> i32 {
        (point.x + self.lane_gap / 2) / self.lane_gap
    }

    #[inline]
    fn place(&self, point: Point) -> usize {
        (self.lane(point) * (self.depth + 1) + point.y) as usize
    }

    #[inline]
    pub fn holds(&self, point: Point) -> bool {
        (0..=self.depth).contains(&point.y)
    }

    /// Off the table, the ground is clear.
    #[inline]
    pub fn ground(&self, point: Point) -> Ground {
        if self.holds(point) { self.ground[self.place(point)] } else { Ground::default() }
    }

    /// Whether a formed ward could stand there.
    #[inline]
    pub fn is_open(&self, point: Point) -> bool {
        self.holds(point) && !self.ground(point).terrain.has(Terrain::River)
    }
}
