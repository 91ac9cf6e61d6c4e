//! Pairs absentees who owe a game with each other, so that the fewest children in the room wait.

use super::Request;
use crate::{
    chess::{Schools, Seed},
    pairing::{
        matching::VertexSet,
        swiss::field::{Field, Place},
    },
};

/// What is settled for the absentees before the players in the room are paired.
pub struct Absentees {
    /// The higher-ranked player first.
    pairs: Vec<(Seed, Seed)>,
    /// Has a half-point bye, which makes the field even.
    pub left_over: Option<Seed>,
}

impl Absentees {
    /// Pairs absentees who are close in score, as long as everyone else can still be paired.
    pub fn pair(request: &Request, schools: &Schools, field: &Field) -> Self {
        let away = field.those(|player| request.owing.contains(&player.seed));
        let mut rest = Rest { field, everyone: field.present.clone(), away: away.clone() };
        let one_point = request.position.table.scoring.one_point();
        let suits = |a: Place, b: Place| {
            field[a].points.abs_diff(field[b].points) <= one_point
                && request.strengths(field[a].seed, field[b].seed).next().is_none()
                && !schools.shared_by(field[a].seed, field[b].seed)
        };
        let mut pairs = Vec::new();
        // Once the rest are stuck, only changing who is left over can free them.
        let mut only_hope = away.iter().last().filter(|_| !rest.can_be_paired());
        for a in away.iter() {
            let found = (field.graph.neighbors(a, &rest.away))
                .filter(|&b| rest.away.contains(a) && a < b && suits(a, b))
                .filter(|&b| only_hope.is_none_or(|lowest| b == lowest))
                .find(|&b| rest.without(a, b).can_be_paired());
            if let Some(b) = found {
                (rest, only_hope) = (rest.without(a, b), None);
                pairs.push((field[a].seed, field[b].seed));
            }
        }
        Self { pairs, left_over: rest.left_over().map(|place| field[place].seed) }
    }

    /// The absentees' pairs, as places in this field.
    pub fn places(&self, field: &Field) -> Vec<(Place, Place)> {
        self.pairs.iter().filter_map(|&(a, b)| field.place(a).zip(field.place(b))).collect()
    }
}

/// Those who have no opponent yet.
struct Rest<'a> {
    field: &'a Field<'a>,
    everyone: VertexSet,
    away: VertexSet,
}

impl Rest<'_> {
    fn without(&self, a: Place, b: Place) -> Self {
        Self { everyone: self.everyone.without([a, b]), away: self.away.without([a, b]), ..*self }
    }

    /// The lowest-ranked absentee of an odd field, unless it can be paired only with them.
    fn left_over(&self) -> Option<Place> {
        let lowest =
            self.away.iter().last().filter(|_| self.everyone.contains(self.field.bye()))?;
        (self.can_spare(lowest) || !self.field.can_pair(&self.everyone)).then_some(lowest)
    }

    fn can_spare(&self, absentee: Place) -> bool {
        self.field.can_pair(&self.everyone.without([absentee, self.field.bye()]))
    }

    fn can_be_paired(&self) -> bool {
        self.field.can_pair(&self.everyone) || self.left_over().is_some_and(|a| self.can_spare(a))
    }
}
