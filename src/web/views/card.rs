//! One player's tournament: where to sit now, each round so far, and every figure's working.

use super::{
    Player, Run, TeamName, View, drop_in::minutes, keizer::SumView, or_blank, scale_name,
    working::Figure,
};
use crate::{
    chess::{ByeKind, Cell, Color, Crosstable, EntryId, Outcome, Points, Seed},
    english::ordinal,
    tournament::{Activity, Bye, DropIn, GameView, Play, Report},
    wording::{before_the_playoff, place_in_table, place_words},
};

/// What a player's page shows.
pub struct Card {
    pub player: Player,
    pub team: Option<TeamName>,
    /// "2 points · 1st= of 28", or the points alone if the place is hidden.
    pub standing: String,
    pub run: Run,
    /// Something good, such as "2 wins running".
    pub highlight: Option<String>,
    /// Once it is over, a place on the podium and the words for it.
    pub prize: Option<(usize, String)>,
    /// Which tie-break settled the place, in words.
    pub decision: Option<String>,
    /// "Grade 120", "3 White, 2 Black" and the like.
    pub facts: Vec<String>,
    pub now: Option<Now>,
    /// "Round" or "Game".
    pub unit: &'static str,
    pub turns: Vec<Turn>,
    pub sum: Option<SumView>,
    pub figures: Vec<Figure>,
}

/// What the player should be doing.
pub struct Now {
    pub when: String,
    /// "Board 3", "Bye", "2nd in the queue".
    pub headline: String,
    pub color: Option<Color>,
    pub detail: String,
}

/// One round, as one player had it.
#[derive(Clone)]
pub struct Turn {
    pub round: usize,
    pub opponent: Option<(Player, Color)>,
    /// "Won", "Bye" and the like.
    pub result: &'static str,
    /// `None` until the game is played, and for a bye where points do not count.
    pub points: Option<Points>,
    /// For the stylesheet.
    pub tone: &'static str,
}

impl View<'_> {
    /// `None` if there is no such player.
    pub fn card(&self, id: EntryId) -> Option<Card> {
        let tournament = self.tournament;
        let (seed, standings) = (self.derived.seed(id)?, self.derived.standings());
        let (table, line) = (standings.table(), standings.line(seed));
        let place = place_in_table(ordinal(line.rank), line.is_shared);
        let rating =
            table[seed].rating.map(|n| format!("{} {n}", scale_name(tournament.settings().scale)));
        let entry = &tournament.entries()[&id];
        let facts = [
            or_blank(rating),
            format!("{} White, {} Black", line.whites, line.blacks),
            or_blank(entry.withdrawn.then_some(if entry.has_moved {
                "Moved"
            } else {
                "Withdrawn"
            })),
        ];
        let (turns, is_shown) = (self.turns(id), line.has_place && self.shows_place(line.rank));
        let total = super::standings::total(standings, line);
        Some(Card {
            player: self.player(id),
            team: entry.team.map(|team| self.team(team)),
            standing: if is_shown {
                format!("{total} · {place} of {}", standings.lines().len())
            } else {
                total
            },
            run: Run::of(&table[seed].cells),
            highlight: self.highlight(table, seed),
            prize: self.prize(id),
            decision: line.decided_by.filter(|_| is_shown).map(super::standings::decision),
            facts: facts.into_iter().filter(|fact| !fact.is_empty()).collect(),
            now: self.now_of(id),
            unit: self.unit(),
            sum: self.keizer_sum(seed),
            figures: self.figures(table, standings, seed),
            turns,
        })
    }

    /// What a player should be doing, until the tournament has finished.
    pub fn now_of(&self, id: EntryId) -> Option<Now> {
        let (tournament, seed) = (self.tournament, self.derived.seed(id)?);
        let is_playing = || self.derived.progress().unfinished.iter().any(|game| game.includes(id));
        match tournament.play() {
            _ if tournament.entries()[&id].has_moved && !is_playing() => Some(Now {
                when: "Now".into(),
                headline: "In another section".into(),
                color: None,
                detail: String::new(),
            }),
            _ if tournament.status().finished => None,
            Play::DropIn(drop_in) => Some(self.now_in_drop_in(drop_in, id)),
            Play::Knockout(_) => self.now_in_knockout(id, seed),
            Play::Swiss(_) | Play::RoundRobin(_) | Play::Keizer(_) | Play::Teams(_) => {
                self.now_in_round(id, &self.turns(id))
            }
        }
    }

    fn prize(&self, id: EntryId) -> Option<(usize, String)> {
        let winners = self.tournament.status().finished.then(|| self.prize_winners())?;
        let team =
            self.tournament.entries()[&id].team.filter(|_| self.tournament.has_taken_part(id));
        let own = winners.rows.iter().find(|row| row.id == id).map(|row| (row.rank, row.is_shared));
        let of_team = winners.team_rows().iter().find(|row| Some(row.team.id) == team);
        let (rank, is_shared) = own.or(of_team.map(|row| (row.rank, row.is_shared)))?;
        let words = match (rank, is_shared) {
            (rank, _) if winners.is_provisional => format!("Provisional {} place", ordinal(rank)),
            _ if self.has_playoff => {
                before_the_playoff(&format!("{} place", place_words(rank, is_shared)))
            }
            (1, false) => "Champion".to_owned(),
            (1, true) => "Joint champion".to_owned(),
            _ => format!("{} place", place_words(rank, is_shared)),
        };
        Some((rank, words + &or_blank(of_team.map(|row| format!(" with {}", row.team.name)))))
    }

    fn at_board(&self, when: String, game: GameView, id: EntryId) -> Now {
        let (board, start) = self.table_and_time(game.round, game.board);
        let start = or_blank(start.map(|start| format!(", at {start}")));
        let detail = format!("against {}{start}", self.names.of(game.opponent_of(id)));
        Now { when, headline: format!("Board {board}"), color: Some(game.color_of(id)), detail }
    }

    fn now_in_round(&self, id: EntryId, turns: &[Turn]) -> Option<Now> {
        let round = self.derived.progress().round;
        let (tournament, when) = (self.tournament, format!("Round {round}"));
        let own: Vec<_> = self.derived.games_of(id).filter(|game| game.round == round).collect();
        let game = own.iter().find(|game| game.state() == Report::Playing).or(own.last());
        let when = match game.filter(|_| tournament.rules().has_matches()) {
            Some(game) => format!("{when}, game {}", game.place + 1),
            None => when,
        };
        Some(match game {
            Some(&game) if game.state() == Report::Playing => self.at_board(when, game, id),
            Some(&game) => {
                let seat = self.at_board(when, game, id);
                Now {
                    when: format!("{} · {} · {}", seat.when, seat.headline, game.color_of(id)),
                    headline: turns.get(tournament.column_of(game))?.result.to_owned(),
                    color: None,
                    ..seat
                }
            }
            None => {
                let bye = turns.get(round.checked_sub(1)? * tournament.rules().games_per_round)?;
                Now { when, headline: bye.result.to_owned(), color: None, detail: String::new() }
            }
        })
    }

    fn now_in_knockout(&self, id: EntryId, seed: Seed) -> Option<Now> {
        self.tournament.rounds().first_key_value()?;
        if let Some(game) = self.derived.games_of(id).find(|game| game.state() == Report::Playing) {
            return Some(self.at_board(format!("Round {}", game.round), game, id));
        }
        let headline =
            self.derived.progress().exits[seed.0].map_or("Still in".to_owned(), |round| {
                if round == 0 {
                    "Not in the draw".to_owned()
                } else {
                    format!("Out in round {round}")
                }
            });
        Some(Now { when: "Now".to_owned(), headline, color: None, detail: String::new() })
    }

    fn now_in_drop_in(&self, drop_in: &DropIn, id: EntryId) -> Now {
        let when = if drop_in.is_paused() { "Play is paused" } else { "Now" }.to_owned();
        let (headline, detail) = match self.activities()(id) {
            Activity::Playing(game) => return self.at_board(when, game, id),
            Activity::Waiting { place, seconds } => (
                format!("{} in the queue", ordinal(place)),
                format!("Waiting {}", minutes(seconds)),
            ),
            Activity::OnBreak => ("On a break".into(), "Tell the coach when you are ready.".into()),
            Activity::Done => ("All games played".into(), String::new()),
            Activity::Away if drop_in.places_left_at_close(self.now).is_some() => {
                ("No more games for now".into(), String::new())
            }
            Activity::Away => ("Not checked in".into(), "Tell the coach when you arrive.".into()),
        };
        Now { when, headline, color: None, detail }
    }

    fn turns(&self, id: EntryId) -> Vec<Turn> {
        let table = self.derived.table();
        let Some(seed) = self.derived.seed(id) else { return Vec::new() };
        let rounds = table[seed].cells.len();
        let mut turns: Vec<_> = (1..=rounds).map(|round| self.turn(table, seed, round)).collect();
        let own = self.derived.games_of(id).filter(|game| game.counts_for(id));
        for (index, game) in own.enumerate().filter(|(_, game)| game.state() == Report::Owed) {
            turns[if game.occupancy.is_some() { index } else { self.tournament.column_of(game) }]
                .result = "Make-up game owed";
        }
        turns
    }

    /// A result in words, with its tone for the stylesheet.
    pub(super) fn result_words(&self, cell: Cell) -> (&'static str, &'static str) {
        match cell {
            Cell::Played { outcome: Outcome::Win, .. } => ("Won", "won"),
            Cell::Played { outcome: Outcome::Draw, .. } => ("Drew", "drew"),
            Cell::Played { outcome: Outcome::Loss, .. } => ("Lost", "lost"),
            Cell::Forfeit { won: true, .. } => ("Won by forfeit", "forfeit"),
            Cell::Forfeit { won: false, .. } => ("Lost by forfeit", "forfeit"),
            Cell::Open { .. } => ("No result yet", "open"),
            Cell::Bye(kind) => (self.tournament.rules().bye_name(kind), "bye"),
        }
    }

    /// One cell of a crosstable, in words.
    pub(super) fn turn(&self, table: &Crosstable, player: Seed, round: usize) -> Turn {
        let cell = table[player].cells[round - 1];
        let rules = self.tournament.rules();
        let in_match = rules.has_matches().then(|| table.as_part_of_match(player, round - 1));
        let bye = self.tournament.byes().get(&(round, table[player].id));
        let (result, tone) = match cell {
            Cell::Bye(_) if bye.is_some_and(Bye::is_at_a_board) => ("Won by forfeit", "forfeit"),
            Cell::Bye(_) if in_match == Some(Cell::Bye(ByeKind::Pairing)) => {
                (rules.bye_name(ByeKind::Pairing), "bye")
            }
            _ => self.result_words(cell),
        };
        Turn {
            round,
            opponent: cell.scheduled().map(|(seed, color)| (self.player(table[seed].id), color)),
            result,
            points: match cell {
                Cell::Open { .. } => None,
                Cell::Bye(_) if rules.has_values() => None,
                _ => Some(table.scoring.points(cell)),
            },
            tone,
        }
    }
}
