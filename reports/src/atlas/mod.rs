//! The balance atlas: every bundled battle and option, measured and written as one site.

mod battle;
mod front;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use vaward_analysis::assess::Effort;
use vaward_analysis::atlas::{self, Entry};
use vaward_analysis::output::{self, Kind};
use vaward_analysis::stats::format::{counted, list};
use vaward_analysis::{Lab, quoted, read_json};
use vaward_scenarios::Document;

use crate::Error;
use crate::folder::{write, write_pictures};
use crate::page::{Page, Pictures};
use crate::view::run::BALANCED;

const DATA: &str = "atlas.json";
const FRONT: &str = "README";

/// All that the atlas's pages say. It is saved beside them as `atlas.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Atlas {
    format: u32,
    version: String,
    seed: String,
    size: Size,
    /// The scenarios that were asked for; none means every bundled one.
    scenarios: Vec<String>,
    battles: Vec<Entry>,
}

/// How many games each battle gets.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Size {
    /// The main run's. The other studies grow with it.
    pub games: u64,
    /// Those of a run between marshals, which are far slower. With 0 there is none.
    pub skilled_games: u64,
}

impl Size {
    pub fn new(games: u64) -> Size {
        Size { games, skilled_games: games.div_ceil(100) }
    }
}

impl Default for Size {
    fn default() -> Size {
        Size::new(Effort::Normal.games())
    }
}

/// An entry with its scenario.
type Battle<'a> = (&'a Entry, Document);

impl Atlas {
    const FORMAT: u32 = 1;

    /// Measures these scenarios, or every bundled battle if there are none.
    /// `begin` is told the name of each battle in turn.
    pub fn measure(
        lab: &Lab,
        scenarios: &[String],
        seed: u64,
        size: Size,
        begin: impl FnMut(&str),
    ) -> Result<Atlas, Error> {
        let battles = atlas::measure(lab, scenarios, seed, size.games, size.skilled_games, begin)?;
        Ok(Atlas::new(scenarios, seed, size, battles))
    }

    /// The atlas of battles that have been measured.
    #[doc(hidden)]
    pub fn new(scenarios: &[String], seed: u64, size: Size, battles: Vec<Entry>) -> Atlas {
        let (version, seed) = (env!("CARGO_PKG_VERSION").to_owned(), seed.to_string());
        Atlas { format: Atlas::FORMAT, version, seed, size, scenarios: scenarios.to_vec(), battles }
    }

    /// The answer in one sentence.
    pub fn sentence(&self) -> String {
        let all = || self.battles.iter().map(|entry| &entry.assessment);
        let balanced = all()
            .filter(|it| it.share().is_some_and(|share| (BALANCED.0..=BALANCED.1).contains(&share.rate)));
        let balanced: Vec<_> = balanced.map(|it| &it.run.title).collect();
        let even = "within five points of even, in decided games between our bots";
        let even = match balanced.len() {
            0 => format!("none measured {even}"),
            1 => format!("one measured {even}: {}", list(balanced)),
            many => format!("{many} measured {even}: {}", list(balanced)),
        };
        let ranges = all().filter(|it| it.assumptions.has_range()).map(|it| it.assumptions.range);
        let in_doubt = match ranges.filter(|range| range.from < 0.5 && 0.5 < range.to).count() {
            0 => String::new(),
            some => {
                format!(" In {some}, the values that we had to assume could put a side above or below 50%.")
            }
        };
        format!("Of {}, {even}.{in_doubt}", counted(self.battles.len() as u64, "battle"))
    }

    /// Reasons to doubt the figures, each with its battle's name.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.size.games < Size::default().games / 3 {
            warnings.push("This is a rough trial, with too few games to trust its ranges.".to_owned());
        }
        for entry in &self.battles {
            let Entry { assessment, .. } = entry;
            warnings
                .extend(assessment.doubts().iter().map(|doubt| format!("{}: {doubt}", assessment.run.title)));
        }
        warnings
    }

    /// The front page as Markdown, without pictures.
    pub fn markdown(&self) -> Result<String, Error> {
        Ok(front::page(self, &self.open()?, None)?.markdown(Pictures::LeftOut))
    }

    /// The front page as HTML, without links.
    pub fn html(&self) -> Result<String, Error> {
        front::page(self, &self.open()?, None)?.html()
    }

    /// Saves the figures in `dir`, then writes the site there as Markdown and SVG, and with `html` as web
    /// pages too. Gives the front page's path.
    pub fn write(&self, dir: &Path, html: bool) -> Result<PathBuf, Error> {
        let pages: Vec<String> = self.battles.iter().map(|entry| entry.page.clone()).collect();
        Atlas::check_folder(dir, &pages, html)?;
        let mut data = serde_json::json!(self);
        data["headline"] = self.sentence().into();
        data["warnings"] = self.warnings().into();
        write(&dir.join(DATA), &format!("{data}\n"))?;
        self.draw(dir, html)
    }

    /// Refuses a folder in which an atlas with these pages cannot be written, or would replace anything but an
    /// earlier atlas.
    #[doc(hidden)]
    pub fn check_folder(dir: &Path, pages: &[String], html: bool) -> Result<(), Error> {
        if vaward_analysis::Folder::open(dir).is_ok() {
            let problem = format!("{} holds the results of another command", dir.display());
            return Err(vaward_analysis::Error::input(problem, "give --out a folder of its own").into());
        }
        output::check_writable(&dir.join(DATA))?;
        let earlier = read_json::<serde_json::Value>(&dir.join(DATA)).ok();
        let battles = earlier.as_ref().and_then(|atlas| atlas["battles"].as_array());
        if earlier.is_some() && battles.is_none() {
            return Err(output::not_ours(&dir.join(DATA)).into());
        }
        // One that is too damaged to list its pages must still be replaceable.
        let had = |page: &str| match battles {
            Some(battles) => page == FRONT || battles.iter().any(|entry| entry["page"] == page),
            None => dir.join(DATA).exists(),
        };
        for page in pages.iter().map(String::as_str).chain([FRONT]) {
            let markdown = dir.join(format!("{page}.md"));
            if markdown.exists() && !had(page) {
                return Err(output::not_ours(&markdown).into());
            }
            if html {
                Kind::Page
                    .check_path(&dir.join(format!("{}.html", if page == FRONT { "index" } else { page })))?;
            }
        }
        Ok(())
    }

    /// The atlas that `dir` holds, if it holds one.
    pub(crate) fn read(dir: &Path) -> Option<Result<Atlas, Error>> {
        let path = dir.join(DATA);
        if !path.is_file() {
            return None;
        }
        let problem = |error| match error {
            vaward_analysis::Error::Read { problem, .. } => problem,
            other => other.to_string(),
        };
        let atlas = read_json::<Atlas>(&path).map_err(problem).and_then(|atlas| {
            if atlas.format != Atlas::FORMAT {
                return Err(format!(
                    "it is of format {}, and this version reads format {}",
                    atlas.format,
                    Atlas::FORMAT
                ));
            }
            match atlas.battles.iter().find(|entry| entry.page != atlas::file_name(&entry.page)) {
                Some(entry) => Err(format!("`{}` cannot be the name of a page", entry.page)),
                None => Ok(atlas),
            }
        });
        Some(atlas.map_err(|problem| Error::Atlas { path, problem }))
    }

    pub(crate) fn draw(&self, dir: &Path, html: bool) -> Result<PathBuf, Error> {
        let battles = self.open()?;
        let save = |page: &Page, file: &str, pictures: &str| {
            write_pictures(page, &dir.join(pictures))?;
            write(&dir.join(file), &page.markdown(Pictures::Folder(pictures)))
        };
        for (entry, document) in &battles {
            vaward_runner::heed_stop()?;
            let page = battle::page(entry, document, self.command(std::slice::from_ref(&entry.scenario)))?;
            save(&page, &format!("{}.md", entry.page), &entry.page)?;
            if html {
                Kind::Page.write(&dir.join(format!("{}.html", entry.page)), &page.html()?)?;
            }
        }
        save(&front::page(self, &battles, Some("md"))?, "README.md", ".")?;
        if html {
            write(&dir.join("index.html"), &front::page(self, &battles, Some("html"))?.html()?)?;
        }
        Ok(dir.join(if html { "index.html" } else { "README.md" }))
    }

    fn open(&self) -> Result<Vec<Battle<'_>>, Error> {
        self.battles.iter().map(|entry| Ok((entry, Document::from_inputs(&entry.inputs)?))).collect()
    }

    fn command(&self, scenarios: &[String]) -> String {
        let scenarios: String = scenarios.iter().map(|scenario| quoted(scenario) + " ").collect();
        let (Size { games, skilled_games }, seed) = (self.size, &self.seed);
        let marshals =
            if skilled_games > 0 { format!(" --marshal-games {skilled_games}") } else { String::new() };
        format!("vaward atlas {scenarios}--games {games}{marshals} --seed {seed} --out atlas")
    }
}
