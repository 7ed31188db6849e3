use vaward_runner::Matchup;
use vaward_runner::toy::Toy;

use super::*;

fn read(bytes: impl AsRef<[u8]>) -> Result<PlaytestLog, LogError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let mut layout = Toy::new(0.5).layout().clone();
    layout.side_names = ["Écorcheurs".to_owned(), "White Company".to_owned()];
    PlaytestLog::read_titled(file.path(), "mill", "Mill Lane", &layout)
}

/// Each game as `winner/minutes`.
fn games(log: &PlaytestLog) -> String {
    let game = |game: &Playtest| {
        let minutes = game.minutes.map(|minutes| minutes.to_string()).unwrap_or_default();
        format!("{}/{minutes}", game.result.as_deref().unwrap_or_default())
    };
    log.games.iter().map(game).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_way_of_saving_gives_the_same_games() {
    let utf_16 =
        "\u{feff}winner\tminutes\r\nred\t90\r\nwhite\t120\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    let texts = [
        "\u{feff}Scenario;Winner;Minutes;Notes\r\nmill;Red;90;close, that\r\n;;;\r\nMill Lane;WHITE COMPANY;120\r\n",
        "Club playtests 2026,\nwinner,minutes\nred,90\nwhite,120",
        "sep=;\nwinner;minutes\nEcorcheurs;90,0\nwhite;120.0\n",
        "winner,minutes\nred,1:30:00\nwhite,02:00:00\n",
        "winner,minutes\nred,90:00\nwhite,120:00\n",
        "date,winner,length\n2026-03-01,red,90\n2026-03-08,white,120\n",
        "#,Won by,Duration (min)\n#1,red,90\n#2,white,120\n",
        "winner,hours\nred,1.5\nwhite,2\n",
        "winner,length,minutes\nred,long,90\nwhite,short,120\n",
        ",winner,minutes\n0,red,90\n1,white,120\n",
    ];
    let others = [b"winner;minutes\n\xc9corcheurs;90\nwhite;120\n".to_vec(), utf_16.collect()];
    for bytes in texts.map(|text| text.as_bytes().to_vec()).into_iter().chain(others) {
        let log = read(&bytes).unwrap();
        assert_eq!((games(&log), log.warnings), ("red/90 white/120".to_owned(), vec![]), "{bytes:?}");
    }
}

#[test]
fn a_game_may_lack_its_time_or_its_winner() {
    assert_eq!(games(&read("winner,minutes\nred,0\n-,95\ntie,\n").unwrap()), "red/ /95 draw/");
    assert_eq!(games(&read("winner\nred\n").unwrap()), "red/");
}

#[test]
fn whatever_is_left_out_or_doubtful_is_named() {
    for (text, read_as, words) in [
        (
            "scenario,winner\nmill,red\nFord,red\nFord,red\n",
            "red/",
            "line 3: left out 2 rows about other scenarios: `Ford`",
        ),
        ("winner,minutes,time\nred,95:00:00,\n", "red/", "too long to be used"),
        ("winner,minutes\nred,2.5\n", "red/2.5", "`2.5` is read as"),
        ("winner,minuts\nred,90\n", "red/", "did you mean `minutes`?"),
        ("winner,time\nred,19:30\n", "red/", "no `minutes` column"),
        ("result,minutes\n3-1,90\n", "/90", "the column `result` is not read"),
        ("winner,winner\nred,white\n", "red/", "only the first is read"),
        ("date,winner,minutes\nMay,red,90\nTotal,,90\n", "red/90", "`Total` is not counted"),
        ("date,winner,minutes\nMay,red,90\nJune,,\n", "red/90", "no winner and no time"),
        ("date,winner,minutes\nMay,red,90\n#June,red,80\n", "red/90", "starts with #"),
        ("red,80\nwinner,minutes\nred,90\n", "red/90", "above the header"),
        ("winner,,minutes\nred,80,90\n", "red/90", "column 2 has no heading"),
        ("winner,minutes,notes\nred,90,\"\nwhite,80,\"\n", "red/90", "looks like further rows"),
        ("scenario,winner\nford,red\n,white\n", "white/", "names no scenario"),
    ] {
        let log = read(text).unwrap();
        assert_eq!(games(&log), read_as, "{text}");
        assert!(log.warnings.iter().any(|warning| warning.contains(words)), "{text}{:?}", log.warnings);
    }
}

#[test]
fn a_fault_names_its_line() {
    for (text, line, words) in [
        ("winner\r\nred\r\n\r\nrde\r\n", 4, "`rde`"),
        ("winner,minutes\nred,long\n", 2, "`long`"),
        ("winner,minutes\nred,1,5\n", 2, "more cells"),
        ("minutes,activations\n60,-1\n", 2, "activations"),
        ("winner,notes\nred,\"close\nwhite,\n", 2, "never closed"),
        ("who,when\n", 1, "no `winner`"),
        ("scenario,winner\nford,red\n", 1, "`ford`"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.line == Some(line) && error.problem.contains(words), "{text:?}: {error}");
    }
}

#[test]
fn a_log_past_a_limit_is_refused() {
    let problem = |rows: usize| read(format!("winner\n{}", "red\n".repeat(rows))).unwrap_err().problem;
    assert!(problem(MAX_ROWS + 1).contains("limit of 20000 rows"));
    assert!(problem(1 << 20).contains("limit of 2 MiB"));
}
