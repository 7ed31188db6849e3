//! 16, and the mechanisms that any scenario can switch on.

mod allies;
mod ambush;
mod battle_flight;
mod changing_sides;
mod commanders;
mod discipline;
mod fog;
mod obstacles;
mod prizes;
mod reinforcements;
mod turncoat;
mod withdrawal;
mod zones;
