//! Units' hexes laid out so that the compiler can measure eight distances at once.

use vaward_engine::hex::Hex;
use vaward_engine::men_of_iron::UnitId;

use crate::men_of_iron::keep_lanes_together;

const LANES: usize = 8;
/// Further from every hex than any distance that is told apart.
const NOWHERE: i16 = 1000;

#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
struct Chunk {
    q: [i16; LANES],
    r: [i16; LANES],
    weight: [i16; LANES],
    place: [i16; LANES],
}

#[derive(Debug)]
pub struct Roster {
    chunks: Vec<Chunk>,
    pub ids: Vec<UnitId>,
}

/// How a roster's units lie around one hex.
#[derive(Clone, Copy, Debug, Default)]
pub struct Presence {
    pub nearest: i32,
    /// Their weights, each times how far inside six hexes it is.
    pub density: i32,
    /// The way to the near ones, as an axial vector; zero if none is within ten hexes.
    pub bearing: (i32, i32),
}

impl Chunk {
    #[inline(always)]
    fn distances(&self, hex: Hex) -> [i16; LANES] {
        let (q, r) = (hex.q() as i16, hex.r() as i16);
        std::array::from_fn(|n| {
            let (dq, dr) = (self.q[n] - q, self.r[n] - r);
            dq.max(dr).max(dq + dr).max(-dq.min(dr).min(dq + dr)).min(63)
        })
    }
}

impl Roster {
    pub fn new(units: usize) -> Roster {
        Roster { chunks: Vec::with_capacity(units.div_ceil(LANES)), ids: Vec::with_capacity(units) }
    }

    pub fn clear(&mut self) {
        self.chunks.clear();
        self.ids.clear();
    }

    /// `weight` is at most 15.
    #[inline]
    pub fn add(&mut self, id: UnitId, hex: Hex, weight: i32) {
        let (place, lane) = (self.ids.len(), self.ids.len() % LANES);
        if lane == 0 {
            self.chunks.push(Chunk { q: [NOWHERE; _], r: [NOWHERE; _], weight: [0; _], place: [511; _] });
        }
        let chunk = &mut self.chunks[place / LANES];
        chunk.q[lane] = hex.q() as i16;
        chunk.r[lane] = hex.r() as i16;
        chunk.weight[lane] = weight as i16;
        chunk.place[lane] = place as i16;
        self.ids.push(id);
    }

    /// The nearest unit and its distance, which is at most 63. Of equals, it is the first added.
    #[inline]
    pub fn nearest(&self, hex: Hex) -> Option<(UnitId, i32)> {
        self.place_of_nearest(hex).map(|(place, distance)| (self.ids[place], distance))
    }

    #[inline]
    fn place_of_nearest(&self, hex: Hex) -> Option<(usize, i32)> {
        let mut keys = [i16::MAX; LANES];
        for chunk in &self.chunks {
            keep_lanes_together();
            let distances = chunk.distances(hex);
            for n in 0..LANES {
                keys[n] = keys[n].min(distances[n] << 9 | chunk.place[n]);
            }
        }
        let key = keys.into_iter().fold(i16::MAX, i16::min);
        let place = key as usize % 512;
        (place < self.ids.len()).then_some((place, i32::from(key >> 9)))
    }

    /// The way to the nearest unit, as an axial vector.
    #[inline]
    pub fn bearing_of_nearest(&self, hex: Hex) -> (i32, i32) {
        self.place_of_nearest(hex).map_or((0, 0), |(place, _)| {
            let (chunk, lane) = (&self.chunks[place / LANES], place % LANES);
            (i32::from(chunk.q[lane]) - hex.q(), i32::from(chunk.r[lane]) - hex.r())
        })
    }

    #[inline]
    pub fn density(&self, hex: Hex) -> i32 {
        let mut sums = [0; LANES];
        for chunk in &self.chunks {
            keep_lanes_together();
            let distances = chunk.distances(hex);
            for n in 0..LANES {
                sums[n] += (6 - distances[n]).max(0) * chunk.weight[n];
            }
        }
        sums.into_iter().sum::<i16>().into()
    }

    #[inline]
    pub fn presence(&self, hex: Hex) -> Presence {
        let (mut nearest, mut density, mut q, mut r) =
            ([63; LANES], [0; LANES], [0i16; LANES], [0i16; LANES]);
        for chunk in &self.chunks {
            keep_lanes_together();
            let distances = chunk.distances(hex);
            for n in 0..LANES {
                let pull = (10 - distances[n]).max(0);
                nearest[n] = distances[n].min(nearest[n]);
                density[n] += (6 - distances[n]).max(0) * chunk.weight[n];
                q[n] += (chunk.q[n] - hex.q() as i16) * (pull * pull);
                r[n] += (chunk.r[n] - hex.r() as i16) * (pull * pull);
            }
        }
        let sum = |lanes: [i16; LANES]| i32::from(lanes.into_iter().fold(0, i16::wrapping_add));
        Presence {
            nearest: nearest.into_iter().fold(63, i16::min).into(),
            density: sum(density),
            bearing: (sum(q), sum(r)),
        }
    }
}
