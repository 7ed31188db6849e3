//! Where conditions are used: `[victory]`, a rule's `when`, a modifier's `while` and a Battle's `orders`.

mod language;
pub(super) mod outline;
mod review;
mod wording;

use vaward_engine::hex::HexNumber;
use vaward_engine::men_of_iron::conditions::{
    BattleOrder, ConditionalRule, Conditions, Effect, MAX_ORDERS, MAX_VICTORIES, Task, Victory, When,
};
use vaward_engine::men_of_iron::setup::{Additions, Mechanism};
use vaward_engine::men_of_iron::{BattleId, Ending, Rules, Setup};

use super::mechanisms::Terms;
use crate::Field;
use language::Language;
pub(super) use language::as_written;
pub use wording::Wording;

/// What a condition is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Use {
    /// By its place among the victory conditions.
    Victory(usize),
    Rule,
    While,
    Until,
}

/// The conditions read so far, and where each is written.
#[derive(Default)]
pub(super) struct Reader<'a> {
    conditions: Conditions<HexNumber>,
    hex_lists: Vec<(Vec<HexNumber>, String)>,
    written: Vec<(Use, Field<'a>, When<HexNumber>)>,
    /// Each `attack` order: where it is written, who attacks, and whom.
    attacks: Vec<(Field<'a>, BattleId, BattleId)>,
}

impl<'a> Reader<'a> {
    fn condition(&mut self, field: &Field<'a>, used: Use, terms: &Terms) -> When<HexNumber> {
        let allows_die = matches!(used, Use::Victory(_) | Use::Rule);
        let when = Language { terms, allows_die, hex_lists: &mut self.hex_lists }.read(field);
        self.written.push((used, field.clone(), when.clone()));
        when
    }

    /// The `when` of a rule that has one of the engine's mechanisms, or only modifiers.
    pub fn rule_when(&mut self, id: &str, rule: &Field<'a>, mechanism: Option<&Mechanism>, terms: &Terms) {
        let Some(field) = rule.get("when").given() else { return };
        let Some(Mechanism::Reinforcements(reinforcements)) = mechanism else {
            let message = "only a `reinforcements` or `changes-sides` rule has a `when`".to_owned();
            return field
                .key_fault(message, "remove it; a modifier takes a condition as its `while`".to_owned());
        };
        if rule.get("trigger").given().is_some() {
            field.key_fault(
                "this rule has both `when` and `trigger`".to_owned(),
                "keep one of the two".to_owned(),
            );
        }
        let when = self.condition(&field, Use::Rule, terms);
        self.conditions.rules.push(ConditionalRule {
            id: id.to_owned(),
            rules: Rules::NONE,
            battle: reinforcements.battle,
            effect: Effect::Enters,
            when,
        });
    }

    pub fn changes_sides(&mut self, id: &str, rule: &Field<'a>, rules: Rules, terms: &Terms) {
        let before = rule.faults_so_far();
        let battle = terms.battle(&rule.get("battle"));
        let named = rule.faults_so_far() == before;
        let own = terms.setup.battles.get(battle.index()).and_then(|battle| battle.side);
        let side_field = rule.get("side");
        let side = match (side_field.given(), own) {
            (None, Some(own)) => Some(own.enemy()),
            (None, None) if !named => None,
            _ => Some(terms.side(&side_field)),
        };
        let when = self.condition(&rule.get("when"), Use::Rule, terms);
        let Some(side) = side else { return };
        if named && own == Some(side) && !self.conditions.may_join(battle, side.enemy()) {
            let help = "`side` is the side that it joins; leave it out for the enemy";
            side_field.fault("the Battle is on this side already", help);
        }
        let effect = Effect::Joins(side);
        self.conditions.rules.push(ConditionalRule { id: id.to_owned(), rules, battle, effect, when });
    }

    /// The `while` of the modifier at this place in the set-up.
    pub fn modifier_while(&mut self, index: usize, modifier: &Field<'a>, terms: &Terms) {
        if let Some(field) = modifier.get("while").given() {
            let when = self.condition(&field, Use::While, terms);
            self.conditions.modifiers.push((index, when));
        }
    }

    pub fn victories(&mut self, root: &Field<'a>, terms: &Terms) {
        for (index, (id, field)) in root.get("victory").by_id().into_iter().enumerate() {
            if index == MAX_VICTORIES {
                let message = format!("a scenario can have at most {MAX_VICTORIES} victory conditions");
                return field.fault(message, "join some together with `any`");
            }
            if Ending::ALL.iter().any(|ending| ending.id() == id) {
                field.fault(format!("`{id}` is the name of a built-in ending"), "choose another id");
            }
            let victory = Victory {
                id: id.to_owned(),
                about: field.get("about").optional_text().map(str::to_owned),
                side: terms.side(&field.get("side")),
                when: self.condition(&field.get("when"), Use::Victory(index), terms),
            };
            self.conditions.victories.push(victory);
        }
    }

    pub fn orders(&mut self, battle: BattleId, field: &Field<'a>, terms: &Terms) {
        let items = field.get("orders").items();
        if let Some(extra) = items.get(MAX_ORDERS) {
            return extra.fault(format!("a Battle can have at most {MAX_ORDERS} orders"), "remove some");
        }
        let mut orders = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let task = self.task(battle, item, terms);
            let until = item.get("until").given().map(|until| self.condition(&until, Use::Until, terms));
            if let (Some(Task::Hold(_) | Task::Wait), None, Some(next)) =
                (&task, &until, items.get(index + 1))
            {
                next.warn("this order is never reached", "give the order before it an `until`");
            }
            orders.extend(task.map(|task| BattleOrder { task, until }));
        }
        if !orders.is_empty() {
            self.conditions.orders.push((battle, orders));
        }
    }

    fn task(&mut self, battle: BattleId, order: &Field<'a>, terms: &Terms) -> Option<Task<HexNumber>> {
        let several = "make each an order of its own, and give the first an `until`";
        let (key, field) =
            language::one_key(order, "an order", &["hold", "go_to", "attack", "wait"], &["until"], several)?;
        let mut language = Language { terms, allows_die: false, hex_lists: &mut self.hex_lists };
        Some(match key {
            "hold" => Task::Hold(language.hexes(&field)),
            "go_to" => Task::GoTo(language.hexes(&field)),
            "attack" => {
                let target = terms.battle(&field);
                self.attacks.push((field, battle, target));
                Task::Attack(target)
            }
            _ => {
                let before = field.faults_so_far();
                if !field.flag() && field.faults_so_far() == before {
                    field.fault("`wait = false` is no order", "write `wait = true`, or remove the order");
                }
                Task::Wait
            }
        })
    }

    /// Hands over all that has been read.
    pub fn finish(&mut self, additions: &mut Additions) {
        additions.conditions = std::mem::take(&mut self.conditions);
        additions.hex_lists = std::mem::take(&mut self.hex_lists);
    }

    /// Points out what cannot be meant. The set-up must have no fault.
    pub fn review(&self, setup: &Setup, additions: &Additions) {
        let review = review::Review::new(setup, additions);
        self.written.iter().for_each(|(used, field, when)| review.condition(*used, field, when));
        self.attacks.iter().for_each(|(field, battle, target)| review.attack(field, *battle, *target));
    }
}
