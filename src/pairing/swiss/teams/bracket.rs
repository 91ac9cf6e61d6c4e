//! Pairs the teams on the top score that is left, with those who move up to join them.

use super::{
    Obstacle,
    field::{Field, Place},
};
use crate::{
    chess::{Color, Points},
    pairing::swiss::brackets::{Candidates, Upfloaters},
};

/// One bracket, as it was paired.
pub struct Bracket {
    /// The residents' score.
    pub score: Points,
    /// In the order of their pairing numbers.
    pub members: Vec<Place>,
    /// In that order too, both within a pair and between pairs.
    pub pairs: Vec<(Place, Place)>,
    /// The search that paired the members.
    pub candidates: Candidates<Obstacle>,
}

impl Bracket {
    /// Pairs the next bracket and takes it out of the field, whose bye must have been given.
    pub fn take_next(field: &mut Field) -> Option<Self> {
        let score = field[field.places_left().next()?].score;
        let mut members = upfloaters(field, score);
        members.extend(field.places_left().filter(|&place| field[place].score == score));
        members.sort_by_key(|&place| field[place].seed);

        let mut candidates = Candidates::new(&field.graph, members.clone(), Obstacle::Completion);
        for (criterion, only_strong) in
            [(Obstacle::ColorPreferences, false), (Obstacle::StrongColorPreferences, true)]
        {
            let [white, black] = [Color::White, Color::Black].map(|color| {
                candidates.group(|place| {
                    let preference = field[place].preference;
                    preference.is_some_and(|it| it.color == color && (it.is_strong || !only_strong))
                })
            });
            candidates.fewest_within(&white, &black);
            candidates.applied(criterion);
        }
        let moved_up = candidates.group(|place| field[place].score < score);
        let floated = candidates.group(|it| field[it].score == score && field[it].has_floated);
        candidates.fewest_between(&moved_up, &floated);
        candidates.applied(Obstacle::OpponentFloated);

        let pairs = candidates.first_by_identifier();
        field.left = field.left.without(members.iter().copied());
        Some(Self { score, members, pairs, candidates })
    }
}

/// Article 3.5.
fn upfloaters(field: &Field, score: Points) -> Vec<Place> {
    let (scores, has_floated): (Vec<_>, Vec<_>) =
        field.teams.iter().map(|team| (team.score, team.has_floated)).unzip();
    // Nothing asks which of these criteria ruled a team out, so their steps need no names.
    let mut candidates = Candidates::new(&field.graph, field.places_left().collect(), ());
    Upfloaters { score, scores: &scores, has_floated: &has_floated }
        .choose(&mut candidates, [(); 4])
}
