//! Each format, played through, against what the planner promises.

use jiff::civil::{date, time};

use super::{Run, terms::pair, with_rounds};
use crate::{
    chess::{Points, Scoring, ScoringFault},
    planner,
    planner::{Goal, Plan, Timing},
    tournament::{
        Format, GameView, MissedRounds, Moment, NextStep, PairingOrder, PlayOptions, Refusal,
        Report, Tournament,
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

#[test]
fn settings_refuse_points_that_are_out_of_order_and_keep_those_that_a_file_brought() {
    let mut tournament = Tournament::new(with_rounds(Format::Swiss, 3));
    let scoring = |tenths: [u32; 3]| {
        let [win, draw, loss] = tenths.map(Points::from_tenths);
        Scoring::new(win, draw, loss)
    };
    for (bad, fault) in [
        (scoring([101, 5, 0]), ScoringFault::TooLarge),
        (scoring([10, 10, 10]), ScoringFault::WinNotAboveLoss),
        (scoring([10, 11, 0]), ScoringFault::DrawOutOfOrder),
        (
            Scoring { zero_point_bye: Points::ONE, ..Scoring::STANDARD },
            ScoringFault::AbsenceAboveDraw,
        ),
    ] {
        let outcome = tournament.edit_settings(|settings| settings.scoring = bad);
        assert_eq!(outcome, Err(Refusal::BadScoring(fault)));
    }
    let level = |all: &mut PlayOptions| all.teams.match_points = [Points::ONE; 3];
    let outcome = Tournament::new(with_rounds(Format::TeamLeague, 3))
        .edit_settings(|settings| settings.play = settings.play.with_options(level));
    assert_eq!(outcome, Err(Refusal::BadScoring(ScoringFault::WinNotAboveLoss)));

    tournament.settings.scoring = scoring([200, 5, 0]);
    assert!(tournament.set_rounds(4).is_ok());
}
