//! Days of drop-in play, checked against a literal reading of the rules.

use std::collections::HashSet;

use jiff::civil::date;

use super::{Run, seeds};
use crate::{
    chess::EntryId,
    pairing::swiss::club::Strength,
    tournament::{
        Action, Avoid, DropIn, Format, GameView, Held, Leftovers, MissedRounds, Moment, Refusal,
        Report, Tournament, Whereabouts,
    },
};

fn at(seconds: i64) -> Moment {
    Moment { seconds, local: date(2026, 8, 3).at(10, 0, 0, 0) }
}

fn open_camp(seed: u64) -> Run {
    let mut run = Run::new(seed, Format::DropIn, 60);
    for _ in 0..run.luck.usize(..4) {
        let avoid = run.avoid();
        run.tournament.add_avoid(avoid).ok();
    }
    let (players, mut luck) = (run.tournament.ranking.clone(), run.luck.fork());
    run.choose(|all| {
        all.drop_in.boards = (luck.u8(..4) > 0).then(|| luck.usize(1..=players.len().div_ceil(2)));
        all.drop_in.wants_close_match = luck.bool();
        all.drop_in.games_each = (luck.u8(..4) == 0).then(|| luck.usize(1..6));
    });
    act(&mut run, 0, |t| t.drop_in_mut()?.open_day(&players, Leftovers::PlayOn, at(0))).unwrap();
    run
}

fn act(
    run: &mut Run,
    now: i64,
    operation: impl FnOnce(&mut Tournament) -> Result<Action, Refusal>,
) -> Result<(), Refusal> {
    run.attempt(|t| operation(t).inspect(|action| t.keep_play_moving(action, at(now))))
}

#[test]
fn boards_and_the_queue_stay_right_through_arrivals_breaks_and_undo() {
    for seed in seeds(120) {
        let (mut run, mut now) = (open_camp(seed), 0);
        for _ in 0..80 {
            now += run.luck.i64(0..120);
            act(&mut run, now, |_| Ok(Action::Unlogged)).unwrap();
            if something_happens(&mut run, now).is_ok() && run.luck.u8(..8) == 0 {
                run.undo();
            }
            check(run.camp(), now, seed);
        }
    }
}

fn something_happens(run: &mut Run, now: i64) -> Result<(), Refusal> {
    let (player, other) = (run.player(), run.player());
    let playing = run.camp().games_in_progress();
    let game = run.luck.choice(playing).ok_or(Refusal::GameIsGone);
    match run.luck.u8(..24) {
        0 => {
            let newcomer = run.newcomer();
            act(run, now, |t| t.add_players(vec![newcomer], MissedRounds::NoPoints))
        }
        1..=4 => {
            let to = run.pick(&[
                Whereabouts::Here,
                Whereabouts::Here,
                Whereabouts::OnBreak,
                Whereabouts::Gone,
            ]);
            act(run, now, |t| t.drop_in_mut()?.set_whereabouts(player, to, at(now)))
        }
        5 => {
            game.and_then(|game| act(run, now, |t| t.drop_in_mut()?.not_here(game.id, game.black)))
        }
        6 => game.and_then(|game| act(run, now, |t| t.drop_in_mut()?.abandon(game.id, at(now)))),
        7 => act(run, now, |t| t.drop_in_mut()?.promise([player, other], at(now))),
        8 => act(run, now, |t| t.drop_in_mut()?.set_boards(player.0 as usize % 8)),
        9 => act(run, now, |t| t.drop_in_mut()?.pause(at(now))),
        10..=12 => act(run, now, |t| t.drop_in_mut()?.resume(at(now))),
        13 => act(run, now, |t| t.merge_players(player, other)),
        _ => {
            let game = game?;
            let result = run.result_for(game);
            act(run, now, |t| t.enter_result(game.id, result, Report::Playing, true))
        }
    }
}

fn strength(camp: &DropIn, pair: [EntryId; 2]) -> Option<Strength> {
    let entries =
        camp.avoids.values().filter(|avoid| pair.iter().all(|p| avoid.players.contains(p)));
    entries.map(|avoid| avoid.strength).max_by_key(|&strength| strength == Strength::Never)
}

/// Whether two who are waiting must be given a free board. It errs towards no, by leaving out
/// "if possible" partners and the rule for having met everyone.
fn must_play(camp: &DropIn, (player, waited): (EntryId, i64), other: EntryId) -> bool {
    let met =
        |game: &GameView| !matches!(game.state(), Report::ForfeitWin(_) | Report::DoubleForfeit);
    let games_of = |player| camp.games().filter(move |game| game.includes(player));
    let came_from = |a, b| {
        camp.room().presence[&a].abandoned_with == Some(b)
            || games_of(a).filter(met).last().is_some_and(|game| game.includes(b))
    };
    let net = |player| -> i32 {
        let counted = games_of(player).filter(|game| met(game) && game.counts_for(player));
        counted
            .map(|game| {
                if let Report::Win(winner) = game.state() {
                    if winner == player { 1 } else { -1 }
                } else {
                    0
                }
            })
            .sum()
    };
    let has_lapsed = waited >= 300 || camp.games_in_progress().is_empty();
    let is_close = !camp.options().wants_close_match || (net(player) - net(other)).abs() <= 2;
    let has_partners = camp.avoids.values().any(|avoid| avoid.players.contains(&player));
    player != other
        && strength(camp, [player, other]) != Some(Strength::Never)
        && !(came_from(player, other) && came_from(other, player))
        && (has_lapsed
            || (!has_partners && is_close && !games_of(player).any(|game| game.includes(other))))
}

fn check(camp: &DropIn, now: i64, seed: u64) {
    let (playing, queue) = (camp.games_in_progress(), camp.queue(at(now)));
    let mut seen = HashSet::new();
    let everyone =
        playing.iter().flat_map(GameView::players).chain(queue.iter().map(|&(player, _)| player));
    assert!(everyone.into_iter().all(|player| seen.insert(player)), "seed {seed}: in two places");

    let merged = camp.entries.values().any(|entry| !entry.former_ids.is_empty());
    let never_met =
        camp.games().all(|game| strength(camp, game.players()) != Some(Strength::Never));
    assert!(never_met || merged, "seed {seed}: a never pair met");

    if camp.is_paused() || camp.free_board_numbers().is_empty() {
        return;
    }
    for &waiting in &queue {
        assert!(
            !queue.iter().any(|&(other, _)| must_play(camp, waiting, other)),
            "seed {seed}: a board idles"
        );
    }
    let could_meet = |a: EntryId| {
        queue.iter().any(|&(b, _)| a != b && strength(camp, [a, b]) != Some(Strength::Never))
    };
    match camp.why_held(at(now)) {
        Some(Held::Pair(pair, _)) => {
            let mut copy = Tournament::clone(camp);
            let insisted = copy.drop_in_mut().unwrap();
            let action = insisted.promise(pair, at(now)).unwrap();
            insisted.keep_play_moving(&action, at(now));
            assert!(insisted.games_in_progress().len() > playing.len(), "seed {seed}: no way on");
        }
        held => assert!(
            held.is_some() && !queue.iter().any(|&(player, _)| could_meet(player)),
            "seed {seed}"
        ),
    }
}

#[test]
fn nobody_waits_for_ever_in_an_odd_field_or_an_even_one() {
    for seed in seeds(60) {
        let (mut run, mut now) = (open_camp(seed), 0);
        run.tournament.avoids.retain(|_, avoid| avoid.strength == Strength::IfPossible);
        run.choose(|all| all.drop_in.games_each = None);
        let players = run.tournament.ranking.len();
        for _ in 0..3 * players + 10 {
            now += 90;
            act(&mut run, now, |_| Ok(Action::Unlogged)).unwrap();
            let longest = run.tournament.unfinished_games().next();
            if let Some(game) = longest {
                act(&mut run, now, |t| {
                    t.enter_result(game.id, Report::Win(game.white), Report::Playing, true)
                })
                .unwrap();
            }
            run.undoable.clear();
        }
        let camp = &run.tournament;
        let fewest = camp
            .ranking
            .iter()
            .map(|&p| camp.games().filter(|game| game.includes(p)).count())
            .min();
        assert!(fewest >= Some(if players == 2 { 1 } else { 3 }), "seed {seed}: {fewest:?} games");
    }
}

#[test]
fn undo_also_takes_back_a_call_that_patience_made_afterwards() {
    let mut run = Run::new(1, Format::DropIn, 2);
    let newcomers = (0..6).map(|_| run.newcomer()).collect();
    run.tournament.add_players(newcomers, MissedRounds::NoPoints).unwrap();
    let here = run.tournament.ranking[..5].to_vec();
    act(&mut run, 0, |t| t.drop_in_mut()?.open_day(&here, Leftovers::PlayOn, at(0))).unwrap();
    let (before, waiting) = (run.tournament.clone(), run.camp().queue(at(0))[0].0);
    let game = run.camp().games_in_progress()[0];
    let players = vec![waiting, game.white, game.black];
    run.tournament.add_avoid(Avoid { players, strength: Strength::IfPossible }).unwrap();
    act(&mut run, 60, |t| t.enter_result(game.id, Report::Draw, Report::Playing, true)).unwrap();
    let (_, patch) = run.undoable.pop().unwrap();
    assert_eq!(run.camp().games_in_progress().len(), 1);
    run.tournament.keep_play_moving(&Action::Unlogged, at(300));
    assert_eq!(run.camp().games_in_progress().len(), 2);

    run.tournament.undo(patch).unwrap();

    assert_eq!(
        (&run.tournament.pairings, &run.camp().room().presence),
        (&before.pairings, &before.drop_in().unwrap().room().presence)
    );
}

#[test]
fn games_from_just_after_midnight_are_todays_on_the_day_the_clocks_go_back() {
    for seed in seeds(30) {
        let [usual, set_back] = [11, 10].map(|hour| {
            let mut camp = open_camp(seed).tournament;
            let now = Moment { seconds: 11 * 3600, local: at(0).date().at(hour, 0, 0, 0) };
            for game in camp.games().collect::<Vec<_>>() {
                let action = camp.enter_result(game.id, Report::Draw, Report::Playing, true);
                camp.keep_play_moving(&action.unwrap(), now);
            }
            camp
        });
        assert_eq!(usual, set_back, "seed {seed}");
    }
}
