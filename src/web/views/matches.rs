//! A round of team matches, each as a card of its boards.

use std::collections::HashSet;

use super::{BoardView, Player, TeamName, View};
use crate::{
    chess::{
        ByeKind, Cell, Color, EntryId, Points,
        teams::{BoardResult, TeamId},
    },
    english::{count, ordinal},
    tournament::{Card, MatchId, Report, TeamFormat, TeamResults, Teams, WrongOrder},
    wording::{Sentence, unit_words},
};

/// A round's matches, and the teams that have none.
pub struct TeamRoundView {
    pub matches: Vec<MatchView>,
    pub byes: Vec<TeamByeView>,
    /// What a round without a match is worth can be chosen, as it can in a Swiss.
    pub has_byes: bool,
}

/// One match, ready to show. Each pair of things in it has the first team's first.
pub struct MatchView {
    pub id: MatchId,
    pub round: usize,
    pub table: usize,
    pub sides: [TeamSide; 2],
    pub boards: Vec<MatchBoard>,
    /// "2½–1½", or empty until a board has a result.
    pub score: String,
    /// "2 boards to go", "Oak wins" and the like. Empty before any result.
    pub state: String,
    /// No game has been played, so it can still be forfeited.
    pub is_unplayed: bool,
    /// A game is still going on, or is yet to start.
    pub is_playing: bool,
    /// What is wrong with the line-ups, for organisers.
    pub warnings: Vec<String>,
}

/// One of a match's two teams.
pub struct TeamSide {
    pub team: TeamName,
    pub won: bool,
    /// It has nobody at a board.
    pub is_absent: bool,
    pub has_left: bool,
    /// Those who are here and have no board.
    pub reserves: Vec<Player>,
}

/// One board of a match.
pub struct MatchBoard {
    /// Its number in the room.
    pub number: usize,
    /// "2nd", where its place in the match is not its number.
    pub place: String,
    /// Each team's player, if it has one, and colour.
    pub seats: [(Option<Player>, Color); 2],
    pub game: Option<BoardView>,
    /// "1–0", or empty until it has a result.
    pub score: String,
}

/// A team with no match in a round.
pub struct TeamByeView {
    pub team: TeamName,
    pub kind: ByeKind,
    pub label: &'static str,
    /// "1 match point", or empty.
    pub worth: String,
    pub reasons: Vec<Sentence>,
}

impl MatchView {
    /// "Oak v Elm".
    pub fn title(&self) -> String {
        format!("{} v {}", self.sides[0].team.name, self.sides[1].team.name)
    }

    /// Its first game, by which its colours are swapped.
    pub fn first_game(&self) -> Option<&BoardView> {
        self.boards.iter().find_map(|board| board.game.as_ref())
    }
}

impl View<'_> {
    /// `None` unless teams play.
    pub fn team_round(&self, round: usize) -> Option<TeamRoundView> {
        let (way, results) = self.teams()?;
        let cards = results.cards_in(round);
        let is_free = |team: &TeamId| !cards.iter().any(|card| card.teams.contains(team));
        let free = results.table.rows.iter().map(|row| row.id).filter(is_free);
        let is_shown = |team: &TeamId| {
            way.state().byes.contains_key(&(round, *team)) || !way.has_left(&results.squads[team])
        };
        let mut byes: Vec<_> =
            free.filter(is_shown).map(|it| self.team_bye(way, round, it)).collect();
        byes.sort_by_key(|bye| bye.kind != ByeKind::Pairing);
        let matches = cards.iter().map(|card| self.team_match(way, results, card)).collect();
        Some(TeamRoundView { matches, byes, has_byes: way.options().format == TeamFormat::Swiss })
    }

    /// Those who are here for a round's matches and have no board.
    pub(super) fn reserves_in(&self, round: usize) -> HashSet<EntryId> {
        let Some((way, results)) = self.teams() else { return HashSet::new() };
        let sides = results.cards_in(round).iter().flat_map(|card| [(card, 0), (card, 1)]);
        sides
            .flat_map(|(card, side)| way.reserves(card, side, &results.squads[&card.teams[side]]))
            .collect()
    }

    /// What a round without a match is called.
    pub(super) fn team_bye_name(&self, way: &Teams, kind: ByeKind) -> &'static str {
        let is_free = way.options().format != TeamFormat::Swiss && kind == ByeKind::ZeroPoint;
        if is_free { "Free round" } else { way.rules().bye_name(kind) }
    }

    fn team_bye(&self, way: &Teams, round: usize, team: TeamId) -> TeamByeView {
        let bye = way.state().byes.get(&(round, team));
        let kind = bye.map_or(ByeKind::ZeroPoint, |bye| bye.kind);
        let scoring = way.options().scoring(way.settings().scoring);
        let points = scoring.of_rounds(scoring.primary).points(Cell::Bye(kind));
        TeamByeView {
            team: self.team(team),
            kind,
            label: self.team_bye_name(way, kind),
            worth: if points > Points::ZERO {
                unit_words(points, scoring.primary)
            } else {
                String::new()
            },
            reasons: bye.map(|bye| self.reason(&bye.reason)).unwrap_or_default(),
        }
    }

    /// One match with its boards.
    pub fn team_match(&self, way: &Teams, results: &TeamResults, card: &Card) -> MatchView {
        let has_begun = card.boards.iter().any(|board| board.result(0) != BoardResult::Open);
        let score = results.score(card).filter(|_| has_begun);
        let open = card.games().filter(|game| game.result.is_none()).count();
        let is_playing = card.games().any(|game| game.state() == Report::Playing);
        let winner = score.filter(|[a, b]| open == 0 && a != b).map(|[a, b]| usize::from(b > a));
        let side = |side: usize| {
            let (team, line_up) = (card.teams[side], card.line_up(side));
            let reserves = way.reserves(card, side, &results.squads[&team]);
            let reserves = reserves.into_iter().map(|player| self.player(player)).collect();
            TeamSide {
                team: self.team(team),
                won: winner == Some(side),
                is_absent: line_up.iter().all(Option::is_none),
                has_left: way.has_left(&results.squads[&team]),
                reserves,
            }
        };
        // A squad may have been put in another order since its match was played.
        let warning = |side: usize| {
            let team = Some(card.teams[side]).filter(|_| open > 0 || way.is_by_hand(card, side))?;
            Some(
                WrongOrder::of(&card.line_up(side), &results.squads[&team])?
                    .words(team, self.names),
            )
        };
        let is_unplayed = !card.boards.iter().any(|board| board.is_played());
        let state = match winner.map(|side| self.names.team(card.teams[side])) {
            _ if open > 0 && !is_playing => format!("{} owed", count(open, "game")),
            _ if score.is_none() => String::new(),
            _ if open > 0 => format!("{} to go", count(open, "board")),
            Some(winner) if is_unplayed => format!("{winner} wins by forfeit"),
            Some(winner) => format!("{winner} wins"),
            None if score == Some([Points::ZERO; 2]) => "Both forfeited".to_owned(),
            None => "Drawn".to_owned(),
        };
        MatchView {
            id: card.id,
            round: card.round,
            table: card.table,
            sides: [0, 1].map(side),
            boards: (0..card.boards.len())
                .map(|place| self.match_board(way, card, place))
                .collect(),
            score: super::or_blank(score.map(|[first, second]| format!("{first}–{second}"))),
            state,
            is_unplayed,
            is_playing,
            warnings: [0, 1].into_iter().filter_map(warning).collect(),
        }
    }

    fn match_board(&self, way: &Teams, card: &Card, place: usize) -> MatchBoard {
        let (board, color) = (card.boards[place], way.options().color_on(place));
        let (number, _) = self.table_and_time(card.round, way.board_at(card.table, place));
        let place = if number == place + 1 { String::new() } else { ordinal(place + 1) };
        let is_reversed = color == Color::Black;
        let game =
            board.game.map(|it| BoardView { is_reversed, place: place.clone(), ..self.board(it) });
        let score = match &game {
            Some(game) => game.score_in_match(),
            None => board.players.map(|it| usize::from(it.is_some()).to_string()).join("–"),
        };
        let seat = |side: usize, color| (board.players[side].map(|id| self.player(id)), color);
        MatchBoard { number, place, seats: [seat(0, color), seat(1, !color)], game, score }
    }
}
