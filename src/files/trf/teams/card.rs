//! Seats the players of one match at its boards, and reads each board's result.

use super::{
    Cause, LineUp, Warning,
    fixtures::Fixtures,
    records::{Claim, Detail},
};
use crate::{
    chess::{
        Color, EntryId, Seed,
        teams::{BoardResult, Match, TeamId},
    },
    files::trf::{
        Error,
        player_line::{self, Entry},
    },
};

/// One team's side of a match, as the file tells it.
pub struct Side<'a> {
    fixtures: &'a Fixtures<'a>,
    round: usize,
    team: Seed,
}

/// Reads the match between two sides, with the line-up of each.
pub fn read(
    sides: [Side<'_>; 2],
    board_colors: &[Color],
    warnings: &mut Vec<Warning>,
) -> Result<[(Match, LineUp); 2], Error> {
    let line_ups = seat(&sides, board_colors.len(), warnings)?;
    let color_of = |side: usize| sides[side].color(&line_ups[side], board_colors);
    let color = color_of(0).or(color_of(1).map(|color| !color)).unwrap_or(Color::White);
    let is_unstarted = sides.iter().all(Side::is_blank);
    let side = |side: usize, color| {
        let (ours, line_up) = (&sides[side], &line_ups[side]);
        let boards = ours.results(line_up, is_unstarted)?;
        Ok::<_, Error>((Match { opponent: sides[1 - side].team, color, boards }, line_up.clone()))
    };
    Ok([side(0, color)?, side(1, !color)?])
}

/// One line-up leads: a stated one, or else the longer in squad order. The other, unless it is
/// stated too, follows from who faced whom.
fn seat(
    sides: &[Side<'_>; 2],
    boards: usize,
    warnings: &mut Vec<Warning>,
) -> Result<[LineUp; 2], Error> {
    let mut stated = [sides[0].stated_line_up(boards)?, sides[1].stated_line_up(boards)?];
    let weight = |side: usize| (stated[side].is_some(), sides[side].present().count());
    let lead = usize::from(weight(1) > weight(0));
    let (leader, follower) = (&sides[lead], &sides[1 - lead]);
    let is_guess = stated[lead].is_none();
    let leading = match stated[lead].take() {
        Some(line_up) => line_up,
        None => leader.padded(leader.present().map(Some).collect(), boards)?,
    };
    let following = match stated[1 - lead].take() {
        Some(line_up) => line_up,
        None => follower.facing(&leading)?,
    };
    leader.check(&leading, &following)?;
    follower.check(&following, &leading)?;
    if is_guess && !following.iter().flatten().copied().eq(follower.present()) {
        let (round, followed, other) = (leader.round, leader.id(), follower.id());
        warnings.push(Warning::BoardOrder { round, followed, other });
    }
    Ok(if lead == 0 { [leading, following] } else { [following, leading] })
}

impl<'a> Side<'a> {
    /// A team in a round in which it has a match.
    pub fn new(fixtures: &'a Fixtures<'a>, round: usize, team: Seed) -> Self {
        Self { fixtures, round, team }
    }

    /// How many boards this side shows that a match has at least.
    pub fn boards_used(&self) -> usize {
        self.present().count().max(self.listed().map_or(0, |(_, players)| players.len()))
    }

    /// Those with an opponent or a win by forfeit, in squad order.
    fn present(&self) -> impl Iterator<Item = usize> {
        let squad = self.fixtures.squads[self.team.0].iter().copied();
        squad.filter(|&it| matches!(self.entry(it), Entry::Game { .. } | Entry::WinWithoutOpponent))
    }

    fn stated_line_up(&self, boards: usize) -> Result<Option<LineUp>, Error> {
        let Some((line, players)) = self.listed() else { return Ok(None) };
        let member = |player: EntryId| {
            let seed = self.fixtures.field.seed(player).map_err(|cause| cause.at(line))?;
            let is_member = self.fixtures.squads[self.team.0].contains(&seed.0);
            is_member
                .then_some(seed.0)
                .ok_or(Cause::NotInSquad { team: self.id(), player }.at(line))
        };
        let line_up = players.iter().map(|player| player.map(member).transpose());
        self.padded(line_up.collect::<Result<_, _>>()?, boards).map(Some)
    }

    fn padded(&self, mut line_up: LineUp, boards: usize) -> Result<LineUp, Error> {
        if line_up.iter().skip(boards).any(Option::is_some) {
            return Err(self.too_many());
        }
        line_up.resize(boards, None);
        Ok(line_up)
    }

    /// Seats each player opposite their opponent, and the rest at the boards that nobody took.
    fn facing(&self, theirs: &LineUp) -> Result<LineUp, Error> {
        let mut unopposed = self.present().filter(|&player| self.opponent(player).is_none());
        let seat = |&other: &Option<usize>| match other.map(|other| (other, self.entry(other))) {
            Some((other, Entry::Game { .. })) => self.opponent(other),
            Some((_, Entry::WinWithoutOpponent)) => None,
            _ => unopposed.next(),
        };
        let line_up = theirs.iter().map(seat).collect();
        if unopposed.next().is_some() { Err(self.too_many()) } else { Ok(line_up) }
    }

    /// Checks that everyone present sits once, opposite their opponent or else opposite nobody.
    fn check(&self, ours: &LineUp, theirs: &LineUp) -> Result<(), Error> {
        let is_placed = |player: usize| {
            let mut boards = (0..ours.len()).filter(|&board| ours[board] == Some(player));
            let (Some(board), None) = (boards.next(), boards.next()) else { return false };
            match self.opponent(player) {
                Some(opponent) => theirs[board] == Some(opponent),
                None => theirs[board].is_none_or(|it| self.entry(it) != Entry::WinWithoutOpponent),
            }
        };
        self.present().find(|&player| !is_placed(player)).map_or(Ok(()), |player| {
            let player = self.fixtures.field.lines[player].start;
            Err(Cause::LineUpDisagrees { round: self.round, team: self.id(), player }
                .at(self.line()))
        })
    }

    /// The team's colour on board 1, from a record or else from the first game that shows it.
    fn color(&self, line_up: &LineUp, board_colors: &[Color]) -> Option<Color> {
        let by_game = line_up.iter().zip(board_colors).find_map(|(&player, &first_named)| {
            let Entry::Game { color, .. } = self.entry(player?) else { return None };
            color.map(|color| if first_named == board_colors[0] { color } else { !color })
        });
        by_game.or(self.claims().find_map(|claim| match claim.detail {
            Detail::Forfeit { color, .. } => Some(color),
            Detail::Summary { color, .. } => color,
            Detail::Nothing | Detail::LineUp(_) => None,
        }))
    }

    fn results(&self, line_up: &LineUp, is_unstarted: bool) -> Result<Vec<BoardResult>, Error> {
        let result = |player: &Option<usize>| match player.map(|player| self.entry(player)) {
            Some(Entry::Game { result: player_line::Claim::Played(outcome), .. }) => {
                BoardResult::Played(outcome)
            }
            Some(Entry::Game { result: player_line::Claim::Forfeit { won }, .. }) => {
                BoardResult::Forfeit { won }
            }
            Some(Entry::Game { result: player_line::Claim::Open, .. }) => BoardResult::Open,
            Some(Entry::WinWithoutOpponent) => BoardResult::Forfeit { won: true },
            _ => BoardResult::Forfeit { won: false },
        };
        let mut boards: Vec<BoardResult> = line_up.iter().map(result).collect();
        if is_unstarted {
            boards.fill(BoardResult::Open);
        }
        for claim in self.claims() {
            let Detail::Forfeit { won, .. } = claim.detail else { continue };
            let fits = |&it: &BoardResult| {
                [won, false].map(|won| BoardResult::Forfeit { won }).contains(&it)
            };
            if !boards.iter().all(fits) {
                let (round, team) = (self.round, self.id());
                return Err(Cause::ForfeitDisagrees { round, team }.at(claim.line));
            }
            // Where the players' lines say who came, that stands. The match counts the same.
            if !boards.contains(&BoardResult::Forfeit { won }) {
                boards.fill(BoardResult::Forfeit { won });
            }
        }
        Ok(boards)
    }

    /// Whether nothing at all is entered for the match but who is in it.
    fn is_blank(&self) -> bool {
        self.fixtures.entries(self.round, self.team).all(|entry| entry == Entry::Empty)
            && !self.claims().any(|claim| matches!(claim.detail, Detail::Forfeit { .. }))
    }

    /// The line and the players of the team's last `300` record.
    fn listed(&self) -> Option<(usize, &[Option<EntryId>])> {
        self.claims().rev().find_map(|claim| match &claim.detail {
            Detail::LineUp(players) => Some((claim.line, &players[..])),
            _ => None,
        })
    }

    fn claims(&self) -> impl DoubleEndedIterator<Item = &Claim> {
        self.fixtures.claims(self.round, self.team).iter().copied()
    }

    fn entry(&self, player: usize) -> Entry {
        self.fixtures.field.lines[player].entry(self.round)
    }

    fn opponent(&self, player: usize) -> Option<usize> {
        let Entry::Game { opponent, .. } = self.entry(player) else { return None };
        self.fixtures.field.seed(opponent).ok().map(|seed| seed.0)
    }

    fn too_many(&self) -> Error {
        Cause::TooManySeated { round: self.round, team: self.id() }.at(self.line())
    }

    /// The line to blame for a line-up: its own record, or else the team's.
    fn line(&self) -> usize {
        self.listed().map_or(self.fixtures.teams[self.team.0].squad.line, |(line, _)| line)
    }

    fn id(&self) -> TeamId {
        self.fixtures.teams[self.team.0].id
    }
}
