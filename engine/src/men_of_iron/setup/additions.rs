//! What a scenario says beyond its [`Setup`](super::Setup), which is released and cannot gain fields.

/// The default adds nothing, and plays as the set-up alone does.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Additions {}
