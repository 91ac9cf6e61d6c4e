//! Which row is the header, and what each column holds.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::GridRow;

/// Any more lists side by side are reported as unused columns.
const MAX_LISTS: usize = 20;

/// How to read a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// An index into the grid's rows. People are in the rows after it.
    pub header: Option<usize>,
    /// One for each column. A role of a name that is given twice starts another list, side by
    /// side. Within a list any number of columns can be labels, and otherwise the first counts.
    pub roles: Vec<Role>,
}

/// What a column holds, in the order that a preview offers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    Ignored,
    /// "Amara Okafor" or "Okafor, Amara".
    FullName,
    /// "Okafor Amara".
    FamilyThenGiven,
    GivenName,
    FamilyName,
    /// Takes the place of the given name, where it is filled in.
    PreferredName,
    PreferredFamilyName,
    Rating,
    EcfCode,
    FideId,
    School,
    Year,
    /// Commas divide several. A column of yes and no gives its heading to those with a yes.
    Label,
}

impl Role {
    pub(super) fn is_name(self) -> bool {
        matches!(self, Self::FullName | Self::FamilyThenGiven | Self::GivenName | Self::FamilyName)
            || matches!(self, Self::PreferredName | Self::PreferredFamilyName)
    }
}

impl Layout {
    /// The first column with this role.
    pub fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&given| given == role)
    }

    /// What stands in the place of a name.
    pub(super) fn names(&self, row: &GridRow) -> String {
        let cells = row.cells.iter().zip(&self.roles).filter(|(_, role)| role.is_name());
        cells.map(|(text, _)| text.as_str()).collect::<Vec<_>>().join(" ").trim().to_owned()
    }

    /// A layout for each list that stands side by side. Columns before the first, such as the
    /// school on a form for several children, belong to them all.
    pub(super) fn lists(&self) -> Vec<Self> {
        let roles = &self.roles;
        let Some(first) = roles.iter().position(|role| role.is_name()) else { return Vec::new() };
        let names: Vec<usize> = (0..roles.len()).filter(|&at| roles[at] == roles[first]).collect();
        let second = *names.get(1).unwrap_or(&first);
        let is_repeated = |back: &usize| roles[first - back] == roles[second - back];
        let lead =
            (1..=first.min((second - first).saturating_sub(1))).take_while(is_repeated).count();
        let list = |list: usize| {
            let own = names[list] - lead..names.get(list + 1).map_or(roles.len(), |it| it - lead);
            let is_read = |column: usize| column < first - lead || own.contains(&column);
            let role = |column: usize| if is_read(column) { roles[column] } else { Role::Ignored };
            Self { header: self.header, roles: (0..roles.len()).map(role).collect() }
        };
        (0..names.len().min(MAX_LISTS)).map(list).collect()
    }
}
