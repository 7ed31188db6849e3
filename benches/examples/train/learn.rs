//! Actor-critic: what one side's game teaches the networks.

use vaward_bots::men_of_iron::general::evaluation::{Decision, Estimate, Head, LOGIT, Style, Trace};
use vaward_engine::Side;

use crate::luck::{Fit, KINDS, Kind, REGRESSORS, Stroke};
use crate::model::{Weights, add};

/// How much of a later surprise is put down to a choice for a whole Battle, for each estimate between them: GAE's
/// lambda.
const CREDIT: f32 = 0.91;
/// The same for waiting, whose worth shows too late for the win chance to tell.
const LASTING_CREDIT: f32 = 0.99;
/// The same for one unit's choice, as training begins and as it ends. A short horizon is less noisy, and a long
/// one leans less on the win chance.
const TACTICAL_CREDIT: [f32; 2] = [0.68, 0.82];
/// The same for the win chance, which should lean more on how games end: TD's lambda.
const HINDSIGHT: f32 = 0.93;
/// A bonus for keeping an open mind, so that it goes on trying things.
const ENTROPY: f32 = 0.0004;
/// The same for waiting, whose gains are so faint beside the dice that it must be tried to the end.
const WAITING_ENTROPY: f32 = 0.02;
/// What trying it costs, as a share of a win. With every Battle trying it at once, no game would be like a real one.
const WAITING: f32 = 0.02;
/// The logits that this takes from waiting, which are given back for play.
pub const WAITING_HANDICAP: f32 = WAITING / WAITING_ENTROPY;
/// What poor style costs the activation that shows it, as a share of a win.
const IDLE: f32 = 0.02;
const UNSUPPORTED: f32 = 0.003;
const OUT_OF_COMMAND: f32 = 0.002;

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit))
}

#[derive(Clone)]
pub struct Gradient {
    pub networks: Vec<Weights>,
    /// For the offset to the win chance's logit.
    pub offset: f32,
    pub fit: Fit,
    /// The sum over lessons of the mean variance of the result, as the win chance had it.
    pub suspense: f32,
    /// The sums of the squares of surprises, and of what luck leaves of them.
    pub variance: (f32, f32),
    /// The sums of the entropy of choices and of the squared error of the win chance, each with its count.
    pub entropy: (f32, f32),
    pub error: (f32, f32),
}

impl Gradient {
    pub fn zero() -> Gradient {
        Gradient {
            networks: vec![Weights::ZERO; Head::ALL.len()],
            offset: 0.0,
            fit: Fit::default(),
            suspense: 0.0,
            variance: (0.0, 0.0),
            entropy: (0.0, 0.0),
            error: (0.0, 0.0),
        }
    }
}

/// One side's game.
pub struct Lesson<'a> {
    pub trace: &'a Trace,
    pub side: Side,
    pub luck: &'a [Stroke],
    /// What each regressor of luck is worth.
    pub coefficients: &'a [f32; REGRESSORS],
    /// 1 for a win, and 0 for a loss or an unfinished game.
    pub result: f32,
    /// What the kind of opponent adds to the win chance's logit.
    pub offset: f32,
    /// Choices matter less one by one in a large battle, and are weighted up by this.
    pub size: f32,
    /// Whether to learn from the choices, as well as how the game went.
    pub choices: bool,
    /// How far training has got, from 0 to 1.
    pub progress: f32,
}

fn blemish(style: &Style) -> f32 {
    IDLE * f32::from(style.idle)
        + UNSUPPORTED * f32::from(style.unsupported)
        + OUT_OF_COMMAND * f32::from(style.out_of_command)
}

pub fn learn(weights: &[Weights], lesson: &Lesson, gradient: &mut Gradient) {
    let (critic, estimates) = (&weights[Head::Win as usize], &lesson.trace.estimates);
    let width = Head::Win.shape().features.len();
    let mut advantages = vec![[0.0; 3]; estimates.len()];
    let (mut next, mut advantage, mut surprise) = (lesson.result, [0.0; 3], 0.0);
    let tactical_credit = TACTICAL_CREDIT[0] + lesson.progress * (TACTICAL_CREDIT[1] - TACTICAL_CREDIT[0]);
    let mut strokes = lesson.luck;
    for (step, estimate) in estimates.iter().enumerate().rev() {
        let hidden = critic.hidden(&[0.0; _], &estimate.rows[..width]);
        let chance = sigmoid(critic.score(&hidden, &estimate.terms) + lesson.offset);
        let since = strokes.partition_point(|stroke| stroke.rolls <= estimate.rolls);
        let luck = regressors(&strokes[since..], lesson.side, estimate, chance);
        strokes = &strokes[..since];
        gradient.fit.add(&luck, next - chance);
        let earned = next
            - chance
            - luck.iter().zip(lesson.coefficients).map(|(luck, worth)| luck * worth).sum::<f32>();
        gradient.variance =
            (gradient.variance.0 + (next - chance) * (next - chance), gradient.variance.1 + earned * earned);
        for (advantage, credit) in advantage.iter_mut().zip([CREDIT, tactical_credit, LASTING_CREDIT]) {
            *advantage = earned + credit * *advantage;
        }
        surprise = earned + HINDSIGHT * surprise;
        next = chance;
        critic.backward(
            &mut gradient.networks[Head::Win as usize],
            &hidden,
            &estimate.rows[..width],
            &estimate.terms,
            surprise,
        );
        gradient.offset += surprise;
        gradient.error =
            (gradient.error.0 + (lesson.result - chance) * (lesson.result - chance), gradient.error.1 + 1.0);
        // An activation is judged at the estimate after it; its choice was made one before.
        let style: f32 = estimates[step + 1..].iter().take(2).map(|later| blemish(&later.style)).sum();
        // A game that is nearly settled moves little, and would otherwise teach nothing.
        let stakes = (4.0 * chance * (1.0 - chance) + 0.1).sqrt();
        advantages[step] = advantage.map(|advantage| advantage * lesson.size / stakes - style);
        gradient.suspense += chance * (1.0 - chance) / estimates.len() as f32;
    }
    for decision in lesson.trace.decisions.iter().filter(|decision| lesson.choices && decision.step > 0) {
        let [whole_battle, tactical, lasting] = advantages[decision.step - 1];
        // A choice that is made for a whole Battle matters more, so it takes more to keep it open.
        let (advantage, openness) = match decision.head {
            Head::Activation | Head::Posture => (whole_battle, ENTROPY * 6.0),
            Head::Waiting => {
                let waited = lesson.trace.alternatives[decision.alternatives.end - 1].chosen;
                (lasting - WAITING * f32::from(waited), WAITING_ENTROPY)
            }
            _ => (tactical, ENTROPY),
        };
        reinforce(weights, lesson.trace, decision, advantage, openness, gradient);
    }
}

/// A side's luck since an estimate, each kind scaled by how much it could matter there.
fn regressors(strokes: &[Stroke], side: Side, estimate: &Estimate, chance: f32) -> [f32; REGRESSORS] {
    let (mut sums, mut check) = ([0.0; KINDS], 0.0);
    for stroke in strokes {
        let sign = if stroke.side == side { 1.0 } else { -1.0 };
        sums.iter_mut().zip(stroke.amounts).for_each(|(sum, amount)| *sum += sign * amount);
        check +=
            stroke.amounts[Kind::Check as usize] * if stroke.side == side { chance } else { chance - 1.0 };
    }
    let term = |name: &str| {
        let place = Head::Win
            .shape()
            .terms
            .iter()
            .position(|term| term.0 == name)
            .expect("the win chance has this term");
        f32::from(estimate.terms[place]) / 100.0
    };
    let (slope, scale) = (chance * (1.0 - chance), term("scale"));
    let [disorder, retreat, retirement, points, elimination, initiative, _] = sums.map(|sum| sum * slope);
    [
        disorder * scale,
        retreat * scale,
        retirement * scale,
        points * scale,
        elimination * scale,
        initiative * scale,
        initiative * (term("at_hand") + term("own_next")),
        initiative * term("enemy_next"),
        check,
    ]
}

/// The policy gradient of one choice.
fn reinforce(
    weights: &[Weights],
    trace: &Trace,
    decision: &Decision,
    advantage: f32,
    openness: f32,
    gradient: &mut Gradient,
) {
    let (network, shape) = (&weights[decision.head as usize], decision.head.shape());
    let (alternatives, context) =
        (&trace.alternatives[decision.alternatives.clone()], &decision.context[..shape.context.len()]);
    let top = alternatives.iter().map(|it| it.score).max().unwrap_or(0);
    let logits = || alternatives.iter().map(|it| (it.score - top) as f32 / LOGIT as f32);
    let odds: Vec<f32> = logits().map(libm::expf).collect();
    let total: f32 = odds.iter().sum();
    let mean_logit = logits().zip(&odds).map(|(logit, odds)| logit * odds).sum::<f32>() / total;
    gradient.entropy = (gradient.entropy.0 + libm::logf(total) - mean_logit, gradient.entropy.1 + 1.0);
    let (base, mut back, sums) =
        (network.base(context), [0.0; _], &mut gradient.networks[decision.head as usize]);
    for ((alternative, odds), logit) in alternatives.iter().zip(&odds).zip(logits()) {
        let (chance, rows) = (odds / total, &alternative.rows[..shape.features.len()]);
        let slope =
            advantage * (f32::from(alternative.chosen) - chance) - openness * chance * (logit - mean_logit);
        add(
            &mut back,
            &network.backward(sums, &network.hidden(&base, rows), rows, &alternative.terms, slope),
            1.0,
        );
    }
    context.iter().for_each(|&row| add(&mut sums.context[usize::from(row)], &back, 1.0));
}
