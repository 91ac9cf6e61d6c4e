//! Tells names from the titles, chat and stand-ins that lists also hold.

use serde::{Deserialize, Serialize};

use super::{cell, cell::is_in, tags};
use crate::chess::NameError;

/// Words that make a label on their own, as under a column of figures.
const LABELS: &str = "total totals subtotal rows sum count average mean points rating grade date \
    class year form group section boys girls end confidential notes name names";
/// Words that are in no one's name.
const TITLE_WORDS: &str = "total school academy class classes register tournament report pupils \
    students players records printed generated exported export updated average term year roster \
    confidential";
/// Words that are usual in a title, but are surnames too.
const TITLE_OR_SURNAME: &str = "chess club";
/// With a year after it, one of these is a date, though several are first names too.
const TIMES_OF_YEAR: &str = "spring summer autumn fall winter michaelmas lent easter christmas \
    january february march april may june july august september october november december";
const SIGN_OFFS: &str = "thanks thankyou thx regards wishes cheers sincerely";
/// One of these shows that a line is a message.
const CHAT_WORDS: &str = "thank please pls hello everyone everybody parents folks morning \
    afternoon evening below your tomorrow tonight reminder forwarded message iphone sorry";
/// These are names somewhere, so it takes two, or one in lower case among capitals.
const SMALL_WORDS: &str = "hi hey dear all guys there here the you we our my me i is are will be \
    to for on at in of if it this that with from see add can have so far good luck great";
const STAND_INS: &str = "tbc tba tbd unknown vacant spare bye reserve reserves waiting waitlist \
    maybe possibly absent withdrawn cancelled guest anonymous";
const ADULT_TITLES: &str = "mr mrs ms miss mx dr sir rev";
/// What a list or a meeting's attendance report calls the adults.
pub(super) const STAFF: &str = "organiser organizer teacher staff";
const OTHER_ADULTS: &str = "coach parent helper volunteer ta mum dad host arbiter";

/// Why a row is not a player, or may not be. Displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Doubt {
    #[error("It is above the headings.")]
    AboveHeader,
    #[error("It repeats the headings.")]
    RepeatedHeader,
    #[error("It belongs to another table, with other headings.")]
    AnotherTable,
    #[error("It looks like a title or a total.")]
    Label,
    #[error("It is taken as the year or class of those under it.")]
    Subheading,
    #[error("It looks like part of a message.")]
    Chat,
    #[error("It is hidden or filtered out in the sheet.")]
    Hidden,
    #[error("It is listed as a teacher or organiser.")]
    Staff,
    #[error("It has no name.")]
    NoName,
    #[error("{}", NameError::TooLong)]
    NameTooLong,
    /// Such as "TBC" or "Waiting list".
    #[error("It looks like a note, or a place that is not settled.")]
    StandIn,
    /// Such as "Mrs Jones (teacher)".
    #[error("It looks like a teacher or another adult.")]
    Adult,
    /// Such as "Ada and Bo Ash".
    #[error("It looks like two people.")]
    TwoPeople,
    #[error("It comes under a waiting list.")]
    Waiting,
}

/// The doubt about a name, given with any remarks that stood beside it.
pub(super) fn about(written: &str) -> Option<Doubt> {
    let (name, remarks) = tags::take_remarks(written);
    let (words, remarks) = (cell::words(&name), cell::words(&remarks.join(" ")));
    let has = |list, words: &[String]| words.iter().any(|word| is_in(list, word));
    // A meeting calls everyone from outside a guest.
    let is_unsure = remarks.iter().any(|word| word != "guest" && is_in(STAND_INS, word));
    if has(STAND_INS, &words) || is_unsure || name.contains('?') || cell::says_unrated(&name) {
        Some(Doubt::StandIn)
    } else if words.len() > 1 && is_in(ADULT_TITLES, &words[0])
        || has(STAFF, &words)
        || has(STAFF, &remarks)
        || has(OTHER_ADULTS, &remarks)
    {
        Some(Doubt::Adult)
    } else {
        [" and ", " & ", " + "].iter().any(|and| name.contains(and)).then_some(Doubt::TwoPeople)
    }
}

/// Whether those who follow this line have no place yet.
pub(super) fn starts_waiting_list(text: &str) -> bool {
    cell::words(text).first().is_some_and(|word| is_in("waiting waitlist wait reserves", word))
}

/// A title or a total, in the place of a name.
pub(super) fn is_label(name: &str) -> bool {
    let words = cell::words(name);
    matches!(&words[..], [word] if is_in(LABELS, word) && !cell::has_digit(name))
        || words.iter().any(|word| is_in(TITLE_WORDS, word))
        || words.len() != 2 && words.iter().any(|word| is_in(TITLE_OR_SURNAME, word))
        || words.len() == 2 && is_in(TITLE_OR_SURNAME, &words[0]) && !name.contains(',')
        || cell::is_page_number(name)
        || name.contains(':')
        || name.starts_with(['#', '`'])
}

/// A title above a list, though further down "Leonard Chess" or "Autumn 2026" is a person.
pub(super) fn could_be_title(name: &str, rating: &str) -> bool {
    let is_year = rating.len() >= 4 && rating.starts_with("20");
    is_year && is_in(TIMES_OF_YEAR, &name.to_lowercase())
        || cell::words(name).iter().any(|word| is_in(TITLE_OR_SURNAME, word))
}

/// Such as "Many thanks,", which a writer's own name may follow.
pub(super) fn is_sign_off(text: &str) -> bool {
    cell::words(text).iter().any(|word| is_in(SIGN_OFFS, word))
}

/// A greeting or a sentence, in the place of a name.
pub(super) fn is_chat(text: &str) -> bool {
    let words: Vec<&str> =
        text.split(' ').map(|it| it.trim_matches(['.', ',', '!', '?'])).collect();
    let small = || words.iter().filter(|word| is_in(SMALL_WORDS, &word.to_lowercase()));
    let is_lower = |word: &&str| word.starts_with(char::is_lowercase);
    let is_sentence = text.starts_with(char::is_uppercase) && words.iter().any(is_lower);
    is_sign_off(text)
        || cell::words(text).iter().any(|word| is_in(CHAT_WORDS, word))
        || small().count() > 1 && (is_sentence || small().count() > 2 || text.ends_with('!'))
        || is_sentence && (words.len() > 2 && small().any(is_lower) || text.ends_with('!'))
        || words.len() > 1 && is_in("hi hey dear", &words[0].to_lowercase())
}
