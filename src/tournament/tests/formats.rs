//! Each format, played through, against what the planner promises.

use jiff::civil::{date, time};

use super::{Run, terms::pair, with_rounds};
use crate::{
    planner,
    planner::{Goal, Plan, Timing},
    tournament::{
        Format, GameView, MissedRounds, Moment, NextStep, PairingOrder, Report, Tournament,
    },
};

/// The higher seed always wins, so a double elimination needs no reset.
fn play_through(format: Format, players: usize, rounds: usize) -> Tournament {
    let now = Moment { seconds: 0, local: date(2026, 9, 7).at(9, 0, 0, 0) };
    let mut event = Tournament::new(with_rounds(format, rounds));
    let newcomer = Run::new(0, format, 2).newcomer();
    event.add_players(vec![newcomer; players], MissedRounds::NoPoints).unwrap();
    loop {
        let action = match event.next_step() {
            NextStep::DrawSchedule => event.draw_schedule(now.date()),
            NextStep::TakeRegister(round) => {
                let register = event.proposed_register(round, now.date());
                pair(&mut event, &PairingOrder::Round { register, publish: true })
            }
            NextStep::Publish(round) => event.publish(round),
            NextStep::EnterResults => {
                let games: Vec<_> = event.unfinished_games().collect();
                let win = |game: &GameView| (game.id, Report::Win(game.white.min(game.black)));
                let reported = games
                    .iter()
                    .map(win)
                    .map(|(id, win)| event.enter_result(id, win, Report::Playing, true));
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
            (planner::PlannedFormat::Swiss, Format::Swiss),
            (planner::PlannedFormat::Knockout, Format::Knockout),
            (planner::PlannedFormat::DoubleElimination, Format::DoubleElimination),
            (planner::PlannedFormat::RoundRobin, Format::RoundRobin),
        ] {
            let event = play_through(format, players, plan.swiss_rounds());
            let played: Vec<_> =
                event.rounds.keys().map(|&round| event.boards(round).len()).collect();
            assert_eq!(played, plan.games(planned), "{format:?} of {players}");
            assert_eq!(event.games_by_round(), played);
        }
    }
}
