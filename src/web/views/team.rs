//! One team's tournament: its squad, its matches, and each tie-break's working.

use super::{Player, Run, TeamName, View, or_blank, team_table::TeamTurn, working::TermView};
use crate::{
    chess::{Cell, Seed, teams::TeamId},
    english::{list, ordinal},
    standings::{
        self, Method, Term, Value,
        teams::{TieBreak, Working},
    },
    tournament::TeamResults,
    wording::{place_in_table, unit_words},
};

/// What a team's page shows.
pub struct TeamView {
    pub team: TeamName,
    /// "4 match points · 9½ game points · 2nd of 6", without the place if that is hidden.
    pub standing: String,
    pub run: Run,
    /// Which tie-break settled the place, or empty.
    pub decision: String,
    pub squad: Vec<SquadLine>,
    pub turns: Vec<TeamTurn>,
    /// In a league, the rounds still to be published, each with the opponent if there is one.
    pub to_come: Vec<(usize, Option<TeamName>)>,
    pub figures: Vec<TeamFigure>,
}

/// One player of a squad.
pub struct SquadLine {
    pub player: Player,
    pub rating: String,
    /// "2½ of 3", or empty until they have a result.
    pub score: String,
    /// "reserve" or "withdrawn", if either.
    pub remark: &'static str,
}

/// One tie-break's value for a team, and how it was reached.
pub struct TeamFigure {
    pub tie_break: TieBreak,
    pub value: String,
    pub terms: Vec<TermView>,
    pub conclusion: String,
}

/// One round of a league that is still to be published.
pub struct Fixture {
    pub round: usize,
    /// The first of each has White on board 1.
    pub matches: Vec<[TeamName; 2]>,
}

impl View<'_> {
    /// A league's rounds that are still to be published.
    pub fn fixtures(&self) -> Vec<Fixture> {
        let next = self.tournament.published_rounds() + 1;
        let way = self.tournament.teams().filter(|way| !way.status().finished);
        let rounds = way.map(|way| way.fixtures_from(next)).unwrap_or_default();
        let named =
            |pairs: Vec<[TeamId; 2]>| pairs.iter().map(|it| it.map(|id| self.team(id))).collect();
        rounds
            .into_iter()
            .zip(next..)
            .map(|(it, round)| Fixture { round, matches: named(it) })
            .collect()
    }

    /// `None` if there is no such team.
    pub fn team_page(&self, id: TeamId) -> Option<TeamView> {
        let results = self.derived.teams()?;
        let (line, primary) = (results.line(id)?, results.table.scoring.primary);
        let (row, is_shown) = (self.team_row(line.team)?, self.shows_place(line.rank));
        let mut standing = format!("{} · {}", row.total, unit_words(row.scores[1], !primary));
        if is_shown && results.table.rounds() > 0 {
            let place = place_in_table(ordinal(row.rank), row.is_shared);
            standing += &format!(" · {place} of {}", results.table.rows.len());
        }
        let opponent = |Fixture { round, matches }| {
            let own = matches.into_iter().find(|pair| pair.iter().any(|team| team.id == id));
            (round, own.and_then(|pair| pair.into_iter().find(|team| team.id != id)))
        };
        // A figure is the same for all who are level, and so could give a hidden place away.
        let steps = results.standings.tie_breaks().iter().zip(&line.values).enumerate();
        let figures = steps.filter(|_| is_shown && results.table.rounds() > 0).map(
            |(step, (&it, &value))| {
                self.team_figure(results, it, value, results.standings.working(line, step))
            },
        );
        Some(TeamView {
            team: row.team,
            standing,
            run: row.run,
            decision: if is_shown { row.decision } else { String::new() },
            squad: self.squad(results, id),
            turns: self.team_turns(line.team, &[]),
            to_come: self.fixtures().into_iter().map(opponent).collect(),
            figures: figures.collect(),
        })
    }

    fn squad(&self, results: &TeamResults, team: TeamId) -> Vec<SquadLine> {
        let mut ahead = 0;
        let line = |&id| {
            let entry = &self.tournament.entries()[&id];
            let score = results.boards.iter().flatten().find(|score| score.player == id);
            ahead += usize::from(!entry.withdrawn);
            SquadLine {
                player: self.player(id),
                rating: or_blank(entry.rating),
                score: or_blank(score.map(|it| format!("{} from {}", it.points, it.games))),
                remark: match entry.absence_words() {
                    Some(words) => words,
                    None if ahead > results.table.scoring.boards => "reserve",
                    None => "",
                },
            }
        };
        results.squads[&team].iter().map(line).collect()
    }

    fn team_figure(
        &self,
        results: &TeamResults,
        tie_break: TieBreak,
        value: Value,
        working: Working,
    ) -> TeamFigure {
        let name = |team: Seed| self.names.team(results.table[team].id);
        let (terms, conclusion) = match working {
            Working::Rounds(unit, working) => {
                let conclusion = match &working.method {
                    Method::Place { .. } => encounters(&[(unit.word(), &working)], value, &name),
                    _ => format!("Total {value}, from {} points", unit.word()),
                };
                (working.terms, conclusion)
            }
            Working::Score(unit, points) => (Vec::new(), unit_words(points, unit)),
            Working::ScoreAndSchedule { secondary, buchholz, divisor } => {
                let total = or_blank(buchholz.total);
                (buchholz.terms, format!("{secondary} + {total} ÷ {divisor} makes {value}"))
            }
            Working::Encounters(passes) => {
                let passes = passes.each_ref().map(|(unit, working)| (unit.word(), working));
                (Vec::new(), encounters(&passes, value, &name))
            }
            Working::Boards(teams) => {
                let each = teams
                    .iter()
                    .map(|(team, boards)| format!("{} has {}", name(*team), list(boards)));
                (Vec::new(), format!("From board 1 down, {}.", Vec::from_iter(each).join("; ")))
            }
        };
        let term = |term: &Term| {
            let against = match term.cell {
                Cell::Played { opponent, .. } | Cell::Open { opponent, .. } => {
                    name(opponent).into()
                }
                Cell::Forfeit { opponent, .. } => format!("{} (forfeit)", name(opponent)),
                Cell::Bye(kind) => self.tournament.rules().bye_name(kind).into(),
            };
            TermView::new(term, against)
        };
        let value =
            match value.decimal().parse::<usize>().ok().filter(|_| tie_break.gives_a_place()) {
                Some(0) => "–".to_owned(),
                Some(place) => ordinal(place),
                None => value.to_string(),
            };
        TeamFigure { tie_break, value, terms: terms.iter().map(term).collect(), conclusion }
    }
}

/// The matches among the teams that are level, in each of the scores that were looked at.
fn encounters<'a>(
    passes: &[(&str, &standings::Working)],
    place: Value,
    name: &impl Fn(Seed) -> &'a str,
) -> String {
    let mut sentences = Vec::new();
    for (unit, working) in passes {
        let Method::Place { level, games } = &working.method else { continue };
        if level.len() < 2 {
            return "Not needed: no other team is level by this point.".to_owned();
        } else if games.is_empty() {
            return format!("The {} teams that are level have not met.", level.len());
        }
        let matches = list(games.iter().map(|it| {
            format!("{} {}–{} {}", name(it.white), it.white_points, it.black_points, name(it.black))
        }));
        sentences.push(format!("In {unit} points among those that are level: {matches}."));
    }
    let verdict = if place == Value::ZERO { "That separates nobody." } else { "That decides it." };
    format!("{} {verdict}", sentences.join(" "))
}
