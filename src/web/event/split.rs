//! The part of an event's set-up that says how its field is divided.

use std::collections::BTreeSet;

use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::{
    chess::{Year, limits},
    event::split::{self, Candidate, Split},
    web::form::{EnumField, Field, form},
};

/// What a field is split by.
#[derive(Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Basis {
    Label,
    Year,
    School,
    Band,
    Strength,
}

impl Basis {
    /// What its button says.
    pub fn words(self) -> &'static str {
        match self {
            Self::Label => "Section or label",
            Self::Year => "Years",
            Self::School => "School or house",
            Self::Band => "Rating bands",
            Self::Strength => "Equal groups",
        }
    }

    /// Whether the field has anything to be split by in this way.
    pub fn suits(self, field: &[Candidate]) -> bool {
        let has = |it: &Candidate| match self {
            Self::Label => !it.details.labels.is_empty(),
            Self::Year => it.details.year.is_some(),
            Self::School => it.details.school.is_some(),
            Self::Band => it.strength.is_some(),
            Self::Strength => true,
        };
        self == Self::Strength || field.iter().any(has)
    }
}

form! {
    /// The basis, and what it needs to know.
    pub struct SplitFields {
        by: EnumField<Basis>,
        /// Asks for the form again, with another basis.
        choose: EnumField<Basis>,
        label: Field,
        /// The years at which a new section starts.
        year: Field,
        bands: Field,
        groups: Field<usize>,
    }
}

impl SplitFields {
    /// Takes the basis that was chosen, or at first the likeliest, with its usual answers.
    pub fn fill_usual(&mut self, field: &[Candidate]) {
        if self.by.is_sent() && !self.choose.is_sent() {
            return;
        }
        let (labels, years) = (split::usual_labels(field), split::years(field));
        let usual = if !labels.is_empty() {
            Basis::Label
        } else if years.len() > 1 {
            Basis::Year
        } else {
            Basis::Strength
        };
        let basis = self.choose.get().unwrap_or(usual);
        *self = Self::default();
        self.by.fill(basis);
        self.label.fill_all(labels);
        let step = if years.len() > 3 { 2 } else { 1 };
        self.year.fill_all(years.iter().step_by(step).map(Year::to_string));
        let mut strengths: Vec<_> = field.iter().filter_map(|it| it.strength).collect();
        strengths.sort_unstable();
        self.bands.fill_optional(
            strengths.get(strengths.len() / 2).map(|middle| (middle / 10 * 10).to_string()),
        );
        self.groups.fill(2_usize);
    }

    /// The split, or `None` with the cause beside a field.
    pub fn read(&mut self) -> Option<Split> {
        match self.by.get()? {
            Basis::Label => Some(Split::Labels(
                self.label.texts().take(limits::SECTIONS + 1).map(str::to_owned).collect(),
            )),
            Basis::Year => Some(Split::Years(self.year.texts().filter_map(Year::parse).collect())),
            Basis::School => Some(Split::School),
            Basis::Band => {
                let typed = self.bands.text().split([',', ';', ' ']).filter(|it| !it.is_empty());
                let starts =
                    typed.take(limits::SECTIONS).map(|it| it.parse::<u16>().map(i32::from));
                let starts: Result<BTreeSet<_>, _> = starts.collect();
                self.bands
                    .check(
                        starts.map_err(
                            |_| "Type whole numbers with commas between, such as 1000, 1400.",
                        ),
                    )
                    .map(Split::Bands)
            }
            Basis::Strength => self.groups.number(1..=limits::SECTIONS).map(Split::Strength),
        }
    }
}
