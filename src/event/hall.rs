//! What can be said of an event's sections only by looking at them all.

use std::collections::HashMap;

use crate::tournament::{Entry, Tournament};

/// Whether one press could finish every section that is in play, but for those that are unused.
pub fn could_finish(sections: &[&Tournament]) -> bool {
    let in_play = || sections.iter().filter(|it| !it.status().finished);
    in_play().any(|it| it.could_finish()) && in_play().all(|it| it.could_finish() || it.is_unused())
}

/// Each child who is playing in two sections, with the indices of both. A restore of only one
/// section can leave them so.
pub fn in_two<'a>(sections: &[&'a Tournament]) -> Vec<(&'a Entry, [usize; 2])> {
    let (mut homes, mut found) = (HashMap::new(), Vec::new());
    for (index, &section) in sections.iter().enumerate() {
        for entry in section.entries().values().filter(|it| !it.withdrawn) {
            let other = entry.member.and_then(|member| homes.insert(member, index));
            found.extend(other.map(|other| (entry, [other, index])));
        }
    }
    found
}
