//! What prizes, their places and a player's school are called.

use crate::{
    english::{count, ordinal},
    standings::prizes::{Award, GoesTo, Terms, Winner},
    tournament::SchoolWord,
};

impl SchoolWord {
    /// As a heading, such as "House".
    pub fn name(self) -> &'static str {
        match self {
            Self::School => "School",
            Self::House => "House",
            Self::Club => "Club",
        }
    }

    /// Their table, such as "House table".
    pub fn table(self) -> &'static str {
        match self {
            Self::School => "School table",
            Self::House => "House table",
            Self::Club => "Club table",
        }
    }

    /// Those who share one, such as "Housemates".
    pub fn mates(self) -> String {
        format!("{}mates", self.name())
    }
}

impl Terms {
    /// The prize's name, or "Top 3" for the plain places, after the name of any one section that
    /// it is for.
    pub fn title(&self, section: Option<&str>) -> String {
        let own = match self.places {
            _ if !self.name.is_empty() => self.name.clone(),
            1 => "Winner".to_owned(),
            places => format!("Top {places}"),
        };
        section.map_or(own.clone(), |section| format!("{section}: {own}"))
    }

    /// Who may win it, such as "2 places · Year 3 or Year 4 · Girls".
    pub fn conditions(&self, word: SchoolWord) -> String {
        let places = count(self.places, "place");
        let years: Vec<_> = self.years.iter().map(ToString::to_string).collect();
        let band = match (self.rated_under, self.unrated) {
            (Some(limit), true) => format!("under {limit} or unrated"),
            (Some(limit), false) => format!("under {limit}"),
            (None, true) => "unrated".to_owned(),
            (None, false) => String::new(),
        };
        let mut parts = match self.goes_to {
            GoesTo::Players => {
                vec![places, years.join(" or "), self.label.clone().unwrap_or_default(), band]
            }
            GoesTo::Schools => vec![places, format!("by the {} table", word.name().to_lowercase())],
            GoesTo::Boards => vec!["The best on each board".to_owned()],
            GoesTo::Chosen => vec!["Chosen by you".to_owned()],
        };
        parts.retain(|part| !part.is_empty());
        parts.join(" · ")
    }

    /// Whether its winners are told apart by their places.
    pub fn has_places(&self) -> bool {
        self.goes_to.has_runners_up() && (self.places > 1 || self.name.is_empty())
    }

    /// What a certificate is for, such as "Joint 2nd place" or "Best girl".
    pub fn citation(&self, award: &Award, section: Option<&str>) -> String {
        let joint = if award.is_shared { "Joint " } else { "" };
        let place = format!("{joint}{} place", ordinal(award.place));
        let name = match award.winner {
            Winner::OnBoard(_, board) => format!("{}, board {board}", self.name),
            Winner::Player(_) | Winner::School(_) | Winner::Team(..) => self.name.clone(),
        };
        let own = match (name.as_str(), self.has_places()) {
            ("", _) => place,
            (name, true) => format!("{place}: {name}"),
            (name, false) if award.is_shared => format!("{name} (shared)"),
            (name, false) => name.to_owned(),
        };
        section.map_or(own.clone(), |section| format!("{own}, {section}"))
    }
}
