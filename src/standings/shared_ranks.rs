//! Numbers the lines of a table, where those that are level share a rank.

/// Gives `set` each of the sorted `lines`, with its rank and whether it shares that. Ranks count
/// from 1, and after two that share 3 comes 5.
pub fn share_ranks<Line>(
    lines: &mut [Line],
    are_level: impl Fn(&Line, &Line) -> bool,
    set: impl Fn(&mut Line, usize, bool),
) {
    let mut rank = 1;
    for level in lines.chunk_by_mut(are_level) {
        let size = level.len();
        level.iter_mut().for_each(|line| set(line, rank, size > 1));
        rank += size;
    }
}
