//! The bar with Undo and Redo, and the lines of a log. Tournaments, groups and helpers share them.

use super::views::moment;
use crate::{
    app::{Author, Change, Reversible, UndoState},
    group::{Group, GroupAction},
    tournament::Names,
};

/// How many lines of a log one page shows.
pub const LINES_ON_A_PAGE: usize = 100;

/// What the two buttons would reverse: the number of each change, and its words.
pub struct UndoBar {
    pub undo: Option<(i64, String)>,
    pub redo: Option<(i64, String)>,
}

impl UndoBar {
    /// A tournament's bar. After an Undo it names any call that the room must be told is off.
    pub fn of_tournament(state: &UndoState, names: &Names) -> Self {
        let words = |change: &Change| (change.number, change.action.words(names));
        let mut redo = state.redo.as_ref().map(words);
        if let Some((_, words)) = &mut redo {
            for (board, players) in &state.calls_taken_back {
                *words +=
                    &format!(". Take back the call to board {board}: {}", names.list(players));
            }
        }
        Self { undo: state.undo.as_ref().map(words), redo }
    }

    /// A group's bar.
    pub fn of_group(state: &Reversible<GroupAction>, group: &Group) -> Self {
        let words = |change: &Change<GroupAction>| (change.number, change.action.words(group));
        Self { undo: state.undo.as_ref().map(words), redo: state.redo.as_ref().map(words) }
    }
}

/// One change, as a log shows it.
pub struct LogLine {
    pub when: String,
    pub who: String,
    pub what: String,
    /// Its number, if any organiser may take it back.
    pub take_back: Option<i64>,
}

impl LogLine {
    /// The line for a change whose action reads as `what`.
    pub fn new<A>(change: &Change<A>, what: String) -> Self {
        let who = match &change.by {
            Author::Organiser(username) => username,
            Author::Helper => "A helper",
            Author::Unknown => "A former organiser",
        };
        Self { when: moment(change.made_at), who: who.to_owned(), what, take_back: None }
    }
}

/// Cuts the changes read, one more than a page holds, down to a page. Returns the number that the
/// next page starts below, if there is one.
pub fn cut_to_page<A>(changes: &mut Vec<Change<A>>) -> Option<i64> {
    let has_older = changes.len() > LINES_ON_A_PAGE;
    changes.truncate(LINES_ON_A_PAGE);
    changes.last().filter(|_| has_older).map(|last| last.number)
}
