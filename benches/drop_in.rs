//! Times drop-in play at its limits: 1,000 players waiting after nearly 20,000 games.

use std::{
    error::Error,
    hint::black_box,
    time::{Duration, Instant},
};

use jiff::civil::date;
use nextboard::{
    chess::{Codes, Color, Name},
    tournament::{Action, Format, MissedRounds, Moment, Newcomer, Report, Settings, Tournament},
};

const WAITING: usize = 1_000;
const BOARDS: usize = 200;
/// The event must still have room for the game that is being chosen.
const GAMES: usize = 19_800;

fn main() -> Result<(), Box<dyn Error>> {
    for wants_close_match in [false, true] {
        let (camp, now) = long_camp(wants_close_match)?;
        let hall = camp.hall(now);
        let (waiting, games) = (hall.queue.len(), camp.pairings.len());
        println!("{waiting} waiting after {games} games, closer match {wants_close_match}");
        report("choosing the next game", 1_000, || hall.next_call());

        let game = camp.games_in_progress()[0];
        report("a whole result: copy, record, rebuild the history, choose", 20, || {
            let mut camp = camp.clone();
            if let Ok(action) = camp.report(game.id, Report::Draw, Report::Playing) {
                camp.keep_play_moving(&action, now);
            }
            camp
        });
    }
    Ok(())
}

fn long_camp(wants_close_match: bool) -> Result<(Tournament, Moment), Box<dyn Error>> {
    let mut settings = Settings::new("Camp".into(), Format::DropIn, 1, Color::White);
    (settings.drop_in.boards, settings.drop_in.wants_close_match) =
        (Some(BOARDS), wants_close_match);
    let mut camp = Tournament::new(settings);
    let player = Newcomer {
        name: Name::guess("Player")?,
        rating: None,
        codes: Codes::default(),
        member: None,
    };
    camp.add_players(vec![player; WAITING + 2 * BOARDS], MissedRounds::NoPoints)?;
    let mut now = Moment { seconds: 0, local: date(2026, 8, 3).at(10, 0, 0, 0) };
    let opened = camp.open_day(&camp.ranking.clone(), now)?;
    camp.keep_play_moving(&opened, now);
    let mut luck = fastrand::Rng::with_seed(1);
    while camp.pairings.len() < GAMES {
        now.seconds += 60;
        for game in camp.games_in_progress() {
            camp.report(game.id, Report::Win(game.players()[luck.usize(..2)]), Report::Playing)?;
        }
        camp.keep_play_moving(&Action::Unlogged, now);
    }
    Ok((camp, now))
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
