//! One network in floating point, with its gradient and its optimiser.

use vaward_bots::men_of_iron::general::evaluation::{
    Feature, LOGIT, MAX_TERMS, Network, ONE, ROWS, Row, Shape, WIDTH,
};
use vaward_engine::dice::Stream;

pub type Vector = [f32; WIDTH];

/// A term of 100 is an input of 1.
const TERM: f32 = 0.01;

#[derive(Clone)]
pub struct Weights {
    pub context: [Vector; ROWS],
    pub features: [Vector; ROWS],
    pub output: Vector,
    pub terms: [f32; MAX_TERMS],
}

pub fn add(sum: &mut Vector, other: &Vector, times: f32) {
    sum.iter_mut().zip(other).for_each(|(sum, other)| *sum += other * times);
}

impl Weights {
    pub const ZERO: Weights =
        Weights { context: [[0.0; _]; _], features: [[0.0; _]; _], output: [0.0; _], terms: [0.0; _] };

    /// The stated weights for the terms, and a hidden layer that as yet adds next to nothing.
    pub fn initial(shape: &Shape, rng: &mut Stream) -> Weights {
        let mut weights = Weights::ZERO;
        let mut noise = |size: f32| (rng.below(2001) as f32 / 1000.0 - 1.0) * size;
        for (features, table) in
            [(shape.context, &mut weights.context), (shape.features, &mut weights.features)]
        {
            let mut rows = table.iter_mut();
            for &(_, levels) in features {
                let slope: Vector = std::array::from_fn(|unit| if unit == 0 { 0.0 } else { noise(0.3) });
                for (level, row) in rows.by_ref().take(levels).enumerate() {
                    add(row, &slope, place(level, levels));
                }
            }
        }
        weights.output = std::array::from_fn(|unit| {
            if unit == 0 {
                1.0
            } else if unit % 2 == 0 {
                0.06
            } else {
                -0.06
            }
        });
        for (weight, &(_, start)) in weights.terms.iter_mut().zip(shape.terms) {
            *weight = start as f32 / 100.0;
        }
        weights
    }

    pub fn of(network: &Network) -> Weights {
        let vector = |row: &Row| row.0.map(|weight| f32::from(weight) / ONE as f32);
        Weights {
            context: network.context.each_ref().map(vector),
            features: network.features.each_ref().map(vector),
            output: vector(&network.output),
            terms: network.terms.map(|weight| f32::from(weight) / TERM / LOGIT as f32),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &f32> {
        self.context
            .as_flattened()
            .iter()
            .chain(self.features.as_flattened())
            .chain(&self.output)
            .chain(&self.terms)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let rows = self.context.as_flattened_mut().iter_mut().chain(self.features.as_flattened_mut());
        rows.chain(&mut self.output).chain(&mut self.terms)
    }

    pub fn quantised(&self) -> Network {
        let round = |value: f32| (value + 0.5f32.copysign(value)) as i16;
        let row = |vector: &Vector| Row(vector.map(|weight| round(weight * ONE as f32)));
        Network {
            context: self.context.each_ref().map(row),
            features: self.features.each_ref().map(row),
            output: row(&self.output),
            terms: self.terms.map(|weight| round(weight * TERM * LOGIT as f32)),
        }
    }

    pub fn base(&self, context: &[u8]) -> Vector {
        sum(&self.context, context, [0.0; _])
    }

    /// The hidden layer, once rectified.
    pub fn hidden(&self, base: &Vector, rows: &[u8]) -> Vector {
        let sums = sum(&self.features, rows, *base);
        let mut hidden = sums.map(|sum| sum.max(0.0));
        hidden[0] = sums[0];
        hidden
    }

    pub fn score(&self, hidden: &Vector, terms: &[i16; MAX_TERMS]) -> f32 {
        let linear: f32 =
            terms.iter().zip(&self.terms).map(|(&term, weight)| f32::from(term) * TERM * weight).sum();
        linear + hidden.iter().zip(&self.output).map(|(unit, weight)| unit * weight).sum::<f32>()
    }

    /// Adds `slope` times the gradient of one score, and gives its part for the context's rows.
    pub fn backward(
        &self,
        gradient: &mut Weights,
        hidden: &Vector,
        rows: &[u8],
        terms: &[i16; MAX_TERMS],
        slope: f32,
    ) -> Vector {
        let mut back: Vector =
            std::array::from_fn(|unit| if hidden[unit] > 0.0 { self.output[unit] * slope } else { 0.0 });
        back[0] = self.output[0] * slope;
        add(&mut gradient.output, hidden, slope);
        rows.iter().for_each(|&row| add(&mut gradient.features[usize::from(row)], &back, 1.0));
        gradient.terms.iter_mut().zip(terms).for_each(|(sum, &term)| *sum += f32::from(term) * TERM * slope);
        back
    }
}

fn sum(table: &[Vector; ROWS], rows: &[u8], mut sum: Vector) -> Vector {
    rows.iter().for_each(|&row| add(&mut sum, &table[usize::from(row)], 1.0));
    sum
}

/// Where a level lies in its feature, from -1 to 1.
fn place(level: usize, levels: usize) -> f32 {
    2.0 * level as f32 / (levels - 1) as f32 - 1.0
}

/// Adam's running means of a gradient and of its square.
#[derive(Clone, Copy, Default)]
struct Moments(f32, f32);

impl Moments {
    /// `floor` keeps a weight that is seldom used from taking full steps on noise.
    fn step(&mut self, gradient: f32, warmth: f32, floor: f32) -> f32 {
        self.0 += 0.1 * (gradient - self.0);
        self.1 += 0.01 * (gradient * gradient - self.1);
        self.0 / ((self.1 / warmth).sqrt() + floor)
    }
}

/// Adam. Each feature also has a slope across its levels, so that a rare level learns from its neighbours.
pub struct Optimiser {
    shape: Shape,
    rows: [Vec<[Moments; WIDTH]>; 2],
    slopes: [Vec<[Moments; WIDTH]>; 2],
    output: [Moments; WIDTH],
    terms: [Moments; MAX_TERMS],
    /// Adam's correction for its first steps.
    warmth: f32,
}

impl Optimiser {
    pub fn new(shape: Shape) -> Optimiser {
        let table = || [0, 1].map(|_| vec![[Moments::default(); WIDTH]; ROWS]);
        Optimiser {
            shape,
            rows: table(),
            slopes: table(),
            output: [Moments::default(); _],
            terms: Default::default(),
            warmth: 0.0,
        }
    }

    /// Climbs the gradient.
    pub fn step(&mut self, weights: &mut Weights, gradient: &Weights, rate: f32) {
        const DECAY: f32 = 0.012;
        self.warmth += 0.01 * (1.0 - self.warmth);
        let warmth = self.warmth;
        let typical =
            (self.output.iter().map(|moments| moments.1).sum::<f32>() / WIDTH as f32 / warmth).sqrt();
        let floor = 1e-6 + 0.02 * typical.max(gradient.output[1].abs());
        let tables: [(&[Feature], _, _); 2] = [
            (self.shape.context, &mut weights.context, &gradient.context),
            (self.shape.features, &mut weights.features, &gradient.features),
        ];
        for (table, (features, rows, gradients)) in tables.into_iter().enumerate() {
            let mut first = 0;
            for (feature, &(_, levels)) in features.iter().enumerate() {
                let mut slope = [0.0; WIDTH];
                (0..levels)
                    .for_each(|level| add(&mut slope, &gradients[first + level], place(level, levels)));
                let slope: Vector = std::array::from_fn(|unit| {
                    self.slopes[table][feature][unit].step(slope[unit], warmth, floor)
                });
                for (level, row) in (first..first + levels).enumerate() {
                    for unit in 0..WIDTH {
                        let own = self.rows[table][row][unit].step(gradients[row][unit], warmth, floor);
                        rows[row][unit] +=
                            rate * (own + slope[unit] * place(level, levels) - DECAY * rows[row][unit]);
                    }
                }
                first += levels;
            }
        }
        for unit in 1..WIDTH {
            weights.output[unit] += rate * self.output[unit].step(gradient.output[unit], warmth, floor);
        }
        for (term, weight) in weights.terms.iter_mut().enumerate() {
            // Terms differ widely in scale, so each moves in proportion to its size.
            *weight += rate
                * (0.15 + weight.abs() / 2.0)
                * self.terms[term].step(gradient.terms[term], warmth, 1e-6);
        }
    }
}
