//! A player, with his army list, claimant and command.

use vaward_engine::allegiance::{House, Player};

use super::club::{Allegiance, ArmyList, Club, MAX_MODIFIER, MAX_POINTS};
use crate::Field;

#[derive(Clone, Copy, PartialEq)]
enum Arm {
    Billmen,
    Archers,
    OtherInfantry,
    Cavalry,
}

const ARMS: [(&str, Arm); 4] = [
    ("billmen", Arm::Billmen),
    ("archers", Arm::Archers),
    ("infantry", Arm::OtherInfantry),
    ("cavalry", Arm::Cavalry),
];

impl Club<'_> {
    pub fn player(&self, entry: &Field, earlier: &[Player]) -> Player {
        let faults = entry.faults_so_far();
        let name = entry.get("name").text();
        if entry.faults_so_far() == faults
            && (name.trim().is_empty() || earlier.iter().any(|other| other.name == name))
        {
            entry.get("name").fault("each player needs a name of his own", "rename this one");
        }
        let (own, borrows, current) = (entry.get("allegiance"), entry.get("borrows"), entry.get("modifier"));
        if own.given().is_none() && entry.is_table() {
            if borrows.given().is_none() {
                let help = "give his `allegiance`, or with `borrows` that of the figures lent to him";
                entry.fault(format!("`{name}` has no figures"), help);
            } else if current.given().is_some() {
                let help = "remove `modifier`, or give his `allegiance`";
                current.fault("a player with no figures of his own has no Allegiance Modifier", help);
            }
        }
        let (own, borrowed) = (self.allegiance(&own), self.allegiance(&borrows));
        let modifier = own.map(|own| current.int_or(-MAX_MODIFIER..=MAX_MODIFIER, own.modifier));
        let mut player = Player {
            name: name.to_owned(),
            modifier,
            borrowed: borrowed.map_or(0, |figures| figures.borrowed),
            claimant: None,
            points: self.points(entry),
        };
        player.claimant =
            self.claimant(&entry.get("claimant"), &player, earlier, entry.faults_so_far() == faults);
        self.check_year(&entry.get("year"));
        let list = self.army_list(entry, borrowed.or(own));
        self.check_commanders(&entry.get("commanders"));
        self.check_units(&entry.get("units"), list);
        player
    }

    fn points(&self, entry: &Field) -> u32 {
        let (field, initial) = (entry.get("points"), self.limits.initial_points);
        let points = field.int_or(1..=MAX_POINTS, initial);
        if !entry.get("veteran").flag_or(false) && points > initial {
            let help =
                "lower `points`, or add `veteran = true` if his command has grown since his first game";
            field.fault(format!("a new player has {initial} points, not {points}"), help);
        }
        points
    }

    /// `sound` says whether the player's modifier was read without fault.
    fn claimant(&self, field: &Field, player: &Player, earlier: &[Player], sound: bool) -> Option<House> {
        let (name, house) =
            self.claimants[field.given()?.one_of(self.claimants.iter().map(|pair| pair.0))?];
        let current = player.modifier.unwrap_or(0) + player.borrowed;
        if let Some(rival) = earlier.iter().find(|other| other.claimant == Some(house)) {
            field.fault(
                format!("`{}` already fields a claimant of that house", rival.name),
                "keep one a house",
            );
        } else if sound && !self.rules.may_claim(house, current) {
            let needs = house.sign() * self.rules.claimant_needs;
            let message = format!(
                "{name} needs a modifier of {needs:+} or beyond, and `{}` has {current:+}",
                player.name
            );
            field.fault(message, "remove `claimant`, or give him to another player");
        }
        Some(house)
    }

    /// The list of the figures that he plays with, which must allow their allegiance.
    fn army_list(&self, entry: &Field, figures: Option<&Allegiance>) -> Option<&ArmyList<'_>> {
        let (field, variant) = (entry.get("list").given(), entry.get("variant").given());
        let list = field
            .as_ref()
            .and_then(|field| Some(&self.lists[field.one_of(self.lists.iter().map(|l| l.id))?]));
        match (variant, list) {
            (Some(variant), Some(list)) if !list.variants.is_empty() => {
                _ = variant.one_of(list.variants.clone())
            }
            (Some(variant), _) if list.is_some() || field.is_none() => {
                variant.fault("only a `list` that has variants can name one", "remove `variant`");
            }
            _ => {}
        }
        let (field, list) = field.zip(list)?;
        if let Some(figures) = figures.filter(|figures| !list.allegiances.contains(&figures.id)) {
            let message = format!("the list `{}` cannot be {}", list.id, figures.id);
            field.fault(message, format!("its allegiance must be {}", list.allegiances.join(" or ")));
        }
        Some(list)
    }

    fn check_commanders(&self, field: &Field) {
        let troop: Vec<bool> =
            field.items().iter().map(|rank| rank.choice(&[("troop", true), ("field", false)])).collect();
        let most = self.limits.most_commanders;
        if field.is_list() && !troop.contains(&true) {
            field.fault("a command needs a troop commander", "add \"troop\"");
        } else if troop.len() > most as usize {
            field.fault(format!("a command has at most {most} commanders"), "remove one");
        }
    }

    fn check_units(&self, field: &Field, list: Option<&ArmyList>) {
        let (faults, limits) = (field.faults_so_far(), &self.limits);
        let unit = |unit: &Field| (unit.get("type").choice(&ARMS), unit.get("stands").int(1..=99u32));
        let units: Vec<(Arm, u32)> = field.items().iter().map(unit).collect();
        if !field.is_list() || field.faults_so_far() > faults {
            return;
        }
        for (name, arm, least) in
            [("billmen", Arm::Billmen, limits.least_billmen), ("archers", Arm::Archers, limits.least_archers)]
        {
            let stands: u32 = units.iter().filter(|unit| unit.0 == arm).map(|unit| unit.1).sum();
            if stands < least {
                let help = format!("add some; write the list's equivalent troops as \"{name}\" too");
                field.fault(format!("a command needs {least} stands of {name}, and this has {stands}"), help);
            }
        }
        let cavalry = units.iter().filter(|unit| unit.0 == Arm::Cavalry).count() as u32;
        let most_infantry =
            if cavalry == 0 { limits.most_infantry } else { limits.most_infantry_with_cavalry };
        if let Some(list) = list.filter(|list| !list.cavalry && cavalry > 0) {
            field.fault(format!("the list `{}` may have no cavalry", list.id), "remove it");
        } else if cavalry > limits.most_cavalry || units.len() as u32 - cavalry > most_infantry {
            let help = format!(
                "field at most {} infantry units, or {} with {} of cavalry",
                limits.most_infantry, limits.most_infantry_with_cavalry, limits.most_cavalry
            );
            field.fault("this command has too many units", help);
        }
    }
}
