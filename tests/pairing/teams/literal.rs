//! Who meets whom under C.04.6, by listing every set of upfloaters and every pairing.

use std::cmp::Reverse;

use nextboard::{
    chess::{ByeKind, Cell, Color, Points, Seed},
    pairing::swiss::teams::{Position, Preferences},
};

/// Each pair with its lower number first.
pub type Pairs = Vec<(Seed, Seed)>;

struct Rules<'a>(&'a Position);

fn without(teams: &[Seed], gone: &[Seed]) -> Vec<Seed> {
    teams.iter().copied().filter(|team| !gone.contains(team)).collect()
}

fn subsets(teams: &[Seed]) -> impl Iterator<Item = Vec<Seed>> {
    let chosen = |mask: usize| (0..teams.len()).filter(move |bit| mask >> bit & 1 == 1);
    (0..1 << teams.len()).map(move |mask| chosen(mask).map(|bit| teams[bit]).collect())
}

impl Rules<'_> {
    fn score_before(&self, team: Seed, round: usize) -> Points {
        let table = &self.0.table;
        let earlier = (1..round).map(|it| table.pairing_points_in(team, it, table.scoring.primary));
        earlier.sum::<Points>() + self.0.virtual_points.get(team, round)
    }

    fn score(&self, team: Seed) -> Points {
        self.score_before(team, self.0.table.rounds() + 1)
    }

    fn cells(&self, team: Seed) -> Vec<Cell> {
        (1..=self.0.table.rounds()).map(|round| self.0.table.cell(team, round)).collect()
    }

    fn meetings(&self, team: Seed) -> Vec<(Seed, Color)> {
        self.cells(team).into_iter().filter_map(Cell::meeting).collect()
    }

    fn has_floated(&self, team: Seed) -> bool {
        let last = self.0.table.rounds();
        let opponent = self.cells(team).pop().and_then(Cell::meeting);
        last + 2 < self.0.total_rounds
            && opponent
                .is_some_and(|(it, _)| self.score_before(it, last) != self.score_before(team, last))
    }

    /// The colour wanted, and whether strongly.
    fn preference(&self, team: Seed) -> Option<(Color, bool)> {
        let had: Vec<Color> = self.meetings(team).iter().map(|meeting| meeting.1).collect();
        let lead = |color| had.iter().map(|&it| if it == color { 1 } else { -1 }).sum::<i32>();
        let is_final = self.0.table.rounds() + 1 >= self.0.total_rounds;
        let strong = |&it: &Color| lead(it) <= -2 || lead(it) <= 0 && had.ends_with(&[!it, !it]);
        let mild =
            |&it: &Color| lead(it) == -1 || lead(it) == 0 && had.ends_with(&[!it]) && !is_final;
        let colors = || [Color::White, Color::Black].into_iter();
        match self.0.rules.preferences {
            Preferences::None => None,
            Preferences::TypeA => colors().find(strong).map(|color| (color, false)),
            Preferences::TypeB => (colors().find(strong).map(|color| (color, true)))
                .or(colors().find(mild).map(|color| (color, false))),
        }
    }

    fn pairings(&self, teams: &[Seed]) -> Vec<Pairs> {
        let Some(&top) = teams.iter().min() else { return vec![Vec::new()] };
        let is_legal = |&other: &Seed| {
            self.meetings(top).iter().all(|meeting| meeting.0 != other)
                && !self.0.forbidden.iter().any(|&it| it == (top, other) || it == (other, top))
        };
        let with = |other| {
            let rest = self.pairings(&without(teams, &[top, other])).into_iter();
            rest.map(move |pairs| [vec![(top, other)], pairs].concat())
        };
        without(teams, &[top]).into_iter().filter(is_legal).flat_map(with).collect()
    }

    /// The sets of `lower` teams with which both the residents and the rest can be paired.
    fn upfloaters(&self, residents: &[Seed], lower: &[Seed]) -> Vec<Vec<Seed>> {
        let can_pair =
            |teams: &[Seed]| teams.len().is_multiple_of(2) && !self.pairings(teams).is_empty();
        let works = |set: &Vec<Seed>| {
            can_pair(&[residents, set].concat()) && can_pair(&without(lower, set))
        };
        subsets(lower).filter(works).collect()
    }

    fn bracket(&self, everyone: &[Seed], left: &[Seed]) -> Pairs {
        let top = self.score(left[0]);
        let on = |teams: &[Seed], score| {
            teams.iter().partition::<Vec<Seed>, _>(|&&it| Some(self.score(it)) == score)
        };
        let (residents, lower) = on(left, Some(top));
        let next = everyone.iter().map(|&team| self.score(team)).find(|&score| score < top);
        let set = self.upfloaters(&residents, &lower).into_iter().min_by_key(|set| {
            let (group, below) = on(&without(&lower, set), next);
            let fails_c6 =
                !group.is_empty() && self.upfloaters(&group, &below).iter().all(|it| it.len() > 1);
            let scores: Vec<_> = set.iter().rev().map(|&team| Reverse(self.score(team))).collect();
            let repeats = set.iter().filter(|&&team| self.has_floated(team)).count();
            (set.len(), scores, fails_c6, repeats, set.clone())
        });
        let set = set.unwrap();
        let pairings = self.pairings(&[&residents[..], &set].concat()).into_iter();
        let best = pairings.min_by_key(|pairs| {
            let wishes =
                pairs.iter().filter_map(|&(a, b)| self.preference(a).zip(self.preference(b)));
            let clashes: Vec<_> = wishes.filter(|(a, b)| a.0 == b.0).collect();
            let sides = pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
            let c10 = sides.filter(|(a, b)| set.contains(a) && self.has_floated(*b)).count();
            let identifier: (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
            (clashes.len(), clashes.iter().filter(|(a, b)| a.1 && b.1).count(), c10, identifier)
        });
        best.unwrap()
    }
}

/// The pairs in order, and the bye. None if there is no legal pairing.
pub fn pair(position: &Position) -> Option<(Pairs, Option<Seed>)> {
    let rules = Rules(position);
    let away = Vec::from_iter(position.sitting_out.iter().copied());
    let mut everyone = without(&Vec::from_iter(position.table.seeds()), &away);
    everyone.sort_by_key(|&team| Reverse(rules.score(team)));
    let may_rest = |&team: &Seed| {
        let is_free_win = |cell: &Cell| {
            matches!(
                cell,
                Cell::Bye(ByeKind::Pairing | ByeKind::FullPoint) | Cell::Forfeit { won: true, .. }
            )
        };
        !rules.cells(team).iter().any(is_free_win)
            && !rules.pairings(&without(&everyone, &[team])).is_empty()
    };
    let claim = |&team: &Seed| (rules.score(team), Reverse((rules.meetings(team).len(), team)));
    let bye = everyone.iter().copied().filter(may_rest).min_by_key(claim);
    let (mut left, mut pairs) = (without(&everyone, bye.as_slice()), Pairs::new());
    rules.pairings(&left).first()?;
    while !left.is_empty() {
        for (a, b) in rules.bracket(&everyone, &left) {
            left = without(&left, &[a, b]);
            pairs.push((a, b));
        }
    }
    pairs.sort_unstable();
    Some((pairs, bye))
}
