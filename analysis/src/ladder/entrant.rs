//! The bots on a ladder.

use vaward_runner::{BotSpec, System};

use crate::{Error, Result};

const WEAKEST: &str = "random";
/// The one setting that changes a bot's skill, and not its manner.
const EFFORT: &str = "effort";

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
        let spoilers = system.spoilers.iter().map(|spec| spec.parse::<BotSpec>());
        let spoilers = spoilers.collect::<std::result::Result<Vec<_>, _>>()?;
        let captain = BotSpec::default();
        let mut specs = match named {
            [] => {
                let mut levels = vec![normal.clone(), captain.clone(), BotSpec::named(WEAKEST)];
                levels.dedup();
                [levels, system.styles_of(&normal), spoilers.clone()].concat()
            }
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
        let manners = [system.styles_of(&captain), spoilers].concat();
        let kind = |spec: &BotSpec| {
            let is_manner = if [normal.name(), captain.name()].contains(&spec.name()) {
                spec.settings().any(|(key, _)| key != EFFORT)
            } else {
                manners.iter().any(|manner| manner.name() == spec.name())
            };
            if is_manner { Kind::Manner } else { Kind::Skill }
        };
        Ok(specs.into_iter().map(|spec| Entrant { kind: kind(&spec), spec }).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entrants(normal: &str, kind: Kind) -> Vec<String> {
        let all = Entrant::all("men-of-iron", BotSpec::named(normal), &[]).unwrap();
        all.iter().filter(|entrant| entrant.kind == kind).map(|entrant| entrant.spec.to_string()).collect()
    }

    #[test]
    fn the_entrants_follow_from_normal_play() {
        assert_eq!(entrants("captain", Kind::Skill), ["captain", "random"]);
        assert_eq!(entrants("captain", Kind::Manner), ["bold", "cautious", "turtle", "headhunter"]);
        assert_eq!(entrants("general", Kind::Skill), ["general", "captain", "random"]);
        assert_eq!(
            entrants("general", Kind::Manner),
            ["general:style=bold", "general:style=cautious", "turtle", "headhunter"]
        );
    }
}
