//! Every number in the rules. The bundled charts file explains each one.

use std::marker::PhantomData;
use std::ops::{Index, RangeInclusive};

use super::names::*;

/// Gives the number at a dotted path, which should lie in the range.
type Source<'a> = dyn FnMut(&str, RangeInclusive<i32>) -> i32 + 'a;

trait Table {
    fn read(path: &str, source: &mut Source<'_>) -> Self;
}

fn join(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}

/// One entry for each word of a list.
#[derive(Clone, Debug)]
pub(crate) struct Per<K, T>(Vec<T>, PhantomData<K>);

impl<K: Named, T> Per<K, T> {
    fn from_fn(entry: impl FnMut(K) -> T) -> Self {
        Per(K::ALL.iter().copied().map(entry).collect(), PhantomData)
    }
}

impl<K: Named, T> Index<K> for Per<K, T> {
    type Output = T;

    #[inline]
    fn index(&self, key: K) -> &T {
        &self.0[key.index()]
    }
}

impl<K: Named, T: Table> Table for Per<K, T> {
    fn read(path: &str, source: &mut Source<'_>) -> Self {
        Per::from_fn(|key: K| T::read(&join(path, key.id()), source))
    }
}

fn number(path: &str, range: RangeInclusive<i32>, source: &mut Source<'_>) -> i32 {
    source(path, range.clone()).clamp(*range.start(), *range.end())
}

/// A field is `(RANGE)` for a number, `(WORD => RANGE)` for a number per word, or `[TABLE]`.
macro_rules! tables {
    (@type ($key:ident => $range:expr)) => { Per<$key, i32> };
    (@type ($range:expr)) => { i32 };
    (@type [$table:ty]) => { $table };
    (@read $path:ident $source:ident ($key:ident => $range:expr)) => {
        Per::from_fn(|key: $key| number(&join(&$path, key.id()), $range, $source))
    };
    (@read $path:ident $source:ident ($range:expr)) => { number(&$path, $range, $source) };
    (@read $path:ident $source:ident [$table:ty]) => { <$table>::read(&$path, $source) };
    ($($(#[$doc:meta])* $vis:vis struct $name:ident { $($field:ident: $kind:tt),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug)]
        $vis struct $name { $(pub(crate) $field: tables!(@type $kind)),* }

        impl Table for $name {
            fn read(path: &str, source: &mut Source<'_>) -> Self {
                $name { $($field: {
                    let path = join(path, stringify!($field));
                    tables!(@read path source $kind)
                }),* }
            }
        }
    )*};
}

const COUNT: RangeInclusive<i32> = 0..=16;
const POSITIVE: RangeInclusive<i32> = 1..=99;
const AMOUNT: RangeInclusive<i32> = 0..=99;
const MODIFIER: RangeInclusive<i32> = -20..=20;
const FLAG: RangeInclusive<i32> = 0..=1;
const CARDS: RangeInclusive<i32> = 0..=36;
const PERCENT: RangeInclusive<i32> = 0..=400;

tables! {
    /// The numbers of the rules.
    pub struct Charts {
        troops: [Per<Troop, TroopValues>], contingents: [Contingents], companies: [Companies],
        paces: [Per<Pace, Rates>], movement: [Movement], orders: [Per<Order, Stock>], cup: [Cup],
        archery: [Archery], guns: [Per<Gun, GunValues>], artillery: [Artillery], weather: [Weather],
        stances: [Per<Stance, StanceValues>], handstrokes: [Handstrokes], casualties: [Casualties],
        commanders: [Commanders], courage: [Courage], faltering: [Faltering], chronicle: [Chronicle],
        stratagems: [Stratagems], dangers: [Dangers], opening: [Opening], pursuit: [Pursuit],
        happenstances: [Per<Happenstance, HappenstanceValues>], limits: [Limits],
    }
    pub(crate) struct TroopValues {
        melee: (Attack => COUNT), shooting: (Volley => COUNT), armour: (COUNT),
    }
    pub(crate) struct Contingents { riding_retinue: [Muster], well_wishers: [Muster], array: [Muster] }
    pub(crate) struct Muster {
        men_at_arms: (COUNT), billmen: (COUNT), spearmen: (COUNT), retinue_archers: (COUNT),
        levy_archers: (COUNT),
    }
    pub(crate) struct Companies {
        fewest_bands: (1..=16), most_bands: (1..=16), frontage_change: (COUNT), second_rank_divisor: (POSITIVE),
    }
    pub(crate) struct Rates { steady: (POSITIVE), quick: (POSITIVE), rout: (POSITIVE) }
    pub(crate) struct Movement {
        rapid_turns: (AMOUNT), attack_turns: (POSITIVE), linear_cost: (AMOUNT), area_cost: (POSITIVE),
        buildings_cost: (POSITIVE), passage_cost: (AMOUNT), march_clearance: (AMOUNT), lane_gap: (POSITIVE),
    }
    pub(crate) struct Stock { counters: (Counter => COUNT) }
    pub(crate) struct Cup {
        lethargy: (0..=4), late_lethargy: (0..=4), treachery: (0..=4), treachery_leaves: (0..=1), choice: (0..=4),
    }
    pub(crate) struct Archery {
        reach: (Volley => AMOUNT), short_range: (AMOUNT), arc_degrees: (0..=80), strength_step: (POSITIVE),
        size_step: (POSITIVE), wrong_range: (MODIFIER), cavalry: (MODIFIER), sharp: (MODIFIER),
        stout_target: (MODIFIER), stout_courage: (COUNT), into_wind: (MODIFIER), pavises: (MODIFIER),
        works: (MODIFIER), scattered_on: (MODIFIER), galling_on: (MODIFIER), discomfiting_on: (MODIFIER),
        scattered_draws: (COUNT), galling_draws: (COUNT), kills_on: (COUNT), strength_per_casualty: (POSITIVE),
    }
    pub(crate) struct GunValues { strength: (COUNT), reach: (AMOUNT), reload: (POSITIVE), bombardment: (COUNT) }
    pub(crate) struct Artillery {
        fewest_guns: (AMOUNT), master_gunner: (MODIFIER), margin: (POSITIVE), crews_flee_within: (AMOUNT),
    }
    pub(crate) struct Weather {
        foul_on: (COUNT), snow_from: (1..=12), snow_to: (1..=12), wind_veers_on: (COUNT),
        wind_reverses_on: (COUNT),
    }
    pub(crate) struct StanceValues {
        ranks: (1..=2), strength: (MODIFIER), exposure: (MODIFIER), ferocity: (MODIFIER), hazard: (MODIFIER),
    }
    pub(crate) struct Handstrokes {
        overlap: (COUNT), second_rank_percent: (PERCENT), flank_percent: (PERCENT), pike_percent: (PERCENT),
        obstacle_percent: (PERCENT), most_on_flanks: (COUNT), cavalry_rounds: (POSITIVE), base_depth: (COUNT),
        stand_off: (POSITIVE), repulsed_on: (MODIFIER), stuck_in_on: (MODIFIER), belaboured_on: (MODIFIER),
        belaboured_commitment: (MODIFIER),
    }
    pub(crate) struct Casualties {
        light: (COUNT), heavy: (COUNT), extra_on: (COUNT), winner_on: (COUNT), big_margin: (POSITIVE),
        doubling_strength: (POSITIVE), rout_losses: (POSITIVE), rout_remnant: (COUNT),
        discouraging_percent: (PERCENT),
    }
    pub(crate) struct Risk { wounded: (COUNT), killed: (COUNT) }
    pub(crate) struct Commanders {
        shot: [Per<Volley, Risk>], handstrokes: [Risk], leading: [Risk], duel_kills_by: (POSITIVE),
        most_props: (AMOUNT), captain_forwardness: (COUNT), captain_puissance: (COUNT),
    }
    pub(crate) struct Quality { with_peer: (COUNT), of: (Contingent => COUNT) }
    pub(crate) struct Courage {
        quality: [Per<Commitment, Quality>], retinue_percent: (PERCENT), audacious: (MODIFIER),
        timorous: (MODIFIER), fails: (Commitment => CARDS), disengaging: (COUNT), commander_lost: (COUNT),
    }
    pub(crate) struct Faltering {
        falters: (Commitment => CARDS), miscarries: (Commitment => CARDS), falter_cost: (Trial => COUNT),
        miscarry_cost: (Trial => COUNT), substitution: (POSITIVE),
    }
    pub(crate) struct Chronicle {
        doubt: (POSITIVE), crisis: (POSITIVE), cast_down: (POSITIVE), doubt_commitment: (MODIFIER),
        outnumbered_percent: (101..=1000), forgets_on: (COUNT), asterisked: (Verse => FLAG),
    }
    pub(crate) struct Stratagems {
        allowed: (Experience => 0..=11), wary_eye_on: (COUNT), inspiring: (COUNT), prickers: (COUNT),
        feint_range: (AMOUNT),
    }
    pub(crate) struct Dangers {
        confusion_on: (COUNT), timorous_stays_on: (COUNT), mistrust: (MODIFIER),
    }
    pub(crate) struct Opening {
        separation: (POSITIVE), advantage_forwardness: (POSITIVE), long_delay_on: (COUNT), short_delay: (AMOUNT),
        long_delay: (AMOUNT), bushment_range: (AMOUNT),
    }
    pub(crate) struct Pursuit {
        one_inch_on: (COUNT), two_inches_on: (COUNT), through_friends: (AMOUNT), drowned_percent: (0..=100),
        reach: (AMOUNT), bands_per_card: (POSITIVE), slain_on: (COUNT), escapes_on: (COUNT),
        captive_drag: (AMOUNT), escort_clearance: (AMOUNT),
    }
    pub(crate) struct HappenstanceValues { cards: (0..=4), shift: (MODIFIER) }
    pub(crate) struct Limits { turns: (1..=1000) }
}

impl Charts {
    /// Asks `source` for every number, by its dotted path and allowed range. An answer outside the range is
    /// brought inside it, so a caller that reads files should report it.
    pub fn from_fn(mut source: impl FnMut(&str, RangeInclusive<i32>) -> i32) -> Charts {
        Charts::read("", &mut source)
    }

    /// The bands in one contingent counter. Mercenaries are listed band by band instead.
    pub(crate) fn muster(&self, contingent: Contingent) -> Vec<(Troop, i32)> {
        let muster = match contingent {
            Contingent::RidingRetinue => &self.contingents.riding_retinue,
            Contingent::WellWishers => &self.contingents.well_wishers,
            Contingent::Array => &self.contingents.array,
            Contingent::Mercenaries => return Vec::new(),
        };
        vec![
            (Troop::MenAtArms, muster.men_at_arms),
            (Troop::Billmen, muster.billmen),
            (Troop::Spearmen, muster.spearmen),
            (Troop::RetinueArchers, muster.retinue_archers),
            (Troop::LevyArchers, muster.levy_archers),
        ]
    }
}
