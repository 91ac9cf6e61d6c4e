//! Keeps schoolmates apart. A school of any size costs one weighted matching, not a step for
//! each of its pairs.

use super::{Strength, avoid::Allowed};
use crate::{
    chess::{School, Schools, Seed},
    pairing::{
        matching::{Graph, Method, Shortlist, VertexSet},
        swiss::{
            field::{Field, Opponents, Place},
            player::Player,
        },
    },
};

/// The setting that keeps schoolmates apart. By default it is off, as nobody has a school.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schoolmates {
    pub schools: Schools,
    pub strength: Strength,
}

impl Default for Schoolmates {
    fn default() -> Self {
        Self { schools: Schools::default(), strength: Strength::IfPossible }
    }
}

impl Schoolmates {
    /// Each school's players, or nothing if they are kept apart with the other strength.
    pub(in crate::pairing) fn members_at(&self, strength: Strength) -> Vec<Vec<Seed>> {
        if self.strength == strength { self.schools.members() } else { Vec::new() }
    }

    /// The same as places in a field.
    pub(super) fn places_at(&self, strength: Strength, field: &Field) -> Vec<VertexSet> {
        let places = |seeds: Vec<Seed>| field.set(seeds.iter().filter_map(|&it| field.place(it)));
        self.members_at(strength).into_iter().map(places).collect()
    }
}

/// Restricts the allowed boards so that the fewest schoolmates meet. None if the `plain` pairing,
/// which is the one after the avoid list, already has that few.
pub fn separate<'a>(
    schoolmates: &'a Schoolmates,
    plain: &Opponents,
    allowed: &Allowed<'a>,
) -> Option<Field<'a>> {
    let search = Search::new(schoolmates, allowed);
    let count = |pairs: &[(Place, Place)]| pairs.iter().filter(|&&it| search.are_mates(it)).count();
    let in_plain = count(&plain.pairs);
    if in_plain == 0 {
        return None;
    }
    let mut pairings = search.fewest_meetings(search.leaders_boards(&plain.pairs));
    let fewest = count(&search.pairs(&pairings));
    if fewest >= in_plain {
        return None;
    }
    let meetings =
        if fewest == 0 { Vec::new() } else { search.choose_meetings(&mut pairings, fewest, plain) };

    let mut field = allowed.field.clone();
    field.schools_apart = Some(&schoolmates.schools);
    for school in &search.schools {
        let mut others = school.clone();
        others.remove_all(&search.exempt);
        field.graph.cut_all(&others, school);
    }
    meetings.into_iter().for_each(|(a, b)| field.graph.join(a, b));
    Some(field)
}

/// The legal pairings of the allowed boards, as the schools see them.
struct Search<'s, 'a> {
    field: &'s Field<'a>,
    /// By place, the bye's included.
    school_of: Vec<Option<School>>,
    /// By school.
    schools: Vec<VertexSet>,
    leaders: VertexSet,
    /// Those who are not each other's schoolmates: the joint leaders, in the last round.
    exempt: VertexSet,
}

impl<'s, 'a> Search<'s, 'a> {
    fn new(schoolmates: &Schoolmates, Allowed { field, lead }: &'s Allowed<'a>) -> Self {
        let school_of = field.players.iter().map(|player| schoolmates.schools.of(player.seed));
        let leaders = field.those(|player| Some(player.points) == *lead);
        let exempt = if field.position.is_last_round() { leaders.clone() } else { field.set([]) };
        let schools = schoolmates.places_at(Strength::IfPossible, field);
        Self { field, school_of: school_of.chain([None]).collect(), schools, leaders, exempt }
    }

    fn are_mates(&self, (a, b): (Place, Place)) -> bool {
        self.school_of[a].is_some()
            && self.school_of[a] == self.school_of[b]
            && !(self.exempt.contains(a) && self.exempt.contains(b))
    }

    fn leaders_boards(&self, pairs: &[(Place, Place)]) -> usize {
        pairs.iter().filter(|&&(a, b)| self.leaders.contains(a) && self.leaders.contains(b)).count()
    }

    /// The boards of one of the pairings.
    fn pairs(&self, pairings: &Shortlist) -> Vec<(Place, Place)> {
        let pairs = self.field.places().map(|place| (place, pairings.mate(place)));
        pairs.filter(|&(a, b)| a < b && b != self.field.bye()).collect()
    }

    /// The pairings with the fewest meetings of schoolmates, among those that have as many boards
    /// between joint leaders as the plain one.
    ///
    /// That is nearly always the most that there can be. Virtual points can make it fewer, and then
    /// the leaders give way if they still have their `wanted` boards.
    fn fewest_meetings(&self, wanted: usize) -> Shortlist {
        let (graph, present) = (self.field.graph.clone(), self.field.present.clone());
        let all = Shortlist::new(graph, present, Method::Shortcuts).expect("plain is allowed");
        let mut leaders_first = all.clone();
        self.keep_leaders_together(&mut leaders_first);
        if self.leaders_boards(&self.pairs(&leaders_first)) > wanted {
            let mut schools_first = all;
            self.keep_schools_apart(&mut schools_first);
            self.keep_leaders_together(&mut schools_first);
            if self.leaders_boards(&self.pairs(&schools_first)) >= wanted {
                return schools_first;
            }
        }
        self.keep_schools_apart(&mut leaders_first);
        leaders_first
    }

    fn keep_leaders_together(&self, pairings: &mut Shortlist) {
        let mut others = self.field.present.clone();
        others.remove_all(&self.leaders);
        pairings
            .fewest(|place| self.leaders.contains(place).into(), &[self.leaders.clone(), others]);
    }

    fn keep_schools_apart(&self, pairings: &mut Shortlist) {
        // The first kind has no school. Each school then has two: the others, and the exempt.
        let kind = |place: Place| {
            let exempt = usize::from(self.exempt.contains(place));
            self.school_of[place].map_or(0, |school| 1 + 2 * school.0 + exempt)
        };
        let mut shunned = vec![self.field.set([])];
        for school in &self.schools {
            let mut others = school.clone();
            others.remove_all(&self.exempt);
            shunned.extend([school.clone(), others]);
        }
        pairings.fewest(kind, &shunned);
    }

    /// Picks the `count` pairs of schoolmates who are to meet: on equal scores, and then on low
    /// ones. Among those it takes suitable colours, and the lowest boards of the plain pairing, so
    /// that the rest of the round is disturbed least.
    fn choose_meetings(
        &self,
        pairings: &mut Shortlist,
        mut count: usize,
        plain: &Opponents,
    ) -> Vec<(Place, Place)> {
        let meetings = &self.meetings();
        self.charge_meetings(pairings, meetings, |it| it.points, |a, b| a.abs_diff(b).tenths());
        self.charge_meetings(pairings, meetings, |it| it.points, |a, b| (a + b).tenths());
        self.charge_meetings(
            pairings,
            meetings,
            |it| it.preference.color,
            |a, b| (a.is_some() && a == b).into(),
        );

        let mut usual: Vec<_> = plain.pairs.iter().filter(|&&pair| self.are_mates(pair)).collect();
        usual.sort_unstable();
        while count > 0
            && let Some(&(a, b)) = usual.pop()
        {
            count -= usize::from(pairings.insist(a, &self.field.set([b])));
        }
        self.pairs(pairings).into_iter().filter(|&pair| self.are_mates(pair)).collect()
    }

    /// Keeps the pairings whose meetings of schoolmates cost least, by one fact about each player.
    fn charge_meetings<Fact: Ord>(
        &self,
        pairings: &mut Shortlist,
        meetings: &Graph,
        fact: impl Fn(&Player) -> Fact,
        cost: impl Fn(Fact, Fact) -> u32,
    ) {
        let fact = |place: Place| self.field.players.get(place).map(&fact);
        pairings.minimize_on(meetings, fact, |a, b| {
            fact(a).zip(fact(b)).map_or(0, |(a, b)| cost(a, b).into())
        });
    }

    /// Joins every two schoolmates.
    fn meetings(&self) -> Graph {
        let mut meetings = Graph::empty(self.field.graph.order());
        self.schools.iter().for_each(|school| meetings.join_all(school, school));
        meetings.cut_all(&self.exempt, &self.exempt);
        meetings
    }
}
