//! What each player is called on a page.

use std::sync::OnceLock;

use foldhash::{HashMap, HashMapExt};
use strum::{EnumString, IntoStaticStr};

use super::{SchoolWord, Tournament};
use crate::chess::{EntryId, short_names, teams::TeamId};

/// How much of each name a page shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum NameStyle {
    Full,
    /// "Amara O."
    Short,
}

/// A different name for every player, the teams' names, and the word for a school.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    players: HashMap<EntryId, String>,
    teams: HashMap<TeamId, String>,
    pub school_word: SchoolWord,
    in_order: OnceLock<Vec<EntryId>>,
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

    /// Every player in the order of these names. `sort` gives that order, and is called only once.
    pub fn in_order(&self, sort: impl FnOnce() -> Vec<EntryId>) -> &[EntryId] {
        self.in_order.get_or_init(sort)
    }

    /// With another name for one player, under their former ids too.
    pub fn renaming(&self, id: EntryId, new: &str) -> Self {
        let rename = |name: &str| if name == self.of(id) { new } else { name }.to_owned();
        let players = self.players.iter().map(|(&other, name)| (other, rename(name))).collect();
        Self { players, teams: self.teams.clone(), in_order: OnceLock::new(), ..*self }
    }
}

impl Tournament {
    /// What everyone is called. Namesakes are numbered in the order they were added.
    pub fn names(&self, style: NameStyle) -> Names {
        let names: Vec<_> = self.entries.values().map(|entry| &entry.name).collect();
        let shown = match style {
            NameStyle::Full => names.iter().map(ToString::to_string).collect(),
            NameStyle::Short => short_names(&names),
        };
        let mut bearers: HashMap<String, Vec<(EntryId, String)>> = HashMap::new();
        for (&id, name) in self.entries.keys().zip(shown) {
            bearers.entry(name.to_lowercase()).or_default().push((id, name));
        }
        let mut by_id = HashMap::new();
        for namesakes in bearers.into_values() {
            let shared = namesakes.len() > 1;
            for ((id, name), number) in namesakes.into_iter().zip(1..) {
                let name = if shared { format!("{name} ({number})") } else { name };
                by_id.extend(self.entries[&id].former_ids.iter().map(|&old| (old, name.clone())));
                by_id.insert(id, name);
            }
        }
        let teams = self.state.teams().into_iter().flat_map(|state| &state.teams);
        let teams = teams.map(|(&id, team)| (id, team.name.clone())).collect();
        Names {
            players: by_id,
            teams,
            school_word: self.settings.schools.word,
            in_order: OnceLock::new(),
        }
    }
}
