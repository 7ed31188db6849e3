//! A page as plain data. HTML and Markdown are both written from it, so they cannot disagree, and every
//! string in it is text until a writer escapes it.

mod html;
mod markdown;

pub(crate) use markdown::Pictures;

use serde::Serialize;

use crate::Error;
use crate::chart::{Chart, NARROW, WIDE};
use crate::palette::Colour;

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Page {
    /// What sort of page it is, as in `Balance report`.
    pub kind: String,
    pub title: String,
    /// Short facts under the title: games, bots, options.
    pub facts: Vec<String>,
    pub verdict: String,
    /// The result's own, word for word.
    pub warnings: Vec<String>,
    /// What the reader must know before quoting the verdict.
    pub caveat: Option<String>,
    pub figures: Vec<Figure>,
    pub sections: Vec<Section>,
    pub footer: Vec<String>,
}

/// A number in large type under the verdict.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Figure {
    pub label: String,
    pub value: String,
    pub note: String,
    pub colour: Option<String>,
}

impl Figure {
    pub fn new(label: impl Into<String>, value: impl Into<String>, note: impl Into<String>) -> Figure {
        Figure { label: label.into(), value: value.into(), note: note.into(), colour: None }
    }

    #[must_use]
    pub fn coloured(self, colour: Colour) -> Figure {
        Figure { colour: Some(colour.to_string()), ..self }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Section {
    pub heading: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", content = "it", rename_all = "lowercase")]
pub(crate) enum Block {
    Text(String),
    /// Small print: how to read what is above.
    Note(String),
    List(Vec<String>),
    Command(String),
    /// Lines for a scenario file.
    Toml(String),
    Table(Table),
    /// A long table that opens on request, and the words that open it.
    Folded(String, Table),
    Picture(Picture),
    Player(Player),
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Picture {
    /// Its file's name, without `.svg`.
    pub name: String,
    pub title: String,
    pub wide: String,
    /// The layout for a phone, if it has its own.
    pub narrow: Option<String>,
    /// The picture as a file that stands alone.
    #[serde(skip)]
    pub file: String,
}

/// Games to step through.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Player {
    /// What `web/replay.js` reads, as JSON that is safe inside a script element.
    pub data: String,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Table {
    head: Vec<String>,
    rows: Vec<Vec<String>>,
    /// Whether each column holds figures, and so is set to the right.
    figures: Vec<bool>,
    /// Whether it has too many columns of words for a phone.
    wordy: bool,
    /// The page that each row's first cell leads to.
    links: Vec<String>,
}

impl Table {
    /// A column that is empty throughout is left out.
    pub fn new(head: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> Table {
        let rows: Vec<_> = rows.into_iter().collect();
        let cell = |row: &[String], at: usize| row.get(at).cloned().unwrap_or_default();
        let column = |at: usize| rows.iter().map(move |row| cell(row, at)).filter(|cell| !cell.is_empty());
        let kept: Vec<_> = (0..head.len()).filter(|&at| column(at).next().is_some()).collect();
        let figure = |cell: String| {
            cell.trim_start_matches(['+', '-', '±', '<', '>']).starts_with(|c: char| c.is_ascii_digit())
                || cell == "-"
        };
        let figures: Vec<_> = kept.iter().map(|&at| at > 0 && column(at).all(figure)).collect();
        Table {
            wordy: kept.len() > 4 && figures[1..].contains(&false),
            head: kept.iter().map(|&at| head[at].as_ref().to_owned()).collect(),
            rows: rows.iter().map(|row| kept.iter().map(|&at| cell(row, at)).collect()).collect(),
            figures,
            links: vec![],
        }
    }

    #[must_use]
    pub fn linked(self, links: Vec<String>) -> Table {
        Table { links, ..self }
    }
}

impl Page {
    /// Begins a section. One that is given nothing to show is left out.
    pub fn section(&mut self, heading: impl Into<String>) -> &mut Section {
        self.sections.push_mut(Section { heading: heading.into(), blocks: vec![] })
    }

    pub fn pictures(&self) -> impl Iterator<Item = &Picture> {
        self.sections.iter().flat_map(|section| &section.blocks).filter_map(|block| match block {
            Block::Picture(picture) => Some(picture),
            _ => None,
        })
    }
}

impl Section {
    pub fn add(&mut self, block: Block) -> &mut Section {
        let empty = match &block {
            Block::Text(text) | Block::Note(text) => text.is_empty(),
            Block::List(items) => items.is_empty(),
            Block::Table(table) | Block::Folded(_, table) => table.rows.is_empty(),
            Block::Command(_) | Block::Toml(_) | Block::Picture(_) | Block::Player(_) => false,
        };
        if !empty {
            self.blocks.push(block);
        }
        self
    }

    pub fn text(&mut self, text: impl Into<String>) -> &mut Section {
        self.add(Block::Text(text.into()))
    }

    pub fn note(&mut self, text: impl Into<String>) -> &mut Section {
        self.add(Block::Note(text.into()))
    }

    pub fn list(&mut self, items: impl IntoIterator<Item = String>) -> &mut Section {
        self.add(Block::List(items.into_iter().collect()))
    }

    pub fn table(
        &mut self,
        head: &[impl AsRef<str>],
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> &mut Section {
        self.add(Block::Table(Table::new(head, rows)))
    }

    pub fn folded(&mut self, summary: impl Into<String>, table: Table) -> &mut Section {
        self.add(Block::Folded(summary.into(), table))
    }

    pub fn chart(&mut self, name: &str, title: &str, chart: &impl Chart) -> Result<&mut Section, Error> {
        Ok(self.add(Block::Picture(Picture {
            name: name.to_owned(),
            title: title.to_owned(),
            wide: chart.svg(WIDE, None)?,
            narrow: Some(chart.svg(NARROW, None)?),
            file: chart.svg(WIDE, Some(title))?,
        })))
    }

    /// A picture that has one layout, such as a map.
    pub fn drawing(&mut self, name: &str, title: &str, svg: String) -> &mut Section {
        let (name, title) = (name.to_owned(), title.to_owned());
        self.add(Block::Picture(Picture { name, title, wide: svg.clone(), narrow: None, file: svg }))
    }
}
