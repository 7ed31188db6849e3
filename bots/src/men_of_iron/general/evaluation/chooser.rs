//! Picks the best of a stream of alternatives, and in training records them.

use std::ops::Range;
use std::sync::Arc;

use vaward_engine::dice::Stream;

use super::features::{Features, Terms};
use super::network::dot;
use super::{Head, LOGIT, MAX_FEATURES, MAX_TERMS, Networks, Row};

/// Training leaves out an alternative this far below the best, as it has next to no gradient.
const NEGLIGIBLE: i32 = 5 * LOGIT;

/// One thing that could have been chosen.
#[derive(Clone, Copy, Debug)]
pub struct Alternative {
    pub rows: [u8; MAX_FEATURES],
    pub terms: [i16; MAX_TERMS],
    pub score: i32,
    pub chosen: bool,
}

#[derive(Clone, Debug)]
pub struct Decision {
    pub head: Head,
    pub context: [u8; MAX_FEATURES],
    pub alternatives: Range<usize>,
    /// How many estimates came before it.
    pub step: usize,
}

/// The inputs of the win chance at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub rows: [u8; MAX_FEATURES],
    pub terms: [i16; MAX_TERMS],
    pub style: Style,
    /// How many dice had been rolled.
    pub rolls: u32,
}

/// What a good player would frown on in the activation that has just ended, if one has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub idle: bool,
    /// Units next to an enemy with no friend on either flank.
    pub unsupported: u16,
    pub out_of_command: u16,
}

/// One side's choices in one game.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Quantiles of the Gumbel distribution. Taking the best score plus one of these samples the softmax.
    pub noise: Vec<i32>,
    /// The one kind of choice to sample and record, if the rest are to be made as in play.
    pub only: Option<Head>,
    pub decisions: Vec<Decision>,
    pub alternatives: Vec<Alternative>,
    pub estimates: Vec<Estimate>,
}

pub(in crate::men_of_iron::general) struct Chooser {
    networks: Arc<Networks>,
    /// Each network's term weights, with the bot's settings added.
    weights: [[i16; MAX_TERMS]; Head::ALL.len()],
    pub trace: Option<Box<Trace>>,
    /// The width of the noise that is added to scores outside training.
    pub noise: i32,
    head: Head,
    /// Whether the choice in hand is sampled and recorded.
    traced: bool,
    context: [u8; MAX_FEATURES],
    base: Row,
    best: i32,
    first: usize,
    chosen: usize,
    state: u32,
}

impl Chooser {
    /// Enough to break ties, and to keep two bots from repeating themselves.
    pub const USUAL_NOISE: i32 = LOGIT / 4;

    pub fn new(networks: Arc<Networks>) -> Chooser {
        Chooser {
            weights: Head::ALL.map(|head| networks[head].terms),
            networks,
            trace: None,
            noise: Chooser::USUAL_NOISE,
            head: Head::Order,
            traced: false,
            context: [0; MAX_FEATURES],
            base: Row::default(),
            best: 0,
            first: 0,
            chosen: 0,
            state: 0,
        }
    }

    /// Adds to the weights of one network's terms, in hundredths of a logit for a term of 100.
    pub fn shift(&mut self, head: Head, by: &impl Terms) {
        for (weight, by) in self.weights[head as usize].iter_mut().zip(by.values()) {
            *weight = weight.saturating_add((i32::from(by) * LOGIT / 10_000) as i16);
        }
    }

    /// Whether training samples this kind of choice.
    #[inline]
    pub fn explores(&self, head: Head) -> bool {
        self.trace.as_ref().is_some_and(|trace| trace.only.is_none_or(|only| only == head))
    }

    #[inline]
    pub fn begin<C: Features>(&mut self, head: Head, context: &C, rng: &mut Stream) {
        self.head = head;
        self.traced = self.explores(head);
        self.context = context.rows();
        self.base = Row::default().plus(&self.networks[head].context, &self.context[..C::ALL.len()]);
        self.best = i32::MIN;
        self.state = rng.bits();
        self.first = self.trace.as_ref().map_or(0, |trace| trace.alternatives.len());
    }

    /// Whether this is the best alternative so far. `bias` is in hundredths of a logit, and is not learned.
    #[inline(always)]
    pub fn offer<F: Features>(&mut self, features: &F, terms: &impl Terms, bias: i32) -> bool {
        self.weigh(&features.rows(), F::ALL.len(), &terms.values(), bias)
    }

    #[inline]
    fn weigh(
        &mut self,
        rows: &[u8; MAX_FEATURES],
        count: usize,
        terms: &[i16; MAX_TERMS],
        bias: i32,
    ) -> bool {
        let score = self.networks[self.head].hidden_score(&self.base, &rows[..count])
            + dot(terms, &self.weights[self.head as usize])
            + bias.clamp(-1_000_000, 1_000_000) * (LOGIT / 100);
        self.state = self.state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let lot = self.state >> 20;
        let noisy = score
            + match &mut self.trace {
                Some(trace) if self.traced => {
                    trace.alternatives.push(Alternative { rows: *rows, terms: *terms, score, chosen: false });
                    trace.noise[(lot as usize * trace.noise.len()) >> 12]
                }
                _ => (lot as i32 * self.noise) >> 12,
            };
        let better = noisy > self.best;
        if better {
            self.best = noisy;
            self.chosen = self.trace.as_ref().map_or(0, |trace| trace.alternatives.len().saturating_sub(1));
        }
        better
    }

    /// Ends the choice that [`Chooser::begin`] began.
    #[inline]
    pub fn end(&mut self) {
        let Some(trace) = &mut self.trace else { return };
        let Some(top) = trace.alternatives[self.first..].iter().map(|it| it.score).max() else { return };
        trace.alternatives[self.chosen].chosen = true;
        let mut end = self.first;
        for n in self.first..trace.alternatives.len() {
            let alternative = trace.alternatives[n];
            if alternative.chosen || alternative.score > top - NEGLIGIBLE {
                trace.alternatives[end] = alternative;
                end += 1;
            }
        }
        if end == self.first + 1 {
            return trace.alternatives.truncate(self.first);
        }
        trace.alternatives.truncate(end);
        let (alternatives, step) = (self.first..end, trace.estimates.len());
        trace.decisions.push(Decision { head: self.head, context: self.context, alternatives, step });
    }

    /// The log odds of winning.
    pub fn win_logit<F: Features>(&self, features: &F, terms: &impl Terms) -> i32 {
        let network = &self.networks[Head::Win];
        network.hidden_score(&Row::default(), &features.rows()[..F::ALL.len()])
            + dot(&terms.values(), &network.terms)
    }

    pub fn record(&mut self, features: &impl Features, terms: &impl Terms, style: Style, rolls: u32) {
        if let Some(trace) = &mut self.trace {
            trace.estimates.push(Estimate { rows: features.rows(), terms: terms.values(), style, rolls });
        }
    }
}
