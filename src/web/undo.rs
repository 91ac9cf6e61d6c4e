//! The bar with Undo and Redo, and the lines of a log. Tournaments, groups and helpers share them.

use super::views::{View, moment};
use crate::{
    app::{Author, Change, Reversible, UndoState},
    group::{Group, GroupAction},
    tournament::Action,
};

/// How many lines of a log one page shows.
pub const LINES_ON_A_PAGE: usize = 100;

/// What the two buttons would reverse.
pub struct UndoBar {
    pub undo: Option<Reversal>,
    pub redo: Option<Reversal>,
}

/// A change that a button reverses.
pub struct Reversal {
    pub number: i64,
    pub words: String,
    /// Where the button posts, if the change is in another log than the page's own.
    pub url: Option<String>,
    serial: i64,
    /// It was itself a Redo, which leaves the next one on offer.
    is_redo: bool,
}

impl Reversal {
    fn of<A>(change: &Change<A>, words: String, is_redo: bool) -> Self {
        Self { is_redo, number: change.number, words, url: None, serial: change.serial }
    }
}

impl UndoBar {
    /// A tournament's bar. After an Undo it names any call that the room must be told is off.
    pub fn of_tournament(state: &UndoState, view: &View) -> Self {
        let reversal = |change: &Change| {
            Reversal::of(
                change,
                change.action.words(view.names),
                matches!(change.action, Action::Redid(_)),
            )
        };
        let mut redo = state.redo.as_ref().map(reversal);
        if let Some(Reversal { words, .. }) = &mut redo {
            for (board, players) in &state.calls_taken_back {
                let (board, players) =
                    (view.tournament.hall_board(*board), view.names.list(players));
                *words += &format!(". Take back the call to board {board}: {players}");
            }
        }
        Self { undo: state.undo.as_ref().map(reversal), redo }
    }

    /// A group's bar.
    pub fn of_group(state: &Reversible<GroupAction>, group: &Group) -> Self {
        let reversal = |change: &Change<GroupAction>| {
            Reversal::of(
                change,
                change.action.words(group),
                matches!(change.action, GroupAction::Redid(_)),
            )
        };
        Self { undo: state.undo.as_ref().map(reversal), redo: state.redo.as_ref().map(reversal) }
    }

    /// This bar with another log's, whose buttons post to `url`. Each button takes the later of its
    /// two changes, and Redo goes once something has been done in the other log.
    pub fn joined(self, mut other: Self, url: &str) -> Self {
        for reversal in other.undo.iter_mut().chain(&mut other.redo) {
            reversal.url = Some(url.to_owned());
        }
        let later =
            |both: [Option<Reversal>; 2]| both.into_iter().flatten().max_by_key(|it| it.serial);
        let (undo, redo) = (later([self.undo, other.undo]), later([self.redo, other.redo]));
        let is_overtaken = |redo: &Reversal| {
            undo.as_ref()
                .is_some_and(|it| it.serial > redo.serial && !it.is_redo && it.url != redo.url)
        };
        Self { redo: redo.filter(|redo| !is_overtaken(redo)), undo }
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
            Author::Organiser(username) => username.clone(),
            Author::Helper(Some(name)) => format!("{name} (helper)"),
            Author::Helper(None) => "A helper".into(),
            Author::Unknown => "A former organiser".into(),
        };
        Self { when: moment(change.made_at), who, what, take_back: None }
    }
}

/// Cuts the changes read, one more than a page holds, down to a page. Returns the number that the
/// next page starts below, if there is one.
pub fn cut_to_page<A>(changes: &mut Vec<Change<A>>) -> Option<i64> {
    let has_older = changes.len() > LINES_ON_A_PAGE;
    changes.truncate(LINES_ON_A_PAGE);
    changes.last().filter(|_| has_older).map(|last| last.number)
}
