//! Each format, played through, against what the planner promises.

use jiff::civil::{date, time};

use super::{Run, terms::pair};
use crate::{
    chess::Color,
    planner,
    planner::{Goal, Plan, Timing},
    tournament::{
        Format, GameView, MissedRounds, Moment, NextStep, PairingOrder, Report, Settings,
        Tournament,
    },
};

/// The higher seed always wins, so a double elimination needs no reset.
fn play_through(format: Format, players: usize, rounds: usize) -> Tournament {
    let now = Moment { seconds: 0, local: date(2026, 9, 7).at(9, 0, 0, 0) };
    let mut event = Tournament::new(Settings::new("Test".into(), format, rounds, Color::White));
    let newcomer = Run::new(0, format, 2).newcomer();
    event.add_players(vec![newcomer; players], MissedRounds::NoPoints).unwrap();
    loop {
        let action = match event.next_step() {
            NextStep::DrawSchedule => event.draw_schedule(now.local.date()),
            NextStep::TakeRegister(round) => {
                let register = event.proposed_register(round, now.local.date());
                pair(&mut event, &PairingOrder::Round { register, publish: true })
            }
            NextStep::Publish(round) => event.publish(round),
            NextStep::EnterResults => {
                let games: Vec<_> = event.unfinished_games().collect();
                let win = |game: &GameView| (game.id, Report::Win(game.white.min(game.black)));
                let reported =
                    games.iter().map(win).map(|(id, win)| event.report(id, win, Report::Playing));
                reported.reduce(Result::and).unwrap()
            }
            _ => return event,
        };
        event.keep_play_moving(&action.unwrap(), now);
    }
}

#[test]
fn every_format_has_the_planners_games_and_rounds() {
    let timing = Timing {
        boards: None,
        start: time(9, 0, 0, 0),
        round_minutes: 60,
        break_minutes: 0,
        lunch: None,
    };
    for players in 2..=64 {
        let plan = Plan { players, goal: Goal::Winner, rounds: None, timing };
        for (planned, format) in [
            (planner::Format::Swiss, Format::Swiss),
            (planner::Format::Knockout, Format::Knockout),
            (planner::Format::DoubleElimination, Format::DoubleElimination),
            (planner::Format::RoundRobin, Format::RoundRobin),
        ] {
            let event = play_through(format, players, plan.swiss_rounds());
            let played: Vec<_> =
                event.rounds.keys().map(|&round| event.boards(round).len()).collect();
            assert_eq!(played, plan.games(planned), "{format:?} of {players}");
            assert_eq!(event.games_by_round(), played);
        }
    }
}
