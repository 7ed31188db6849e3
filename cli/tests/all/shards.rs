use std::fs;

use crate::desk::{Desk, EVEN};

#[test]
fn four_shards_merged_elsewhere_give_one_clean_run() {
    let desk = Desk::new();
    let clean = desk.json("run even.toml --games 450 --out clean");
    desk.ok("run --games 450 --seed 1 even.toml --shard 1/4 --out 1");
    (2..=4)
        .for_each(|shard| _ = desk.ok(&format!("run even.toml --games 450 --shard {shard}/4 --out {shard}")));
    fs::remove_file(desk.path("even.toml")).unwrap();

    assert_eq!(desk.json("merge 3 1 4 2 --out whole"), clean);
    let [merged, plain] =
        ["whole", "clean"].map(|dir| fs::read(desk.path(dir).join("games.parquet")).unwrap());
    assert!(merged == plain);
    desk.refuses("merge 1 2 3 4 --out whole", "--force");
    desk.refuses("merge 1 2 3 4 --out 4 --force", "one of the shards");
}

#[test]
fn shards_of_other_seeds_or_files_are_refused() {
    let desk = Desk::new();
    desk.ok("run even.toml --games 4 --shard 1/2 --out first");
    desk.ok("run even.toml --games 4 --shard 2/2 --seed 2 --out seeded");
    desk.write("even.toml", &format!("# edited\n{EVEN}"));
    desk.ok("run even.toml --games 4 --shard 2/2 --out edited");

    desk.refuses("merge first seeded --out whole", "--seed 2");
    desk.refuses("merge first edited --out whole", "scenario files differ");
    desk.refuses("merge first --out whole", "2/2 is missing");
}

#[test]
fn an_experiment_merges_like_a_run() {
    let (desk, compare) = (Desk::new(), "compare even.toml --variant blades-e --precision 12");
    (1..=2).for_each(|shard| _ = desk.ok(&format!("{compare} --shard {shard}/2 --out {shard}")));
    assert_eq!(desk.json("merge 1 2 --out whole"), desk.json(compare));
}
