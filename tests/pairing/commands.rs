//! `nextboard pair` and `nextboard check`, on recorded tournaments.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use tempfile::NamedTempFile;

const POINTS_COLUMN: usize = 80;
const FIRST_ROUND_COLUMN: usize = 89;
const ROUND_WIDTH: usize = 10;

fn corpus() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/corpus")
}

pub fn tournaments(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|extension| extension == "trf")).collect()
}

fn class() -> String {
    fs::read_to_string(corpus().join("class-0001.trf")).unwrap()
}

pub fn run(command: &str, trf: &str, options: &[&str]) -> Output {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, trf).unwrap();
    let mut nextboard = Command::new(env!("CARGO_BIN_EXE_nextboard"));
    nextboard.arg(command).arg(file.path()).args(options).output().unwrap()
}

pub fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

/// The file as it stood before a round, with that round's requested byes and without the points.
pub fn before_round(trf: &str, round: usize) -> String {
    let cut = |line: &str| {
        if !line.starts_with("001") {
            return format!("{line}\n");
        }
        let start = line.len().min(FIRST_ROUND_COLUMN + (round - 1) * ROUND_WIDTH);
        let coming =
            line.get(start..start + ROUND_WIDTH).filter(|cell| cell.ends_with(['H', 'F', 'Z']));
        let (player, played) = (&line[..POINTS_COLUMN], &line[FIRST_ROUND_COLUMN..start]);
        format!("{player:FIRST_ROUND_COLUMN$}{played}{}\n", coming.unwrap_or_default())
    };
    trf.lines().map(cut).collect()
}

#[test]
fn pairs_every_recorded_round() {
    let cases = assert_recorded_rounds(&corpus(), &[]);
    assert!(cases > 250, "only {cases} cases were found");
}

/// Pairs each case in a folder's tournaments, and counts them. A case is a line such as
/// `### round 3 avoid 1,4 2,7: 1-2 7-4 5-0`.
pub fn assert_recorded_rounds(folder: &Path, flags: &[&str]) -> usize {
    let mut cases = 0;
    for path in tournaments(folder) {
        let trf = fs::read_to_string(&path).unwrap();
        for case in trf.lines().filter_map(|line| line.strip_prefix("### round ")) {
            let (heading, boards) = case.split_once(": ").unwrap();
            let words: Vec<&str> = heading.split(' ').collect();
            let options: Vec<&str> = words
                .iter()
                .skip(2)
                .flat_map(|pair| ["--avoid", pair])
                .chain(flags.iter().copied())
                .collect();
            let output = run("pair", &before_round(&trf, words[0].parse().unwrap()), &options);

            let lines = boards.replace(' ', "\n").replace('-', " ");
            let expected = match boards {
                "none" => (Some(1), String::new()),
                _ => (Some(0), format!("{}\n{lines}\n", lines.lines().count())),
            };
            let found = (output.status.code(), text(&output.stdout).to_owned());
            assert_eq!(found, expected, "{}, round {heading}", path.display());
            cases += 1;
        }
    }
    cases
}

#[test]
fn explains_on_standard_error_and_pairs_the_same() {
    let position = before_round(&class(), 7);
    let (plain, explained) = (run("pair", &position, &[]), run("pair", &position, &["--explain"]));
    assert_eq!((text(&plain.stderr), &plain.stdout), ("", &explained.stdout));
    let reasons = text(&explained.stderr);
    assert!(reasons.starts_with("Board 1: Player 0007 (7) v Player 0002 (2)\n"), "{reasons}");
    assert!(reasons.contains("Bye: Player 0027 (27)\n"), "{reasons}");
}

#[test]
fn refuses_a_wrong_call_and_a_finished_event() {
    let position = before_round(&class(), 2);
    for options in [["--avoid", "3"], ["--avoid", "3,3"], ["--avoid", "3,99"], ["--system", "lim"]]
    {
        let output = run("pair", &position, &options);
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(2), ""), "{options:?}");
    }
    let finished = run("pair", &class(), &[]);
    assert_eq!(finished.status.code(), Some(3));
    assert!(text(&finished.stderr).contains("all 7 rounds have been paired"));
}

#[test]
fn check_accepts_a_correct_event_and_names_what_differs() {
    let correct = run("check", &class(), &[]);
    assert!(correct.status.success() && text(&correct.stdout).ends_with("7 of 7 rounds agree\n"));

    let colors_swapped =
        class().replace("  11 w 0\n", "  11 b 0\n").replace("   1 b 1\n", "   1 w 1\n");
    let wrong = run("check", &colors_swapped, &[]);
    assert_eq!(wrong.status.code(), Some(1));
    assert!(text(&wrong.stdout).contains("round 7: the file has 11-1; the rules give 1-11\n"));
}

#[test]
fn the_system_comes_from_the_file_or_the_call() {
    for (system, code) in [("burstein", "FIDE_BURSTEIN"), ("double-swiss", "FIDE_DOUBLESWISS")] {
        let named = fs::read_to_string(corpus().join(format!("{system}-0002.trf"))).unwrap();
        let unnamed = named.replace(&format!("192 {code}\n"), "");
        assert!(run("check", &named, &[]).status.success(), "{system}");
        assert!(run("check", &unnamed, &["--system", system]).status.success(), "{system}");
        assert_eq!(run("check", &named, &["--system", "dutch"]).status.code(), Some(1), "{system}");
    }
}

#[test]
fn refuses_to_pair_in_the_middle_of_a_match() {
    let output = run("pair", &before_round(&class(), 2), &["--system", "double-swiss"]);
    assert_eq!(output.status.code(), Some(3));
    assert!(text(&output.stderr).contains("only their first game"));
}

/// `pair` is read by a parser of its own, and `help pair` by the one for every command.
#[test]
fn both_ways_of_asking_give_the_same_help_for_pair() {
    let [own, general] = [["pair", "--help"], ["help", "pair"]]
        .map(|words| Command::new(env!("CARGO_BIN_EXE_nextboard")).args(words).output().unwrap());

    assert!(text(&own.stdout).starts_with("Pair the next round"), "{}", text(&own.stdout));
    assert_eq!(text(&own.stdout), text(&general.stdout));
}

#[test]
fn pair_takes_its_system_from_a_variable_that_is_not_empty() {
    let (trf, file) = (before_round(&class(), 2), NamedTempFile::new().unwrap());
    fs::write(&file, &trf).unwrap();
    let under = |system| {
        let mut nextboard = Command::new(env!("CARGO_BIN_EXE_nextboard"));
        nextboard.env("NEXTBOARD_SYSTEM", system).arg("pair").arg(file.path()).output().unwrap()
    };

    assert!(under("").status.success());
    assert_eq!(under(""), run("pair", &trf, &[]));
    assert_eq!(under("keizer"), run("pair", &trf, &["--system", "keizer"]));
    assert_ne!(under("keizer"), under(""));
}
