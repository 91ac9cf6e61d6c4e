//! Everything held about one child, as a sheet that a parent can read. Others have short names in it.

use crate::{
    app::EventSnapshot,
    app::{Change, Holding, Place, Snapshot, Trace},
    chess::{EntryId, MemberId, Person, short_names},
    english::list,
    files::spreadsheet::{Sheet, Value},
    group::{
        Group, Topic,
        ledger::{Ledger, Occasion},
        season::ALL_TIME,
        story::Story,
    },
    pairing::swiss::club::Strength,
    standings::Competitor,
    tournament::{Absence, Moment, NameStyle, Names},
    web::views::Sections,
    web::{
        group::names::MemberNames,
        views::{View, moment, or_blank},
    },
    wording::{Sentence, points_words, story},
};

/// What a line is about, and what is held.
type Line = (String, String);

/// Where a record is held, in words.
pub fn place(trace: &Trace) -> String {
    let bin = if trace.is_binned { " (in the bin)" } else { "" };
    match trace.place {
        Place::Roster { .. } => format!("{}’s roster{bin}", trace.title),
        Place::Entry(..) => format!("{}{bin}", trace.title),
        Place::Undo(..) => format!("{}{bin}, kept only for Undo", trace.title),
    }
}

/// The sheet to hand over.
pub fn sheet(held: &[(Trace, Holding)], now: Moment) -> Sheet {
    let mut rows = Vec::new();
    for (trace, holding) in held {
        let lines = match holding {
            Holding::Membership { group, ledger, member } => {
                [membership(group, *member), year(group, ledger, *member)].concat()
            }
            Holding::Entry { snapshot, entry, log, event } => {
                let mut lines = tournament(snapshot, *entry, log, now);
                lines.extend(prizes(snapshot, *entry, event.as_deref(), now));
                lines
            }
            Holding::Undo { was } => details(was.clone()),
        };
        let lines = lines.into_iter().filter(|(_, held)| !held.is_empty());
        rows.extend(lines.map(|(what, held)| [place(trace), what, held].map(Value::Text).into()));
    }
    Sheet {
        name: "Everything held".into(),
        headings: ["Where", "What", "Held"].map(String::from).into(),
        rows,
    }
}

fn line(what: impl ToString, held: impl ToString) -> Line {
    (what.to_string(), held.to_string())
}

fn details(Person { name, rating, codes, details }: Person) -> Vec<Line> {
    let [school, year, labels] = details.texts();
    vec![
        line("Given name", name.given()),
        line("Family name", name.family()),
        line("Grade or rating", or_blank(rating)),
        line("ECF code", or_blank(codes.ecf)),
        line("FIDE id", or_blank(codes.fide)),
        line("School, house or club", school),
        line("Year", year),
        line("Labels", labels),
    ]
}

fn kept_apart(strength: Strength, others: String) -> Line {
    match strength {
        Strength::Never => line("Never plays", others),
        Strength::IfPossible => line("If possible, does not play", others),
    }
}

fn membership(group: &Group, id: MemberId) -> Vec<Line> {
    let Ok(member) = group.member(id) else { return Vec::new() };
    let mut lines = details(member.person());
    lines.push(line("Archived", if member.archived { "Yes" } else { "No" }));
    let names = short_names(&group.members.iter().map(|other| &other.name).collect::<Vec<_>>());
    for avoid in group.avoids.iter().filter(|avoid| avoid.members.contains(&id)) {
        let named = group.members.iter().zip(&names);
        let others = named.filter(|(other, _)| other.id != id && avoid.members.contains(&other.id));
        lines.push(kept_apart(avoid.strength, list(others.map(|(_, name)| name))));
    }
    lines
}

/// Their club rating, their friendly games, and what has been written about them.
fn year(group: &Group, ledger: &Ledger, id: MemberId) -> Vec<Line> {
    let rated = ledger.ratings().of(&id).filter(|_| group.journal.ratings.is_on);
    let mut lines = vec![line("Club rating", or_blank(rated.map(|history| history.rating())))];
    let names = MemberNames::new(group, NameStyle::Short);
    let games = Story::of(ledger, id, &ALL_TIME).games.into_iter();
    for game in games.filter(|game| matches!(game.occasion, Occasion::Friendly(_))) {
        let (outcome, against): (&str, _) = (game.outcome.into(), names.of_opponent(game.opponent));
        let held = format!("A {outcome}, as {} against {against}", game.color);
        lines.push(line(format!("Friendly game, {}", story::day(game.day)), held));
    }
    for (&(_, topic), text) in group.journal.notes.iter().filter(|((about, _), _)| *about == id) {
        let what = match topic {
            Topic::Private => "The coach’s notes".into(),
            Topic::Report => "Comment on their report".into(),
            Topic::Season(season) => {
                let season = group.season(season).ok().map(|season| &season.name);
                format!("Comment on their report for {}", or_blank(season))
            }
        };
        lines.push(line(what, text));
    }
    lines
}

fn tournament(snapshot: &Snapshot, id: EntryId, log: &[Change], now: Moment) -> Vec<Line> {
    let (tournament, short) =
        (&snapshot.tournament, View::new(snapshot.derived(), NameStyle::Short, now));
    let Ok(entry) = tournament.entry(id) else { return Vec::new() };
    let (named, hidden) =
        (short.names.renaming(id, &entry.name.to_string()), short.names.renaming(id, ""));
    let (view, without) = (View { names: &named, ..short }, View { names: &hidden, ..short });

    let mut lines = details(entry.into());
    lines.extend(results(&view, id));
    lines.extend(attendance(&view, id));
    for avoid in tournament.avoids().values().filter(|avoid| avoid.players.contains(&id)) {
        let others: Vec<_> = avoid.players.iter().copied().filter(|&other| other != id).collect();
        lines.push(kept_apart(avoid.strength, named.list(&others)));
    }
    lines.extend(reasons(&view, &without, id));
    lines.extend(changes(log, &named, &hidden));
    lines
}

fn results(view: &View, id: EntryId) -> Vec<Line> {
    let Some(card) = view.card(id) else { return Vec::new() };
    let mut lines =
        vec![line("Standing", format!("{} · {}", card.standing, card.facts.join(" · ")))];
    lines.extend(card.figures.iter().map(|figure| line(figure.name, &figure.value)));
    for turn in &card.turns {
        let against = turn
            .opponent
            .as_ref()
            .map(|(other, color)| format!(", as {color} against {}", other.name));
        let points = turn.points.map(|points| format!(" ({})", points_words(points)));
        let held = format!("{}{}{}", turn.result, or_blank(against), or_blank(points));
        lines.push(line(format!("{} {}", card.unit, turn.round), held));
    }
    lines
}

/// A section's prizes are on its event's list.
fn prizes(
    snapshot: &Snapshot,
    player: EntryId,
    event: Option<&EventSnapshot>,
    now: Moment,
) -> Vec<Line> {
    let (list, section) = match event.zip(snapshot.header.section) {
        Some((event, key)) => (Sections::new(event, NameStyle::Short, now).prizes(), key.number),
        None => (
            View::new(snapshot.derived(), NameStyle::Short, now)
                .with_playoff_of(snapshot)
                .alone()
                .prizes(),
            0,
        ),
    };
    let (id, mut lines) = (Competitor { section, player }, Vec::new());
    for prize in list.prizes {
        let won = prize.winners.iter().filter(|winner| winner.player == Some(id));
        lines.extend(won.map(|winner| line("Prize", &winner.citation)));
        let passed_over = prize.passed_over.iter().filter(|player| player.id == id);
        lines.extend(passed_over.map(|_| line("Passed over for a prize", &prize.title)));
    }
    lines
}

fn attendance(view: &View, id: EntryId) -> Vec<Line> {
    let tournament = view.tournament;
    let absences = tournament.absences().iter().filter(|((_, player), _)| *player == id);
    let absences = absences.map(|((round, _), absence)| {
        let mark = match absence {
            Absence::HalfPoint if tournament.rules().has_values() => "Away, excused",
            Absence::ClubDuty => "Away on club duty",
            Absence::HalfPoint => "Away, with a half-point bye",
            Absence::NoPoints => "Away, with no points",
            Absence::Owes => "Away, owing a make-up game",
            Absence::PlayingMakeUp => "Playing a make-up game",
        };
        line(format!("Register for round {round}"), mark)
    });
    let sittings = view.derived.games_of(id).map(|game| {
        let when = match game.occupancy {
            Some(at) => [Some(at.started_at), at.ended_at]
                .into_iter()
                .flatten()
                .map(moment)
                .collect::<Vec<_>>()
                .join(" to "),
            None if game.result.is_some() => format!("played on {}", tournament.played_on(game)),
            None => format!("paired on {}", tournament.rounds()[&game.round].paired_on),
        };
        let against = view.names.of(game.opponent_of(id));
        line(
            format!("Board against {against}"),
            format!("Board {}, {when}", view.table_and_time(game.round, game.board).0),
        )
    });
    let presence = tournament
        .drop_in()
        .and_then(|way| way.room().presence.get(&id))
        .map(|here| line("Last register", if here.on_break { "On a break" } else { "Checked in" }));
    absences.chain(sittings).chain(presence).collect()
}

/// Their own reasons whole, and of the others those sentences that read differently `without` their name.
fn reasons(view: &View, without: &View, id: EntryId) -> Vec<Line> {
    let tournament = view.tournament;
    let boards = tournament.pairings().values().map(|at| (at.round, at.includes(id), &at.reason));
    let byes =
        tournament.byes().iter().map(|(&(round, player), bye)| (round, player == id, &bye.reason));
    let mut told: Vec<(usize, bool, [Vec<Sentence>; 2])> = (boards.chain(byes))
        .map(|(round, is_own, reason)| (round, is_own, [view, without].map(|v| v.reason(reason))))
        .collect();
    for (&number, round) in tournament.rounds() {
        told.extend(
            round.notes.iter().map(|note| (number, false, [view, without].map(|v| v.note(note)))),
        );
    }
    told.sort_by_key(|&(round, ..)| round);
    let unit = tournament.rules().period.name().to_lowercase();
    let unit = &unit;
    let lines = told.into_iter().flat_map(|(round, is_own, [named, hidden])| {
        let theirs = named.into_iter().zip(hidden).filter(move |(a, b)| is_own || a.text != b.text);
        theirs.map(move |(sentence, _)| {
            line(format!("Reason for a pairing, {unit} {round}"), sentence.text)
        })
    });
    lines.collect()
}

fn changes(log: &[Change], named: &Names, hidden: &Names) -> Vec<Line> {
    let theirs =
        log.iter().rev().filter(|change| change.action.words(named) != change.action.words(hidden));
    theirs
        .map(|change| line(format!("Log, {}", moment(change.made_at)), change.action.words(named)))
        .collect()
}
