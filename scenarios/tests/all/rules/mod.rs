//! The rules of Men of Iron, played with scripted dice.

mod activation;
mod battle_flight;
mod battles;
mod changing_sides;
mod charge;
mod combat_example;
mod conditions;
mod fire;
mod harness;
mod later_charts;
mod leaders;
mod movement;
mod on_random_maps;
mod own;
mod results;
mod shock;
mod start;
mod victory;
