//! What each player is called on a page.

use std::collections::HashMap;

use strum::{EnumString, IntoStaticStr};

use super::{SchoolWord, Tournament};
use crate::chess::{EntryId, Name, number_namesakes, short_names, teams::TeamId};

/// How much of each name a page shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum NameStyle {
    Full,
    /// "Amara O."
    Short,
}

impl NameStyle {
    /// A different text for each name. Namesakes are numbered in the order given.
    pub fn show<'a>(self, names: impl Iterator<Item = &'a Name>) -> Vec<String> {
        number_namesakes(match self {
            Self::Full => names.map(ToString::to_string).collect(),
            Self::Short => short_names(&Vec::from_iter(names)),
        })
    }
}

/// A different name for every player, the teams' names, and the word for a school.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    players: HashMap<EntryId, String>,
    teams: HashMap<TeamId, String>,
    pub school_word: SchoolWord,
}

impl Names {
    /// What a player is called. The log may name one who has since been removed.
    pub fn of(&self, id: EntryId) -> &str {
        self.players.get(&id).map_or("a removed player", String::as_str)
    }

    /// What a team is called. The log may name one that has since been removed.
    pub fn team(&self, id: TeamId) -> &str {
        self.teams.get(&id).map_or("a removed team", String::as_str)
    }

    /// With another name for one player, under their former ids too.
    pub fn renaming(&self, id: EntryId, new: &str) -> Self {
        let rename = |name: &str| if name == self.of(id) { new } else { name }.to_owned();
        let players = self.players.iter().map(|(&other, name)| (other, rename(name))).collect();
        Self { players, teams: self.teams.clone(), ..*self }
    }
}

impl Tournament {
    /// What everyone is called. Namesakes are numbered in the order they were added.
    pub fn names(&self, style: NameStyle) -> Names {
        let shown = style.show(self.entries.values().map(|entry| &entry.name));
        let mut players = HashMap::new();
        for ((&id, entry), name) in self.entries.iter().zip(shown) {
            players.extend(entry.former_ids.iter().map(|&old| (old, name.clone())));
            players.insert(id, name);
        }
        let teams = self.state.teams().into_iter().flat_map(|state| &state.teams);
        let teams = teams.map(|(&id, team)| (id, team.name.clone())).collect();
        Names { players, teams, school_word: self.settings.schools.word }
    }
}
