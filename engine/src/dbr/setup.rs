//! A battle before its first bound.

use super::table::{SQUARES, Squares};
use super::{Charts, CommandId, ElementId, Going, Grade, Kind, Pace, Square, Troops, Weapon};
use crate::{BySide, Side};

pub const MAX_ELEMENTS: usize = 250;
/// For both sides together.
pub const MAX_COMMANDS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amendment {
    BladesE,
    WarbandE,
    WarbandSupport,
    BowmenE,
    Spearmen,
    Dismounting,
    UnreliableAllies,
}

impl Amendment {
    /// Each amendment with its id.
    pub const NAMES: [(Amendment, &str); 7] = [
        (Amendment::BladesE, "blades-e"),
        (Amendment::WarbandE, "warband-e"),
        (Amendment::WarbandSupport, "warband-e-support"),
        (Amendment::BowmenE, "bowmen-e"),
        (Amendment::Spearmen, "spearmen"),
        (Amendment::Dismounting, "dismounting"),
        (Amendment::UnreliableAllies, "unreliable-allies"),
    ];
}

/// A set of amendments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Amendments(u8);

impl Amendments {
    #[inline]
    pub fn has(self, amendment: Amendment) -> bool {
        self.0 >> amendment as u8 & 1 == 1
    }

    #[inline]
    pub fn add(&mut self, amendment: Amendment) {
        self.0 |= 1 << amendment as u8;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub charts: Charts,
    pub amendments: Amendments,
    pub files: u8,
    pub rows: u8,
    /// Squares not listed are good going.
    pub terrain: Vec<(Square, Going)>,
    /// `None` to dice for it.
    pub first: Option<Side>,
    pub civil_war: bool,
    /// Our limit, after which a game is unfinished.
    pub most_bounds: u16,
    pub commands: Vec<CommandSetup>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CommandSetup {
    pub id: String,
    pub name: String,
    pub side: Side,
    pub ally: Option<Ally>,
    pub elements: Vec<ElementSetup>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ally {
    /// Of another nation than the main army.
    pub foreign: bool,
    /// The army list says that he does not change sides.
    pub never_changes_sides: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ElementSetup {
    pub name: String,
    pub troops: Troops,
    pub square: Square,
    pub general: bool,
    /// The grade of the bows in Bowmen (E).
    pub rear_rank: Grade,
    /// Pikes that the army list calls spearmen.
    pub spearmen: bool,
    pub regular: bool,
    pub weapon: Option<Weapon>,
    /// The army list lets it dismount anywhere.
    pub may_dismount: bool,
    /// The army list's own exchange.
    pub dismounts_as: Option<Troops>,
    pub mounted_infantry: bool,
    pub limbered: bool,
}

/// Why a set-up cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetupFault {
    /// The places in [`Setup::commands`] and [`CommandSetup::elements`], if one element is to blame.
    pub element: Option<(usize, usize)>,
    pub problem: String,
    pub remedy: String,
}

impl Setup {
    fn on_table(&self, square: Square) -> bool {
        square.file() <= self.files.into() && square.row() <= self.rows.into()
    }

    fn faults(&self) -> Vec<SetupFault> {
        let count: usize = self.commands.iter().map(|command| command.elements.len()).sum();
        let charts = &self.charts;
        let stand_ins = [charts.unamended_blades, charts.unamended_warband, charts.bowmen_pike_grade];
        let whole = [
            (
                count > MAX_ELEMENTS,
                format!("there are {count} elements"),
                format!("field at most {MAX_ELEMENTS}"),
            ),
            (
                self.commands.len() > MAX_COMMANDS,
                format!("there are {} commands", self.commands.len()),
                format!("field at most {MAX_COMMANDS}"),
            ),
            (charts.square == 0, "a square has no size".into(), "give it some paces".into()),
            (
                stand_ins.contains(&Grade::Extraordinary),
                "(E) troops count as (E)".into(),
                "use S, O, I or F".into(),
            ),
            (
                self.files > Square::MAX_FILES || self.rows > Square::MAX_ROWS,
                "the table is too large".into(),
                format!("use at most {} files by {} rows", Square::MAX_FILES, Square::MAX_ROWS),
            ),
            (
                Side::BOTH.iter().any(|&side| self.commands.iter().all(|command| command.side != side)),
                "a side has no troops".into(),
                "give it `commands`".into(),
            ),
        ];
        let mut faults: Vec<_> = whole
            .into_iter()
            .filter_map(|(wrong, problem, remedy)| {
                wrong.then_some(SetupFault { element: None, problem, remedy })
            })
            .collect();
        let mut taken: Vec<Option<&str>> = vec![None; SQUARES];
        for (command, setup) in self.commands.iter().enumerate() {
            let mut fault = |element, problem: String, remedy: &str| {
                faults.push(SetupFault { element, problem, remedy: remedy.to_owned() });
            };
            if setup.elements.is_empty() {
                fault(
                    None,
                    format!("the command `{}` is empty", setup.id),
                    "give it `elements`, or remove it",
                );
            }
            for (place, element) in setup.elements.iter().enumerate() {
                let (at, name) = (Some((command, place)), &element.name);
                if !self.on_table(element.square) {
                    fault(at, format!("{name} is off the table"), "move it, or enlarge the table");
                } else if let Some(other) = taken[element.square.index()].replace(name) {
                    fault(at, format!("{name} stands in the same square as {other}"), "move one of them");
                } else if let Some((problem, remedy)) = element.misdescribed() {
                    fault(at, problem.to_owned(), remedy);
                }
            }
        }
        faults
    }

    /// Extraordinary troops whose amendment is not in force are ordinary troops of their type.
    fn amended(&self, troops: Troops, rear_rank: Grade) -> Troops {
        let (amendment, grade) = match troops {
            Troops::BLADES_E => (Amendment::BladesE, self.charts.unamended_blades),
            Troops::WARBAND_E => (Amendment::WarbandE, self.charts.unamended_warband),
            Troops::BOWMEN_E => (Amendment::BowmenE, rear_rank),
            _ => return troops,
        };
        if self.amendments.has(amendment) { troops } else { Troops { grade, ..troops } }
    }
}

impl ElementSetup {
    fn misdescribed(&self) -> Option<(&'static str, &'static str)> {
        let kind = self.troops.kind;
        let unknown = |troops: Troops| {
            troops.grade == Grade::Extraordinary
                && !matches!(troops.kind, Kind::Blades | Kind::Warband | Kind::Bows)
        };
        let foot = |kind: Kind| !kind.is_mounted() && !kind.is_train();
        let horse = matches!(kind, Kind::Lancers | Kind::Pistols | Kind::Sipahi | Kind::LightHorse);
        let known_rear_rank = matches!(self.rear_rank, Grade::Ordinary | Grade::Superior);
        let odd_foot = self.dismounts_as.is_some_and(|to| unknown(to) || !foot(to.kind));
        [
            (unknown(self.troops), "only blades, warband and bows can be graded (E)", "use S, O, I or F"),
            (!known_rear_rank, "Bowmen (E) have no such rear rank", "use O or S"),
            (self.spearmen && kind != Kind::Pikes, "spearmen are a kind of pikes", "write them as Pk"),
            (
                self.may_dismount && !horse,
                "an army list can let only lancers, pistols, sipahi or light horse dismount",
                "remove `may_dismount`",
            ),
            (
                self.dismounts_as.is_some() && !horse && kind != Kind::Camelry,
                "these troops never dismount",
                "remove `dismounts_as`",
            ),
            (odd_foot, "troops must dismount as foot", "write a type such as Bd(O)"),
            (
                self.mounted_infantry && !foot(kind),
                "only foot can be mounted infantry",
                "remove `mounted_infantry`",
            ),
            (self.limbered && kind != Kind::Artillery, "only artillery can be limbered", "remove `limbered`"),
        ]
        .into_iter()
        .find_map(|(wrong, problem, remedy)| wrong.then_some((problem, remedy)))
    }
}

/// An element as the amendments in force make it.
#[derive(Clone, Debug)]
pub(super) struct Listed {
    pub command: CommandId,
    pub place: usize,
    pub troops: Troops,
    pub rear_rank: Grade,
    pub spearmen: bool,
    pub mounted_infantry: bool,
    pub on_foot: Option<Troops>,
}

/// A checked set-up, shared by all its games.
#[derive(Clone, Debug)]
pub struct Scenario {
    setup: Setup,
    pub(super) listed: Vec<Listed>,
    /// Where each command's elements start, and then where the last one's end.
    starts: Vec<u8>,
    going: Vec<Going>,
    pub(super) fortifications: BySide<Squares>,
    /// Each type's range in squares.
    pub(super) ranges: [i32; 16],
    /// In squares, by type, grade and pace.
    allowances: [[[u8; 2]; 4]; 16],
    pub(super) march_distance: i32,
    break_points: BySide<u32>,
}

impl Scenario {
    pub fn new(setup: Setup) -> Result<Scenario, Vec<SetupFault>> {
        let faults = setup.faults();
        if !faults.is_empty() {
            return Err(faults);
        }
        let (mut listed, mut starts) = (Vec::new(), vec![0]);
        let dismounting = setup.amendments.has(Amendment::Dismounting);
        for (command, elements) in setup.commands.iter().map(|command| &command.elements).enumerate() {
            listed.extend(elements.iter().enumerate().map(|(place, element)| {
                Listed {
                    command: CommandId(command as u8),
                    place,
                    troops: setup.amended(element.troops, element.rear_rank),
                    rear_rank: element.rear_rank,
                    spearmen: element.spearmen && setup.amendments.has(Amendment::Spearmen),
                    mounted_infantry: element.mounted_infantry && dismounting,
                    on_foot: (setup.charts.dismounted(element).filter(|_| dismounting))
                        .map(|troops| setup.amended(troops, element.rear_rank)),
                }
            }));
            starts.push(listed.len() as u8);
        }
        let mut going = vec![Going::Good; SQUARES];
        let mut fortifications = BySide([Squares::NONE; 2]);
        for &(square, kind) in &setup.terrain {
            going[square.index()] = kind;
            for side in Side::BOTH {
                fortifications[side].set(square, kind == Going::Fortified(side));
            }
        }
        let charts = &setup.charts;
        let ranges = charts.troops.each_ref().map(|chart| charts.squares(chart.range));
        let allowances = charts.troops.each_ref().map(|chart| {
            charts.grades.map(|grade| {
                let extra = |paces: u16| if paces == 0 { 0 } else { paces.saturating_add(grade.extra_move) };
                [chart.tactical, chart.march]
                    .map(|paces| charts.squares(extra(paces)).min(u8::MAX.into()) as u8)
            })
        });
        let march_distance = charts.squares(charts.march_distance);
        let break_points = BySide::from_fn(|side| {
            let own = setup.commands.iter().filter(|command| command.side == side);
            let size: usize = own.map(|command| command.elements.len()).sum();
            (size as u32 * u32::from(charts.army_breaks)).div_ceil(100).max(1)
        });
        Ok(Scenario {
            setup,
            listed,
            starts,
            going,
            fortifications,
            ranges,
            allowances,
            march_distance,
            break_points,
        })
    }

    #[inline]
    pub(super) fn allowance(&self, troops: Troops, pace: Pace) -> i32 {
        self.allowances[troops.kind as usize][troops.grade as usize][pace as usize].into()
    }

    #[inline]
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    #[inline]
    pub fn charts(&self) -> &Charts {
        &self.setup.charts
    }

    #[inline]
    pub fn going(&self, square: Square) -> Going {
        self.going[square.index()]
    }

    #[inline]
    pub fn commands(&self) -> impl Iterator<Item = CommandId> + use<> {
        (0..self.setup.commands.len() as u8).map(CommandId)
    }

    pub fn command(&self, command: CommandId) -> &CommandSetup {
        &self.setup.commands[command.index()]
    }

    #[inline]
    pub fn elements(&self) -> impl Iterator<Item = ElementId> + use<> {
        (0..self.listed.len() as u8).map(ElementId)
    }

    #[inline]
    pub fn elements_of(&self, command: CommandId) -> impl ExactSizeIterator<Item = ElementId> + use<> {
        (self.starts[command.index()]..self.starts[command.index() + 1]).map(ElementId)
    }

    pub fn element(&self, element: ElementId) -> &ElementSetup {
        &self.command(self.command_of(element)).elements[self.listed[element.index()].place]
    }

    pub fn command_of(&self, element: ElementId) -> CommandId {
        self.listed[element.index()].command
    }

    /// What these mounted troops become on foot, if they can ever dismount.
    #[inline]
    pub fn on_foot(&self, element: ElementId) -> Option<Troops> {
        self.listed[element.index()].on_foot
    }

    /// The losses, in elements, at which this side's army breaks.
    pub fn break_point(&self, side: Side) -> u32 {
        self.break_points[side]
    }
}
