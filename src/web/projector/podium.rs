//! A podium on the big screen: that of the standings, or three places of one prize.

use crate::{
    chess::limits::PODIUM,
    english::ordinal,
    web::views::{PrizeView, SectionView, StandingRow, TeamRow, View, WinnerView},
    wording::{before_the_playoff, place_words},
};

/// As many names as one step has room for.
const NAMES_ON_A_STEP: usize = 6;

/// Up to three places, the first first.
pub struct Podium {
    /// The prize's name. The plain top three have none.
    pub title: Option<String>,
    pub steps: Vec<Step>,
    pub is_provisional: bool,
}

/// One place, which several players may share.
pub struct Step {
    pub rank: usize,
    /// "1st", "Joint 1st", or "Winner" for a prize with one place.
    pub place: String,
    /// Empty while it is covered, so that the page cannot give them away.
    pub names: Vec<String>,
    pub score: String,
}

impl Podium {
    /// The top of the standings.
    pub fn of_standings(view: &View) -> Self {
        let winners = view.prize_winners();
        let step = |level: &[StandingRow]| {
            let first = &level[0];
            let score = match &winners.measure {
                _ if view.tournament.rules().has_bracket() => String::new(),
                Some(measure) => format!("{measure}: {}", first.score),
                None => score_words(&first.total, first.is_on_tie_break),
            };
            let place = place_words(first.rank, first.is_shared);
            Step { rank: first.rank, place, names: names(level.iter().map(|row| &row.name)), score }
        };
        let team_step = |level: &[TeamRow]| {
            let first = &level[0];
            let score = score_words(&first.total, !first.decision.is_empty());
            let names = names(level.iter().map(|row| &row.team.name));
            Step { rank: first.rank, place: place_words(first.rank, first.is_shared), names, score }
        };
        let of_teams = winners.team_rows().chunk_by(|a, b| a.rank == b.rank).map(team_step);
        let steps =
            winners.rows.chunk_by(|a, b| a.rank == b.rank).map(step).chain(of_teams).collect();
        let is_provisional = winners.is_provisional || !view.is_played_out();
        Self { title: None, steps, is_provisional }
    }

    /// The same, under the section's name if it is one of several.
    pub fn of_section(section: &SectionView) -> Self {
        let title = match (section.number > 0, section.view.has_playoff) {
            (true, true) => Some(before_the_playoff(section.name())),
            (true, false) => Some(section.name().to_owned()),
            (false, true) => Some(before_the_playoff("The podium")),
            (false, false) => None,
        };
        Self { title, ..Self::of_standings(&section.view) }
    }

    /// A prize's places in threes or its boards one by one, the best first. There are none if
    /// nobody has won it.
    pub fn of_prize(prize: &PrizeView, is_provisional: bool) -> Vec<Self> {
        let step = |level: &&[WinnerView]| {
            let first = &level[0];
            let place = match level.len() {
                _ if prize.has_places => first.place_words(),
                1 => "Winner".to_owned(),
                _ => "Winners".to_owned(),
            };
            let score = score_words(&first.total, first.is_on_tie_break);
            Step { rank: first.place, place, names: names(level.iter().map(|it| &it.name)), score }
        };
        let is_level = |a: &WinnerView, b: &WinnerView| a.citation == b.citation;
        let levels: Vec<_> = prize.winners.chunk_by(is_level).collect();
        let is_by_board = prize.winners.iter().any(|it| it.board.is_some());
        let podium = |levels: &[&[WinnerView]]| Self {
            title: Some(if is_by_board { &levels[0][0].citation } else { &prize.title }.clone()),
            steps: levels.iter().map(step).collect(),
            is_provisional,
        };
        levels.chunks(if is_by_board { 1 } else { PODIUM }).map(podium).collect()
    }

    /// Whether anyone has won a place.
    pub fn has_places(&self) -> bool {
        !self.steps.is_empty()
    }

    /// Covers all but so many places, counted from the lowest.
    pub fn cover(&mut self, uncovered: usize) {
        for step in self.steps.iter_mut().rev().skip(uncovered) {
            let place = if step.is_numbered() { ordinal(step.rank) } else { "Winner".to_owned() };
            *step = Step { rank: step.rank, place, names: Vec::new(), score: String::new() };
        }
    }
}

impl Step {
    /// Whether it is one of several places, and not a prize's only one.
    pub fn is_numbered(&self) -> bool {
        self.place.ends_with(&ordinal(self.rank))
    }
}

fn score_words(total: &str, is_on_tie_break: bool) -> String {
    format!("{total}{}", if is_on_tie_break { ", on tie-break" } else { "" })
}

fn names<'a>(level: impl ExactSizeIterator<Item = &'a String>) -> Vec<String> {
    let (size, mut names): (_, Vec<_>) = (level.len(), level.cloned().collect());
    if size > NAMES_ON_A_STEP {
        names.truncate(NAMES_ON_A_STEP - 1);
        names.push(format!("and {} more", size - names.len()));
    }
    names
}
