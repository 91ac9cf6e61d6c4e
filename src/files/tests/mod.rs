//! Seeded properties of what goes out and comes back. `MUTATIONS=100000` makes a longer search.

mod acceleration;
mod play;

use std::collections::BTreeSet;

use fastrand::Rng;
use jiff::civil::date;
use serde_json::Value;

use super::{
    backup::Archive,
    rounds,
    trf::{export, import},
};
use crate::{
    chess::{
        ByeKind, Cell, Seed,
        teams::{TeamRow, Unit},
        value_key,
    },
    files::{trf, trf::Version},
    pairing::swiss::club::Strength,
    tournament::{Action, Format, Moment, NameStyle, PairingOrder, Teams, Tournament},
};

const SEEDS: u64 = 80;
const NOW: Moment = Moment { seconds: 1_790_010_000, local: date(2026, 9, 21).at(13, 0, 0, 0) };

/// Each seed with its archive. Fifty share one, as playing takes longer than damaging.
fn mutations() -> impl Iterator<Item = (u64, Archive)> {
    let count = std::env::var("MUTATIONS").map_or(400, |count| count.parse().unwrap());
    (0..count).step_by(50).flat_map(|first| {
        (first..first + 50).zip(std::iter::repeat(play::archive(&mut Rng::with_seed(first))))
    })
}

fn to_trf(tournament: &Tournament, version: Version) -> String {
    let options = export::Options { version, open_games_as_draws: false, with_avoid_list: true };
    export::export(tournament, options).text
}

/// Runs what pages and the pairer run, all of which trusts a tournament to be sound.
fn exercise(mut tournament: Tournament) {
    assert!(tournament.is_sound());
    let table = tournament.crosstable(tournament.rounds_counted());
    assert_eq!(tournament.standings(&table).lines().len(), tournament.entries().len());
    tournament.names(NameStyle::Short);
    tournament.teams().map(Teams::results);
    to_trf(&tournament, Version::Trf2026);
    if let Some(question) = tournament.question_behind(tournament.rounds().len().max(1)) {
        question.answer();
    }
    let (today, mut next) = (NOW.date(), tournament.clone());
    let register = next.proposed_register(next.published_rounds() + 1, today);
    next.pair_now(&PairingOrder::Round { register, publish: true }, today).ok();
    tournament.keep_play_moving(&Action::Unlogged, NOW);
    assert!(tournament.is_sound());
}

#[test]
fn a_backup_loses_nothing() {
    for seed in 0..SEEDS {
        let archive = play::archive(&mut Rng::with_seed(seed));
        assert_eq!(Archive::read(&archive.write().unwrap()), Ok(archive), "seed {seed}");
    }
}

#[test]
fn a_trf_keeps_every_start_number_game_bye_point_value_and_forbidden_pair() {
    let cells = |tournament: &Tournament| -> Vec<Vec<Cell>> {
        rounds::of(tournament).table.rows.into_iter().map(|row| row.cells).collect()
    };
    let forbidden = |tournament: &Tournament| -> BTreeSet<BTreeSet<Seed>> {
        let (seeds, lines) = (tournament.seeds(), tournament.avoid_list());
        let never = lines.iter().filter(|line| line.strength == Some(Strength::Never));
        never.map(|line| line.players.iter().map(|player| seeds[player]).collect()).collect()
    };
    for seed in 0..SEEDS {
        let archive = play::archive(&mut Rng::with_seed(seed));
        for (saved, version) in archive
            .tournaments
            .iter()
            .filter(|saved| !saved.tournament.rules().has_teams)
            .zip([Version::Trf16, Version::Trf2026].iter().cycle().skip(seed as usize % 2))
        {
            let mut ours = saved.tournament.clone();
            ours.inherit_avoids(&archive.groups[0].group.avoids);
            let text = to_trf(&ours, *version);
            let back = import::import(&trf::read(text.as_bytes()).unwrap(), NOW.date())
                .unwrap()
                .tournament;
            // A TRF cannot tell a round from which everyone will be away from one that is over.
            let played = rounds::of(&ours).table.rounds();
            let is_bye = |cell: &Cell| matches!(cell, Cell::Bye(_));
            assert!(cells(&back).iter().all(|row| row[played..].iter().all(is_bye)), "seed {seed}");
            let kept = |t: &Tournament| {
                (
                    cells(t).iter().map(|row| row[..played].to_vec()).collect::<Vec<_>>(),
                    forbidden(t),
                    Vec::from_iter(
                        t.ranking().iter().map(|id| t.entries()[id].details.school_key()),
                    ),
                    t.rules().has_values(),
                    t.settings().scoring,
                    t.settings().event.clone(),
                    t.swiss().map(|swiss| swiss.virtual_points()).unwrap_or_default(),
                    ours.swiss().map(|_| t.settings().play.options().swiss.system),
                )
            };
            assert_eq!(kept(&back), kept(&ours), "seed {seed}\n{text}");
        }
    }
}

#[test]
fn a_trf_keeps_every_team_squad_line_up_and_result() {
    let mut matches = 0;
    let kept = |tournament: &Tournament| {
        let (way, seeds) = (tournament.teams().unwrap(), tournament.seeds());
        let results = way.results();
        let team = |row: &TeamRow| {
            let squad: Vec<_> =
                results.squads[&row.id].iter().map(|player| seeds[player]).collect();
            (value_key(&way.state().teams[&row.id].name), squad)
        };
        let points =
            |seed| [Unit::MatchPoints, Unit::GamePoints].map(|it| results.table.points(seed, it));
        let games = tournament.games().map(|it| {
            (
                it.round,
                way.table_of(it.board).1,
                it.players().map(|id| seeds[&id]),
                format!("{:?}", it.result),
            )
        });
        (
            Vec::from_iter(results.table.rows.iter().map(team)),
            Vec::from_iter(results.table.seeds().map(points)),
            BTreeSet::from_iter(games),
            results.table.scoring,
        )
    };
    // A file has room for one pairing-allocated bye a round, and the export says so.
    let has_extra_byes = |way: &Teams| {
        let byes = way.state().byes.iter().filter(|(_, bye)| bye.kind == ByeKind::Pairing);
        Vec::from_iter(byes).windows(2).any(|pair| pair[0].0.0 == pair[1].0.0)
    };
    for seed in 0..SEEDS {
        let archive = play::archive(&mut Rng::with_seed(seed));
        let of_teams = archive.tournaments.iter().filter_map(|saved| saved.tournament.teams());
        for ours in of_teams.filter(|it| it.require_teams().is_ok() && !has_extra_byes(it)) {
            let text = to_trf(ours, [Version::Trf16, Version::Trf2026][seed as usize % 2]);
            let back = import::import_file(text.as_bytes(), NOW.date());
            let back =
                back.unwrap_or_else(|cause| panic!("seed {seed}: {cause}\n{text}")).tournament;
            assert_eq!(kept(&back), kept(ours), "seed {seed}\n{text}");
            matches += ours.state().matches.len();
        }
    }
    assert!(matches > 200, "only {matches} matches were tried");
}

#[test]
fn a_damaged_trf_is_refused_or_can_be_played_and_backed_up() {
    const PIECES: &[u8] = b" 0123456789wb=+-HUZF\n";
    for (seed, mut archive) in mutations() {
        let random = &mut Rng::with_seed(seed);
        let saved = &mut archive.tournaments[random.usize(..Format::ALL.len())];
        let mut file = to_trf(&saved.tournament, Version::Trf2026).into_bytes();
        for _ in 0..random.usize(1..4) {
            let place = random.usize(..file.len());
            file[place] = *random.choice(PIECES).unwrap();
        }
        saved.tournament = match import::import_file(&file, NOW.date()) {
            Err(import::ImportError::Unreadable(_)) => continue,
            outcome => outcome.unwrap().tournament,
        };
        exercise(saved.tournament.clone());
        assert_eq!(Archive::read(&archive.write().unwrap()).err(), None, "seed {seed}");
    }
}

/// Goes down to some value, and changes, repeats or drops it.
fn damage(random: &mut Rng, value: &mut Value) {
    const NUMBERS: [i64; 9] = [0, 1, 2, 3, 7, 61, -1, u32::MAX as i64, i64::MAX];
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let place = random.usize(..fields.len());
            damage(random, fields.values_mut().nth(place).unwrap());
        }
        Value::Array(items) if !items.is_empty() => {
            let place = random.usize(..items.len());
            match random.u8(..8) {
                0 => drop(items.remove(place)),
                1 => items.push(items[place].clone()),
                _ => damage(random, &mut items[place]),
            }
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::String(text) => {
            *text = random.choice(["", "drop_in", "swiss", "draw", "owes"]).unwrap().into()
        }
        _ if random.u8(..6) == 0 => *value = Value::Null,
        _ => *value = random.choice(NUMBERS).unwrap().into(),
    }
}

#[test]
fn a_damaged_backup_is_refused_or_can_be_played() {
    let (mut played, mut refused) = (0, 0);
    for (seed, archive) in mutations() {
        let random = &mut Rng::with_seed(seed);
        let mut file = archive.write().unwrap();
        if seed % 10 == 0 {
            let place = random.usize(..file.len());
            file[place] = random.u8(..);
        } else {
            let mut json: Value =
                serde_json::from_reader(flate2::read::GzDecoder::new(&file[..])).unwrap();
            let part = if seed % 10 == 1 {
                &mut json
            } else {
                &mut json["tournaments"][random.usize(..Format::ALL.len())]["play"]
            };
            (0..random.usize(1..3)).for_each(|_| damage(random, part));
            file = json.to_string().into_bytes();
        }
        let Ok(damaged) = Archive::read(&file) else {
            refused += 1;
            continue;
        };
        played += usize::from(!damaged.tournaments.is_empty());
        damaged.tournaments.into_iter().for_each(|saved| exercise(saved.tournament));
    }
    // Neither a reader that refuses everything nor damage that does nothing may pass.
    let tenth = (played + refused) / 10;
    assert!(played > tenth && refused > tenth, "{played} were played and {refused} refused");
}
