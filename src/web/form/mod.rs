//! Typed forms, which keep what was sent and what is wrong with it, so as to be shown again.
//!
//! A form is a struct of [`Field`]s, declared with [`form!`]. Decoding one never fails: an unknown
//! field is ignored, and a value is parsed only when the handler asks for it.

mod days;
mod extract;
mod field;
mod questions;

use std::{
    borrow::Cow,
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};

pub use self::{
    extract::{Form, Query, SMALL_FORM_BYTES, decode},
    field::{EnumField, Field, FieldFamily, Flag, Spelling, Yes},
    questions::Questions,
};

/// The values that were sent under each name, in order.
pub type Sent = BTreeMap<String, Vec<String>>;

/// Whether a form can be acted on. The worst of its parts decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Clean,
    Answered,
    Unanswered,
    Invalid,
}

/// A field, a family of fields or a whole form, any of which can be part of a form.
pub trait FormPart: Send {
    /// Takes its values from `sent`. A form within a form ignores `name`.
    fn decode(name: Cow<'static, str>, sent: &Sent) -> Self;

    /// Whether it holds the form up.
    fn status(&self) -> Status {
        Status::Clean
    }

    /// Each name and value that it holds, for a link.
    fn pairs(&self) -> Vec<(&str, &str)> {
        Vec::new()
    }
}

/// The form of a button that sends nothing.
impl FormPart for () {
    fn decode(_: Cow<'static, str>, _: &Sent) {}
}

/// Two forms that are sent as one.
impl<A: FormPart, B: FormPart> FormPart for (A, B) {
    fn decode(name: Cow<'static, str>, sent: &Sent) -> Self {
        (A::decode(name.clone(), sent), B::decode(name, sent))
    }

    fn status(&self) -> Status {
        self.0.status().max(self.1.status())
    }

    fn pairs(&self) -> Vec<(&str, &str)> {
        [self.0.pairs(), self.1.pairs()].concat()
    }
}

/// The name that a struct's field is sent under, with hyphens for underscores.
pub fn field_name(identifier: &'static str) -> Cow<'static, str> {
    if identifier.contains('_') { identifier.replace('_', "-").into() } else { identifier.into() }
}

/// Declares forms. `round_minutes: Field<usize>` is sent as `round-minutes`, and
/// `pressed as "do": Field` as `do`. A field whose type is another form takes in that form's fields.
///
/// Each field also gets a function of its name, which gives it blank, for a page that shows a
/// button and holds no form.
macro_rules! form {
    ($(
        $(#[$doc:meta])*
        $visibility:vis struct $form:ident {
            $($(#[$field_doc:meta])* $field:ident $(as $name:literal)?: $part:ty),* $(,)?
        }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone)]
        $visibility struct $form {
            $($(#[$field_doc])* pub $field: $part,)*
        }

        const _: () = {
            use $crate::web::form::{FormPart, Sent, Status, field_name};

            impl FormPart for $form {
                fn decode(_: std::borrow::Cow<'static, str>, sent: &Sent) -> Self {
                    Self { $($field: FormPart::decode(form!(@name $field $($name)?), sent),)* }
                }

                fn status(&self) -> Status {
                    Status::Clean $(.max(self.$field.status()))*
                }

                fn pairs(&self) -> Vec<(&str, &str)> {
                    [$(self.$field.pairs()),*].concat()
                }
            }

            impl Default for $form {
                fn default() -> Self {
                    Self::decode("".into(), &Sent::new())
                }
            }

            #[allow(dead_code, reason = "no form needs all of these")]
            impl $form {
                $(
                    /// This field, blank.
                    pub fn $field() -> $part {
                        FormPart::decode(form!(@name $field $($name)?), &Sent::new())
                    }
                )*

                /// Whether any field was rejected.
                pub fn has_errors(&self) -> bool {
                    self.status() == Status::Invalid
                }

                /// Whether it shows an error or a question.
                pub fn needs_attention(&self) -> bool {
                    self.status() != Status::Clean
                }

                /// Whether nothing is wrong and every question has its answer.
                pub fn is_settled(&self) -> bool {
                    self.status() <= Status::Answered
                }
            }
        };
    )*};

    (@name $field:ident) => { field_name(stringify!($field)) };
    (@name $field:ident $name:literal) => { field_name($name) };
}

pub(super) use form;

/// `path`, with those of the form's fields that are not blank as its query.
pub fn link(path: &str, form: &impl FormPart) -> String {
    let filled = form.pairs().into_iter().filter(|(_, value)| !value.is_empty());
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(filled).finish();
    // A colon is allowed in a query, and a time reads better with it.
    format!("{path}?{}", query.replace("%3A", ":"))
}

/// The hidden field that holds what a form showed. A field that comes back as it was shown counts
/// as not sent, so a stale form changes only what was edited in it. Tick boxes cannot use it.
pub const SHOWN: &str = "shown";

/// The value of [`SHOWN`] for a form that is filled with what is stored.
pub fn shown(form: &impl FormPart) -> String {
    form_urlencoded::Serializer::new(String::new()).extend_pairs(form.pairs()).finish()
}

/// Those of a form's fields that differ from what it `showed`, for a handler that needs the rest too.
pub fn edited<F: FormPart>(form: &F, showed: &str) -> F {
    let mut both = form_urlencoded::Serializer::new(shown(form));
    decode(both.append_pair(SHOWN, showed).finish().as_bytes())
}

/// Stands in a form for something that its page showed, so that a change to that can be noticed.
pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The page again, with what was typed and the causes beside the fields.
pub fn shown_again(page: impl IntoResponse) -> Response {
    (StatusCode::UNPROCESSABLE_ENTITY, page).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{chess::Color, web::error::PageError};

    form! {
        struct Inner { lunch_minutes: Field<usize> }
        struct Sample {
            name: Field,
            here: Field<u32>,
            side as "for": EnumField<Color>,
            away as "away-": FieldFamily<u32, EnumField<Color>>,
            inner: Inner,
        }
    }

    #[test]
    fn odd_fields_are_passed_over() {
        let sent = b"name=A&name=B&odd=1&here=2&here=x&here=3&for=black&lunch-minutes=+45\
                     &away-12=white&away-x=black";
        let form: Sample = decode(sent);
        assert_eq!(form.name.text(), "A");
        assert_eq!(form.here.list::<Vec<_>>(), [2, 3]);
        assert_eq!(
            (form.side.get(), form.inner.lunch_minutes.get()),
            (Some(Color::Black), Some(45))
        );
        let away: Vec<_> = form.away.sent().map(|(id, field)| (id, field.get())).collect();
        assert_eq!(away, [(12, Some(Color::White))]);
    }

    #[test]
    fn a_blank_field_is_not_a_missing_one() {
        let mut form: Sample = decode(b"name=");
        assert!(form.name.is_sent() && !form.side.is_sent());
        assert!(matches!(form.side.require(), Err(PageError::BadField(name)) if name == "for"));
        form.name.fill("Ash");
        form.side.fill(Color::White);
        assert_eq!(link("/", &form), "/?for=white");
    }

    #[test]
    fn an_error_within_a_part_holds_up_the_whole_form() {
        let mut form: Sample = decode(b"lunch-minutes=long");
        assert!(form.is_settled());
        assert_eq!(form.inner.lunch_minutes.number(1..=60), None);
        assert!(!form.is_settled());
        assert_eq!(form.inner.lunch_minutes.text(), "long");
    }
}
