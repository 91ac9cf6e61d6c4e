//! One field of a form: its name, what was sent, and what is wrong with that.

use std::{
    borrow::Cow,
    fmt::{Display, Write},
    marker::PhantomData,
    ops::RangeInclusive,
    str::FromStr,
};

use super::{FormPart, Sent, Status};
use crate::{
    chess::{NameError, limits, tidy},
    web::{argument::Argument, error::PageError},
};

const USUAL_LINK_BYTES: usize = 128;

/// A field that holds a `T`, or several if it is a list of boxes.
#[derive(Clone)]
pub struct Field<T = String, S = AsDisplayed> {
    /// The name that it is sent under, which is also its `id` in a page.
    pub name: Cow<'static, str>,
    values: Vec<String>,
    /// The indices of `values` in sorted order, as a page asks about each of its thousands of boxes.
    sorted: Vec<usize>,
    error: Option<String>,
    kind: PhantomData<fn() -> (T, S)>,
}

/// A field that holds a variant of an enum with strum's `EnumString` and `IntoStaticStr`.
pub type EnumField<T> = Field<T, AsVariant>;

/// A lone box or button, which counts if it [`is_sent`](Field::is_sent) at all.
pub type Flag = Field<Yes>;

/// What a [`Flag`] sends.
#[derive(Clone, Copy)]
pub struct Yes;

impl Display for Yes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("yes")
    }
}

/// How a `T` is written into a page.
pub trait Spelling<T> {
    /// It is named, so that a template can see when it needs no escaping.
    type Text: Display;

    /// The text that parses back to `value`.
    fn spell(value: T) -> Self::Text;
}

/// Spells a value with `Display`.
#[derive(Clone)]
pub struct AsDisplayed;

impl<T: Display> Spelling<T> for AsDisplayed {
    type Text = T;

    fn spell(value: T) -> T {
        value
    }
}

/// Spells a variant by its name, such as `half_point`.
#[derive(Clone)]
pub struct AsVariant;

impl<T: Into<&'static str>> Spelling<T> for AsVariant {
    type Text = &'static str;

    fn spell(value: T) -> &'static str {
        value.into()
    }
}

impl<T, S> FormPart for Field<T, S> {
    fn decode(name: Cow<'static, str>, sent: &Sent) -> Self {
        let values = sent.get(&*name).cloned().unwrap_or_default();
        Self { name, sorted: sorted_indices(&values), values, error: None, kind: PhantomData }
    }

    fn status(&self) -> Status {
        if self.error.is_some() { Status::Invalid } else { Status::Clean }
    }

    fn pairs(&self) -> Vec<(&str, &str)> {
        self.texts().map(|value| (&*self.name, value)).collect()
    }
}

fn sorted_indices(values: &[String]) -> Vec<usize> {
    let mut indices: Vec<_> = (0..values.len()).collect();
    indices.sort_unstable_by_key(|&index| &values[index]);
    indices
}

impl<T, S> Field<T, S> {
    /// Whether it was sent or filled in, even if blank.
    pub fn is_sent(&self) -> bool {
        !self.values.is_empty()
    }

    /// Whether it holds only spaces, or was not sent.
    pub fn is_blank(&self) -> bool {
        self.text().trim().is_empty()
    }

    /// The first value as it was typed. Empty if it was not sent.
    pub fn text(&self) -> &str {
        self.texts().next().unwrap_or_default()
    }

    /// Every value as it was typed.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(String::as_str)
    }

    /// Why it was rejected, if it was.
    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    /// Puts `cause` beside the field, unless one is there already.
    pub fn reject(&mut self, cause: impl Display) {
        self.error.get_or_insert_with(|| cause.to_string());
    }

    /// The value, or `None` with the cause put beside the field.
    pub fn check<V>(&mut self, value: Result<V, impl Display>) -> Option<V> {
        value.map_err(|cause| self.reject(cause)).ok()
    }

    /// `Some(None)` for a field left blank, and `None` for one that `read` refuses.
    pub fn optional<V, E: Display>(
        &mut self,
        read: impl FnOnce(&str) -> Result<V, E>,
    ) -> Option<Option<V>> {
        let typed = Some(self.text().trim()).filter(|typed| !typed.is_empty());
        self.check(typed.map(read).transpose())
    }

    /// As [`fill`](Self::fill), with text that is already written as people type it.
    pub fn fill_text(&mut self, text: impl Display) {
        self.fill_texts([text.to_string()]);
    }

    fn fill_texts(&mut self, texts: impl IntoIterator<Item = String>) {
        if !self.is_sent() {
            self.values = texts.into_iter().collect();
            self.sorted = sorted_indices(&self.values);
        }
    }
}

impl<T, S: Spelling<T>> Field<T, S> {
    /// `value` as this field sends it.
    pub fn spell(&self, value: impl Argument<T>) -> S::Text {
        S::spell(value.value())
    }

    /// Whether `value` is ticked or chosen.
    pub fn holds(&self, value: impl Argument<T>) -> bool {
        let wanted = self.spell(value).to_string();
        self.sorted.binary_search_by_key(&&wanted, |&index| &self.values[index]).is_ok()
    }

    /// Gives it `value`, unless it was sent.
    pub fn fill(&mut self, value: impl Argument<T>) {
        self.fill_all([value.value()]);
    }

    /// Gives it `value` or leaves it blank, unless it was sent.
    pub fn fill_optional(&mut self, value: Option<T>) {
        self.fill_texts([value.map(|it| S::spell(it).to_string()).unwrap_or_default()]);
    }

    /// Ticks `values`, unless it was sent.
    pub fn fill_all(&mut self, values: impl IntoIterator<Item = T>) {
        self.fill_texts(values.into_iter().map(|it| S::spell(it).to_string()));
    }

    /// Ticks `values` and no others, even if it was sent.
    pub fn replace_all(&mut self, values: impl IntoIterator<Item = T>) {
        self.values.clear();
        self.fill_all(values);
    }

    /// `url` with this field added to its query.
    pub fn link(&self, url: impl Display, value: impl Argument<T>) -> String {
        let mut link = String::with_capacity(USUAL_LINK_BYTES);
        write!(link, "{url}").expect("writing to a string cannot fail");
        link.push(if link.contains('?') { '&' } else { '?' });
        let start = link.len();
        form_urlencoded::Serializer::for_suffix(link, start)
            .append_pair(&self.name, &self.spell(value).to_string())
            .finish()
    }
}

impl<T: FromStr, S> Field<T, S> {
    /// The first value, if it parses.
    pub fn get(&self) -> Option<T> {
        self.text().trim().parse().ok()
    }

    /// Those of the values that parse.
    pub fn list<C: FromIterator<T>>(&self) -> C {
        self.texts().filter_map(|value| value.parse().ok()).collect()
    }

    /// For a hidden field or a button, which only a broken page could get wrong.
    pub fn require(&self) -> Result<T, PageError> {
        self.get().ok_or_else(|| PageError::BadField(self.name.clone()))
    }
}

impl Field<String> {
    /// The name of a group or a tournament, tidied, or `None` with the cause beside the field.
    pub fn title(&mut self) -> Option<String> {
        let title = tidy(self.text());
        self.check(match title.chars().count() {
            0 => Err(NameError::Empty.to_string()),
            1..=limits::NAME_CHARACTERS => Ok(title),
            _ => Err(NameError::TooLong.to_string()),
        })
    }
}

impl<T: FromStr + PartialOrd + Display> Field<T> {
    /// A number within `range`, or `None` with the cause beside the field.
    pub fn number(&mut self, range: RangeInclusive<T>) -> Option<T> {
        let number = self.get().filter(|number| range.contains(number));
        let cause = || format!("Type a whole number from {} to {}.", range.start(), range.end());
        self.check(number.ok_or_else(cause))
    }

    /// As [`number`](Self::number), but `Some(None)` for a field left blank.
    pub fn optional_number(&mut self, range: RangeInclusive<T>) -> Option<Option<T>> {
        if self.is_blank() { Some(None) } else { self.number(range).map(Some) }
    }

    /// As [`require`](Self::require), for a number that must be within `range`.
    pub fn require_within(&self, range: RangeInclusive<T>) -> Result<T, PageError> {
        let number = self.get().filter(|number| range.contains(number));
        number.ok_or_else(|| PageError::BadField(self.name.clone()))
    }
}

/// Fields whose names are a prefix and a key, such as `away-12`.
#[derive(Clone)]
pub struct FieldFamily<K, F> {
    prefix: Cow<'static, str>,
    sent: Sent,
    kind: PhantomData<fn() -> (K, F)>,
}

impl<K, F> FormPart for FieldFamily<K, F> {
    fn decode(prefix: Cow<'static, str>, sent: &Sent) -> Self {
        let own = sent.iter().filter(|(name, _)| name.starts_with(&*prefix));
        let sent = own.map(|(name, values)| (name.clone(), values.clone())).collect();
        Self { prefix, sent, kind: PhantomData }
    }
}

impl<K: Display + FromStr, F: FormPart> FieldFamily<K, F> {
    /// A copy of the field for `key`, sent or not. An error put on it does not reach the form.
    pub fn of(&self, key: impl Argument<K>) -> F {
        F::decode(format!("{}{}", self.prefix, key.value()).into(), &self.sent)
    }

    /// Those that were sent with a key that parses.
    pub fn sent(&self) -> impl Iterator<Item = (K, F)> {
        self.sent.keys().filter_map(|name| {
            let key = name[self.prefix.len()..].parse().ok()?;
            Some((key, F::decode(name.clone().into(), &self.sent)))
        })
    }
}
