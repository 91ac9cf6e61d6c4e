//! Board numbers through the hall.

use std::ops::RangeInclusive;

/// Each section starts one after a multiple of this, so that its boards are easy to find.
const STEP: usize = 5;

/// The first board of a section that follows one with these boards. It leaves a tenth as many again
/// for latecomers, and at least one.
pub fn after(boards: &RangeInclusive<usize>) -> usize {
    let room = ((boards.end() + 1 - boards.start()) / 10).max(1);
    (boards.end() + room).next_multiple_of(STEP) + 1
}

/// The indices of each two sections whose boards overlap.
pub fn overlaps(sections: &[RangeInclusive<usize>]) -> Vec<[usize; 2]> {
    let pairs = (0..sections.len()).flat_map(|late| (0..late).map(move |early| [early, late]));
    let overlap = |&[one, other]: &[usize; 2]| {
        sections[one].start() <= sections[other].end()
            && sections[other].start() <= sections[one].end()
    };
    pairs.filter(overlap).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_section_leaves_room_and_overlaps_are_found() {
        assert_eq!([1..=3, 1..=5, 1..=23, 26..=125].each_ref().map(after), [6, 11, 26, 136]);
        assert_eq!(overlaps(&[1..=10, 11..=20, 20..=20, 5..=6]), [[1, 2], [0, 3]]);
    }
}
