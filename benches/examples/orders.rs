//! Plays about 5,000 orders of each battle's first edition between captains, for counting instructions:
//!
//! `valgrind --tool=callgrind --toggle-collect='*::counted' target/release/examples/orders`
//!
//! Divide what it collects by the orders that this prints.

use vaward_benches::{BATTLES, scenario};
use vaward_bots::BotSpec;
use vaward_bots::men_of_iron::{Bot, bot};
use vaward_engine::dice::{Dice, Stream};
use vaward_engine::men_of_iron::Game;
use vaward_engine::{BySide, Side};

const GAMES: [u64; 8] = [140, 28, 22, 8, 14, 40, 33, 43];

fn play(game: &mut Game, [first, second]: &mut [Bot; 2], number: u64) -> u32 {
    first.player().seed(Stream::for_bot(1, number, Side::First));
    second.player().seed(Stream::for_bot(1, number, Side::Second));
    game.play(Dice::new(1, number), BySide([first.player(), second.player()]), None);
    game.tally().orders.0.iter().sum()
}

#[inline(never)]
fn counted(game: &mut Game, bots: &mut [Bot; 2], games: u64) -> u32 {
    (0..games).map(|number| play(game, bots, number)).sum()
}

fn main() {
    let mut orders = 0;
    for (name, games) in BATTLES.into_iter().zip(GAMES) {
        let scenario = scenario(&format!("{name}@0.1"));
        let mut bots = [0, 1].map(|_| bot(&BotSpec::default(), &scenario).expect("it is built in"));
        let mut game = Game::new(&scenario);
        // The first game fills tables that every later one uses.
        play(&mut game, &mut bots, 0);
        orders += counted(&mut game, &mut bots, games);
    }
    println!("{orders} orders");
}
