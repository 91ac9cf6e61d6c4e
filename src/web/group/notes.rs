//! A box for a note about a member, which never writes over a colleague's unseen.

use crate::{
    chess::MemberId,
    web::form::{Field, FieldFamily, form},
};

form! {
    /// Notes on one topic, about any number of members.
    pub struct NotesForm {
        text as "note-": FieldFamily<MemberId, Field>,
        /// What the page showed, so that only the notes that were edited count.
        was as "was-": FieldFamily<MemberId, Field>,
    }
}

/// One member's box, with what was typed in it.
pub struct NoteBox {
    pub text: Field,
    pub was: Field,
    /// What to store in place of the note, if it was edited and nothing is wrong.
    pub edited: Option<String>,
}

impl NotesForm {
    /// The box for a member whose note is now `stored`, and may be `longest` characters long.
    pub fn of(&self, member: MemberId, stored: &str, longest: usize) -> NoteBox {
        let (sent, shown) = (self.text.of(member), self.was.of(member));
        let (typed, shown) = (tidy_lines(sent.text()), tidy_lines(shown.text()));
        let is_edited = sent.is_sent() && typed != shown && typed != stored;
        let blank = Self::default();
        let (mut text, mut was) = (blank.text.of(member), blank.was.of(member));
        text.fill_text(if is_edited { &typed } else { stored });
        was.fill_text(stored);
        let length = typed.chars().count();
        if is_edited && length > longest {
            text.reject(format!("There is room for {longest} characters, and this has {length}."));
        } else if is_edited && shown != tidy_lines(stored) {
            text.reject(format!(
                "Since you opened this page it has been changed to “{stored}”. Save again to replace that."
            ));
        }
        let edited = (is_edited && text.error().is_none()).then_some(typed);
        NoteBox { text, was, edited }
    }
}

/// Browsers send line breaks as CRLF, whatever they were given.
fn tidy_lines(text: &str) -> String {
    text.trim().replace(|c: char| c.is_control() && c != '\n', "")
}
