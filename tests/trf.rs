//! Tournament report files as real programs write them, and as Nextboard does.

use std::process::Command;

use fastrand::Rng;
use nextboard::{
    chess::{
        ByeKind, Cell, Color, Crosstable, EntryId, GameResult, Name, Points, Rating, Row, Scale,
        Scoring, Seed,
    },
    files::{
        trf,
        trf::{
            Cause, Document, ForbiddenPair, Guess, Headers, Loss, NoNextRound, Player,
            RequestedBye, Version, WriteOptions,
        },
    },
    pairing::swiss::{System, VirtualPoints},
};

const EXAMPLE: &str = include_str!("fixtures/trf/worked_example.trf");

/// A `001` line. Rounds are divided by commas and padded on the left, as in "2 w 1,0000 - H".
fn player(start: u32, points: &str, rounds: &str) -> String {
    let rounds: String = rounds.split(',').map(|round| format!("{round:>10}")).collect();
    format!("001 {start:4}      {:66}{points:>4}     {rounds}\n", format!("Pupil{start}"))
}

/// Four players after a round in which 1 and 2 won, with more records in front.
fn after_one_round(records: &str) -> String {
    let rounds = ["3 w 1", "4 b 1", "1 b 0", "2 w 0"];
    let players: String =
        (1..).zip(rounds).map(|(start, round)| player(start, "", round)).collect();
    format!("{records}\n{players}")
}

/// A `013` line.
fn squad(name: &str, players: &[u32]) -> String {
    let players: String = players.iter().map(|start| format!("{start:4} ")).collect();
    format!("013 {name:32}{players}\n")
}

/// Runs a command on a file, and gives its exit status, output and messages.
fn run(command: &str, text: &str) -> (Option<i32>, String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let mut nextboard = Command::new(env!("CARGO_BIN_EXE_nextboard"));
    let output = nextboard.arg(command).arg(file.path()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

fn read(text: &str) -> Document {
    trf::read(text.as_bytes()).unwrap()
}

fn points(document: &Document) -> Vec<String> {
    document.table.seeds().map(|seed| document.table.points(seed).decimal()).collect()
}

fn scoring(tenths: [u32; 4]) -> Scoring {
    let [win, draw, loss, pairing_bye] = tenths.map(Points::from_tenths);
    Scoring { pairing_bye, ..Scoring::new(win, draw, loss) }
}

#[test]
fn line_ends_rulers_and_line_order_change_nothing() {
    let clean = read(EXAMPLE);
    assert_eq!(clean.headers.name, "Worked example");
    assert_eq!(points(&clean), ["4", "4", "3.5", "1.5", "3", "2", "2", "0"]);
    let rulers = "\n### comment\n0123456789012345\nDDD SSSS sTTT NNNN\n032\nDAT 0001 EMAIL a\n";
    for text in [
        EXAMPLE.replace('\n', "\r"),
        EXAMPLE.replace('\n', "   \r\n"),
        format!("\u{feff}{EXAMPLE}{rulers}"),
        EXAMPLE.lines().rev().collect::<Vec<_>>().join("\n"),
        EXAMPLE.replace("- H", "- h").replace(" w 1", " W 1").replace("0000 - Z", "        "),
    ] {
        assert_eq!(read(&text), clean, "{text}");
    }
    assert_eq!(read(&EXAMPLE.replace(" w 1", " W W")).table, clean.table);
}

#[test]
fn accents_may_be_counted_as_characters_or_bytes() {
    let by_characters = EXAMPLE.replace("Ash         ", "Lefèvre, Zoë");
    let by_bytes = EXAMPLE.replace("Ash           ", "Lefèvre, Zoë");
    let before_round_1 =
        by_bytes.lines().map(|line| &line[..line.len().min(84)]).collect::<Vec<_>>().join("\n");
    let latin = encoding_rs::WINDOWS_1252.encode(&by_characters).0;
    for bytes in [by_characters.as_bytes(), by_bytes.as_bytes(), before_round_1.as_bytes(), &latin]
    {
        let first = &trf::read(bytes).unwrap().players[0];
        assert_eq!(
            (first.name().to_string(), first.fide_rating),
            ("Zoë Lefèvre".into(), Some(Rating(1900)))
        );
    }
}

#[test]
fn a_round_with_only_requested_byes_is_the_coming_one() {
    let text = after_one_round("XXR 4\nXXZ 2\n240 F 003 0003").replace("3 w 1", "3 w 1  0000 - H");
    let document = read(&text);
    let bye = |round, seed, kind| RequestedBye { round, player: Seed(seed), kind };
    assert_eq!(
        document.requested_byes,
        [
            bye(2, 0, ByeKind::HalfPoint),
            bye(2, 1, ByeKind::ZeroPoint),
            bye(3, 2, ByeKind::FullPoint)
        ]
    );
    let position = document.next_position().unwrap();
    assert_eq!((position.table.rounds(), position.sitting_out), (1, [Seed(0), Seed(1)].into()));
}

#[test]
fn gives_earlier_positions_and_says_when_there_is_no_next() {
    let position = read(EXAMPLE).position_before(5);
    assert_eq!((position.table.rounds(), position.sitting_out), (4, [Seed(2), Seed(7)].into()));
    assert_eq!(read(EXAMPLE).next_position(), Err(NoNextRound::Finished(5)));
    assert_eq!(read(&after_one_round("")).next_position(), Err(NoNextRound::RoundsUnknown));
}

#[test]
fn bars_and_virtual_points_apply_in_their_own_rounds() {
    let document = read(&after_one_round(
        "142 003\nXXP 1 2\n260 002 003 0002 0003 0004\n250       1.0 001 002 0001 0002\nXXA    2       0.5",
    ));
    assert_eq!(document.position_before(1).forbidden, [(Seed(0), Seed(1))]);
    assert_eq!(document.next_position().unwrap().forbidden.len(), 4);
    let tenths = |document: &Document, seed| {
        [1, 2, 3].map(|round| document.virtual_points.get(Seed(seed), round).tenths())
    };
    assert_eq!([0, 1, 2].map(|seed| tenths(&document, seed)), [[10, 10, 0], [10, 5, 0], [0; 3]]);

    let baku = read(&after_one_round("142 5\n192 FIDE_DUTCH_2026_BAKU"));
    assert_eq!([1, 2].map(|seed| tenths(&baku, seed)), [[10, 10, 5], [0; 3]]);
    assert!(baku.guesses.contains(&Guess::Baku));
}

#[test]
fn the_initial_colour_skips_those_who_were_not_paired() {
    for (first, expected) in [("0000 - Z", Color::Black), ("0000 - U", Color::White)] {
        let document =
            read(&[player(1, "", first), player(2, "", "3 b ="), player(3, "", "2 w =")].concat());
        assert_eq!(
            (document.initial_color, document.guesses),
            (expected, vec![Guess::InitialColor(expected)])
        );
    }
}

#[test]
fn reads_each_way_of_giving_the_scoring() {
    for (records, expected) in [
        ("162  W 3.0    D 2.0    L 1.0    Z 0.0", [30, 20, 10, 30]),
        ("BBW  3.0\nBBD  1.0\nBBU  1.0", [30, 10, 0, 10]),
        ("XXS W=3 D=.5\nXXS D=1", [30, 10, 0, 10]),
    ] {
        assert_eq!(read(&after_one_round(records)).table.scoring, scoring(expected), "{records}");
    }
    let half_for_the_bye =
        [player(1, "1.0", "2 w 1"), player(2, "0.0", "1 b 0"), player(3, "0.5", "0000 - U")];
    assert!(
        read(&half_for_the_bye.concat()).guesses.contains(&Guess::Scoring(scoring([10, 5, 0, 5])))
    );
}

#[test]
fn reports_each_guess_about_old_byes() {
    let document = read(
        &[
            "152 W\n".into(),
            player(1, "9.0", "2 - +"),
            player(2, "0.0", "1 - -"),
            player(3, "1.0", "0000 - +"),
            player(4, "1.0", "0000 -  "),
            player(5, "0.5", "-  "),
            player(6, "0.5", "0000 - ="),
        ]
        .concat(),
    );
    assert_eq!(points(&document), ["1", "0", "1", "1", "0.5", "0.5"]);
    assert_eq!(
        document.guesses,
        [
            Guess::ByeKind { round: 1, player: EntryId(3), kind: ByeKind::Pairing },
            Guess::PointsDisagree {
                player: EntryId(1),
                stated: Points::ONE * 9,
                counted: Points::ONE
            },
            Guess::ByeFromPoints { round: 1, player: EntryId(4), kind: ByeKind::FullPoint },
            Guess::ByeFromPoints { round: 1, player: EntryId(5), kind: ByeKind::HalfPoint },
            Guess::Colors { round: 1, white: EntryId(1), black: EntryId(2) },
        ]
    );
}

#[test]
fn a_round_in_progress_need_not_have_its_bye_in_the_points() {
    let lines = [player(1, "0.0", "2 w  "), player(2, "0.0", "1 b Z"), player(3, "0.0", "U")];
    let document = read(&format!("XXC white1\n{}", lines.concat()));
    assert_eq!(
        document.table[Seed(0)].cells,
        [Cell::Open { opponent: Seed(1), color: Color::White }]
    );
    assert_eq!(points(&document), ["0", "0", "1"]);
    assert_eq!(document.guesses, []);
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let changed = |from, to| after_one_round("").replace(from, to);
    for (text, expected) in [
        (
            changed("1 b 0", "1 b ="),
            "line 2: in round 1, player 1 meets 3, but line 4 has a result that does not match",
        ),
        (
            changed("1 b 0", "1 w 0"),
            "line 2: in round 1, player 1 meets 3, but line 4 has the same colour",
        ),
        (
            changed("1 b 0", "2 b 0"),
            "line 2: in round 1, player 1 meets 3, but line 4 names another opponent",
        ),
        (changed("1 b 0", ""), "line 2: in round 1, player 1 meets 3, but line 4 has no game"),
        (changed("3 w 1", "1 w 1"), "line 2: in round 1, player 1 is their own opponent"),
        (changed("3 w 1", "9 w 1"), "line 2: no player has start number 9"),
        (changed("4 b 1", "4 b Q"), "line 3: round 1 reads “4 b Q”"),
        (changed("001    4", "001    2"), "line 5: start number 2 is already used on line 3"),
        (after_one_round("XXP 1 7"), "line 1: no player has start number 7"),
        (after_one_round("XXR seven"), "line 1: expected a round number, but found “seven”"),
        (after_one_round("XXS WW=3"), "line 1: every win"),
        (after_one_round("013 Hillside   1 2"), "line 1: expected the players' start numbers"),
        (after_one_round(&squad("Hillside", &[1, 5])), "line 1: no player has start number 5"),
        (
            after_one_round(&[squad("Hillside", &[1, 2]), squad("Dale", &[2])].concat()),
            "line 2: player 2 is already listed on line 1",
        ),
        (after_one_round("310   1 Hillside"), "line 1: this is a team event"),
        (
            after_one_round(&format!("{}092 Team Swiss", squad("Hillside", &[1]))),
            "line 2: this is a team event",
        ),
        (after_one_round("299          -0.5  001 0002"), "line 1: record 299"),
        ("Name,Rating".into(), "this is not a tournament report file"),
    ] {
        let message = trf::read(text.as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn refuses_what_is_past_a_limit() {
    let field = |size: u32| (1..=size).map(|start| player(start, "", "")).collect::<String>();
    let everyone: String = (1..=2000).map(|start| format!(" {start}")).collect();
    assert_eq!(read(&field(2000)).players.len(), 2000);
    for (text, expected) in [
        (field(2001), Cause::TooManyPlayers),
        (player(1, "", &["0000 - U"; 61].join(",")), Cause::TooManyRounds),
        (after_one_round("142 61"), Cause::TooManyRounds),
        (format!("{}XXP{everyone}", field(2000)), Cause::TooManyForbiddenPairs),
        (" ".repeat(5_000_001), Cause::TooLarge),
    ] {
        assert_eq!(trf::read(text.as_bytes()).unwrap_err().cause, expected);
    }
}

#[test]
fn the_command_names_the_file_and_the_line() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, after_one_round("XXC green")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_nextboard"));
    let output = command.arg("standings").arg(file.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    let expected = format!("{}: line 1:", file.path().display());
    assert!(String::from_utf8(output.stderr).unwrap().contains(&expected));
}

fn random_round(random: &mut Rng, rows: &mut [Row]) {
    use ByeKind::*;
    use Color::*;
    use GameResult::*;
    let results =
        [Win(White), Win(Black), Draw, ForfeitWin(White), ForfeitWin(Black), DoubleForfeit];
    let mut seeds: Vec<usize> = (0..rows.len()).collect();
    random.shuffle(&mut seeds);
    let (playing, away) = seeds.split_at(random.usize(2..=seeds.len()));
    for board in playing.chunks(2) {
        let result = results.get(random.usize(..=results.len())).copied();
        if let [white, black] = *board {
            rows[white].cells.push(Cell::of_game(Seed(black), White, result));
            rows[black].cells.push(Cell::of_game(Seed(white), Black, result));
        } else {
            rows[board[0]].cells.push(Cell::Bye(Pairing));
        }
    }
    for &seed in away {
        rows[seed].cells.push(Cell::Bye(random.choice([FullPoint, HalfPoint, ZeroPoint]).unwrap()));
    }
}

/// It has only what the version can hold.
fn random_document(random: &mut Rng, version: Version) -> Document {
    let is_new = version == Version::Trf2026;
    let (size, rounds) = (random.usize(2..12), random.usize(0..8));
    let mut starts: Vec<u32> = (1..=size as u32 + 3).collect();
    if random.bool() {
        random.shuffle(&mut starts);
    }
    let player = |&start: &u32| Player {
        fide_rating: random.bool().then(|| Rating(random.u16(400..2900))),
        national_rating: (is_new && random.bool()).then(|| Rating(random.u16(400..2900))),
        fide_id: random.bool().then(|| random.u64(1..999_999_999)),
        national_code: (is_new && random.bool()).then(|| "900001L".into()),
        school: random.bool().then(|| format!("St Mary's {}", random.u8(..3))),
        ..Player::new(EntryId(start), &Name::new("Alex", &format!("Ash{start}")).unwrap())
    };
    let players: Vec<Player> = starts[..size].iter().map(player).collect();
    let row = |player: &Player| Row {
        id: player.start,
        rating: player.national_rating.or(player.fide_rating),
        cells: Vec::new(),
    };
    let mut rows: Vec<Row> = players.iter().map(row).collect();
    (0..rounds).for_each(|_| random_round(random, &mut rows));

    let mut scoring = scoring(
        random.choice([[10, 5, 0, 10], [10, 5, 0, 5], [30, 20, 10, 30], [250, 105, 0, 1]]).unwrap(),
    );
    scoring.zero_point_bye = Points::from_tenths(random.u32(..2));
    scoring.forfeit_loss = Points::from_tenths(random.u32(..2));
    let mut virtual_points = VirtualPoints::default();
    for _ in 0..random.usize(..6) {
        virtual_points.set(Seed(random.usize(..size)), random.usize(1..5), Points::HALF);
    }
    let bye = |round| RequestedBye {
        round,
        player: Seed(random.usize(..size)),
        kind: ByeKind::HalfPoint,
    };
    let requested_byes = (rounds + 1..=rounds + 1 + usize::from(is_new)).map(bye).collect();
    let barred = if is_new { random.usize(1..4)..=random.usize(4..9) } else { 1..=60 };
    Document {
        headers: Headers {
            name: "Autumn".into(),
            arbiter: "Pat Hill".into(),
            ..Headers::default()
        },
        players,
        table: Crosstable { scoring, rows },
        total_rounds: Some(rounds + 2),
        initial_color: if random.bool() { Color::White } else { Color::Black },
        requested_byes,
        forbidden: vec![ForbiddenPair {
            players: (Seed(0), Seed(random.usize(1..size))),
            rounds: barred,
        }],
        virtual_points,
        tie_breaks: if is_new { vec!["BH/C1".into(), "SB".into()] } else { Vec::new() },
        guesses: Vec::new(),
    }
}

fn options(version: Version) -> WriteOptions {
    WriteOptions { version, scale: Scale::Rating, open_games_as_draws: false }
}

#[test]
fn what_is_written_reads_back_the_same() {
    for seed in 0..300 {
        for version in [Version::Trf16, Version::Trf2026] {
            let document = random_document(&mut Rng::with_seed(seed), version);
            let text = trf::write(&document, options(version)).text;
            assert_eq!(read(&text), document, "seed {seed}\n{text}");
        }
    }
}

#[test]
fn the_writer_says_what_it_could_not_hold() {
    let lines = [player(1, "", "2 w  "), player(2, "", "1 b  ")].concat();
    let mut document = read(&format!("202 BH\n240 H 003 0001\n260 003 004 0001 0002\n{lines}"));
    document.players[0].written_name = "Lefèvre, Zoë".into();
    document.players[0].fide_rating = Some(Rating(120));
    let options =
        WriteOptions { version: Version::Trf16, scale: Scale::Grade, open_games_as_draws: true };
    let written = trf::write(&document, options);
    use Loss::*;
    assert_eq!(
        written.losses,
        [TieBreaks, LaterByes, ForbiddenRounds, Spelling, Grades, OpenGames { as_draws: true }]
    );
    let again = read(&written.text);
    let zoe = Player::new(EntryId(1), &Name::new("Zoe", "Lefevre").unwrap());
    assert_eq!(again.players[0], Player { unrated_rounds: vec![1], ..zoe });
    assert_eq!(points(&again), ["0.5", "0.5"]);
}

/// `MUTATIONS=100000` makes a longer search.
#[test]
fn a_damaged_file_is_refused_or_has_games_that_agree() {
    const PIECES: [&str; 12] =
        ["0", "1", "9", "w", "b", "+", "-", "U", " ", "é", "\n", "99999999999"];
    for seed in 0..std::env::var("MUTATIONS").map_or(2000, |count| count.parse().unwrap()) {
        let random = &mut Rng::with_seed(seed);
        let version = random.choice([Version::Trf16, Version::Trf2026]).unwrap();
        let mut bytes =
            trf::write(&random_document(random, version), options(version)).text.into_bytes();
        for _ in 0..random.usize(1..5) {
            let start = random.usize(..bytes.len());
            let end = bytes.len().min(start + random.choice([0, 1, 1, 1, 9]).unwrap());
            bytes.splice(start..end, random.choice(PIECES).unwrap().bytes());
        }
        let Ok(document) = trf::read(&bytes) else { continue };
        let table = &document.table;
        for player in table.seeds() {
            for (round, cell) in table[player].cells.iter().enumerate() {
                if let Some((opponent, color)) = cell.scheduled() {
                    assert_eq!(
                        table[opponent].cells[round].scheduled(),
                        Some((player, !color)),
                        "seed {seed}"
                    );
                }
            }
        }
        assert_eq!(
            read(&trf::write(&document, options(version)).text).players.len(),
            table.rows.len()
        );
    }
}

/// One match among three players, with the first two lines' rounds and the bye's letters given.
fn double_swiss(records: &str, lines: [&str; 2], bye: [char; 2]) -> String {
    let bye = format!("0000 - {},0000 - {}", bye[0], bye[1]);
    let players = [player(1, "", lines[0]), player(2, "", lines[1]), player(3, "", &bye)];
    format!("192 FIDE_DOUBLESWISS\n142 6\n{records}\n{}", players.concat())
}

const TWO_DRAWS: [&str; 2] = ["2 w =,2 b =", "1 b =,1 w ="];

#[test]
fn only_a_double_swiss_has_half_nil_and_nil_nil() {
    let text = double_swiss("", ["2 w =,2 b 0", "1 b 0,1 w 0"], ['U', 'H']);
    assert_eq!(points(&read(&text)), ["0.5", "0", "1.5"]);

    let unnamed = text.replace("192 FIDE_DOUBLESWISS", "");
    let refusal = trf::read(unnamed.as_bytes()).unwrap_err();
    assert!(matches!(refusal.cause, Cause::Contradiction { round: 1, .. }));
    assert_eq!(trf::read_as(unnamed.as_bytes(), Some(System::DoubleSwiss)), Ok(read(&text)));
    let too_much = double_swiss("", ["2 w 1,2 b 0", "1 b =,1 w 1"], ['U', 'H']);
    assert!(trf::read(too_much.as_bytes()).is_err());
}

#[test]
fn a_bye_written_twice_is_worth_one_match() {
    let ours = read(&double_swiss("", TWO_DRAWS, ['U', 'H']));
    for records in ["", "162  P 1.5", "162  W 1.0    D 0.5    L 0.0    P 1.5    F 2.0    H 1.0"] {
        assert_eq!(read(&double_swiss(records, TWO_DRAWS, ['U', 'U'])), ours, "{records}");
    }
    let worth = |records, bye| points(&read(&double_swiss(records, TWO_DRAWS, bye))).remove(2);
    assert_eq!(worth("162  P 2.0", ['U', 'U']), "2");
    assert_eq!(worth("162  P 1.0", ['U', 'U']), "1");
    assert_eq!(worth("162  W 3.0    D 1.0", ['U', 'U']), "4");
    assert_eq!(worth("162  P 0.5", ['U', 'H']), "1");

    let cause = |records| {
        trf::read(double_swiss(records, TWO_DRAWS, ['U', 'U']).as_bytes()).unwrap_err().cause
    };
    assert_eq!(cause("162  P 0.0"), Cause::MatchByeBelowDraw);
    assert!(matches!(cause("162  H 0.5"), Cause::UnevenScoring(..)));
}

#[test]
fn a_matchs_bye_value_is_understood_before_anyone_has_the_bye() {
    let text = format!("192 FIDE_DOUBLESWISS\n162  P 1.5\n{}", player(1, "", ""));
    assert_eq!(read(&text).table.scoring, Scoring::STANDARD);
}

#[test]
fn only_a_zero_point_bye_in_the_coming_round_is_passed_on_as_one() {
    let position = read(&after_one_round("142 3\n240 H 002 0001\n240 Z 002 0002")).next_position();
    assert_eq!(position.unwrap().zero_point_byes, [Seed(1)].into());
}

#[test]
fn a_pairing_bye_given_early_leaves_its_round_to_be_paired() {
    let text = include_str!("fixtures/trf/early-bye.trf");
    assert_eq!(run("pair", text), (Some(0), "2\n1 3\n4 2\n".into(), String::new()));

    let later = after_one_round("XXR 4").replace("3 w 1", "3 w 1            0000 - U");
    let written = trf::write(&read(&later), options(Version::Trf2026)).text;
    let bye = RequestedBye { round: 3, player: Seed(0), kind: ByeKind::FullPoint };
    assert_eq!((read(&later).table.rounds(), read(&written).requested_byes), (1, vec![bye]));
}

#[test]
fn a_pairing_bye_that_leaves_no_game_to_make_is_a_round() {
    let lines = [player(1, "", "0000 - U"), player(2, "", "0000 - H"), player(3, "", "")];
    assert_eq!(points(&read(&lines.concat())), ["1", "0.5", "0"]);
}

#[test]
fn pairing_nobody_says_why() {
    let (status, output, message) = run("pair", include_str!("fixtures/trf/empty-pairing.trf"));
    assert_eq!((status, output.as_str()), (Some(0), "0\n"));
    assert!(message.contains("Everyone is marked absent for round 1"), "{message}");
}

#[test]
fn a_team_line_in_an_individual_event_gives_a_school() {
    let text = include_str!("fixtures/trf/team-line.trf");
    assert_eq!(run("pair", text), (Some(0), "2\n2 1\n3 4\n".into(), String::new()));
    let document = read(text);
    let (schools, names) = document.schools();
    assert_eq!(
        (schools.members(), names),
        (vec![vec![Seed(0), Seed(1)]], vec!["Oakfield Primary"])
    );

    for records in ["092 Team of the year", "352 WBWB\n362 TW 2.0"] {
        assert_eq!(points(&read(&after_one_round(records))), ["1", "1", "0", "0"], "{records}");
    }
}

#[test]
fn schools_keep_together_and_apart_however_they_are_spelt() {
    let by_bytes = squad("École Sénégal Été", &[4]).replacen("     ", "", 1);
    let lines = [squad("St Mary's", &[1]), squad("ST  MARY’S", &[3]), by_bytes];
    let mut document = read(&after_one_round(&lines.concat()));
    let (schools, names) = document.schools();
    assert_eq!(names, ["St Mary's", "École Sénégal Été"]);
    assert_eq!(schools.members(), [vec![Seed(0), Seed(2)], vec![Seed(3)]]);

    document.players[1].school = Some("Zoë Hall".into());
    document.players[3].school = Some("Zoe Hall".into());
    let again = read(&trf::write(&document, options(Version::Trf16)).text);
    assert_eq!(again.schools().1, ["St Mary's", "Zoe Hall", "Zoe Hall (2)"]);
}

#[test]
fn the_initial_colour_comes_from_the_first_game_in_any_round() {
    let (status, output, _) = run("check", include_str!("fixtures/trf/first-round-all-byes.trf"));
    assert!(status == Some(0) && output.ends_with("2 of 2 rounds agree\n"), "{output}");

    // The half point ranks player 3 higher, and that odd number gets the initial colour.
    let lines = [
        player(1, "", "0000 - Z,3 w ="),
        player(2, "", "0000 - U,0000 - Z"),
        player(3, "", "0000 - H,1 b ="),
    ];
    assert_eq!(read(&lines.concat()).initial_color, Color::Black);
}

#[test]
fn only_a_game_whose_result_is_a_letter_is_unrated() {
    let lines = [
        player(1, "", "2 w W,0000 - D,2 b d,2 w 1,2 b  "),
        player(2, "", "1 b l,0000 - L,1 w D,1 b 0,1 w  "),
    ];

    let players = read(&lines.concat()).players;

    assert_eq!([&players[0].unrated_rounds, &players[1].unrated_rounds], [&[1, 3]; 2]);
}
