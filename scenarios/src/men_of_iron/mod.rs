//! The `men-of-iron` format.

use crate::system::System;

pub(crate) const SYSTEM: System = System {
    parts: &[("charts", "charts"), ("map", "maps")],
    ..System::new("men-of-iron", |_, root| root.skip_rest())
};
