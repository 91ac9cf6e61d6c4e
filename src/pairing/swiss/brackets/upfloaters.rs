//! Chooses who moves up to join the top score, which Double Swiss and the team Swiss do alike
//! (C.04.5 and C.04.6, article 3.5).

use super::Candidates;
use crate::{chess::Points, pairing::swiss::field::Place};

/// The choice for one bracket. The lists are by place, and cover everyone in this round's pairing.
pub struct Upfloaters<'a> {
    /// The residents' score.
    pub score: Points,
    /// From the highest down.
    pub scores: &'a [Points],
    /// Whose moving up counts against C7.
    pub has_floated: &'a [bool],
}

impl Upfloaters<'_> {
    /// Narrows the pairings of everyone who is left, in rank order, by C4 to C7. `steps` name
    /// those four criteria.
    pub fn choose<Step: Copy>(
        &self,
        candidates: &mut Candidates<Step>,
        [few, high, next_group, repeated]: [Step; 4],
    ) -> Vec<Place> {
        let Self { score, scores, has_floated } = *self;
        let residents = candidates.group(|place| scores[place] == score);
        let others = candidates.group(|place| scores[place] < score);
        candidates.fewest_between(&residents, &others);
        candidates.applied(few);
        let count = candidates.drawn_from(&others, &residents).count();
        if count == 0 {
            return Vec::new();
        }
        self.highest_scores(candidates);
        candidates.applied(high);
        self.spare_next_group(candidates);
        candidates.applied(next_group);
        let floated = candidates.group(|place| scores[place] < score && has_floated[place]);
        candidates.fewest_between(&residents, &floated);
        candidates.applied(repeated);

        // Places run by score and then by pairing number, as the sets do when they are compared.
        let lower = candidates.members(&others).into_iter();
        lower.filter(|&place| candidates.insist(place, &residents)).take(count).collect()
    }

    /// C5: the fewest from the lowest score, then from the next, and so on. The scores that one
    /// candidate does without are ruled out together.
    fn highest_scores<Step: Copy>(&self, candidates: &mut Candidates<Step>) {
        let Self { score, scores, .. } = *self;
        let residents = candidates.group(|place| scores[place] == score);
        let mut settled = None;
        loop {
            let is_open = |place: Place| settled < Some(scores[place]) && scores[place] < score;
            let open = candidates.group(is_open);
            let in_use = candidates.drawn_from(&open, &residents).map(|place| scores[place]);
            let Some(lowest) = in_use.min() else { return };
            let unused = candidates.group(|place| is_open(place) && scores[place] < lowest);
            candidates.fewest_between(&residents, &unused);
            let on_lowest = candidates.group(|place| scores[place] == lowest);
            candidates.fewest_between(&residents, &on_lowest);
            settled = Some(lowest);
        }
    }

    /// C6, which is pass or fail: what remains of the next score needs one upfloater at most.
    fn spare_next_group<Step: Copy>(&self, candidates: &mut Candidates<Step>) {
        let next = self.scores.iter().copied().find(|&other| other < self.score);
        let group = candidates.group(|place| Some(self.scores[place]) == next);
        let lower = candidates.group(|place| Some(self.scores[place]) < next);
        candidates.try_at_most_between(1, &group, &lower);
    }
}
