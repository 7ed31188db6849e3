//! What players at the table would call things.

use vaward_engine::Side;
use vaward_engine::hex::Hex;
use vaward_engine::men_of_iron::charts::{Counter, FireResult, Harm, ShockResult};
use vaward_engine::men_of_iron::own::UnitType;
use vaward_engine::men_of_iron::setup::{BattleSetup, Retreats};
use vaward_engine::men_of_iron::{
    Action, BattleId, Kind, Outcome, Position, Reason, Scenario, Setup, Unit, UnitId,
};
use vaward_scenarios::men_of_iron::Wording;

#[derive(Clone, Copy)]
pub(super) struct Names<'a>(pub &'a Scenario);

impl<'a> Names<'a> {
    pub fn hex(self, hex: Hex) -> String {
        self.0.grid().number(hex).to_string()
    }

    pub fn wording(self) -> Wording<'a> {
        Wording { setup: self.0.setup(), additions: self.0.additions() }
    }

    /// The id of the ending in results.
    pub fn ending(self, outcome: Outcome, position: &Position) -> &'a str {
        position.victory().map_or(outcome.ending.id(), |(index, _)| &self.0.conditions().victories[index].id)
    }

    pub fn side(self, side: Side) -> &'a str {
        &self.0.setup().sides[side].name
    }

    pub fn side_id(self, side: Side) -> &'a str {
        &self.0.setup().sides[side].id
    }

    /// As in `york.warwick`.
    pub fn battle_id(self, battle: BattleId) -> String {
        let setup = self.battle_setup(battle);
        format!("{}.{}", setup.side.map_or("neutral", |side| self.side_id(side)), setup.id)
    }

    /// As in `Warwick's Battle`.
    pub fn battle(self, battle: BattleId) -> String {
        format!("{} Battle", self.whose(battle))
    }

    /// What the Battle is known by: its first leader or else its own name, unless another shares that.
    pub fn owner(self, battle: BattleId) -> String {
        let title =
            |battle: &'a BattleSetup| battle.leader.as_ref().map_or(&battle.name, |leader| &leader.name);
        let own = title(self.battle_setup(battle));
        let namesakes = self.0.setup().battles.iter().filter(|other| title(other) == own).count();
        if namesakes == 1 { own.clone() } else { self.battle_id(battle) }
    }

    /// As in `Warwick's` and `Hastings'`.
    pub fn whose(self, battle: BattleId) -> String {
        let owner = self.owner(battle);
        if owner.ends_with('s') { owner + "'" } else { owner + "'s" }
    }

    /// As in `Warwick's Inf 3`: the number is its place in its Battle, so it lasts the game.
    pub fn unit(self, unit: UnitId, position: &Position) -> String {
        self.unit_as(unit, self.letters(position.unit(unit)))
    }

    pub fn letters(self, unit: &Unit) -> &'a str {
        self.0.additions().charts.letters(unit.unit_type())
    }

    /// The letters that a unit's counter has while it is of this kind.
    pub fn letters_as(self, id: UnitId, kind: Kind) -> &'a str {
        let own = self.0.unit_additions(id).and_then(|added| added.own_type);
        let own = own.filter(|_| kind == self.0.unit_setup(id).kind);
        self.0.additions().charts.letters(UnitType { kind, own })
    }

    /// The name that the scenario gives a unit, if any.
    pub fn given_name(self, unit: UnitId) -> Option<&'a str> {
        self.0.unit_additions(unit)?.name.as_deref()
    }

    /// What fills a hex.
    pub fn terrain(self, hex: Hex) -> &'a str {
        self.0.own_terrain(hex).map_or(self.0.terrain(hex).id(), |own| &own.name)
    }

    pub fn unit_as(self, unit: UnitId, letters: &str) -> String {
        let battle = self.0.battle_of(unit);
        let number = self.0.units_of(battle).take_while(|&other| other != unit).count() + 1;
        let (whose, name) = (self.whose(battle), self.given_name(unit));
        let is_unique =
            || self.0.units_of(battle).filter(|&other| self.given_name(other) == name).count() == 1;
        match name {
            Some(name) if is_unique() => format!("{whose} {name}"),
            _ => format!("{whose} {} {number}", name.unwrap_or(letters)),
        }
    }

    /// As in `Warwick's Inf 3 (1836)`.
    pub fn unit_at(self, unit: UnitId, position: &Position) -> String {
        let state = position.unit(unit);
        let name = self.unit(unit, position);
        if state.on_map() { format!("{name} ({})", self.hex(state.hex)) } else { name }
    }

    /// Why a roll against `target`, from these hexes, has this DRM.
    pub fn reason_against(self, drm: (Reason, i8), from: &[Hex], target: Hex) -> String {
        let own = self.0.own_terrain_behind(drm, from, target);
        own.map_or_else(
            || self.reason(drm.0),
            |own| self.0.additions().charts.terrain[own.index()].name.clone(),
        )
    }

    pub fn reason(self, reason: Reason) -> String {
        match reason {
            Reason::Influence(battle) => format!("influence of {}", self.owner(battle)),
            _ => reason_name(reason, self.0.setup()).to_owned(),
        }
    }

    fn battle_setup(self, battle: BattleId) -> &'a BattleSetup {
        &self.0.setup().battles[battle.index()]
    }
}

fn reason_name(reason: Reason, setup: &Setup) -> &str {
    match reason {
        Reason::Range => "range",
        Reason::FirerDisordered => "firer Disordered",
        Reason::LongbowAtHorse => "longbow at horse",
        Reason::BowsAtArmour => "bows at armour",
        Reason::Overhead => "shooting overhead",
        Reason::FromTrench => "shooting from a trench",
        Reason::OwnPavise => "own pavise",
        Reason::Fog => "fog",
        Reason::Wind => "wind",
        Reason::Defence => "defence",
        Reason::Strength => "numbers",
        Reason::Matrix => "weapons matrix",
        Reason::AttackerDisordered => "attacker Disordered",
        Reason::Flank => "flank",
        Reason::Rear => "rear",
        Reason::TwoAspects => "from two sides",
        Reason::Charisma => "Charisma",
        Reason::RetiredDefender => "defender Retired",
        Reason::ContinuedAttack => "Continued Attack",
        Reason::CounterCharge => "counter-charge",
        Reason::IntoTheBreach => "Into the Breach",
        Reason::Pavise => "pavise",
        Reason::Terrain(terrain) => terrain.id(),
        Reason::Hexside(feature) => feature.id(),
        Reason::Continuations => "Continuations won",
        Reason::Reluctance => "reluctance",
        Reason::March => "time on the march",
        Reason::Influence(_) => "influence",
        Reason::Treachery => "cries of treachery",
        Reason::Initiative => "initiative",
        Reason::Modifier(place) => &setup.modifiers[usize::from(place)].name,
    }
}

/// An action's id, and the Battle that it is about.
pub(super) fn action(action: Action) -> (&'static str, Option<BattleId>) {
    match action {
        Action::Pass => ("pass", None),
        Action::Battle(battle) => ("battle", Some(battle)),
        Action::Army => ("army", None),
        Action::Rally(battle) => ("rally", Some(battle)),
        Action::MoveStandard(battle, _) => ("move-standard", Some(battle)),
        Action::Recall(battle) => ("recall", Some(battle)),
        Action::DrawAllyCounter => ("draw-ally-counter", None),
        Action::PlayAllyCounter => ("play-ally-counter", None),
        Action::ReturnAllyCounter => ("return-ally-counter", None),
    }
}

pub(super) fn counter(counter: Counter) -> String {
    match counter {
        Counter::Opportunity(most) => format!("Opportunity 0-{most}"),
        Counter::Negation => "Negation".to_owned(),
        Counter::BattleCry => "Battle Cry".to_owned(),
        Counter::UnsteadyTroops => "Unsteady Troops".to_owned(),
        Counter::IntoTheBreach => "Into the Breach".to_owned(),
    }
}

pub(super) fn fire_result(result: FireResult) -> &'static str {
    match result {
        FireResult::NoEffect => "no effect",
        FireResult::Disordered => "Disordered",
        FireResult::Unhorsed => "Unhorsed",
        FireResult::Retreat => "Retreat",
        FireResult::Retired => "Retired",
        FireResult::Eliminated => "Eliminated",
    }
}

pub(super) fn shock_result(result: ShockResult, retreats: Retreats) -> String {
    let harm = |party, harm, retreats| {
        let words = match harm {
            Harm::None => return None,
            Harm::DisorderedOrRetreat => "Disordered or Retreat",
            Harm::Disordered if retreats => "Disordered and Retreats",
            Harm::Disordered => "Disordered",
            Harm::Retired => "Retired",
            Harm::Eliminated => "Eliminated",
        };
        Some(format!("{party} {words}"))
    };
    let continues = result.continues.then(|| "Continued Attack".to_owned());
    let parts = [
        harm("attacker", result.attacker, retreats.attacker),
        harm("defender", result.defender, retreats.defender),
        continues,
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    if parts.is_empty() { "no effect".to_owned() } else { parts.join(", ") }
}
