//! Times drop-in play at its limits: 1,000 players waiting after nearly 20,000 games.

use std::{
    error::Error,
    hint::black_box,
    time::{Duration, Instant},
};

use jiff::civil::date;
use nextboard::{
    chess::{Codes, Color, Name},
    tournament::{
        Action, Format, Leftovers, MissedRounds, Moment, Newcomer, PlaySetup, Report, Settings,
        Tournament,
    },
};

const WAITING: usize = 1_000;
const BOARDS: usize = 200;
/// The event must still have room for the game that is being chosen.
const GAMES: usize = 19_800;

fn main() -> Result<(), Box<dyn Error>> {
    for wants_close_match in [false, true] {
        let (tournament, now) = long_camp(wants_close_match)?;
        let camp = tournament.drop_in().ok_or("it is not drop-in play")?;
        let hall = camp.hall(now);
        let (waiting, games) = (hall.queue.len(), camp.pairings().len());
        println!("{waiting} waiting after {games} games, closer match {wants_close_match}");
        report("choosing the next game", 1_000, || hall.next_call());

        let game = camp.games_in_progress()[0];
        report("a whole result: copy, record, rebuild the history, choose", 20, || {
            let mut camp = tournament.clone();
            if let Ok(action) = camp.enter_result(game.id, Report::Draw, Report::Playing, true) {
                camp.keep_play_moving(&action, now);
            }
            camp
        });
    }
    Ok(())
}

fn long_camp(wants_close_match: bool) -> Result<(Tournament, Moment), Box<dyn Error>> {
    let play = PlaySetup::from(Format::DropIn).with_options(|all| {
        (all.drop_in.boards, all.drop_in.wants_close_match) = (Some(BOARDS), wants_close_match)
    });
    let mut tournament = Tournament::new(Settings::new("Camp".into(), play, Color::White));
    let camp = tournament.drop_in_mut()?;
    let player = Newcomer {
        name: Name::guess("Player")?,
        rating: None,
        codes: Codes::default(),
        details: Default::default(),
        member: None,
    };
    camp.add_players(vec![player; WAITING + 2 * BOARDS], MissedRounds::NoPoints)?;
    let mut now = Moment { seconds: 0, local: date(2026, 8, 3).at(10, 0, 0, 0) };
    let everyone = camp.ranking().to_vec();
    let opened = camp.open_day(&everyone, Leftovers::PlayOn, now)?;
    camp.keep_play_moving(&opened, now);
    let mut luck = fastrand::Rng::with_seed(1);
    while camp.pairings().len() < GAMES {
        now.seconds += 60;
        for game in camp.games_in_progress() {
            camp.enter_result(
                game.id,
                Report::Win(game.players()[luck.usize(..2)]),
                Report::Playing,
                true,
            )?;
        }
        camp.keep_play_moving(&Action::Unlogged, now);
    }
    Ok((tournament, now))
}

fn report<T>(what: &str, runs: usize, work: impl Fn() -> T) {
    let timed = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..runs).map(timed).collect();
    times.sort();
    println!("  {what}: median {:.2?}, worst {:.2?}", times[runs / 2], times[runs - 1]);
}
