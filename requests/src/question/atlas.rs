use std::path::Path;

use serde::{Deserialize, Serialize};
use vaward_analysis::atlas::{measure, pages};
use vaward_reports::Size;

use super::Effort;
use super::shared::{games, seed};
use crate::session::Session;
use crate::{Answer, Error, Response, Result};

/// Every battle and option, measured. With the request's `out`, it is written there as a site.
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::Atlas};
///
/// let mut question = Atlas::default();
/// question.scenarios = vec!["coat-of-steel-mirror".to_owned()];
/// question.games = Some(20);
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::Atlas(_)) && response.markdown()?.contains("1 battle"));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Atlas {
    /// Bundled ids or scenario files. By default, every bundled battle.
    pub scenarios: Vec<String>,
    /// How many games to spend on each battle, as for [`Assess`](super::Assess).
    pub effort: Effort,
    /// Games in each battle's main run, in place of the effort's. Its other studies shrink or grow in step.
    pub games: Option<u64>,
    /// Games between marshals in each battle. By default there are none.
    pub marshal_games: Option<u64>,
    /// By default 1.
    #[serde(with = "seed")]
    pub seed: u64,
    /// Whether to write web pages beside the Markdown.
    pub html: bool,
}

impl Default for Atlas {
    fn default() -> Atlas {
        Atlas {
            scenarios: Vec::new(),
            effort: Effort::default(),
            games: None,
            marshal_games: None,
            seed: 1,
            html: false,
        }
    }
}

impl Atlas {
    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let mut size = Size::new(games("games", self.games.unwrap_or(self.effort.games()))?);
        size.skilled_games = self.marshal_games.map_or(Ok(0), |number| games("marshal-games", number))?;
        // The games take minutes, so the folder is checked first.
        let (lab, out) = (session.unsaved_lab()?, session.request.out.as_deref());
        if let Some(out) = out {
            refuse_to_overwrite(&session.output(out)?, session.request.force)?;
            vaward_reports::Atlas::check_folder(
                &session.path(out),
                &pages(&lab, &self.scenarios)?,
                self.html,
            )?;
        }
        let begin = |battle: &str| session.control.note(&format!("Measuring {battle}."));
        let battles = measure(&lab, &self.scenarios, self.seed, size.games, size.skilled_games, begin)?;
        let atlas = vaward_reports::Atlas::new(&self.scenarios, self.seed, size, battles);
        let mut page = None;
        if let Some(out) = out {
            let front = atlas.write(&session.path(out), self.html)?;
            page = front.file_name().map(|name| out.join(name));
        }
        Ok(Response { folder: session.request.out.clone(), page, ..Response::new(Answer::Atlas(atlas)) })
    }
}

fn refuse_to_overwrite(dir: &Path, force: bool) -> Result<()> {
    if !dir.exists() {
        return Ok(());
    }
    let mut files = dir.read_dir().map_err(|error| vaward_analysis::Error::write(dir, error))?;
    if !force && files.next().is_some() {
        let problem = format!("{} is not empty", dir.display());
        return Err(Error::input(problem, "name another folder, or add --force to write over it"));
    }
    Ok(())
}
