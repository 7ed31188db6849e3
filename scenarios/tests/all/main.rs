//! The scenario files, through the public API.

mod allegiance;
mod battles;
mod coat_of_steel;
mod condition_faults;
mod dbr;
mod documents;
mod editions;
mod examples;
mod faults;
mod ford;
mod hex_lists;
mod own;
mod redrawn_maps;
mod rules;
mod sheets;
mod standings;
mod warnings;
