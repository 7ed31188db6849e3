use crate::sandbox::{Sandbox, untimed};

fn check(keys: &str) -> String {
    format!("[[check]]\nscenario = \"../even.toml\"\nside = \"red\"\n{keys}\n")
}

#[test]
fn the_exit_code_is_that_of_the_worst_check() {
    let sandbox = Sandbox::new();
    let pass = check("win_rate = [0.2, 0.8]\nunfinished = 0.1\nminutes = [1, 600]");
    let open = check("win_rate = [0.45, 0.55]\nmax_games = 50");
    let fail = check("name = \"<b>|&\\n\"\nwin_rate = [0.9, 1]");
    for (code, checks) in [(0, pass.clone()), (3, pass.clone() + &open), (1, pass + &open + &fail)] {
        sandbox.write("ci/balance.toml", &checks);
        sandbox.exits(code, "check ci/balance.toml --junit new/j.xml --markdown m.md --out out --force");
        sandbox.exits(code, "resume out");
    }
    let (xml, markdown) = (sandbox.read("new/j.xml"), sandbox.read("m.md"));
    assert!(
        xml.contains(r#"tests="3" failures="1" errors="1""#) && xml.contains(r#"name="&lt;b&gt;|&amp; ""#),
        "{xml}"
    );
    assert!(
        markdown.contains(r"- \<b\>\|\& : the win rate of Red, over all games, is")
            && markdown.contains("below the allowed"),
        "{markdown}"
    );
    assert_eq!((sandbox.read("out/junit.xml"), sandbox.read("out/summary.md")), (xml, markdown));
    assert_eq!(untimed(&sandbox.read("out/summary.json"))["checks"][2]["games"], 200);
}

#[test]
fn unnamed_checks_have_junit_names_of_their_own() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "ci/balance.toml",
        &["win_rate = [0.1, 0.9]", "unfinished = 0.5", "unfinished = 0.6"].map(check).concat(),
    );
    sandbox.ok("check ci/balance.toml --junit j.xml");
    let xml = sandbox.read("j.xml");
    let names = xml.split("<testcase name=\"").skip(1).map(|case| case.split('"').next().unwrap());
    let ends: Vec<_> = names.map(|name| name.rsplit(": ").next().unwrap()).collect();
    assert_eq!(ends, ["win rate", "unfinished share", "unfinished share (2)"]);
}

#[test]
fn drift_from_the_baseline_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("ci/balance.toml", &check("bot = { red = \"captain\" }\ndrift = 0.2\nminutes_drift = 0.2"));
    sandbox.refuses("check ci/balance.toml", "--update-baseline");
    sandbox.ok("check ci/balance.toml --update-baseline");
    sandbox.ok("check ci/balance.toml --seed 2");

    let mut baseline = untimed(&sandbox.read("ci/balance.baseline.json"));
    baseline["checks"]["../even.toml + red=captain (red)"]["win_rate"] = 0.95.into();
    sandbox.write("ci/balance.baseline.json", &baseline.to_string());
    assert!(
        sandbox
            .exits(1, "check ci/balance.toml")
            .0
            .contains("the win rate of Red, over all games, fell from 95.0% to")
    );
}

#[test]
fn a_baseline_from_the_first_release_is_held_against_the_battle_that_it_measured() {
    let sandbox = Sandbox::new();
    sandbox.write("ci/balance.toml", "[[check]]\nscenario = \"first-st-albans\"\ndrift = 0.3\n");
    let figures =
        r#""first-st-albans (lancaster)": { "games": 6400, "win_rate": 0.09313, "minutes": 60.04 }"#;
    sandbox.write("ci/balance.baseline.json", &format!(r#"{{ "format": 1, "checks": {{ {figures} }} }}"#));
    assert!(sandbox.exits(0, "check ci/balance.toml").0.contains("played as first-st-albans@0.1"));
    assert!(!sandbox.exits(0, "check ci/balance.toml --update-baseline").0.contains("@0.1"));
}

#[test]
fn a_fault_in_the_file_is_shown_at_its_line() {
    let sandbox = Sandbox::new();
    for (text, words) in [
        (check("win_rate = [40, 60]"), "write 0.4 for 40%"),
        (check("win_rate = [0.6, 0.4]"), "balance.toml:4"),
        (check("win_rate = 0.5"), "[0.40, 0.60]"),
        (check("winrate = [0.4, 0.6]"), "win_rate"),
        (check("unfinished = 0"), "allow a little"),
        (check("drift = 0.1\noptions = [\"nonesuch\"]"), "balance.toml:5"),
        (check("drift = 0.1").replace("\"red\"", "\"rde\""), "balance.toml:3"),
        (check("drift = 0.1").replace("even", "odd"), "balance.toml:2"),
        (check(""), "sets no limit"),
        (format!("format = 2\n{}", check("drift = 0.1")), "format"),
        (String::new(), "[[check]]"),
    ] {
        sandbox.write("ci/balance.toml", &text);
        sandbox.refuses("check ci/balance.toml", words);
    }
}

#[test]
fn a_limit_that_cannot_fail_or_a_key_that_does_nothing_is_warned_of() {
    let sandbox = Sandbox::new();
    for (code, keys, words) in [
        (0, "win_rate = [0, 1]", "line 4: this limit can never fail"),
        (0, "unfinished = 1", "can never fail"),
        (0, "endings.cap = [0, 1]", "can never fail"),
        (0, "minutes = [0, 100000]", "more than a day"),
        (1, "minutes = [1, 2]", "write 120 for 2 hours"),
        (0, "unfinished = 0.9\nside = 'red'", "`side` has no effect"),
        (0, "drift = 0.99", "its drift allows any win rate"),
    ] {
        sandbox.write("c.toml", &format!("max_games = 200\n[[check]]\nscenario = 'duel.toml'\n{keys}"));
        let update = if keys.contains("drift") { "--update-baseline" } else { "" };
        let (out, err) = sandbox.exits(code, &format!("check c.toml {update} --markdown m.md"));
        assert!((out + &err).contains(words), "{keys}");
    }
    sandbox.write("c.toml", "baseline = 'b.json'\ncheck = { scenario = 'duel.toml', unfinished = 0.9 }");
    assert!(sandbox.json("check c.toml").to_string().contains("the baseline is not read"));
}

#[test]
fn a_folder_of_checks_is_one_gate() {
    let sandbox = Sandbox::new();
    sandbox.write("ci/a.toml", &check("name = 'fair'\nwin_rate = [0.2, 0.8]"));
    sandbox.write("ci/b.toml", &check("name = 'fair'\nwin_rate = [0.9, 1]"));
    sandbox.write("ci/notes.toml", "author = 'me'");
    for files in ["ci", "ci/a.toml ci/b.toml ci/a.toml"] {
        let found = untimed(&sandbox.exits(1, &format!("check {files} --json")).0);
        let outcomes: Vec<_> = found["checks"].as_array().unwrap().iter().map(|it| &it["outcome"]).collect();
        assert_eq!(outcomes, ["pass", "fail"]);
        assert!(found["checks"][1]["name"].as_str().unwrap().contains("b.toml"));
    }
    sandbox.write("empty/notes.toml", "author = 'me'");
    sandbox.refuses("check empty", "holds no check file");
}

#[test]
fn a_folder_of_scenarios_is_validated_to_the_last() {
    let sandbox = Sandbox::new();
    let duel = sandbox.read("duel.toml");
    sandbox.write("mine/a.toml", &duel.replace("level = 6", "level = 'six'"));
    sandbox.write("mine/more/b.toml", &duel);
    sandbox.write("mine/gate.toml", &check("unfinished = 0.1"));
    let found = untimed(&sandbox.exits(2, "validate mine --json").0);
    let are_valid: Vec<_> = found["files"].as_array().unwrap().iter().map(|it| &it["valid"]).collect();
    assert_eq!(are_valid, [false, true]);
    assert!(found["skipped"][0].as_str().unwrap().ends_with("gate.toml"));
    assert_eq!(sandbox.json("validate duel.toml even.toml")["valid"], true);
}

#[test]
fn a_check_limits_how_often_a_rule_comes_into_play() {
    let sandbox = Sandbox::new();
    sandbox.write("ford.toml", include_str!("../../../examples/ford.toml"));
    let limit = |limit: &str| {
        sandbox
            .write("c.toml", &format!("[[check]]\nscenario = 'ford.toml'\noptions = ['low-sun']\n{limit}"));
    };
    limit("fired.low-sun = [0.5, 1]");
    sandbox.ok("check c.toml");
    limit("fired.low-sun = [0, 0.5]");
    assert!(sandbox.exits(1, "check c.toml").0.contains("above the allowed"));
    limit("fired.fog = [0, 0.5]");
    sandbox.refuses("check c.toml", "choose from low-sun");
}

#[test]
fn a_baseline_s_minutes_are_judged_by_the_model_that_gave_them() {
    let sandbox = Sandbox::new();
    sandbox.write("ci/balance.toml", &check("minutes_drift = 0.2"));
    sandbox.ok("check ci/balance.toml --update-baseline");
    let mut baseline = untimed(&sandbox.read("ci/balance.baseline.json"));
    for (key, code) in [("/minutes", 1), ("/model/per_order", 0)] {
        let figures = baseline["checks"].as_object_mut().unwrap().values_mut().next().unwrap();
        let figure = figures.pointer_mut(key).unwrap();
        *figure = (3.0 * figure.as_f64().unwrap()).into();
        sandbox.write("ci/balance.baseline.json", &baseline.to_string());
        sandbox.exits(code, "check ci/balance.toml");
    }
}
