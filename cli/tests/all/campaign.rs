use crate::sandbox::Sandbox;

const TWO: &str = r#"format = 1
system = "allegiance"
players = [{ name = "North", allegiance = "burgundy" }, { name = "South", allegiance = "mercenary" }]
"#;

#[test]
fn the_shortest_file_gives_each_player_s_chance_of_york_whatever_the_threads() {
    let sandbox = Sandbox::new();
    sandbox.write("two.toml", TWO);
    let result = sandbox.json("campaign two.toml --threads 1");
    for (name, exact) in [("North", 1038.0 / 1296.0), ("South", 258.0 / 1296.0)] {
        let [low, rate, high] =
            ["low", "rate", "high"].map(|key| result["players"][name]["york"][key].as_f64().unwrap());
        assert!(low < rate && rate < high && (rate - exact).abs() < 0.015, "{name}: {rate}");
    }
    assert_eq!(result["points"]["even"]["rate"], 1.0);
    assert_eq!(result, sandbox.json("campaign two.toml --threads 3"));
}

#[test]
fn a_claimant_s_wrong_side_and_uneven_points_are_reported() {
    let sandbox = Sandbox::new();
    let players = r#""burgundy", claimant = "Edward V" }, { name = "Guest", borrows = "yorkist""#;
    sandbox.write("three.toml", &TWO.replace(r#""burgundy""#, players));
    let result = sandbox.json("campaign three.toml --games 2000");
    let north = &result["players"]["North"];
    assert!(north["claimant"]["wrong_side"] == north["lancaster"] && north["lancaster"]["rate"] != 0.0);
    assert!(result["points"]["mean_gap"] == 100.0 && result["points"]["lopsided"]["rate"] == 1.0);
}

#[test]
fn allegiances_lock_in_only_if_they_drift() {
    let gain = |settings: &str| {
        let result = Sandbox::new().json(&format!("campaign centurions --games 2000 {settings}"));
        let locked = |when: &str| result["players"]["Kerns"]["season"][when]["rate"].as_f64().unwrap();
        locked("locked_at_end") - locked("locked_at_start")
    };
    assert!(gain("") > 0.2 && gain("--set club.season.winner_step=0").abs() < 0.05);
}

#[test]
fn the_text_says_what_is_assumed_and_other_files_are_refused() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok("campaign centurions --games 1").contains("winner_step = 1"));
    sandbox.refuses("campaign even.toml", "allegiance");
    sandbox.refuses("campaign centurions --set year=1490", "1487");
}
