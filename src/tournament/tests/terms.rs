//! Whole terms of a club, with everything going wrong that can.

use std::collections::{HashMap, HashSet};

use jiff::civil::{Date, date};

use super::{Run, seeds};
use crate::{
    chess::{ByeKind, EntryId, Seed},
    pairing::swiss::{System, club},
    tournament::{
        Absence, Action, Format, MissedRounds, NextStep, PairingOrder, Question, Refusal, Report,
        Settlement, Tournament,
    },
};

const TODAY: Date = date(2026, 9, 7);
const ABSENCES: [Absence; 4] =
    [Absence::HalfPoint, Absence::NoPoints, Absence::Owes, Absence::ClubDuty];
const SETTLEMENTS: [Settlement; 4] =
    [Settlement::KeepOpen, Settlement::Forfeit, Settlement::HalfEach, Settlement::Void];

#[test]
fn a_term_of_mishaps_always_has_a_next_step_and_adds_up() {
    for seed in seeds(150) {
        let (format, most) = match seed % 6 {
            0 => (Format::RoundRobin, 9),
            1 => (Format::Keizer, 14),
            _ => (Format::Swiss, 40),
        };
        let mut run = Run::new(seed, format, most);
        run.choose(|all| {
            all.swiss.system =
                [System::Dutch, System::Burstein, System::Dutch, System::DoubleSwiss]
                    [seed as usize % 4];
            all.swiss.is_accelerated = seed % 5 == 0;
        });
        for _ in 0..60 {
            if run.luck.u8(..5) < 2 {
                take_next_step(&mut run);
            } else {
                suffer_mishap(&mut run).ok();
            }
            check(&run.tournament, seed);
        }
        let steps = (0..300).take_while(|_| take_next_step(&mut run) != NextStep::Finished).count();
        assert!(steps < 300, "seed {seed} never finishes");
        check(&run.tournament, seed);
        (0..run.undoable.len()).for_each(|_| run.undo());
    }
}

#[test]
fn only_a_withdrawal_or_an_absence_without_points_is_a_zero_point_bye() {
    let mut run = Run::new(1, Format::Swiss, 9);
    let newcomers = (0..7).map(|_| run.newcomer()).collect();
    let tournament = &mut run.tournament;
    tournament.add_players(newcomers, MissedRounds::NoPoints).unwrap();
    let ids = tournament.ranking.clone();
    tournament.withdraw(ids[0], None).unwrap();
    let mut register = tournament.proposed_register(1, TODAY);
    register.marks.extend([(ids[1], Some(Absence::NoPoints)), (ids[2], Some(Absence::HalfPoint))]);
    tournament.prepare(&PairingOrder::Round { register, publish: false }, TODAY).unwrap();
    tournament.pair_by_hand(1, [ids[3], ids[4]], false).unwrap();

    let question = tournament.prepare(&PairingOrder::Rest(1), TODAY).unwrap();

    let Question::Swiss(club::Request { position, .. }, _) = question else {
        panic!("{question:?}")
    };
    assert_eq!(position.sitting_out, (0..5).map(Seed).collect());
    assert_eq!(position.zero_point_byes, (0..2).map(Seed).collect());
}

pub fn pair(tournament: &mut Tournament, order: &PairingOrder) -> Result<Action, Refusal> {
    tournament.pair_now(order, TODAY)
}

/// Presses the prominent button, which must always work.
fn take_next_step(run: &mut Run) -> NextStep {
    let step = run.tournament.next_step();
    let outcome = match step {
        NextStep::AddPlayers | NextStep::MakeTeams => {
            let newcomer = run.newcomer();
            run.attempt(|t| t.add_players(vec![newcomer], MissedRounds::NoPoints))
        }
        NextStep::TakeRegister(round) => {
            let mut register = run.tournament.proposed_register(round, TODAY);
            let absences = run.tournament.rules().absences;
            for (place, mark) in register.marks.values_mut().enumerate() {
                *mark = (place >= 2 && run.luck.u8(..6) == 0).then(|| run.pick(absences));
            }
            let publish = run.luck.bool();
            run.attempt(|t| pair(t, &PairingOrder::Round { register, publish }))
        }
        NextStep::DrawSchedule => run.attempt(|t| t.draw_schedule(TODAY)),
        NextStep::Publish(round) if run.tournament.unseated().is_empty() => {
            run.attempt(|t| t.publish(round))
        }
        NextStep::Publish(round) => run.attempt(|t| pair(t, &PairingOrder::Rest(round))),
        NextStep::EnterResults => {
            let games: Vec<_> = run.tournament.unfinished_games().take(24).collect();
            let results: Vec<_> =
                games.into_iter().map(|game| (game.id, run.result_for(game))).collect();
            run.attempt(|t| {
                let report =
                    |_, &(game, result): &_| t.enter_result(game, result, Report::Playing, true);
                results.iter().try_fold(Action::Unlogged, report)
            })
        }
        NextStep::Finish => {
            let settlement = run.pick(&SETTLEMENTS);
            run.attempt(|t| t.finish(Some(settlement)))
        }
        NextStep::Finished => Ok(()),
    };
    assert_eq!(outcome, Ok(()), "{step:?} was on offer");
    step
}

/// Any of these may be refused, but none may leave the facts in a muddle.
fn suffer_mishap(run: &mut Run) -> Result<(), Refusal> {
    let (player, other, settlement) = (run.player(), run.player(), run.pick(&SETTLEMENTS));
    let last = run.tournament.rounds.len();
    let (round, game) =
        (run.luck.usize(1..=last + 1), run.luck.choice(run.tournament.games().collect::<Vec<_>>()));
    let game = game.ok_or(Refusal::GameIsGone);
    match run.luck.u8(..20) {
        0 | 1 => {
            let (newcomer, missed) =
                (run.newcomer(), run.pick(&[MissedRounds::NoPoints, MissedRounds::HalfPoint]));
            run.attempt(|t| t.add_players(vec![newcomer], missed))
        }
        2 => run.attempt(|t| t.withdraw(player, Some(settlement))),
        3 => run.attempt(|t| t.bring_back(player)),
        4 => run.attempt(|t| t.remove_player(player)),
        5 => run.attempt(|t| t.merge_players(player, other)),
        6 => {
            let avoid = run.avoid();
            run.attempt(|t| t.add_avoid(avoid))
        }
        7 => {
            let absence = run.pick(&ABSENCES);
            run.attempt(|t| t.plan_absence((last + round % 2, player), Some(absence)))
        }
        8 | 9 => {
            let game = game?;
            let result = if run.luck.u8(..5) == 0 { Report::Playing } else { run.result_for(game) };
            run.attempt(|t| t.enter_result(game.id, result, game.state(), true))
        }
        10 => game.and_then(|game| run.attempt(|t| t.swap_colors(game.id, game.white))),
        11 => {
            let owed = run.tournament.owed_games().pop().ok_or(Refusal::NotOwed)?;
            run.attempt(|t| t.settle_game(owed.id, settlement))
        }
        12 => {
            let idle: Vec<_> =
                run.tournament.idle_players(round).iter().map(|&(id, _)| id).collect();
            let pair = [player, other]
                .map(|anyone| run.luck.choice(idle.iter().copied()).unwrap_or(anyone));
            run.attempt(|t| t.pair_by_hand(round, pair, true))
        }
        13 => run.attempt(|t| t.swap_players(last, [player, other])),
        14 => run.attempt(|t| pair(t, &PairingOrder::ByeTo(last, player))),
        15 => run.attempt(|t| t.set_bye((round, player), ByeKind::HalfPoint)),
        16 => run.attempt(|t| t.unpair(last)),
        17 if run.luck.u8(..8) == 0 => run.attempt(Tournament::become_keizer),
        17 => run.attempt(|t| t.set_rounds(round + 1)),
        18 => run.attempt(|t| t.move_player(player, round).and_then(|_| t.reopen())),
        _ => {
            (0..run.luck.usize(1..=3)).for_each(|_| run.undo());
            Ok(())
        }
    }
}

/// Nobody has two pairings in a round, and the standings are what the results add up to.
fn check(tournament: &Tournament, seed: u64) {
    let (mut seats, games) = (HashSet::new(), tournament.rules().games_per_round as u32);
    let mut half_points: HashMap<EntryId, u32> = HashMap::new();
    for game in tournament.games() {
        for player in game.players() {
            assert!(game.place > 0 || seats.insert((game.round, player)), "seed {seed}");
            *half_points.entry(player).or_default() += match game.state() {
                Report::Win(winner) | Report::ForfeitWin(winner) if winner == player => 2,
                Report::Draw => 1,
                Report::HalfOnly(scorer) if scorer == player => 1,
                _ => 0,
            };
        }
    }
    for (&(round, player), bye) in &tournament.byes {
        assert!(seats.insert((round, player)), "seed {seed}");
        *half_points.entry(player).or_default() += match bye.kind {
            _ if round > tournament.published_rounds() => 0,
            ByeKind::Pairing => 1 + games,
            ByeKind::FullPoint => 2 * games,
            ByeKind::HalfPoint => games,
            ByeKind::ZeroPoint => 0,
        };
    }
    let table = tournament.standings_table();
    for line in tournament.standings(&table).lines() {
        let expected = half_points.get(&table[line.player].id).unwrap_or(&0) * 5;
        assert_eq!(line.points.tenths(), expected, "seed {seed}");
    }
}
