use serde_json::Value;

use crate::sandbox::Sandbox;

fn width(interval: &Value) -> f64 {
    interval["high"].as_f64().unwrap() - interval["low"].as_f64().unwrap()
}

#[test]
fn the_same_games_give_a_narrower_interval() {
    let (sandbox, run) = (Sandbox::new(), "run tewkesbury --games 600");
    let (plain, adjusted) = (sandbox.json(run), sandbox.json(&format!("{run} --adjust-luck --out luck")));
    assert_eq!(plain["signature"], adjusted["signature"]);
    assert!(plain["sides"]["york"].get("adjusted").is_none());
    let york = &adjusted["sides"]["york"];
    assert_eq!(york["rate"], plain["sides"]["york"]["rate"]);
    assert!(width(&york["adjusted"]) < 0.8 * width(york), "{york}");
    assert!((0.4..0.8).contains(&adjusted["dice_share"].as_f64().unwrap()));
    let shown = format!("{:.1}%", 100.0 * york["adjusted"]["rate"].as_f64().unwrap());
    assert!(adjusted["headline"].as_str().unwrap().contains(&shown));
    assert!(sandbox.read("luck/report.html").contains("The dice decide at least"));
    assert!(sandbox.read("luck/summary.csv").contains("adjusted_rate"));
}

#[test]
fn a_precision_stops_sooner_and_threads_shards_and_resuming_change_nothing() {
    let sandbox = Sandbox::new();
    for line in ["run duel.toml --precision 2", "compare duel.toml --variant first=red --precision 3"] {
        let games = |found: &Value| found.get("base").unwrap_or(found)["games"].as_u64().unwrap();
        let adjusting = format!("{line} --adjust-luck");
        let clean = sandbox.json(&format!("{adjusting} --threads 1"));
        assert!(games(&clean) < games(&sandbox.json(line)), "{line}");
        assert_eq!(sandbox.json(&format!("{adjusting} --threads 3")), clean);

        (1..=2).for_each(|shard| {
            _ = sandbox.ok(&format!("{adjusting} --shard {shard}/2 --out {shard} --force"))
        });
        assert_eq!(sandbox.json("merge 1 2 --out whole --force"), clean);
        // A cut journal is what a killed command leaves, and its missing games are played again.
        let journal = std::fs::read(sandbox.path("1/blocks.bin")).unwrap();
        std::fs::write(sandbox.path("1/blocks.bin"), &journal[..journal.len() / 3]).unwrap();
        assert_eq!(sandbox.json("merge 1 2 --out whole --force"), clean);
    }
}

#[test]
fn a_variant_gains_an_adjusted_difference() {
    let found =
        Sandbox::new().json("compare tewkesbury --variant on-the-road-again --games 500 --adjust-luck");
    let variant = &found["variants"][0];
    assert!(width(&variant["adjusted"]) < 0.85 * width(variant), "{variant}");
    assert!(variant["adjusted"]["delta"].is_f64());
}

#[test]
fn where_luck_cannot_be_taken_out_the_plain_interval_is_given_with_the_reason() {
    let sandbox = Sandbox::new();
    for (line, reason) in
        [("duel.toml --games 50", "too few games"), ("even.toml --games 200", "only in Men of Iron")]
    {
        let line = format!("run {line} --adjust-luck");
        let red = &sandbox.json(&line)["sides"]["red"];
        assert!(["rate", "low", "high"].iter().all(|&key| red["adjusted"][key] == red[key]), "{red}");
        assert!(sandbox.ok(&line).split_whitespace().collect::<Vec<_>>().join(" ").contains(reason));
    }
}
