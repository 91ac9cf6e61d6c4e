//! What is known of someone, wherever they are listed.

use super::{Codes, Details, Name, Rating};
use crate::patch::{ByField, Changed};

/// Someone on a list, a roster or a tournament, without their part in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub name: Name,
    pub rating: Option<Rating>,
    pub codes: Codes,
    pub details: Details,
}

impl Person {
    /// Someone of whom only the name is known.
    pub fn named(name: Name) -> Self {
        Self { name, rating: None, codes: Codes::default(), details: Details::default() }
    }

    /// With a newer list's values on top. A blank erases nothing, and the name stays.
    pub fn updated_by(&self, newer: &Self) -> Self {
        Self {
            name: self.name.clone(),
            rating: newer.rating.or(self.rating),
            codes: newer.codes.or(self.codes),
            details: self.details.updated_by(&newer.details),
        }
    }

    /// With the values that `edit` changes, and its own for the rest.
    pub fn edited(mut self, Changed { before, after }: Changed<Self>) -> Self {
        self.codes.adopt(Changed { before: before.codes, after: after.codes });
        self.details.adopt(Changed { before: before.details, after: after.details });
        let name = if before.name == after.name { self.name } else { after.name };
        let rating = if before.rating == after.rating { self.rating } else { after.rating };
        Self { name, rating, ..self }
    }
}
