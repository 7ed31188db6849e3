//! A game's events in words.

use vaward_engine::Side;
use vaward_engine::dbr::{
    CommandId, ElementId, Event, Facing, Fate, Game, MountsLost, Pace, Reason, Scenario, Score,
};

use crate::{Entry, Layout, Row};

pub(super) fn entries(game: &Game, layout: &Layout, row: &Row) -> Vec<Entry> {
    let words = Words { scenario: game.position().scenario(), layout };
    let [first, second] = &layout.side_names;
    let opening = format!(
        "Deployment. A square is its file and row, from the left of {first}'s edge; north is toward {second}."
    );
    let mut entries = vec![Entry::new("deployment", 0, opening)];
    entries.extend(words.scenario.elements().map(|id| {
        let element = words.scenario.element(id);
        let general = if element.general { ", with the general" } else { "" };
        words.about("deployed", 1, id, format!("{} in {}{general}", element.troops, element.square))
    }));
    entries.extend(game.log().iter().map(|&event| words.entry(event)));
    let verdict = match row.verdict.winner() {
        Some(winner) => {
            format!("The army of {} breaks: a win for {}", words.side(winner.enemy()), words.side(winner))
        }
        None if layout.endings[usize::from(row.ending)].unfinished => "The game is unfinished".to_owned(),
        None => "Both armies break: a draw".to_owned(),
    };
    let losses = Side::BOTH.map(|side| {
        format!("{} {} of {}", words.side(side), row.flight_points[side], words.scenario.break_point(side))
    });
    let text = format!("{verdict}. Losses against break points: {}.", losses.join(", "));
    entries.push(Entry::new("ended", 0, text).with("ending", layout.ending(row)));
    entries
}

struct Words<'a> {
    scenario: &'a Scenario,
    layout: &'a Layout,
}

impl Words<'_> {
    fn side(&self, side: Side) -> &str {
        &self.layout.side_names[side.index()]
    }

    /// Its side as deployed, its command and its own name.
    fn name(&self, id: ElementId) -> String {
        let command = self.scenario.command(self.scenario.command_of(id));
        format!("{} {} {}", self.layout.side_id(command.side), command.id, self.scenario.element(id).name)
    }

    fn about(&self, kind: &'static str, depth: u8, id: ElementId, what: impl AsRef<str>) -> Entry {
        Entry::new(kind, depth, format!("{}: {}.", self.name(id), what.as_ref())).with("element", id.index())
    }

    fn command(&self, kind: &'static str, depth: u8, id: CommandId, what: impl AsRef<str>) -> Entry {
        let command = self.scenario.command(id);
        let text = format!("{} ({}): {}.", command.name, self.side(command.side), what.as_ref());
        Entry::new(kind, depth, text).with("command", self.layout.battles[id.index()].as_str())
    }

    fn score(&self, score: &Score) -> String {
        let mut sum = format!("factor {}", score.factor);
        let parts = [
            (score.support, "support"),
            (score.tactical, "tactical"),
            (score.die, "die"),
            (score.grading, "grade"),
        ];
        for (value, name) in parts.into_iter().filter(|part| part.0 != 0) {
            sum += &format!(", {name} {value:+}");
        }
        format!("{} as {} scores {} ({sum})", self.name(score.element), score.counts_as, score.total())
    }

    fn contest(&self, kind: &'static str, title: &str, scores: [Score; 2]) -> Entry {
        Entry::new(kind, 1, format!("{title}: {}; {}.", self.score(&scores[0]), self.score(&scores[1])))
            .with("elements", scores.map(|score| score.element.index()).to_vec())
            .with("scores", scores.map(|score| score.total()).to_vec())
    }

    fn entry(&self, event: Event) -> Entry {
        let with = |partner: Option<ElementId>| {
            partner.map(|id| format!(" with {}", self.scenario.element(id).name)).unwrap_or_default()
        };
        match event {
            Event::Bound { number, side } => {
                Entry::new("bound", 0, format!("Bound {number}: {}", self.side(side)))
                    .with("side", self.layout.side_id(side))
            }
            Event::Pips { command, die } => {
                self.command("pips", 1, command, format!("PIP die {die}")).with("die", die)
            }
            Event::Moved { element, from, to, facing, pace } => {
                let verb = if pace == Pace::March { "marches" } else { "moves" };
                let what = format!("{verb} from {from} to {to}, facing {}", compass(facing));
                self.about("moved", 2, element, what).with("to", to.to_string())
            }
            Event::Dismounted { element, partner, now } => {
                self.about("dismounted", 2, element, format!("dismounts{} as {now}", with(partner)))
            }
            Event::Mounted { element, partner } => {
                self.about("mounted", 2, element, format!("mounts{}", with(partner)))
            }
            Event::MountsLost { element, why } => self.about("mounts-lost", 2, element, mounts_lost(why)),
            Event::Limbered { element, limbered } => {
                self.about("limbered", 2, element, if limbered { "limbers" } else { "unlimbers" })
            }
            Event::Steadied { element } => self.about("steadied", 2, element, "is steadied"),
            Event::TurnedToFace { element, facing } => {
                self.about("turned", 1, element, format!("turns {} to face", compass(facing)))
            }
            Event::Shot { shooter, target, aids: 0 } => self.contest("shot", "Shooting", [shooter, target]),
            Event::Shot { shooter, target, aids } => {
                self.contest("shot", &format!("Shooting, aided by {aids}"), [shooter, target])
            }
            Event::Fought { scores } => self.contest("combat", "Close combat", scores),
            Event::OutcomeMove { element, fate, to } => self
                .about("outcome", 2, element, format!("{} to {to}", outcome(fate)))
                .with("to", to.to_string()),
            Event::Lost { element, why } => self.about("lost", 2, element, lost(why)),
            Event::Demoralised { command } => self.command("demoralised", 1, command, "demoralised"),
            Event::Unreliable { command } => self.command("unreliable", 2, command, "the ally is unreliable"),
            Event::Committed { command } => self.command("committed", 2, command, "the ally commits himself"),
            Event::ChangedSides { command } => {
                self.command("changed-sides", 2, command, "the ally changes sides")
            }
        }
    }
}

fn compass(facing: Facing) -> &'static str {
    ["north", "east", "south", "west"][facing as usize]
}

fn outcome(fate: Fate) -> &'static str {
    match fate {
        Fate::Recoils => "recoils",
        Fate::PushedBack => "is pushed back",
        Fate::FollowsUp => "follows up",
        Fate::Flees => "flees",
        Fate::Routs => "routs",
        Fate::Pursues => "pursues",
    }
}

fn lost(why: Reason) -> &'static str {
    match why {
        Reason::Doubled => "destroyed, having scored half or less",
        Reason::Outscored => "destroyed, outscored by troops deadly to it",
        Reason::BladesE => "destroyed, outscored by Blades (E) in their bound",
        Reason::Flanked => "destroyed, beaten with an enemy on its flank or rear",
        Reason::NoRoom => "destroyed, with no room to give ground",
        Reason::LeftTable => "leaves the table",
    }
}

fn mounts_lost(why: MountsLost) -> &'static str {
    match why {
        MountsLost::EnemyContact => "loses its mounts to the enemy",
        MountsLost::ShotAt => "loses its mounts to shooting",
        MountsLost::OwnersDestroyed => "its mounts are removed",
        MountsLost::OwnersMoved => "leaves its mounts behind",
        MountsLost::PassedThrough => "loses its mounts as friends pass through",
    }
}
