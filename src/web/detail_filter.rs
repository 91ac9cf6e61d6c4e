//! Narrows a table to one school, year or label, and shows those details beside the names.

use super::{
    chooser::{Chooser, Facet, Kind},
    form::{self, Field, Flag, FormPart, Yes, form},
};
use crate::chess::{Details, Year, value_key};

form! {
    /// The part of an address that says who is shown, and whether their details are.
    pub struct DetailFilter { school: Field, year: Field, label: Field, details: Flag }
}

/// The links that change a filter.
pub struct FilterLinks {
    /// One for each kind of detail that anyone has.
    pub menus: Vec<FilterMenu>,
    /// Shows the details, or hides them.
    pub toggle: FilterLink,
}

/// The choices of one kind of detail.
pub struct FilterMenu {
    pub name: &'static str,
    pub links: Vec<FilterLink>,
}

/// The same page with one choice changed.
pub struct FilterLink {
    pub url: String,
    pub text: String,
    pub is_current: bool,
}

impl DetailFilter {
    fn field(&mut self, kind: Kind) -> &mut Field {
        match kind {
            Kind::School => &mut self.school,
            Kind::Year => &mut self.year,
            Kind::Label => &mut self.label,
        }
    }

    fn with(&self, kind: Kind, value: Option<&str>) -> Self {
        let mut changed = self.clone();
        *changed.field(kind) = Self::default().field(kind).clone();
        changed.field(kind).fill_all(value.map(str::to_owned));
        changed
    }

    /// Spelt as these people have it, and without any value that none of them has.
    pub fn among(&self, people: &Chooser) -> Self {
        let key = |kind, text: &str| match kind {
            Kind::Year => (Year::parse(text), String::new()),
            Kind::School | Kind::Label => (None, value_key(text)),
        };
        let mut found = Self { details: self.details.clone(), ..Self::default() };
        for Facet { kind, values, .. } in &people.facets {
            let wanted = key(*kind, self.clone().field(*kind).text());
            let value = values.iter().find(|value| key(*kind, &value.text) == wanted);
            found = found.with(*kind, value.map(|value| value.text.as_str()));
        }
        found
    }

    /// Whether someone with these details is shown.
    pub fn passes(&self, details: &Details) -> bool {
        (self.school.is_blank() || details.school_key() == Some(value_key(self.school.text())))
            && (self.year.is_blank() || details.year == Year::parse(self.year.text()))
            && (self.label.is_blank() || details.has_label(self.label.text()))
    }

    /// What goes beside a name: the details if they were asked for, and otherwise nothing.
    pub fn shown(&self, details: &Details) -> String {
        if self.details.is_sent() { details.summary() } else { String::new() }
    }

    /// Such as "Standings: Oakley · Year 4".
    pub fn heading(&self, plain: &str) -> String {
        let chosen = Details::new(self.school.text(), self.year.text(), [self.label.text()]);
        if chosen.is_empty() { plain.to_owned() } else { format!("{plain}: {}", chosen.summary()) }
    }

    /// `path` with this filter, and with the page's `other` choices.
    pub fn link(&self, path: &str, other: &(impl FormPart + Clone)) -> String {
        form::link(path, &(other.clone(), self.clone())).trim_end_matches('?').to_owned()
    }

    /// A download's address, with this filter.
    pub fn download(&self, path: impl ToString) -> String {
        self.link(&path.to_string(), &())
    }

    /// The links from this filter to each other one among these people.
    pub fn links(
        &self,
        people: &Chooser,
        path: &str,
        other: &(impl FormPart + Clone),
    ) -> FilterLinks {
        let menu = |Facet { kind, name, values }: &Facet| {
            let chosen = self.clone().field(*kind).get();
            let link = |value: Option<&str>| FilterLink {
                url: self.with(*kind, value).link(path, other),
                text: value.map_or(format!("Any {}", name.to_lowercase()), str::to_owned),
                is_current: chosen.as_deref().unwrap_or_default() == value.unwrap_or_default(),
            };
            let values = values.iter().map(|value| Some(value.text.as_str()));
            FilterMenu { name, links: [None].into_iter().chain(values).map(link).collect() }
        };
        let is_shown = self.details.is_sent();
        let mut toggled = Self { details: Self::details(), ..self.clone() };
        toggled.details.fill_all((!is_shown).then_some(Yes));
        let text = if is_shown { "Hide details" } else { "Show details" }.to_owned();
        FilterLinks {
            menus: people.facets.iter().map(menu).collect(),
            toggle: FilterLink { url: toggled.link(path, other), text, is_current: false },
        }
    }
}
