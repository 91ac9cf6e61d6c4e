//! Tournaments of every format, stopped at a random moment of random play.

use fastrand::Rng;
use jiff::civil::{date, time};
use uuid::Uuid;

use crate::{
    chess::{
        ByeKind, Codes, Color, Details, EntryId, Name, Points, Rating, Scale, Scoring, teams::Unit,
    },
    files::backup::{Archive, SavedGroup, SavedTournament},
    group::{Group, Person},
    pairing::swiss::{System, baku, club::Strength},
    planner::{Lunch, Timing},
    standings::{
        Measure, TieBreak,
        prizes::{GoesTo, PrizeId, Terms},
    },
    tournament::{
        Action, Avoid, DropIn, EventDetails, Facts, Format, GroupAvoid, Leftovers, MissedRounds,
        Moment, NameStyle, Newcomer, PairingOrder, Patch, Play, PlayOptions, PlaySetup, Refusal,
        Report, Ruling, Settings, Settlement, TeamSettings, Teams, Tournament, Whereabouts,
    },
};

const START: i64 = 1_790_000_000;

/// One group, with a tournament of each format.
pub fn archive(random: &mut Rng) -> Archive {
    let (id, group) = (Uuid::from_u128(random.u128(..)).into(), group(random));
    let saved = |format| SavedTournament {
        is_unrated: false,
        section: None,
        id: Uuid::from_u128(random.u128(..)).into(),
        owner: None,
        group: Some(id),
        share_token: random.bool().then(|| (0..20).map(|_| random.lowercase()).collect()),
        playoff: (format == Format::Swiss).then(|| Uuid::from_u128(1).into()),
        in_season: random.bool(),
        created_at: START,
        tournament: tournament(random, format, &group),
    };
    let tournaments = Format::ALL.iter().copied().map(saved).collect();
    let groups =
        vec![SavedGroup { id, owner: None, shared_with: Vec::new(), share_token: None, group }];
    Archive { made_at: START, groups, tournaments }
}

fn person(random: &mut Rng) -> Person {
    let given = random.choice(["Zoë", "Amara", "Finn", "Priya", "小明"]).unwrap();
    let family = random.choice(["Okafor", "O'Brien", "van der Berg", ""]).unwrap();
    let ecf = "900001L".parse().ok().filter(|_| random.bool());
    Person {
        name: Name::new(given, family).unwrap(),
        rating: random.bool().then(|| Rating(random.u16(400..2000))),
        codes: Codes { ecf, fide: random.bool().then(|| random.u64(1..99_999_999)) },
        details: Details::new(
            random.choice(["", "St Mary’s", "Oakley"]).unwrap(),
            random.choice(["", "4", "Lower Sixth"]).unwrap(),
            random.bool().then_some("U9"),
        ),
    }
}

fn group(random: &mut Rng) -> Group {
    let mut group = Group::new("Year 5".into());
    for _ in 0..random.usize(4..9) {
        group
            .add(Uuid::from_u128(random.u128(..)).into(), person(random), Some(Scale::Rating))
            .unwrap();
    }
    group.members[0].details.labels.push("Year 4".into());
    group.members[1].archived = true;
    let members = vec![group.members[2].id, group.members[3].id];
    let id = Uuid::from_u128(random.u128(..)).into();
    group.add_avoid(GroupAvoid { id, members, strength: Strength::Never }).unwrap();
    group
}

fn settings(random: &mut Rng, format: Format) -> Settings {
    let color = random.choice([Color::White, Color::Black]).unwrap();
    let mut settings = Settings::new(format.name().into(), format, color);
    let mut options = PlayOptions::default();
    options.swiss.rounds = random.usize(3..7);
    let [win, draw, loss] = [30, 20, 10].map(Points::from_tenths);
    let scorings =
        [Scoring::STANDARD, Scoring { pairing_bye: draw, ..Scoring::new(win, draw, loss) }];
    settings.scoring = random.choice(scorings).unwrap();
    settings.scale = Some(Scale::Rating);
    settings.tie_breaks = random.choose_multiple(TieBreak::ALL.iter().copied(), 3);
    settings.public_places = random.bool().then_some(10);
    settings.public_names = random.choice([NameStyle::Full, NameStyle::Short]).unwrap();
    settings.event = EventDetails {
        first_day: Some(date(2026, 9, 5)),
        last_day: random.bool().then(|| date(2026, 10, 6)),
        venue: "The hall".into(),
        arbiter: "Pat Hill".into(),
        time_control: "15+5".into(),
        federation: "WLS".into(),
        ..EventDetails::default()
    };
    let measures = [Measure::Points, Measure::Best(3), Measure::Percentage { fewest_games: 2 }];
    options.swiss.system =
        random.choice([System::Dutch, System::Burstein, System::DoubleSwiss]).unwrap();
    options.swiss.is_accelerated = baku::suits(&settings.scoring) && random.u8(..3) == 0;
    options.teams = TeamSettings {
        rounds: random.usize(2..6),
        has_return: random.bool(),
        boards: random.usize(1..4),
        black_boards: random.choice([TeamSettings::ALTERNATING, 6]).unwrap(),
        primary: random.choice([Unit::MatchPoints, Unit::GamePoints]).unwrap(),
        bye: random.bool().then_some([Points::ONE, Points::HALF]),
        ..options.teams
    };
    options.keizer.gap = random.usize(..7);
    options.drop_in.measure = random.choice(measures).unwrap();
    options.drop_in.boards = Some(random.usize(1..4));
    options.drop_in.games_each = random.bool().then_some(3);
    settings.play = PlaySetup::new(format, options);
    settings.schools.apart =
        random.choice([None, Some(Strength::IfPossible), Some(Strength::Never)]).unwrap();
    let terms =
        Terms { name: "Best sport".into(), places: 1, goes_to: GoesTo::Chosen, ..Terms::default() };
    settings.prizes.prizes[0].terms = terms;
    settings.timing = random.bool().then(|| Timing {
        boards: Some(2),
        start: time(9, 30, 0, 0),
        round_minutes: 25,
        break_minutes: 5,
        lunch: Some(Lunch { at: time(12, 15, 0, 0), minutes: 40 }),
    });
    settings
}

fn tournament(random: &mut Rng, format: Format, group: &Group) -> Tournament {
    let mut tournament = Tournament::new(settings(random, format));

    let members = group.members.iter().map(|member| group.newcomer(member, group.scale));
    tournament.add_players(members.collect(), MissedRounds::NoPoints).unwrap();
    let mut facts = Facts::from(tournament);
    facts.entries.first_entry().unwrap().get_mut().virtual_points = vec![Points::ONE];
    for entry in facts.entries.values_mut() {
        entry.details.set_school(random.choice(["", "", "Oakfield", "Riverside"]).unwrap());
    }
    let mut tournament = Tournament::try_from(facts).unwrap();
    tournament.inherit_avoids(&group.avoids);
    let mut now = Moment { seconds: START, local: date(2026, 9, 21).at(10, 0, 0, 0) };
    for _ in 0..random.usize(..90) {
        let wait = if random.u8(..30) == 0 { 24 * 60 * 60 } else { random.i64(20..200) };
        now = Moment {
            seconds: now.seconds + wait,
            local: now.local.checked_add(jiff::SignedDuration::from_secs(wait)).unwrap(),
        };
        let mut trial = tournament.clone();
        if let Ok(action) = step(random, &mut trial, now) {
            trial.keep_play_moving(&action, now);
            if format.has_teams() {
                check_team_step(&tournament, &trial, &action);
            }
            tournament = trial;
        }
    }
    tournament.inherit_avoids(&[]);
    tournament
}

/// Anything an organiser might try, whether or not it is allowed.
fn step(random: &mut Rng, t: &mut Tournament, now: Moment) -> Result<Action, Refusal> {
    let [one, other] = [(); 2].map(|()| *random.choice(t.ranking()).unwrap());
    let settlement =
        random.choice([Settlement::Forfeit, Settlement::HalfEach, Settlement::KeepOpen]);
    let game = random.choice(t.unfinished_games().collect::<Vec<_>>()).ok_or(Refusal::GameIsGone);
    let strength = random.choice([Strength::Never, Strength::IfPossible]).unwrap();
    let next = t.published_rounds() + 1;
    match random.u8(..48) {
        0 => t.add_avoid(Avoid { players: vec![one, other], strength }),
        1 => t.adjust_avoid(
            t.avoid_list().first().ok_or(Refusal::PlayerIsGone)?.key,
            random.bool().then_some(strength),
        ),
        2 => t.move_player(one, 1),
        3 if random.bool() => t.withdraw(one, settlement),
        4 if random.bool() && t.ranking().len() > 3 => t.merge_players(one, other),
        5 if random.u8(..4) == 0 => t.finish(settlement),
        6 => t.settle_game(t.owed_games().first().ok_or(Refusal::NotOwed)?.id, settlement.unwrap()),
        7 => game.and_then(|game| t.swap_colors(game.id, game.white)),
        8 if random.bool() => t.edit_prizes(crate::tournament::PrizeEdit::Rule {
            prize: PrizeId(0),
            competitor: crate::standings::Competitor { section: 0, player: one },
            is_in: true,
        }),
        8 => t.set_countdown(Some(now.seconds + 600)),
        9 => t.add_players(vec![Newcomer::new(person(random), None)], MissedRounds::HalfPoint),
        10..=15 if t.drop_in().is_some() => {
            drop_in_step(random, t.drop_in_mut()?, [one, other], now)
        }
        10..=13 | 26..=29 if t.teams().is_some() => team_step(random, t.teams_mut()?, one),
        10..=15 if t.knockout().is_some() => {
            let t = t.knockout_mut()?;
            let drawn = t.undecided_matches().pop().ok_or(Refusal::NotDrawn)?;
            t.decide_match(drawn.id, random.bool().then_some(drawn.black))
        }
        10..=15 => {
            let absence = random.choice(t.rules().absences).copied();
            t.plan_absence((next + random.usize(..2), one), absence)
        }
        16..=25 => start_play(random, t, now),
        _ => game.and_then(|game| {
            let (white, black) = (Report::Win(game.white), Report::Win(game.black));
            let rare = [Report::Owed, Report::ForfeitWin(game.black), Report::DoubleForfeit];
            let uneven =
                [Report::HalfOnly(game.white), Report::HalfOnly(game.black), Report::DoubleLoss];
            let more = if t.rules().has_matches() { uneven } else { [white; 3] };
            let report = random.choice([[white, black, Report::Draw], rare, more].concat());
            t.enter_result(game.id, report.unwrap(), game.state(), true)
        }),
    }
}

fn team_step(random: &mut Rng, t: &mut Teams, player: EntryId) -> Result<Action, Refusal> {
    let [Some(team), Some(other)] = [(); 2].map(|()| random.choice(t.order())) else {
        return Err(Refusal::TeamIsGone);
    };
    let round = t.rounds().len();
    let card = random.choice(t.cards(round..=round)).ok_or(Refusal::MatchIsGone);
    match random.u8(..12) {
        0 => t.add_team(format!("Team {}", random.u8(..9))).map(Action::TeamAdded),
        1 => t.set_team(&[player], random.bool().then_some(team)),
        2 => t.move_team(team, 1),
        3 if random.bool() => t.remove_team(team),
        3 => t.withdraw_team(team, random.u8(..3) == 0),
        4 => t.move_in_squad(team, player, 1),
        5 => t.swap_teams(round, [team, other]),
        6 => t.set_team_bye(round, team, ByeKind::HalfPoint),
        7 => {
            let card = card?;
            let rulings = [
                Ruling::PutOff,
                Ruling::ForfeitedByBoth,
                Ruling::ForfeitedBy(card.teams[0]),
                Ruling::Arrived(card.teams[0]),
            ];
            t.rule_on(card.id, random.choice(rulings).unwrap())
        }
        8 if random.bool() => t.unpair(round),
        _ => {
            let card = card?;
            let team = random.choice(card.teams).unwrap();
            let mut line_up: Vec<_> =
                t.squads()[&team].iter().copied().map(Some).chain([None]).collect();
            random.shuffle(&mut line_up);
            t.set_line_up(card.id, team, line_up, None)
        }
    }
}

/// Every step leaves sound facts and a draft that can be published, and Undo takes it back.
fn check_team_step(before: &Tournament, after: &Tournament, action: &Action) {
    assert!(after.is_sound(), "{action:?}");
    assert_eq!(after.unseated(), [], "{action:?}");
    let mut undone = after.clone();
    assert_eq!(undone.undo(Patch::between(before, after)), Ok(()), "{action:?}");
    assert!(Patch::between(before, &undone).is_empty(), "{action:?}");
}

fn drop_in_step(
    random: &mut Rng,
    t: &mut DropIn,
    pair: [EntryId; 2],
    now: Moment,
) -> Result<Action, Refusal> {
    let game = t.games_in_progress().pop().ok_or(Refusal::GameIsGone);
    match random.u8(..8) {
        0 => t.pause(now),
        1 | 2 => t.resume(now),
        3 => t.set_whereabouts(pair[0], Whereabouts::OnBreak, now),
        4 => t.promise(pair, now),
        5 => t.promise(*t.extra_games(now).first().ok_or(Refusal::TooFewPlayers)?, now),
        6 => t.abandon(game?.id, now),
        _ => t.dismiss_calls(&[game?.id]),
    }
}

fn start_play(random: &mut Rng, t: &mut Tournament, now: Moment) -> Result<Action, Refusal> {
    let (today, round) = (now.date(), t.published_rounds() + 1);
    let here: Vec<_> = t.active_players().collect();
    match t.play() {
        Play::DropIn(_) => t.drop_in_mut()?.open_day(&here, Leftovers::PlayOn, now),
        Play::RoundRobin(_) | Play::Knockout(_) => t.draw_schedule(today),
        Play::Teams(way) if way.require_teams().is_err() => {
            let teams = random.usize(2..=way.options().format.most_teams().min(5));
            t.teams_mut()?.deal_teams((1..=teams).map(|number| format!("Team {number}")).collect())
        }
        Play::Swiss(_) | Play::Keizer(_) | Play::Teams(_) if t.draft().is_some() => {
            t.publish(round)
        }
        Play::Swiss(_) | Play::Keizer(_) | Play::Teams(_) => {
            let register = t.proposed_register(round, today);
            let order = PairingOrder::Round { register, publish: random.bool() };
            t.pair_now(&order, today)
        }
    }
}
