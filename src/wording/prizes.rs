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

    /// One who shares it, such as "housemate".
    pub fn mate(self) -> String {
        format!("{}mate", self.name().to_lowercase())
    }

    /// Those who share one, as a heading, such as "Housemates".
    pub fn mates(self) -> String {
        format!("{}mates", self.name())
    }
}

/// A prize that has no places, as one winner has it: "Best girl" or "Board prize, board 2 (shared)".
pub fn prize_name(name: &str, board: Option<usize>, is_shared: bool) -> String {
    let board = board.map(|board| format!(", board {board}")).unwrap_or_default();
    format!("{name}{board}{}", if is_shared { " (shared)" } else { "" })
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
        let board = match award.winner {
            Winner::OnBoard(_, board) => Some(board),
            Winner::Player(_) | Winner::School(_) | Winner::Team(..) => None,
        };
        let own = match (self.name.as_str(), self.has_places()) {
            ("", _) => place,
            (name, true) => format!("{place}: {name}"),
            (name, false) => prize_name(name, board, award.is_shared),
        };
        section.map_or(own.clone(), |section| format!("{own}, {section}"))
    }
}
