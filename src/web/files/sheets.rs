//! A tournament, an event or a roster as the sheets of a workbook.

use crate::{
    chess::{Color, Person, Scale, teams::Unit},
    files::spreadsheet::{Sheet, Value},
    group::Group,
    tournament::{GameView, Report},
    web::{
        detail_filter::DetailFilter,
        group::by_name,
        views::{SchoolsView, Sections, View, or_blank, scale_name},
    },
};

/// Excel allows no more.
const SHEET_NAME_CHARACTERS: usize = 31;

/// The standings, the games, the crosstable, the players and any tables of schools or teams. The filter
/// passes over the crosstable, whose rows refer to each other, and the school table.
pub fn of_tournament(view: &View, filter: &DetailFilter) -> Vec<Sheet> {
    let sheets =
        [standings(view, filter), games(view, filter), crosstable(view), players(view, filter)];
    sheets
        .into_iter()
        .chain(view.schools().map(schools))
        .chain(teams(view))
        .chain(matches(view))
        .collect()
}

fn teams(view: &View) -> Option<Sheet> {
    let table = view.standings().teams?;
    let columns: Vec<_> = table.columns.iter().map(|column| column.name()).collect();
    let headings = ["Rank", "Team", "Won", "Drawn", "Lost"]
        .into_iter()
        .chain(table.units.map(Unit::name))
        .chain(["Players", "Notes"])
        .chain(columns.iter().map(String::as_str));
    let rows = table.rows.iter().map(|row| {
        let mut values = vec![Value::figure(row.rank), Value::text(&row.team.name)];
        values.extend(row.record.map(Value::figure));
        values.extend(row.scores.map(Value::figure));
        values.extend([Value::text(row.members.join(", ")), Value::text(&row.decision)]);
        values.extend(row.values.iter().map(Value::figure));
        values
    });
    Some(sheet("Teams", headings, rows.collect()))
}

fn matches(view: &View) -> Option<Sheet> {
    let results = view.derived.teams()?;
    let rows = results.cards.iter().filter_map(|card| {
        let teams = card.teams.map(|team| Value::text(view.names.team(team)));
        let place = [card.round, card.table].map(Value::figure);
        Some(
            place.into_iter().chain(teams).chain(results.score(card)?.map(Value::figure)).collect(),
        )
    });
    let headings = [
        "Round",
        "Table",
        "First team",
        "Second team",
        "First team’s points",
        "Second team’s points",
    ];
    Some(sheet("Matches", headings, rows.collect()))
}

/// An event's prizes and tables, each section's standings, and everyone's games and details.
pub fn of_event(sections: &Sections, has_overall: bool) -> Vec<Sheet> {
    let (everyone, all) = (DetailFilter::default(), &sections.all);
    let standings = all.iter().zip(1..).map(|(section, place)| {
        let plain = section.name().replace(|c: char| !c.is_alphanumeric(), " ");
        let table = teams(&section.view).unwrap_or_else(|| standings(&section.view, &everyone));
        let name: String = format!("{place} {plain}").chars().take(SHEET_NAME_CHARACTERS).collect();
        Sheet { name: name.trim().into(), ..table }
    });
    let joined = |of: fn(&View, &DetailFilter) -> Sheet| {
        let mut whole = Sheet { rows: Vec::new(), ..of(&all[0].view, &everyone) };
        whole.headings.push("Section".into());
        for section in all {
            let mut rows = of(&section.view, &everyone).rows;
            rows.iter_mut().for_each(|row| row.push(Value::text(section.name())));
            whole.rows.extend(rows);
        }
        whole
    };
    let tables = [
        Some(prizes(sections)),
        sections.schools().map(schools),
        has_overall.then(|| overall(sections)),
    ];
    tables.into_iter().flatten().chain(standings).chain([joined(games), joined(players)]).collect()
}

fn prizes(sections: &Sections) -> Sheet {
    let list = sections.prizes();
    let rows = list.prizes.iter().flat_map(|prize| {
        prize.winners.iter().map(|winner| {
            let [name, detail, total] =
                [&winner.name, &winner.detail, &winner.total].map(Value::text);
            let title = if winner.board.is_some() { &winner.citation } else { &prize.title };
            vec![Value::text(title), Value::figure(winner.place), name, detail, total]
        })
    });
    sheet("Prizes", ["Prize", "Place", "Winner", "From", "Score"], rows.collect())
}

fn overall(sections: &Sections) -> Sheet {
    let rows = sections.overall().into_iter().map(|row| {
        let [name, section] = [row.name, row.section].map(Value::Text);
        vec![
            Value::figure(row.rank),
            name,
            section,
            Value::figure(row.points),
            Value::figure(row.games),
        ]
    });
    sheet("Overall", ["Rank", "Name", "Section", "Points", "Games played"], rows.collect())
}

/// The current members whom the filter lets through.
pub fn of_group(group: &Group, filter: &DetailFilter) -> Vec<Sheet> {
    let members = group.current_members().filter(|member| filter.passes(&member.details));
    let rows = by_name(members).into_iter().map(|(_, member)| {
        let [school, year, labels] = member.details.texts();
        person(member.person(), [labels, school, year])
    });
    vec![roster(group.scale, &["Labels", "School", "Year"], rows.collect())]
}

fn sheet<'a>(
    name: &str,
    headings: impl IntoIterator<Item = &'a str>,
    rows: Vec<Vec<Value>>,
) -> Sheet {
    Sheet { name: name.into(), headings: headings.into_iter().map(String::from).collect(), rows }
}

/// The columns of details come when they are asked for, or when anyone has a school or a year.
fn standings(view: &View, filter: &DetailFilter) -> Sheet {
    let (mut table, entries) = (view.standings(), view.tournament.entries());
    table.filter(filter, view.tournament);
    let has_details = filter.details.is_sent()
        || entries.values().any(|it| it.details.school.is_some() || it.details.year.is_some());
    let headings = (["Rank", "Name", table.scale, "Points"].into_iter())
        .chain(table.measure.as_deref())
        .chain(table.columns.iter().map(|column| column.name()))
        .chain(["Games played", table.performance, "Notes"])
        .chain(["Wins", "Percentage"].into_iter().filter(|_| table.has_values))
        .chain(["School", "Year", "Labels"].into_iter().filter(|_| has_details));
    let rows = table.rows.iter().map(|row| {
        let mut values = vec![Value::figure(row.rank), Value::text(&row.name)];
        values.extend([Value::figure(&row.rating), Value::figure(row.points)]);
        values.extend(table.measure.as_ref().map(|_| Value::figure(&row.score)));
        values.extend(row.values.iter().map(Value::figure));
        values.extend([Value::figure(row.games), Value::figure(&row.performance)]);
        values.push(Value::text(row.remarks.join(", ")));
        if table.has_values {
            values.extend([Value::figure(row.wins), Value::figure(or_blank(row.percentage))]);
        }
        if has_details {
            values.extend(entries[&row.id].details.texts().map(Value::Text));
        }
        values
    });
    sheet("Standings", headings, rows.collect())
}

fn schools(table: SchoolsView) -> Sheet {
    let rows = table.rows.iter().map(|row| {
        let (players, score) = (Value::figure(row.players), Value::figure(&row.score));
        let (counted, note) = (Value::text(row.counted_words()), Value::text(&row.decision));
        vec![Value::figure(row.rank), Value::text(&row.name), players, score, counted, note]
    });
    let headings = ["Rank", table.word, "Players", "Score", "Counted players", "Notes"];
    sheet("Schools", headings, rows.collect())
}

/// Results are words and points, as a spreadsheet would take `1-0` for a date.
fn games(view: &View, filter: &DetailFilter) -> Sheet {
    let tournament = view.tournament;
    let passes = |id| filter.passes(&tournament.entries()[&id].details);
    let (scoring, seeds) = (tournament.settings().scoring, tournament.seeds());
    let name = |id| Value::text(view.names.of(id));
    let blank = || Value::text("");
    let points = |game: &GameView, color: Color| {
        let counts = game.result.is_some() && game.counts_for(game.player(color));
        Value::figure(or_blank(counts.then(|| scoring.points(game.cell(color, &seeds)))))
    };
    let mut rows = Vec::new();
    for round in 1..=tournament.published_rounds() {
        let mut games = tournament.boards(round);
        games.retain(|game| passes(game.white) || passes(game.black));
        games.sort_by_key(|game| game.occupancy.map(|_| game.id));
        for game in games {
            let (board, result) = (
                Value::figure(view.table_and_time(round, game.board).0),
                Value::text(result_words(&game)),
            );
            let (white, black) = (points(&game, Color::White), points(&game, Color::Black));
            let round = Value::figure(round);
            rows.push(vec![round, board, name(game.white), name(game.black), result, white, black]);
        }
        for (player, bye) in tournament.byes_in(round) {
            if !passes(player) {
                continue;
            }
            let (round, kind) =
                (Value::figure(round), Value::text(tournament.rules().name_of_bye(bye)));
            let points = Value::figure(tournament.bye_points(bye.kind));
            rows.push(vec![round, blank(), name(player), blank(), kind, points, blank()]);
        }
    }
    let when = tournament.rules().period.name();
    let headings = [when, "Board", "White", "Black", "Result", "White points", "Black points"];
    sheet("Games", headings, rows)
}

fn result_words(game: &GameView) -> String {
    match game.state() {
        Report::Playing => "No result yet".into(),
        Report::Owed => "Make-up game owed".into(),
        Report::Win(winner) => format!("{} won", game.color_of(winner)),
        Report::Draw => "Draw".into(),
        Report::ForfeitWin(winner) => format!("{} won by forfeit", game.color_of(winner)),
        Report::DoubleForfeit => "Both forfeited".into(),
        Report::HalfOnly(player) => format!("Half to {} only", game.color_of(player)),
        Report::DoubleLoss => "Both lost".into(),
    }
}

fn crosstable(view: &View) -> Sheet {
    let table = view.crosstable();
    let rounds: Vec<_> =
        (1..=table.rounds).map(|round| format!("{} {round}", table.unit)).collect();
    let rows = table.rows.iter().zip(1..).map(|(row, number)| {
        let turns = row.cells.iter().map(|cell| {
            let against = if cell.turn.opponent.is_some() {
                format!(" v {}", cell.against)
            } else {
                String::new()
            };
            Value::text(format!("{}{against}", cell.turn.result))
        });
        let start =
            [Value::figure(number), Value::text(&row.player.name), Value::figure(&row.score)];
        start.into_iter().chain(turns).collect()
    });
    let headings = ["No.", "Name", if table.has_values { "Keizer score" } else { "Points" }]
        .into_iter()
        .chain(rounds.iter().map(String::as_str));
    sheet("Crosstable", headings, rows.collect())
}

fn players(view: &View, filter: &DetailFilter) -> Sheet {
    let tournament = view.tournament;
    let entries = tournament.ranking().iter().map(|id| &tournament.entries()[id]);
    let rows = entries.filter(|entry| filter.passes(&entry.details)).map(|entry| {
        let note = entry.absence_words().unwrap_or_default();
        person(entry.into(), [note.to_owned()].into_iter().chain(entry.details.texts()))
    });
    roster(tournament.settings().scale, &["Notes", "School", "Year", "Labels"], rows.collect())
}

/// Headed so that it reads back as a class list.
fn roster(scale: Option<Scale>, last: &[&str], rows: Vec<Vec<Value>>) -> Sheet {
    let rating = format!("Chess {}", scale_name(scale).to_lowercase());
    let first = ["First name", "Surname", &rating, "ECF code", "FIDE id"];
    sheet("Roster", first.into_iter().chain(last.iter().copied()), rows)
}

fn person(
    Person { name, rating, codes, .. }: Person,
    last: impl IntoIterator<Item = String>,
) -> Vec<Value> {
    let [given, family] = [name.given(), name.family()].map(Value::text);
    let (ecf, fide) = (Value::text(or_blank(codes.ecf)), Value::figure(or_blank(codes.fide)));
    let first = [given, family, Value::figure(or_blank(rating)), ecf, fide];
    first.into_iter().chain(last.into_iter().map(Value::Text)).collect()
}
