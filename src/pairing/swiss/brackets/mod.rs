//! What Burstein and Double Swiss share: the bye comes first, then each score in turn has a bracket
//! whose candidates are narrowed by the system's criteria.

mod candidates;
mod upfloaters;

use std::cmp::Reverse;

pub use candidates::Candidates;
pub use upfloaters::Upfloaters;

use super::{
    explain::{Ground, Obstacle},
    field::{Field, Opponents, Place},
};
use crate::{
    chess::Points,
    pairing::{NoLegalPairing, matching, matching::Shortlist},
};

/// One system's part in that procedure.
#[derive(Clone, Copy)]
pub struct Method {
    /// Pairs the bracket of a score. The field holds those who are still unpaired.
    pub decide: fn(&Field, Points) -> Decision,
    /// Gives each reason for a decision, with the player whose board it belongs to.
    pub explain: fn(&Field, &mut Decision) -> Vec<(Place, Ground)>,
}

/// How one bracket was paired, with the searches that can say why.
pub struct Decision {
    pub score: Points,
    /// Everyone in the bracket, in the order in which the system numbers them.
    pub members: Vec<Place>,
    /// In that order too, both within a pair and between pairs.
    pub pairs: Vec<(Place, Place)>,
    /// Each search that led here, earliest first.
    pub searches: Vec<Candidates>,
}

impl Decision {
    /// Why two players who could still have met before this bracket do not.
    fn blame(&mut self, field: &Field, a: Place, b: Place) -> Obstacle {
        (field.bar(a, b))
            .or_else(|| self.searches.iter_mut().find_map(|search| search.blame(a, b)))
            .unwrap_or(Obstacle::Order)
    }

    /// `usual` if the head of the pair has the opponent that the system tries first, or else why not.
    pub fn account_for(
        &mut self,
        field: &Field,
        (head, opponent): (Place, Place),
        expected: Place,
        usual: Ground,
    ) -> Option<(Place, Ground)> {
        let reason = if expected == opponent {
            usual
        } else {
            let [player, other] = field.ids((head, expected));
            Ground::NotExpected {
                player,
                expected: other,
                obstacle: self.blame(field, head, expected),
            }
        };
        (self.members.len() > 2).then_some((head.min(opponent), reason))
    }
}

impl Method {
    /// Decides who meets whom, and who has the bye.
    pub fn opponents(self, field: &Field) -> Result<Opponents, NoLegalPairing> {
        self.run(field, |_, _| {})
    }

    /// Pairs the field, and gives the grounds by place.
    pub fn explained(self, field: &Field) -> Result<(Opponents, Vec<Vec<Ground>>), NoLegalPairing> {
        let mut reasons = vec![Vec::new(); field.players.len()];
        let opponents = self.run(field, |left, decision| {
            for (place, reason) in (self.explain)(left, decision) {
                reasons[place].push(reason);
            }
        })?;
        Ok((opponents, reasons))
    }

    /// The first rule that pairing these two would break or worsen. None if they are paired.
    pub fn obstacle(
        self,
        field: &Field,
        a: Place,
        b: Place,
    ) -> Result<Option<Obstacle>, NoLegalPairing> {
        let fits = |field: &Field, taken: &[(Place, Place)]| {
            let rest = field.present.without(taken.iter().flat_map(|&(a, b)| [a, b]));
            rest.contains(a) && rest.contains(b) && field.can_pair(&rest.without([a, b]))
        };
        let bye = Vec::from_iter(bye(field)?.map(|holder| (holder, field.bye())));
        let broken = (field.bar(a, b))
            .or_else(|| (!fits(field, &[])).then_some(Obstacle::Completion))
            .or_else(|| (!fits(field, &bye)).then_some(Obstacle::ByeFirst));
        if broken.is_some() {
            return Ok(broken);
        }
        let mut verdict = None;
        self.run(field, |left, decision| {
            if verdict.is_none() && !fits(left, &decision.pairs) {
                let is_paired = decision.pairs.iter().any(|&pair| pair == (a, b) || pair == (b, a));
                verdict = Some((!is_paired).then(|| decision.blame(left, a, b)));
            }
        })?;
        Ok(verdict.flatten())
    }

    /// Shows each bracket to `observe` as it is decided, with the field as it stood before.
    fn run(
        self,
        field: &Field,
        mut observe: impl FnMut(&Field, &mut Decision),
    ) -> Result<Opponents, NoLegalPairing> {
        let (bye, mut left) = (bye(field)?, field.clone());
        left.dismiss(bye);
        let mut scores: Vec<Points> = left.places().map(|place| field[place].score).collect();
        scores.dedup();
        let mut pairs = Vec::new();
        for score in scores {
            if left.places().any(|place| field[place].score == score) {
                let mut decision = (self.decide)(&left, score);
                observe(&left, &mut decision);
                left.dismiss(decision.pairs.iter().flat_map(|&(a, b)| [a, b]));
                pairs.extend(decision.pairs.iter().map(|&(a, b)| (a.min(b), a.max(b))));
            }
        }
        Ok(Opponents { pairs, bye })
    }
}

/// Of those who may have it and leave the rest pairable: the lowest score, then the fewest rounds
/// missed, then the lowest ranking.
fn bye(field: &Field) -> Result<Option<Place>, NoLegalPairing> {
    let (graph, present) = (field.graph.clone(), field.present.clone());
    let mut pairings =
        Shortlist::new(graph, present, matching::Method::Shortcuts).ok_or(NoLegalPairing)?;
    if !field.present.contains(field.bye()) {
        return Ok(None);
    }
    let mut claims: Vec<Place> = field.places().collect();
    claims.sort_by_key(|&place| {
        let player = &field[place];
        (player.score, player.unplayed_rounds, Reverse(player.index_rank()))
    });
    Ok(claims.into_iter().find(|&place| pairings.allows(field.bye(), &field.set([place]))))
}
