//! Writes a change in a spreadsheet, if that is where the value lives.

use super::writer::Home;
use super::{Step, Writer, steps};
use crate::document::node::Node;
use crate::fault::Faults;
use crate::men_of_iron::edit::sheets::{Change, write as write_rows};
use crate::system::Filling;

/// Says whether the change is wholly made. The writer's tree has it already.
pub(super) fn write(
    writer: &mut Writer,
    home: &Home,
    path: &[Step],
    value: Option<&Node>,
) -> Result<bool, Faults> {
    for sheet in writer.system.sheets {
        let keys = |path: &str| steps(&path.split_terminator('.').collect::<Vec<_>>());
        let (named_at, gives) = (keys(sheet.path), keys(sheet.gives));
        let name = named_at.get(home.depth..).and_then(|within| home.written.at(within));
        let Some(((name, text), within)) =
            name.zip(name.and_then(Node::text)).zip(path.strip_prefix(&gives[..]))
        else {
            continue;
        };
        let file = writer.draft.files().key(text, "", &name.place)?;
        // Rows are found by their places in the text, which each change moves.
        let before = writer.draft.assemble()?.0;
        let filling = Filling {
            tree: before.clone(),
            faults: vec![],
            warnings: vec![],
            file: &before,
            below: &before,
            earlier: None,
        };
        let mut text = sheet.layout.text(&writer.draft.files().open(&file)?, &filling)?;
        let own = home.written.at(gives.get(home.depth..).unwrap_or_default());
        let (Some(before), Some(after)) = (before.at(&gives), writer.tree.at(&gives)) else { continue };
        let change = Change { file: &file, path: within, value, before, after, own };
        let is_made = write_rows(sheet.path, &change, &mut text)?;
        if let Some(is_whole) = is_made {
            *writer.text(&file) = text.into_text();
            return Ok(is_whole);
        }
    }
    Ok(false)
}
