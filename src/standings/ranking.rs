//! Sorts by points, then lets each tie-break act inside the groups that are still level
//! (article 4.2).

use std::{cmp::Reverse, ops::Range};

use super::{
    Measure, Performance, RankingMethod, Score, TieBreak, Value, Working,
    context::Context,
    direct_encounter, keizer, performance,
    tie_break::{Basis, Best},
};
use crate::{
    chess::{ByeKind, Cell, Color, Crosstable, Points, Scale, Seed},
    pairing,
};

/// A ranked table, which can show the working behind each figure.
pub struct Standings {
    context: Context,
    tie_breaks: Vec<TieBreak>,
    dropped: Vec<Dropped>,
    /// Those with a place, and then the rest.
    lines: Vec<Line>,
    /// Each seed's index among the lines.
    places: Vec<usize>,
}

/// One player's row in the standings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub player: Seed,
    /// From 1. After two players who share 3 comes 5.
    pub rank: usize,
    pub is_shared: bool,
    /// False for a player who has left for another section. Their rank follows everyone else's.
    pub has_place: bool,
    pub points: Points,
    /// What the ranking goes by, which outside drop-in play is the points.
    pub score: Score,
    /// One for each of [`Standings::tie_breaks`]. A player with none ranks last by that one.
    pub values: Vec<Option<Value>>,
    /// The last tie-break that separated the player from someone on the same points.
    pub decided_by: Option<TieBreak>,
    /// Open games count, and forfeits do not.
    pub whites: usize,
    pub blacks: usize,
    pub performance: Option<Performance>,
}

/// A tie-break that was asked for and takes no part in the ranking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dropped {
    pub tie_break: TieBreak,
    pub reason: DropReason,
}

/// Why a tie-break cannot be used in a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DropReason {
    SomeoneIsUnrated,
    RoundRobin,
}

impl Standings {
    /// Ranks as if the event had exactly the table's rounds.
    ///
    /// ```
    /// use nextboard::standings::{Standings, RankingMethod, TieBreak};
    /// use nextboard::chess::{Cell, Color, Crosstable, EntryId, GameResult, Row, Scale, Scoring, Seed};
    ///
    /// let result = Some(GameResult::Win(Color::Black));
    /// let row = |id, opponent, color| Row {
    ///     id: EntryId(id),
    ///     rating: None,
    ///     cells: vec![Cell::of_game(Seed(opponent), color, result)],
    /// };
    /// let rows = vec![row(1, 1, Color::White), row(2, 0, Color::Black)];
    /// let table = Crosstable { scoring: Scoring::STANDARD, rows };
    ///
    /// let standings = Standings::new(&table, &TieBreak::DEFAULT, Scale::Grade, RankingMethod::Swiss);
    /// assert_eq!(standings.lines()[0].player, Seed(1));
    /// ```
    pub fn new(
        table: &Crosstable,
        wanted: &[TieBreak],
        scale: Scale,
        method: RankingMethod,
    ) -> Self {
        Self::ranked(Context::new(table, scale, method), wanted)
    }

    /// Ranks players by how long they lasted. `exits` has the round in which each seed went out.
    /// Those who went out together share a rank.
    pub fn of_knockout(table: &Crosstable, scale: Scale, exits: Vec<Option<usize>>) -> Self {
        let mut context = Context::new(table, scale, RankingMethod::Knockout);
        context.exits = exits;
        Self::ranked(context, &[])
    }

    /// Ranks players by their Keizer scores. Equal scores share a rank.
    pub fn of_keizer(
        table: &Crosstable,
        scale: Scale,
        settings: pairing::keizer::Settings,
    ) -> Self {
        // As in an all-play-all, a round without an opponent is no part of a performance.
        let mut context = Context::new(table, scale, RankingMethod::RoundRobin);
        context.keizer = Some(keizer::Standings::new(table, settings));
        Self::ranked(context, &[])
    }

    fn ranked(context: Context, wanted: &[TieBreak]) -> Self {
        let (mut tie_breaks, mut dropped) = (Vec::new(), Vec::new());
        for &tie_break in wanted {
            match drop_reason(&context, tie_break) {
                Some(reason) => dropped.push(Dropped { tie_break, reason }),
                None => tie_breaks.push(tie_break),
            }
        }
        let lines = rank(&context, &tie_breaks, context.table.seeds());
        Self::of_lines(context, tie_breaks, dropped, lines)
    }

    /// Ranks again without these players. Their games still count for their opponents.
    pub fn without(self, gone: &[Seed]) -> Self {
        if gone.is_empty() {
            return self;
        }
        let Self { context, tie_breaks, dropped, .. } = self;
        let staying = context.table.seeds().filter(|seed| !gone.contains(seed));
        let mut lines = rank(&context, &tie_breaks, staying);
        let (ahead, rest) = (lines.len(), rank(&context, &tie_breaks, gone.iter().copied()));
        let unplace = |line: Line| Line { rank: ahead + line.rank, has_place: false, ..line };
        lines.extend(rest.into_iter().map(unplace));
        Self::of_lines(context, tie_breaks, dropped, lines)
    }

    fn of_lines(
        context: Context,
        tie_breaks: Vec<TieBreak>,
        dropped: Vec<Dropped>,
        lines: Vec<Line>,
    ) -> Self {
        let mut places = vec![0; lines.len()];
        for (place, line) in lines.iter().enumerate() {
            places[line.player.0] = place;
        }
        Self { context, tie_breaks, dropped, lines, places }
    }

    /// The crosstable that was ranked.
    pub fn table(&self) -> &Crosstable {
        &self.context.table
    }

    /// In a Keizer season, the scores and their sums.
    pub fn keizer(&self) -> Option<&keizer::Standings> {
        self.context.keizer.as_ref()
    }

    /// A player's points, without those for absences from a Keizer season, which have no limit.
    pub fn game_points(&self, player: Seed) -> Points {
        let is_absence =
            |cell: &&Cell| matches!(cell, Cell::Bye(ByeKind::HalfPoint | ByeKind::FullPoint));
        let earned = self.table()[player].cells.iter().filter(|cell| !is_absence(cell));
        match self.keizer() {
            Some(_) => earned.map(|&cell| self.table().scoring.points(cell)).sum(),
            None => self.line(player).points,
        }
    }

    /// What a player adds to a school's total over so many `sections`: their points, or in a Keizer
    /// season on its own their score as it is shown. Two seasons' scores cannot be compared.
    pub fn contribution(&self, player: Seed, sections: usize) -> Points {
        match self.keizer().filter(|_| sections == 1) {
            Some(season) => Points::from_tenths((season.line(player).score.sixths() * 10 + 3) / 6),
            None => self.game_points(player),
        }
    }

    /// Whether a player has nothing to show for a place that goes by points.
    pub(super) fn is_scoreless(&self, player: Seed) -> bool {
        let goes_by_points =
            self.keizer().is_none() && self.context.method != RankingMethod::Knockout;
        goes_by_points && self.line(player).points == Points::ZERO
    }

    /// Whether a player has done anything for their place: scored, been in a knockout's draw, or
    /// played a game in a Keizer season.
    pub fn is_earned(&self, player: Seed) -> bool {
        match self.keizer() {
            Some(season) => season.line(player).games > 0,
            None => {
                !self.is_scoreless(player) && self.context.exits.get(player.0) != Some(&Some(0))
            }
        }
    }

    /// What drop-in players were ranked by. Anywhere else it is points.
    pub fn measure(&self) -> Measure {
        if let RankingMethod::DropIn(it) = self.context.method { it } else { Measure::Points }
    }

    /// The lines that have a place, best first. Players who share a rank are in seed order.
    pub fn lines(&self) -> &[Line] {
        &self.lines[..self.lines.partition_point(|line| line.has_place)]
    }

    /// The same, followed by those of the players who have no place.
    pub fn all_lines(&self) -> &[Line] {
        &self.lines
    }

    /// Finds one player's line.
    pub fn line(&self, player: Seed) -> &Line {
        &self.lines[self.places[player.0]]
    }

    /// The tie-breaks that made the ranking: those asked for, less the dropped.
    pub fn tie_breaks(&self) -> &[TieBreak] {
        &self.tie_breaks
    }

    /// The tie-breaks that were asked for and could not be used.
    pub fn dropped(&self) -> &[Dropped] {
        &self.dropped
    }

    /// The total of [`working`](Self::working), for any tie-break.
    pub fn value(&self, player: Seed, tie_break: TieBreak) -> Option<Value> {
        match self.step(player, tie_break) {
            Some(step) => self.line(player).values[step],
            None => self.context.working(player, tie_break).total,
        }
    }

    /// Shows how a player's figure was reached. For any tie-break, in the ranking or not. That of
    /// [`TieBreak::Performance`] is the working of [`Line::performance`]. A direct encounter that
    /// is not in the ranking is taken as coming straight after points.
    pub fn working(&self, player: Seed, tie_break: TieBreak) -> Working {
        match self.step(player, tie_break) {
            Some(step) if tie_break.is_direct_encounter() => {
                let own = self.line(player);
                let level = self.lines.iter().filter(|line| line.is_level_with(own, step));
                let mut group: Vec<Seed> = level.map(|line| line.player).collect();
                group.sort_unstable();
                direct_encounter::Rule::new(&self.context, tie_break).working(player, &group)
            }
            _ => self.context.working(player, tie_break),
        }
    }

    /// Where a tie-break is in the ranking. Of a direct encounter listed twice, it is the last
    /// that separated the player from anyone, or else the first.
    fn step(&self, player: Seed, tie_break: TieBreak) -> Option<usize> {
        let steps =
            || (0..self.tie_breaks.len()).filter(|&step| self.tie_breaks[step] == tie_break);
        let values = &self.line(player).values;
        steps().rfind(|&step| values[step] != Some(Value::ZERO)).or_else(|| steps().next())
    }
}

fn drop_reason(context: &Context, tie_break: TieBreak) -> Option<DropReason> {
    let is_anyone_unrated = || context.table.rows.iter().any(|row| row.rating.is_none());
    match tie_break.basis() {
        Basis::Ratings => is_anyone_unrated().then_some(DropReason::SomeoneIsUnrated),
        Basis::Opponents => {
            (context.method == RankingMethod::RoundRobin).then_some(DropReason::RoundRobin)
        }
        Basis::Encounter | Basis::Results | Basis::Seed => None,
    }
}

/// Every sort is stable, which keeps each level group in seed order.
fn rank(
    context: &Context,
    tie_breaks: &[TieBreak],
    players: impl Iterator<Item = Seed>,
) -> Vec<Line> {
    let mut lines: Vec<Line> = players.map(|seed| Line::new(context, seed)).collect();
    lines.sort_by_key(|line| Reverse(line.score));
    for (step, &tie_break) in tie_breaks.iter().enumerate() {
        for group in level_groups(&lines, step) {
            break_tie(context, &mut lines[group], tie_break);
        }
    }
    for group in level_groups(&lines, tie_breaks.len()) {
        for line in &mut lines[group.clone()] {
            (line.rank, line.is_shared) = (group.start + 1, group.len() > 1);
        }
    }
    lines
}

fn level_groups(lines: &[Line], steps: usize) -> Vec<Range<usize>> {
    let mut end = 0;
    let groups = lines.chunk_by(|one, next| one.is_level_with(next, steps)).map(|group| {
        end += group.len();
        end - group.len()..end
    });
    groups.collect()
}

fn break_tie(context: &Context, group: &mut [Line], tie_break: TieBreak) {
    let players: Vec<Seed> = group.iter().map(|line| line.player).collect();
    let values: Vec<Option<Value>> = if tie_break.is_direct_encounter() {
        let places = direct_encounter::Rule::new(context, tie_break).places(&players);
        places.into_values().map(Some).collect()
    } else {
        players.iter().map(|&player| context.working(player, tie_break).total).collect()
    };
    let separates = values.iter().any(|&value| value != values[0]);
    for (line, value) in group.iter_mut().zip(values) {
        line.values.push(value);
        if separates {
            line.decided_by = Some(tie_break);
        }
    }
    let latest = |line: &Line| line.values.last().copied().flatten();
    match tie_break.best() {
        Best::Lowest => group.sort_by_key(latest),
        Best::Highest => group.sort_by_key(|line| Reverse(latest(line))),
    }
}

impl Line {
    /// Not yet ranked.
    fn new(context: &Context, player: Seed) -> Self {
        let colors = || context.cells(player).filter_map(Cell::meeting).map(|(_, color)| color);
        Self {
            player,
            rank: 0,
            is_shared: false,
            has_place: true,
            points: context.points(player),
            score: context.score(player),
            values: Vec::new(),
            decided_by: None,
            whites: colors().filter(|&color| color == Color::White).count(),
            blacks: colors().filter(|&color| color == Color::Black).count(),
            performance: performance::of(context, player),
        }
    }

    /// On points and on the first `steps` tie-breaks.
    fn is_level_with(&self, other: &Self, steps: usize) -> bool {
        (self.has_place, self.score) == (other.has_place, other.score)
            && self.values[..steps] == other.values[..steps]
    }
}
