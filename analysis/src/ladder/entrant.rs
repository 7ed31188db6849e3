//! The bots on a ladder.

use vaward_runner::{BotSpec, System};

use crate::{Error, Result};

const WEAKEST: &str = "random";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A level of skill, which may fairly beat normal play.
    Skill,
    /// A style, a spoiler or a restricted bot, which should not.
    Manner,
}

#[derive(Clone, Debug)]
pub(super) struct Entrant {
    pub spec: BotSpec,
    pub kind: Kind,
}

impl Entrant {
    /// The reference comes first: `normal` if it is named, and otherwise the first that is.
    pub fn all(system: &str, normal: BotSpec, named: &[BotSpec]) -> Result<Vec<Entrant>> {
        let system = System::find(system)?;
        let manners = system.styles.iter().chain(system.spoilers).map(|spec| spec.parse::<BotSpec>());
        let manners = manners.collect::<std::result::Result<Vec<_>, _>>()?;
        let mut specs = match named {
            [] => [normal.clone(), BotSpec::named(WEAKEST)].into_iter().chain(manners.clone()).collect(),
            [only] if *only != normal => vec![normal.clone(), only.clone()],
            _ => named.to_vec(),
        };
        if specs.len() < 2 || (1..specs.len()).any(|place| specs[..place].contains(&specs[place])) {
            return Err(Error::input(
                "a ladder needs two or more bots, each named once",
                "as in --bots random captain",
            ));
        }
        specs.sort_by_key(|spec| *spec != normal);
        let kind = |spec: &BotSpec| {
            let altered = spec.name() == normal.name() && *spec != normal;
            let named_manner =
                spec.name() != normal.name() && manners.iter().any(|m| m.name() == spec.name());
            if altered || named_manner { Kind::Manner } else { Kind::Skill }
        };
        Ok(specs.into_iter().map(|spec| Entrant { kind: kind(&spec), spec }).collect())
    }
}
