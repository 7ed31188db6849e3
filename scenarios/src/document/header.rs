//! The keys that every system's files share.

use serde::{Deserialize, Serialize};

use super::{Field, LeverLine};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SideName {
    pub id: String,
    pub name: String,
}

/// One table of a scenario's outline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    pub heading: String,
    pub columns: &'static [&'static str],
    pub rows: Vec<Vec<String>>,
}

/// What the source says of a battle. It never affects play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Claims {
    /// A side's id, or `even`.
    pub favours: Option<String>,
    pub balance: Option<String>,
    /// Playing time.
    pub minutes: Option<u32>,
    /// Whether values were chosen to fit these claims, so that agreeing with them is no prediction.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub calibrated: bool,
}

impl Claims {
    /// What a reader must know before comparing these claims with measured figures.
    pub fn caveat(&self) -> Option<&'static str> {
        self.calibrated
            .then_some("Some rules were chosen to fit this account, so agreeing with it is no prediction.")
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Header {
    pub name: Option<String>,
    pub about: String,
    pub date: String,
    pub place: String,
    pub sides: Vec<SideName>,
    pub claims: Claims,
    pub credits: Vec<(String, String)>,
    pub notes: Vec<String>,
    pub levers: Vec<LeverLine>,
}

/// Keys that are dealt with before the system reads a file, named here so that a slip for one is noticed.
const SHARED: [&str; 6] = ["format", "system", "extends", "offers", "standings", "ascending"];

impl Header {
    pub fn read(root: &Field) -> Header {
        for late in SHARED.iter().filter_map(|key| root.get(key).given()) {
            late.key_fault(
                format!("`{}` cannot be set by an option or by --set", late.key()),
                "write it in the file itself".to_owned(),
            );
        }
        root.get("options").entries().iter().for_each(|option| _ = option.1.get("about"));
        let text = |key| root.get(key).text_or("").to_owned();
        // The system reads the sides and reports their faults.
        let sides = root.node.and_then(|root| root.get("sides")?.table()).into_iter().flatten();
        let sides: Vec<SideName> = sides
            .map(|(id, side)| SideName {
                id: id.clone(),
                name: side
                    .get("name")
                    .and_then(|name| name.text())
                    .filter(|name| !name.trim().is_empty())
                    .unwrap_or(id)
                    .to_owned(),
            })
            .collect();
        warn_of_shared_name(root, &sides);
        let favoured = || sides.iter().map(|side| side.id.as_str()).chain(["even"]);
        let claims = root.get("claims").given().map(|claims| Claims {
            favours: claims
                .get("favours")
                .given()
                .and_then(|side| favoured().nth(side.one_of(favoured())?))
                .map(str::to_owned),
            balance: claims.get("balance").optional_text().map(str::to_owned),
            minutes: claims.get("minutes").given().map(|minutes| minutes.int(1..=100_000)),
            calibrated: claims.get("calibrated").given().is_some_and(|flag| flag.flag()),
        });
        let credits = root.get("credits").entries().into_iter();
        Header {
            name: root.get("name").optional_text().map(str::to_owned),
            about: text("about"),
            date: text("date"),
            place: text("place"),
            claims: claims.unwrap_or_default(),
            credits: credits.map(|(key, credit)| (key.to_owned(), credit.text().to_owned())).collect(),
            notes: root.get("notes").one_or_more().iter().flat_map(|note| paragraphs(note.text())).collect(),
            levers: root
                .get("levers")
                .entries()
                .iter()
                .map(|(path, line)| LeverLine::read(path, line))
                .collect(),
            sides,
        }
    }
}

/// Blank lines part them, and the lines of each are joined.
fn paragraphs(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    lines
        .split(|line| line.is_empty())
        .filter(|lines| !lines.is_empty())
        .map(|lines| lines.join(" "))
        .collect()
}

fn warn_of_shared_name(root: &Field, sides: &[SideName]) {
    let [first, second] = sides else { return };
    if first.name.trim().to_lowercase() == second.name.trim().to_lowercase()
        && let Some(name) = root.node.and_then(|root| root.dig(&["sides", &second.id]))
    {
        let message = format!("both sides are named `{}`, so results cannot tell them apart", second.name);
        root.reading.warn(name.get("name").unwrap_or(name).place.fault(message, "rename one of them"));
    }
}
