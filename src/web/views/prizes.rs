//! The prize list with its winners.

use super::{Player, View, standings::total};
use crate::{
    chess::{EntryId, Points},
    english::ordinal,
    standings::prizes::{Award, GoesTo, Prize, PrizeId, Winner},
};

/// What the prize list's page, the presenter's sheet, the certificates and the reveal show.
pub struct PrizesView {
    pub prizes: Vec<PrizeView>,
    /// Play is not over, or a game is still owed.
    pub is_provisional: bool,
}

/// One prize and those who have it.
pub struct PrizeView {
    pub id: PrizeId,
    pub title: String,
    pub conditions: String,
    /// Its winners are told apart by their places.
    pub has_places: bool,
    pub is_by_hand: bool,
    /// The best first.
    pub winners: Vec<WinnerView>,
    pub passed_over: Vec<Player>,
}

/// A player or a school with an award.
pub struct WinnerView {
    pub place: usize,
    pub is_shared: bool,
    /// `None` for a school.
    pub player: Option<EntryId>,
    pub name: String,
    /// A player's school, or a school's counted players.
    pub detail: String,
    /// "3 points". Empty where the score is beside the point.
    pub total: String,
    pub is_on_tie_break: bool,
    /// What their certificate is for.
    pub citation: String,
}

impl WinnerView {
    /// "2nd", or "Joint 2nd".
    pub fn place_words(&self) -> String {
        format!("{}{}", if self.is_shared { "Joint " } else { "" }, ordinal(self.place))
    }
}

impl View<'_> {
    /// The prize list as the standings now decide it.
    pub fn prizes(&self) -> PrizesView {
        let (tournament, standings) = (self.tournament, self.derived.standings());
        let (settings, (schools, school_names)) = (tournament.settings(), self.school_table());
        let awards = settings.prizes.award(&[tournament.as_section(standings)], &schools);
        let winner = |prize: &Prize, award: &Award| {
            let blank = WinnerView {
                place: award.place,
                is_shared: award.is_shared,
                player: None,
                name: String::new(),
                detail: String::new(),
                total: String::new(),
                is_on_tie_break: false,
                citation: prize.terms.citation(award),
            };
            match award.winner {
                Winner::Player(entrant) => {
                    let (id, line) =
                        (standings.table()[entrant.seed].id, standings.line(entrant.seed));
                    let has_score = prize.terms.goes_to == GoesTo::Players
                        && standings.contribution(entrant.seed) > Points::ZERO;
                    WinnerView {
                        player: Some(id),
                        name: self.names.of(id).to_owned(),
                        detail: tournament.entries()[&id]
                            .details
                            .school
                            .clone()
                            .unwrap_or_default(),
                        total: if has_score { total(standings, line) } else { String::new() },
                        is_on_tie_break: has_score && line.decided_by.is_some(),
                        ..blank
                    }
                }
                Winner::School(index) => {
                    let line = &schools.lines[index];
                    let counted: Vec<_> =
                        line.counted.iter().map(|it| standings.table()[it.seed].id).collect();
                    WinnerView {
                        name: school_names[line.school.0].clone(),
                        detail: self.names.list(&counted),
                        total: self.school_total(line.points),
                        ..blank
                    }
                }
            }
        };
        let prize = |(prize, awards): (&Prize, Vec<Award>)| {
            let passed_over = prize.passed_over.iter().map(|it| it.player);
            PrizeView {
                id: prize.id,
                title: prize.terms.title(),
                conditions: prize.terms.conditions(settings.schools.word),
                has_places: prize.terms.has_places(),
                is_by_hand: prize.terms.goes_to == GoesTo::Chosen,
                winners: awards.iter().map(|award| winner(prize, award)).collect(),
                passed_over: self
                    .alphabetical(passed_over.filter(|id| tournament.entries().contains_key(id))),
            }
        };
        PrizesView {
            prizes: settings.prizes.prizes.iter().zip(awards).map(prize).collect(),
            is_provisional: !self.is_played_out() || !self.derived.progress().owed.is_empty(),
        }
    }
}
