//! A game's events in words.

use vaward_engine::coat_of_steel::*;
use vaward_engine::{BySide, Side};

use crate::Entry;

/// The events, with each run of like losses among routers as one.
pub(super) fn merged(events: &[Event]) -> Vec<Event> {
    let merge = |same: &[Event]| match same[0] {
        Event::RoutersLost { company, bands, by } => {
            Event::RoutersLost { company, bands: bands * same.len() as i32, by }
        }
        event => event,
    };
    events.chunk_by(|a, b| a == b && matches!(a, Event::RoutersLost { .. })).map(merge).collect()
}

pub(super) fn entries(scenario: &Scenario, events: &[Event]) -> Vec<Entry> {
    let opening = Entry::new("opening", 0, "Before the battle");
    [opening].into_iter().chain(events.iter().map(|&event| Log(scenario).entry(event))).collect()
}

/// A word's id as prose.
fn plain(word: impl Named) -> String {
    word.id().replace('-', " ")
}

/// A word's id as one of the rulebook's terms.
fn term(word: impl Named) -> String {
    let capital = |part: &str| match part {
        "the" | "to" | "up" => part.to_owned(),
        "captains" => "Captain's".to_owned(),
        _ => part[..1].to_uppercase() + &part[1..],
    };
    word.id().split('-').map(capital).collect::<Vec<_>>().join(" ")
}

fn counted(count: i32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn verse_text(verse: Verse) -> &'static str {
    match verse {
        Verse::KingWithEnemy => "the king is with the enemy",
        Verse::Outnumbered => "outnumbered",
        Verse::VexedWithShot => "vexed with shot",
        Verse::Slovenry => "worn by a forced march",
        Verse::EnemyReinforced => "the enemy is reinforced",
        Verse::WardBroken => "a ward is broken",
        Verse::WardWithdrawn => "a ward withdraws",
        Verse::PropLost => "a Prop is lost",
    }
}

fn fate_text(fate: Fate) -> &'static str {
    match fate {
        Fate::Unhurt => "is unhurt",
        Fate::Wounded => "is wounded",
        Fate::Slain => "is slain",
        Fate::Captive => "is taken captive",
        Fate::Escaped => "is overtaken, but escapes",
        Fate::Freed => "goes free",
        Fate::Exchanged => "is exchanged for a kinsman",
        Fate::Spared => "is spared",
        Fate::Executed => "goes to the block",
    }
}

pub(super) struct Log<'a>(pub &'a Scenario);

impl Log<'_> {
    fn host(&self, side: Side) -> &str {
        &self.0.setup().hosts[side].name
    }

    pub fn ward(&self, ward: WardId) -> String {
        format!("{} ({})", term(self.0.ward_setup(ward).station), self.host(self.0.side_of(ward)))
    }

    pub fn company(&self, company: CompanyId) -> String {
        match self.0.company_setup(company) {
            (_, CompanySetup { commander: Some(noble), .. }) => format!("{}'s company", noble.name),
            (side, setup) => format!("Company {} ({})", setup.id, self.host(side)),
        }
    }

    fn commander(&self, company: CompanyId) -> String {
        match &self.0.company_setup(company).1.commander {
            Some(noble) => noble.name.clone(),
            None => format!("The captain of {}", self.company(company)),
        }
    }

    fn companies(&self, companies: Set<CompanyId>) -> String {
        companies.map(|company| self.company(company)).collect::<Vec<_>>().join(" and ")
    }

    fn action(&self, action: Action) -> String {
        match action {
            Action::Hold => "holds".to_owned(),
            Action::Approach(approach) => format!("makes a {} Approach", term(approach)),
            Action::Attack(attack) => format!("makes a {} Attack", term(attack)),
            Action::Brace => "awaits the enemy under Steady Attack orders".to_owned(),
            Action::Shoot(volley) => format!("shoots {}", term(volley)),
            Action::Wheel(enemy) => format!("wheels toward the {}", self.ward(enemy)),
            Action::March => "marches".to_owned(),
            Action::Spring => "springs its bushment".to_owned(),
            Action::Play(stratagem) => format!("uses {}", term(stratagem)),
            Action::Gain(stratagem, counter) => {
                format!("uses {} to gain a {} counter", term(stratagem), term(counter))
            }
        }
    }

    fn ending(&self, outcome: Outcome) -> String {
        match (outcome.winner, outcome.ending) {
            (Some(side), Ending::Withdrawal) => {
                format!("Victory to {}: the enemy withdraws.", self.host(side))
            }
            (Some(side), _) => format!("Victory to {}: no enemy ward stands on the field.", self.host(side)),
            (None, Ending::TurnLimit) => format!("Unfinished after {}.", counted(outcome.turn, "turn")),
            (None, _) => "Drawn: neither host has a ward standing on the field.".to_owned(),
        }
    }

    fn entry(&self, event: Event) -> Entry {
        let of_ward = |kind, depth, ward: WardId, text: &str| {
            Entry::new(kind, depth, format!("{} {text}.", self.ward(ward))).with("ward", self.ward(ward))
        };
        let of_company = |kind, company: CompanyId, text: &str| {
            let name = self.company(company);
            Entry::new(kind, 2, format!("{name} {text}.")).with("company", name)
        };
        let of_commander =
            |kind, company, text: &str| Entry::new(kind, 2, format!("{} {text}.", self.commander(company)));
        let of_host = |kind, side, text: String| Entry::new(kind, 2, format!("{}: {text}.", self.host(side)));
        match event {
            Event::Weather { sky, wind_against } => {
                let wind = wind_against
                    .map_or("across the field".to_owned(), |it| format!("against {}", self.host(it)));
                Entry::new("weather", 1, format!("Weather: {}, with the wind {wind}.", plain(sky)))
                    .with("sky", sky.id())
            }
            Event::Planned { ward, order, stratagems } => {
                let stratagems: String = stratagems.map(|it| format!(", {}", term(it))).collect();
                of_ward("planned", 1, ward, &format!("is given {}{stratagems}", term(order)))
                    .with("order", order.id())
            }
            Event::Mislaid { ward, counter } => of_ward(
                "incompetence",
                2,
                ward,
                &format!("loses a {} counter by Incompetence", term(counter)),
            ),
            Event::Delayed { ward, turns } => {
                of_ward("delayed", 1, ward, &format!("is {} late", counted(turns, "turn")))
            }
            Event::Bushment { ward, hidden } => of_ward(
                "bushment",
                1,
                ward,
                if hidden { "lies in bushment" } else { "fails to set its bushment" },
            ),
            Event::Bombardment { totals: BySide([first, second]) } => {
                let hosts = Side::BOTH.map(|side| self.host(side));
                Entry::new(
                    "bombardment",
                    1,
                    format!("Bombardment: {} {first}, {} {second}.", hosts[0], hosts[1]),
                )
            }
            Event::Turn(turn) => Entry::new("turn", 0, format!("Turn {turn}")).with("turn", turn),
            Event::DayOfBattle { card, ward } => {
                let target = ward.map_or("the weather".to_owned(), |ward| format!("the {}", self.ward(ward)));
                Entry::new("happenstance", 1, format!("Happenstance for {target}: {}.", term(card)))
            }
            Event::Coded { card, shift } => Entry::new(
                "happenstance",
                2,
                format!("Happenstance: {}, {shift:+} to the next result.", term(card)),
            ),
            Event::Choice { ward, .. } => of_ward("choice", 1, ward, "is given the Choice chit"),
            Event::Lethargy { ward } => of_ward("lethargy", 1, ward, "draws Lethargy and does nothing"),
            Event::Treachery { ward } => of_ward("treachery", 1, ward, "changes sides"),
            Event::Entered { ward } => of_ward("entered", 1, ward, "marches on to the field"),
            Event::Confused { ward } => {
                of_ward("confusion", 1, ward, "cannot change its orders, in Confusion")
            }
            Event::Acted { ward, action } => of_ward("activation", 1, ward, &self.action(action)),
            Event::Formed { company, formation: Formation { frontage, archers_forward } } => {
                let front = if archers_forward { "archers" } else { "melee troops" };
                of_company("formed", company, &format!("forms {frontage} wide, {front} in front"))
            }
            Event::Moved { ward, inches, to: Spot { lane, at } } => {
                let text = format!("moves {inches}\", to {at}\" from its edge in lane {lane}");
                of_ward("moved", 2, ward, &text).with("lane", lane).with("at", at)
            }
            Event::Disordered { ward } => {
                of_ward("disordered", 2, ward, "loses its order, and will fight as Tired")
            }
            Event::Contact { ward, enemy, on_flank } => {
                let verb = if on_flank { "strikes the flank of" } else { "meets" };
                of_ward("contact", 2, ward, &format!("{verb} the {}", self.ward(enemy)))
            }
            Event::Revealed { ward } => of_ward("revealed", 2, ward, "is revealed"),
            Event::Rush { ward } => of_ward("rush", 2, ward, "is goaded into a piecemeal rush"),
            Event::Shot { ward, company, target, strength, intensity, effect } => {
                let guns = || (1, format!("The guns of the {} shoot", self.ward(ward)));
                let (depth, shooter) =
                    company.map_or_else(guns, |it| (2, format!("{} shoots", self.company(it))));
                let (target, result) = (self.company(target), term(effect));
                let text =
                    format!("{shooter} at {target}: strength {strength}, intensity {intensity}, {result}.");
                Entry::new("shot", depth, text).with("intensity", intensity).with("effect", effect.id())
            }
            Event::CrewsFled { ward } => of_ward("crews-fled", 2, ward, "loses its guns, whose crews flee"),
            Event::Lapped { company } => {
                Entry::new("lapped", 1, format!("{} wheels on to a flank.", self.company(company)))
            }
            Event::Round { companies, stances } => {
                let [first, second] =
                    Side::BOTH.map(|it| format!("{}, {}", self.companies(companies[it]), term(stances[it])));
                Entry::new("round", 1, format!("Handstrokes: {first}, against {second}."))
            }
            Event::Duel { commanders, totals } => {
                let [first, second] =
                    Side::BOTH.map(|it| format!("{} {}", self.commander(commanders[it]), totals[it]));
                Entry::new("duel", 2, format!("Duel: {first}, {second}."))
            }
            Event::Handstrokes { strengths: BySide([a, b]), totals: BySide([c, d]), winner, hazard } => {
                let loser = winner.map_or("both".to_owned(), |side| self.host(side.enemy()).to_owned());
                let text = format!("Strength {a} to {b}, with cards {c} to {d}: {loser} {}.", term(hazard));
                Entry::new("handstrokes", 2, text).with("totals", [c, d]).with("hazard", hazard.id())
            }
            Event::Disengaged { companies } => {
                Entry::new("disengaged", 2, format!("The encounter ends for {}.", self.companies(companies)))
            }
            Event::BandLost { company, troop } => of_company(
                "casualty",
                company,
                &format!("loses a band of {}", troop.id().replace("-archers", " archers")),
            ),
            Event::Commander { company, fate } => {
                of_commander("commander", company, fate_text(fate)).with("fate", fate.id())
            }
            Event::EnsignFell { company } => of_commander("ensign", company, "is saved by his Stout Ensign"),
            Event::CourageCheck { company, commitment, passed } => {
                let text = format!(
                    "{} a Courage check as {}",
                    if passed { "passes" } else { "fails" },
                    term(commitment)
                );
                of_company("courage-check", company, &text).with("passed", passed)
            }
            Event::Courage { company, now: 0 } => {
                of_company("courage", company, "is Discouraged").with("courage", 0)
            }
            Event::Courage { company, now } => {
                of_company("courage", company, &format!("has Courage {now}")).with("courage", now)
            }
            Event::FalteringCheck { ward, trial, nerve } => of_ward(
                "faltering-check",
                if trial >= Trial::Doubt { 1 } else { 2 },
                ward,
                &format!("checks for Faltering ({}): {}", plain(trial), term(nerve)),
            ),
            Event::DroveOn { ward } => of_ward("drove-on", 2, ward, "spends Courage to drive on"),
            Event::Broken { company } => of_company("broken", company, "breaks"),
            Event::Pursuit { ward } => of_ward("pursuit", 2, ward, "pursues"),
            Event::RoutersLost { company, bands, by } => {
                let cause = by
                    .map_or("in the river".to_owned(), |ward| format!("to the pursuing {}", self.ward(ward)));
                let text = format!("{} loses {} {cause}.", self.company(company), counted(bands, "band"));
                Entry::new("routers-lost", 1, text).with("bands", bands)
            }
            Event::BrokeOff { ward } => of_ward("broke-off", 2, ward, "breaks off its pursuit"),
            Event::SentToRear { company } => of_commander("sent-to-rear", company, "is sent to the rear"),
            Event::Withdrawing { ward } => of_ward("withdrawing", 1, ward, "withdraws"),
            Event::LeftTable { ward } => of_ward("left-table", 1, ward, "leaves the field"),
            Event::Verse { side, verse, verses } => {
                of_host("verse", side, format!("verse {verses} of the Chronicle, {}", verse_text(verse)))
                    .with("verse", verse.id())
            }
            Event::Forgot { side, verses } => {
                of_host("forgot", side, format!("a verse is forgotten, leaving {verses}"))
            }
            Event::Assayed { side, cause } => Entry::new(
                "assay",
                1,
                format!("The cause of {} is assayed: {}.", self.host(side), term(cause)),
            ),
            Event::Decided(outcome) => {
                Entry::new("ended", 0, self.ending(outcome)).with("ending", outcome.ending.id())
            }
        }
    }
}
