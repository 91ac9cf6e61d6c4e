//! Puts the club's rules in order, and leaves a field that the pairing system can pair.

use super::{AvoidEntry, Request, Schoolmates, Strength, avoid, dead_end, owing::Absentees};
use crate::{
    chess::Seed,
    pairing::{
        matching::VertexSet,
        swiss::{
            explain::Obstacle,
            field::{Field, Place},
            system,
        },
    },
};

/// The message for a failure that planning has ruled out.
pub const PAIRABLE: &str = "a plan's field can be paired";

/// A field with the club's rules applied, and a record of what each one did to it.
pub struct Plan<'a> {
    pub request: &'a Request,
    pub schoolmates: &'a Schoolmates,
    /// Those who are left for the pairing system, and the games that are allowed among them.
    pub field: Field<'a>,
    pub absentees: Absentees,
    /// Those for whom even a dead end's concessions find no opponent.
    pub stranded: Vec<Place>,
    /// At a dead end, what is in the way.
    pub obstacles: Option<dead_end::Obstacles>,
    /// The "if possible" pairs that could not be kept.
    pub dropped: avoid::Dropped,
}

impl<'a> Plan<'a> {
    /// Applies the club's rules to a request.
    pub fn new(request: &'a Request, schoolmates: &'a Schoolmates) -> Self {
        let mut field = strict_field(request, schoolmates, None);
        let absentees = Absentees::pair(request, &schoolmates.schools, &field);
        if absentees.left_over.is_some() {
            field = strict_field(request, schoolmates, absentees.left_over);
        }
        field.dismiss(absentees.places(&field).into_iter().flat_map(|(a, b)| [a, b]));

        let (mut stranded, mut obstacles) = (Vec::new(), None);
        if !field.can_pair(&field.present) {
            obstacles =
                Some(dead_end::obstacles(request, schoolmates, &field, absentees.left_over));
            stranded = dead_end::concede(schoolmates, &mut field);
        }
        let dropped = avoid::apply(request, schoolmates, &mut field);
        Self { request, schoolmates, field, absentees, stranded, obstacles, dropped }
    }

    /// The first rule that pairing these two would break or worsen. None if they are paired.
    pub fn obstacle(&self, a: Seed, b: Seed) -> Option<Obstacle> {
        let field = &self.field;
        let (Some(a), Some(b)) = (field.place(a), field.place(b)) else {
            return Some(Obstacle::Away);
        };
        if field.present.contains(a) && field.present.contains(b) {
            system::obstacle(field, a, b).expect(PAIRABLE)
        } else if self.absentees.places(field).contains(&(a.min(b), a.max(b))) {
            None
        } else if self.stranded.contains(&a) || self.stranded.contains(&b) {
            field.bar(a, b).or(Some(Obstacle::Completion))
        } else {
            field.bar(a, b).or(Some(Obstacle::Away))
        }
    }
}

/// The field under FIDE's rules, without the pairs that may never meet.
pub fn strict_field<'a>(
    request: &'a Request,
    schoolmates: &'a Schoolmates,
    excused: Option<Seed>,
) -> Field<'a> {
    let mut field = Field::without(&request.position, excused);
    for (_, family) in never_families(request, &field) {
        field.keep_all_apart(&family);
    }
    for school in schoolmates.places_at(Strength::Never, &field) {
        field.graph.cut_all(&school, &school);
        field.schools_apart = Some(&schoolmates.schools);
    }
    field
}

/// The players of each "never" entry who are present, with the entry's index.
pub fn never_families(request: &Request, field: &Field) -> Vec<(usize, VertexSet)> {
    let entries = request.avoid.iter().enumerate().filter(|(_, it)| it.strength == Strength::Never);
    let places = |entry: &AvoidEntry| {
        field.set(entry.players.iter().filter_map(|&it| field.present_place(it)))
    };
    entries.map(|(index, entry)| (index, places(entry))).collect()
}
