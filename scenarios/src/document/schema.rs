//! What each key may hold.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Any,
    Flag,
    Int(i64, i64),
    Number,
    Text,
    Words(Vec<String>),
    Keys(Vec<String>),
}
