//! The results file: plain text in which each field is `#NAME=value`.

use std::fmt::{self, Display};

use jiff::civil::Date;

use crate::{
    chess::{Cell, Color, Crosstable, EcfCode, Name, Outcome, Seed},
    english::count,
    files::{ascii, surname_first},
};

/// The ECF rates no quicker game.
const FEWEST_MINUTES: u32 = 3;
const DATE: &str = "%d/%m/%Y";

/// One section, with one period on the clock. Text is empty where it is not known yet.
#[derive(Clone, Debug)]
pub struct Submission<'a> {
    pub event_code: String,
    /// 1 for an event's first file, and one more for each correction.
    pub index: u8,
    pub event_name: String,
    pub first_day: Option<Date>,
    pub last_day: Option<Date>,
    pub results_officer: Official,
    pub treasurer: Official,
    pub minutes_for_game: Option<u32>,
    pub seconds_per_move: u32,
    /// Stands for each player who has no ECF code.
    pub club_code: String,
    /// In the order of the table's rows.
    pub players: Vec<Entrant>,
    pub table: &'a Crosstable,
    /// For play that had no rounds: the day of each of the table's, which is written instead.
    pub days: Option<&'a [Date]>,
}

#[derive(Clone, Debug, Default)]
pub struct Official {
    pub name: String,
    /// An e-mail address, or a postal one on several lines.
    pub address: String,
}

#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: Name,
    pub ecf_code: Option<EcfCode>,
    pub fide_id: Option<u64>,
}

/// Displays as an item in a list headed "Still needed".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Missing {
    EventCode,
    EventName,
    Dates,
    ResultsOfficer,
    Treasurer,
    TimeLimit,
    /// This many players' ECF codes, or else a club code.
    Codes(usize),
    Games,
}

impl Submission<'_> {
    pub fn missing(&self) -> Vec<Missing> {
        let is_blank = |text: &str| value(text).is_empty();
        let is_unknown =
            |official: &Official| is_blank(&official.name) || is_blank(&official.address);
        let checks = [
            (is_blank(&self.event_code), Missing::EventCode),
            (is_blank(&self.event_name), Missing::EventName),
            (self.first_day.is_none() || self.last_day.is_none(), Missing::Dates),
            (is_unknown(&self.results_officer), Missing::ResultsOfficer),
            (is_unknown(&self.treasurer), Missing::Treasurer),
            (self.minutes_for_game < Some(FEWEST_MINUTES), Missing::TimeLimit),
            (self.entrants().next().is_none(), Missing::Games),
        ];
        let mut missing: Vec<Missing> =
            checks.into_iter().filter_map(|(lacks, item)| lacks.then_some(item)).collect();
        let without_a_code = self.players_without_a_code().count();
        if is_blank(&self.club_code) && without_a_code > 0 {
            missing.push(Missing::Codes(without_a_code));
        }
        missing
    }

    /// The ECF may give each of them a new code, and a duplicate has to be merged by hand.
    pub fn players_without_a_code(&self) -> impl Iterator<Item = &Name> {
        self.entrants()
            .filter(|(_, player)| player.ecf_code.is_none())
            .map(|(_, player)| &player.name)
    }

    /// The usual name of the file, before `.txt`.
    pub fn file_stem(&self) -> String {
        let code = self.event_code.replace(|c: char| !c.is_ascii_alphanumeric(), "");
        format!("{code}{:02}", self.index)
    }

    /// Byes, forfeits and open games are left out, and so is anyone who played no game.
    pub fn write(&self) -> Result<String, Vec<Missing>> {
        let missing = self.missing();
        if !missing.is_empty() {
            return Err(missing);
        }
        let mut lines = vec!["#EVENT DETAILS".to_owned()];
        lines.extend(self.details());
        lines.push("#PLAYER LIST".into());
        lines.extend(self.entrants().map(|(seed, player)| self.player(seed, player)));
        let part = if self.days.is_some() { "OTHER RESULTS" } else { "SECTION RESULTS" };
        lines.extend([field(part, &self.event_name), field("WHITE ON", "Unknown")]);
        for round in 1..=self.table.rounds() {
            lines.extend(self.table.seeds().filter_map(|white| self.game(round, white)));
        }
        lines.push("#FINISH".into());
        Ok(lines.join("\r\n") + "\r\n")
    }

    fn entrants(&self) -> impl Iterator<Item = (Seed, &Entrant)> {
        let is_played = |cell: &Cell| matches!(cell, Cell::Played { .. });
        let players = self.table.seeds().zip(&self.players);
        players.filter(move |&(seed, _)| self.table[seed].cells.iter().any(is_played))
    }

    fn details(&self) -> Vec<String> {
        let mut lines = vec![
            field("EVENT CODE", &self.event_code),
            field("EVENT NAME", &self.event_name),
            field("SUBMISSION INDEX", self.index),
        ];
        lines.extend(self.first_day.map(|day| field("EVENT DATE", day.strftime(DATE))));
        lines.extend(self.last_day.map(|day| field("FINAL RESULT DATE", day.strftime(DATE))));
        for (office, holder) in
            [("RESULTS OFFICER", &self.results_officer), ("TREASURER", &self.treasurer)]
        {
            lines.push(field(office, &holder.name));
            let address = holder.address.lines().filter(|line| !value(line).is_empty());
            lines.extend(address.map(|line| field(&format!("{office} ADDRESS"), line)));
        }
        lines.extend(self.minutes_for_game.map(|minutes| field("MINUTES FOR GAME", minutes)));
        if self.seconds_per_move > 0 {
            lines.push(field("SECONDS PER MOVE", self.seconds_per_move));
        }
        lines
    }

    fn player(&self, seed: Seed, player: &Entrant) -> String {
        let code = match player.ecf_code {
            Some(code) => field("ECF CODE", code),
            None => field("CLUB CODE", &self.club_code),
        };
        let name = field("NAME", surname_first(&player.name));
        let fide_id = player.fide_id.map(|id| field("FIDE NO", id)).unwrap_or_default();
        [field("PIN", seed.0 + 1), code, name, fide_id].concat()
    }

    fn game(&self, round: usize, white: Seed) -> Option<String> {
        let Cell::Played { opponent, color: Color::White, outcome } =
            self.table[white].cells[round - 1]
        else {
            return None;
        };
        let Cell::Played { outcome: theirs, .. } = self.table[opponent].cells[round - 1] else {
            return None;
        };
        // No code is confirmed for ½–0 or 0–0.
        let score = match (outcome, theirs) {
            (Outcome::Win, _) => "10",
            (Outcome::Draw, Outcome::Draw) => "55",
            (_, Outcome::Win) => "01",
            (_, Outcome::Loss) | (Outcome::Loss, Outcome::Draw) => return None,
        };
        let when = match self.days {
            Some(days) => field("GAME DATE", days[round - 1].strftime(DATE)),
            None => field("ROUND", round),
        };
        Some(format!(
            "#PIN1={}#SCORE={score}#PIN2={}{when}#COLOUR=WHITE",
            white.0 + 1,
            opponent.0 + 1
        ))
    }
}

fn field(name: &str, content: impl Display) -> String {
    format!("#{name}={}", value(&content.to_string()))
}

/// A `#` would start another field.
fn value(text: &str) -> String {
    ascii::simplified(text).replace('#', "").trim().to_owned()
}

impl Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EventCode => f.write_str("The event code, which the ECF issues"),
            Self::EventName => f.write_str("The event's name"),
            Self::Dates => f.write_str("The first and last day"),
            Self::ResultsOfficer => f.write_str("The Results Officer's name and address"),
            Self::Treasurer => f.write_str("The treasurer's name and address"),
            Self::TimeLimit => write!(f, "A time limit of at least {FEWEST_MINUTES} minutes each"),
            Self::Codes(players) => {
                write!(f, "A club code, or an ECF code for {}", count(players, "more player"))
            }
            Self::Games => f.write_str("At least one game played"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::trf;

    #[test]
    fn lists_what_is_missing_and_then_writes_the_games_played() {
        let line = |start, name: &str, rounds| format!("001 {start:4}      {name:75}{rounds}\n");
        let file = [
            line(1, "Ash, Zoë", "     2 b 1     3 w +"),
            line(2, "Birch, Billie", "     1 w 0  0000 - U"),
            line(3, "Cedar, Chris", "  0000 - U     1 b -"),
        ];
        let document = trf::read(file.concat().as_bytes()).unwrap();
        let entrant =
            |player: &trf::Player| Entrant { name: player.name(), ecf_code: None, fide_id: None };
        let official =
            |name: &str, address: &str| Official { name: name.into(), address: address.into() };
        let day = Some(jiff::civil::date(2026, 9, 5));
        let mut submission = Submission {
            event_code: " ".into(),
            index: 1,
            event_name: "Rapidplay #2".into(),
            first_day: day,
            last_day: day,
            results_officer: official("Pat Example", "pat@example.org"),
            treasurer: official("Sam Example", "1 High Street\n\nAnytown"),
            minutes_for_game: Some(2),
            seconds_per_move: 5,
            club_code: String::new(),
            players: document.players.iter().map(entrant).collect(),
            table: &document.table,
            days: None,
        };
        submission.players[0].ecf_code = "900001L".parse().ok();
        let birch = Missing::Codes(1);
        assert_eq!(submission.write(), Err(vec![Missing::EventCode, Missing::TimeLimit, birch]));

        submission.event_code = "EXAMPLE26".into();
        submission.minutes_for_game = Some(15);
        submission.club_code = "XXXX".into();
        assert_eq!(submission.file_stem(), "EXAMPLE2601");
        assert_eq!(
            submission.write().unwrap().replace("\r\n", " "),
            "#EVENT DETAILS #EVENT CODE=EXAMPLE26 #EVENT NAME=Rapidplay 2 #SUBMISSION INDEX=1 \
             #EVENT DATE=05/09/2026 #FINAL RESULT DATE=05/09/2026 #RESULTS OFFICER=Pat Example \
             #RESULTS OFFICER ADDRESS=pat@example.org #TREASURER=Sam Example \
             #TREASURER ADDRESS=1 High Street #TREASURER ADDRESS=Anytown #MINUTES FOR GAME=15 \
             #SECONDS PER MOVE=5 #PLAYER LIST #PIN=1#ECF CODE=900001L#NAME=Ash, Zoe \
             #PIN=2#CLUB CODE=XXXX#NAME=Birch, Billie #SECTION RESULTS=Rapidplay 2 \
             #WHITE ON=Unknown #PIN1=2#SCORE=01#PIN2=1#ROUND=1#COLOUR=WHITE #FINISH "
        );
    }
}
