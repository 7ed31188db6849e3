//! A bot that follows rules of thumb: shoot while there is time, arrive fresh, and turn on a flank when free.

use serde::Serialize;
use vaward_engine::coat_of_steel::*;
use vaward_engine::dice::Stream;

use crate::{BotSpec, SpecError};

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Style {
    /// The turns for which a ward that would rather be attacked waits for it.
    patience: i32,
    /// A ward stands and shoots if its archery is at least this percentage of its enemy's.
    shoots_at: i32,
}

impl Style {
    const NAMES: [&str; 2] = ["bold", "cautious"];

    pub fn read(spec: &BotSpec) -> Result<Style, SpecError> {
        spec.allow(&["style", "patience", "shoots_at"])?;
        let style = match spec.get("style")? {
            None => Style { patience: 8, shoots_at: 80 },
            Some("bold") => Style { patience: 0, shoots_at: 100 },
            Some("cautious") => Style { patience: 14, shoots_at: 50 },
            Some(other) => return Err(spec.unknown("style", other, &Style::NAMES)),
        };
        let setting =
            |key, most, default| spec.number(key, 0..=most).map(|it| it.map_or(default, |it| it as i32));
        Ok(Style {
            patience: setting("patience", 100, style.patience)?,
            shoots_at: setting("shoots_at", 1000, style.shoots_at)?,
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Captain {
    pub style: Style,
    pub stream: Stream,
}

fn archery(view: &View, ward: WardId) -> i32 {
    let bands = view.companies(ward).flat_map(|company| view.bands(company));
    bands.map(|&troop| view.shooting_strength(troop, Volley::Flight)).sum()
}

fn might(view: &View, ward: WardId) -> i32 {
    view.companies(ward).map(|company| view.strength(company, Attack::Steady)).sum()
}

fn holds(view: &View, ward: WardId, counter: Counter) -> bool {
    view.counters(ward, counter).is_some_and(|count| count > 0)
}

fn courage(view: &View, company: CompanyId) -> i32 {
    view.courage(company).map_or(0, |(now, _)| now)
}

/// Whether the ward stands on ground that it would be a pity to leave.
fn is_posted(view: &View, ward: WardId) -> bool {
    view.is_fenced(ward) || view.holds_strong_ground(ward)
}

/// The first of `wishes` that is on offer, or failing that, anything.
fn first_of<T: Member>(wishes: &[T], offered: Set<T>) -> T {
    wishes
        .iter()
        .copied()
        .chain(offered)
        .find(|&wish| offered.has(wish))
        .expect("the rules always offer something")
}

impl Captain {
    fn outshoots(&self, view: &View, ward: WardId) -> bool {
        let own = archery(view, ward);
        own > 0
            && view
                .enemy_ahead(ward)
                .is_some_and(|(enemy, _)| own * 100 >= archery(view, enemy) * self.style.shoots_at)
    }

    /// How much it wants an action when the enemy ahead is so many inches away. Holding is worth 0.
    fn worth_facing(&self, view: &View, ward: WardId, action: Action, (enemy, inches): (WardId, i32)) -> i32 {
        let reaches = |turns| inches <= turns * view.speed(ward, action);
        let is_pinned = view.is_engaged(enemy);
        // An enemy that is standing its ground may never come, so it is not waited for.
        let is_coming = !is_pinned && !matches!(view.tactic(enemy), Action::Hold | Action::Brace);
        let is_threatened = is_coming && inches <= view.speed(enemy, Action::Attack(Attack::Quick));
        let waits = !is_pinned && view.turn() <= self.style.patience && is_posted(view, ward);
        let is_rushing = view.tactic(ward) == Action::Approach(Approach::Rapid);
        let may_charge = holds(view, ward, Counter::QuickAttack);
        match action {
            Action::Brace
                if is_threatened && (waits || inches > view.speed(ward, Action::Attack(Attack::Steady))) =>
            {
                60
            }
            Action::Shoot(_) if is_rushing && may_charge => -1,
            Action::Shoot(volley) => {
                let is_short = view.target(ward, volley).is_some_and(|it| view.is_short_range(ward, it));
                if is_short == (volley == Volley::Sheaf) { 55 } else { 50 }
            }
            Action::Approach(_) | Action::Attack(_) if waits => -1,
            Action::Attack(Attack::Quick) if reaches(1) => 90,
            Action::Attack(Attack::Quick) if reaches(2) => 45,
            Action::Attack(Attack::Steady) if reaches(1) => 80,
            Action::Attack(Attack::Steady) if reaches(2) && view.tactic(ward) != Action::Brace => 30,
            Action::Attack(Attack::Tired) if reaches(1) => 25,
            Action::Attack(Attack::Tired) => 1,
            // A Rapid Approach is kept for the last stretch, since it may fall apart after two turns.
            Action::Approach(Approach::Rapid) if may_charge && (is_rushing || reaches(3)) => 40,
            Action::Approach(_)
                if view.turn() <= self.style.patience && self.has_arrows_in_hand(view, ward) =>
            {
                -1
            }
            Action::Approach(Approach::Regular) => 20,
            Action::Approach(Approach::Piecemeal) => 10,
            _ => -1,
        }
    }

    fn has_arrows_in_hand(&self, view: &View, ward: WardId) -> bool {
        holds(view, ward, Counter::Flight)
            && !holds(view, ward, Counter::QuickAttack)
            && self.outshoots(view, ward)
    }

    fn worth(&self, view: &View, ward: WardId, action: Action, ahead: Option<(WardId, i32)>) -> i32 {
        let is_safe = ahead.is_none_or(|(_, inches)| inches > 12);
        match (action, ahead) {
            (Action::Hold, _) => 0,
            (Action::March, _) => 48,
            (Action::Spring, _) => {
                let is_near = |enemy| view.distance(ward, enemy).is_some_and(|inches| inches <= 12);
                let has_begun = view.friends().any(|friend| view.is_engaged(friend));
                let is_time = has_begun || view.enemies().any(is_near) || view.turn() > self.style.patience;
                if is_time { 1 } else { -1 }
            }
            (Action::Play(Stratagem::Inspiring), _) if is_safe => {
                let is_worn = |company| view.courage(company).is_some_and(|(now, began)| now < began);
                if view.companies(ward).any(is_worn) { 49 } else { -1 }
            }
            (Action::Wheel(enemy), _) => {
                let inches = view.distance(ward, enemy).unwrap_or(0);
                let is_urgent = ahead.is_none_or(|(_, nearest)| inches < nearest);
                if is_urgent { (40 - inches / 2).max(2) + 6 * i32::from(view.is_engaged(enemy)) } else { -1 }
            }
            (_, Some(ahead)) => self.worth_facing(view, ward, action, ahead),
            (_, None) => -1,
        }
    }
}

impl Player for Captain {
    fn seed(&mut self, stream: Stream) {
        self.stream = stream;
    }

    /// A verse costs less than a ward. If a ward must be late, it is the weakest.
    fn late_ward(&mut self, view: &View, wards: Set<WardId>, may_take_verse: bool) -> Option<WardId> {
        self.stream.least(wards, |&ward| might(view, ward)).filter(|_| !may_take_verse)
    }

    fn order(&mut self, view: &View, ward: WardId, offered: Set<Order>) -> Order {
        let wishes: &[Order] = if is_posted(view, ward) && self.style.patience > 0 {
            &[Order::DefendPosition]
        } else if self.outshoots(view, ward) {
            &[Order::DrawEnemy, Order::AwaitTheFoe]
        } else if archery(view, ward) == 0 {
            &[Order::HeadlongRush]
        } else {
            &[Order::HastyAssault]
        };
        first_of(wishes, offered)
    }

    fn stratagem(&mut self, view: &View, ward: WardId, offered: Set<Stratagem>) -> Stratagem {
        let wishes = [
            (Stratagem::Artifices, self.style.patience > 0 && self.outshoots(view, ward)),
            (Stratagem::MasterGunner, view.has_guns(ward)),
            (Stratagem::StoutEnsign, true),
            (Stratagem::GoodTiming, archery(view, ward) > 0),
            (Stratagem::Inspiring, true),
            (Stratagem::Forethought, true),
        ];
        let wish = wishes.into_iter().find(|&(wish, suits)| suits && offered.has(wish)).map(|(wish, _)| wish);
        first_of(wish.as_slice(), offered)
    }

    /// The ward with the least room gains most by acting first.
    fn choice(&mut self, view: &View, offered: Set<WardId>) -> WardId {
        let room =
            |&ward: &WardId| view.enemy_ahead(ward).map(|it| it.1).filter(|&it| it > 0).unwrap_or(i32::MAX);
        first_of(self.stream.least(offered, room).as_slice(), offered)
    }

    fn action(&mut self, view: &View, ward: WardId, offered: &[Action]) -> Action {
        if view.is_engaged(ward) {
            let is_fresh = matches!(view.tactic(ward), Action::Attack(Attack::Quick | Attack::Steady));
            let wishes = [Action::Attack(Attack::Quick), Action::Brace];
            return wishes
                .into_iter()
                .find(|wish| !is_fresh && offered.contains(wish))
                .unwrap_or(Action::Hold);
        }
        let (ahead, mut stream) = (view.enemy_ahead(ward), self.stream.clone());
        let best = stream.least(offered, |&&action| -self.worth(view, ward, action, ahead));
        self.stream = stream;
        best.copied().unwrap_or(Action::Hold)
    }

    fn formation(&mut self, view: &View, company: CompanyId, action: Action) -> Formation {
        Formation {
            frontage: view.widest_in_two_ranks(company),
            archers_forward: action == Action::Shoot(Volley::Sheaf),
        }
    }

    fn stance(&mut self, view: &View, company: CompanyId, enemy: CompanyId, offered: Set<Stance>) -> Stance {
        let lead = view.strength(company, Attack::Tired) - view.strength(enemy, Attack::Tired);
        let (own, foe) = (view.commander(company), view.commander(enemy));
        let wishes: &[Stance] = if lead >= 4 {
            &[Stance::DaggersDrawn, Stance::ThrustHome]
        } else if lead <= -6 {
            &[Stance::GatherToTheStandards]
        } else if courage(view, company) >= 2 && own.commitment == Commitment::Committed {
            &[Stance::PluckUpCourage]
        } else if own.puissance >= foe.puissance && !own.prop {
            &[Stance::NotShrinkBack, Stance::ThrustHome]
        } else {
            &[Stance::ThrustHome]
        };
        first_of(wishes, offered)
    }

    fn drive_on(&mut self, view: &View, ward: WardId, trial: Trial, nerve: Nerve) -> bool {
        let least = view.companies(ward).map(|company| courage(view, company)).min().unwrap_or(0);
        match trial {
            Trial::Crisis => true,
            Trial::Archery | Trial::Hindrance if view.tactic(ward) == Action::Approach(Approach::Rapid) => {
                least >= 2
            }
            Trial::Hindrance => false,
            _ => nerve == Nerve::Miscarry && least >= 1,
        }
    }
}
