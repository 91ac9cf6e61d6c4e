//! The results file: plain text in which each field is `#NAME=value`.

use std::{
    collections::{BTreeMap, HashMap},
    fmt::{self, Display},
};

use crate::{
    chess::{Cell, Color, Name, Outcome, Seed},
    english::{count, list},
    files::{
        ascii,
        rounds::{self, Rounds},
        surname_first,
    },
    tournament::{EcfDetails, Entry, Settings, Tournament},
};

/// The ECF rates no quicker game.
const FEWEST_MINUTES: u32 = 3;
const DATE: &str = "%d/%m/%Y";

/// A tournament, or the sections of an event, with one period on the clock.
pub struct Submission<'a> {
    sections: Vec<Section<'a>>,
    details: &'a EcfDetails,
}

struct Section<'a> {
    tournament: &'a Tournament,
    rounds: Rounds,
    /// The number in the file of each seed. A child who has moved has one in both their sections.
    pins: Vec<usize>,
}

/// A game that can be rated.
struct Game {
    round: usize,
    players: [Seed; 2],
    score: &'static str,
}

/// Something that the file cannot be written without. It displays as an item in a list headed "Still needed".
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

impl<'a> Submission<'a> {
    /// The file for at least one tournament, with these `details` in place of the stored ones.
    pub fn new(tournaments: &[&'a Tournament], details: &'a EcfDetails) -> Self {
        let (mut members, mut last_pin) = (HashMap::new(), 0);
        let section = |&tournament: &&'a Tournament| {
            let rounds = rounds::of(tournament);
            let pins = rounds.table.rows.iter().map(|row| {
                last_pin += 1;
                let member = tournament.entries()[&row.id].member;
                member.map_or(last_pin, |member| *members.entry(member).or_insert(last_pin))
            });
            Section { tournament, pins: pins.collect(), rounds }
        };
        Self { sections: tournaments.iter().map(section).collect(), details }
    }

    fn settings(&self) -> &'a Settings {
        self.sections[0].tournament.settings()
    }

    fn name(&self) -> String {
        if self.sections.len() > 1 {
            self.settings().event.name.clone()
        } else {
            self.settings().title()
        }
    }

    /// Whatever must be supplied before the file can be written.
    pub fn missing(&self) -> Vec<Missing> {
        let (settings, details) = (self.settings(), self.details);
        let is_blank = |text: &str| value(text).is_empty();
        let without_a_code = self.players_without_a_code().count();
        let checks = [
            (is_blank(&details.event_code), Missing::EventCode),
            (is_blank(&self.name()), Missing::EventName),
            (settings.event.first_day.and(settings.event.last_day).is_none(), Missing::Dates),
            (
                is_blank(&details.officer) || is_blank(&details.officer_address),
                Missing::ResultsOfficer,
            ),
            (
                is_blank(&details.treasurer) || is_blank(&details.treasurer_address),
                Missing::Treasurer,
            ),
            (details.minutes < Some(FEWEST_MINUTES), Missing::TimeLimit),
            (self.entrants().is_empty(), Missing::Games),
            (is_blank(&details.club_code) && without_a_code > 0, Missing::Codes(without_a_code)),
        ];
        checks.into_iter().filter_map(|(lacks, item)| lacks.then_some(item)).collect()
    }

    /// Sentences about whatever the ECF would get wrong, or not get.
    pub fn warnings(&self) -> Vec<String> {
        let respelt = list(self.entrants().into_iter().filter_map(|(_, Entry { name, .. })| {
            let (typed, sent) = (surname_first(name), value(&surname_first(name)));
            let has_no_letters = !sent.contains(|c: char| c.is_ascii_alphabetic());
            (sent != typed.replace('’', "'") || has_no_letters)
                .then(|| format!("{name} as “{sent}”"))
        }));
        let without_a_code = list(self.players_without_a_code());
        let of_erased =
            |it: &Section| it.played().filter(|game| it.has_erased_player(game)).count();
        let of_erased: usize = self.sections.iter().map(of_erased).sum();
        let unrated: usize = self.sections.iter().map(|it| it.rounds.unrated.len() / 2).sum();
        let warnings = [
            (!without_a_code.is_empty()).then(|| {
                format!("The ECF may give a second code to anyone sent without theirs: {without_a_code}.")
            }),
            (!respelt.is_empty()).then(|| {
                format!("The file takes only the letters A to Z, so it sends {respelt}. Check that the ECF will know them.")
            }),
            (of_erased > 0).then(|| {
                format!("An erased player cannot be rated, so the file leaves out {}.", count(of_erased, "game"))
            }),
            (unrated > 0).then(|| {
                format!("The file leaves out {} imported as unrated.", count(unrated, "game"))
            }),
        ];
        warnings.into_iter().flatten().collect()
    }

    /// The usual name of the file, before `.txt`.
    pub fn file_stem(&self) -> String {
        let code = self.details.event_code.replace(|c: char| !c.is_ascii_alphanumeric(), "");
        format!("{code}{:02}", self.details.corrections + 1)
    }

    /// The file's text. It has only games that can be rated, and only those who played one.
    pub fn write(&self) -> Result<String, Vec<Missing>> {
        let missing = self.missing();
        if !missing.is_empty() {
            return Err(missing);
        }
        let mut lines = vec!["#EVENT DETAILS".to_owned()];
        lines.extend(self.event_lines());
        lines.push("#PLAYER LIST".into());
        lines
            .extend(self.entrants().into_iter().map(|(pin, player)| self.player_line(pin, player)));
        for section in self.sections.iter().filter(|section| section.games().next().is_some()) {
            let part =
                if section.rounds.days.is_some() { "OTHER RESULTS" } else { "SECTION RESULTS" };
            lines.extend([
                field(part, &section.tournament.settings().name),
                field("WHITE ON", "Unknown"),
            ]);
            lines.extend(section.games().map(|game| section.game_line(&game)));
        }
        lines.push("#FINISH".into());
        Ok(lines.join("\r\n") + "\r\n")
    }

    /// Each player of a game that is sent, by their number.
    fn entrants(&self) -> BTreeMap<usize, &'a Entry> {
        let players = self.sections.iter().flat_map(|section| {
            let seeds = section.games().flat_map(|game| game.players);
            seeds.map(|seed| (section.pins[seed.0], section.entry(seed)))
        });
        players.collect()
    }

    fn players_without_a_code(&self) -> impl Iterator<Item = &'a Name> {
        let players = self.entrants().into_values();
        players.filter(|player| player.codes.ecf.is_none()).map(|player| &player.name)
    }

    fn event_lines(&self) -> Vec<String> {
        let (settings, details) = (self.settings(), self.details);
        let mut lines = vec![
            field("EVENT CODE", &details.event_code),
            field("EVENT NAME", self.name()),
            field("SUBMISSION INDEX", details.corrections + 1),
        ];
        lines.extend(settings.event.first_day.map(|day| field("EVENT DATE", day.strftime(DATE))));
        lines.extend(
            settings.event.last_day.map(|day| field("FINAL RESULT DATE", day.strftime(DATE))),
        );
        for (office, name, address) in [
            ("RESULTS OFFICER", &details.officer, &details.officer_address),
            ("TREASURER", &details.treasurer, &details.treasurer_address),
        ] {
            lines.push(field(office, name));
            let address = address.lines().filter(|line| !value(line).is_empty());
            lines.extend(address.map(|line| field(&format!("{office} ADDRESS"), line)));
        }
        lines.extend(details.minutes.map(|minutes| field("MINUTES FOR GAME", minutes)));
        if details.seconds_per_move > 0 {
            lines.push(field("SECONDS PER MOVE", details.seconds_per_move));
        }
        lines
    }

    fn player_line(&self, pin: usize, player: &Entry) -> String {
        let code = match player.codes.ecf {
            Some(code) => field("ECF CODE", code),
            None => field("CLUB CODE", &self.details.club_code),
        };
        let name = field("NAME", surname_first(&player.name));
        let fide_id = player.codes.fide.map(|id| field("FIDE NO", id)).unwrap_or_default();
        [field("PIN", pin), code, name, fide_id].concat()
    }
}

impl<'a> Section<'a> {
    fn entry(&self, seed: Seed) -> &'a Entry {
        &self.tournament.entries()[&self.rounds.table[seed].id]
    }

    fn has_erased_player(&self, game: &Game) -> bool {
        game.players.iter().any(|&seed| self.entry(seed).is_erased())
    }

    fn games(&self) -> impl Iterator<Item = Game> {
        let Rounds { table, unrated, .. } = &self.rounds;
        let is_rated =
            move |game: &Game| !unrated.contains(&(table[game.players[0]].id, game.round));
        self.played().filter(is_rated).filter(|game| !self.has_erased_player(game))
    }

    fn played(&self) -> impl Iterator<Item = Game> {
        let table = &self.rounds.table;
        (1..=table.rounds())
            .flat_map(move |round| table.seeds().filter_map(move |white| self.game(round, white)))
    }

    fn game(&self, round: usize, white: Seed) -> Option<Game> {
        let cell = |seed: Seed| self.rounds.table[seed].cells[round - 1];
        let Cell::Played { opponent, color: Color::White, outcome } = cell(white) else {
            return None;
        };
        let Cell::Played { outcome: theirs, .. } = cell(opponent) else { return None };
        // No code is confirmed for ½–0 or 0–0.
        let score = match (outcome, theirs) {
            (Outcome::Win, _) => "10",
            (Outcome::Draw, Outcome::Draw) => "55",
            (_, Outcome::Win) => "01",
            (_, Outcome::Loss) | (Outcome::Loss, Outcome::Draw) => return None,
        };
        Some(Game { round, players: [white, opponent], score })
    }

    fn game_line(&self, &Game { round, players, score }: &Game) -> String {
        let when = match &self.rounds.days {
            Some(days) => field("GAME DATE", days[round - 1].strftime(DATE)),
            None => field("ROUND", round),
        };
        let [white, black] = players.map(|seed| self.pins[seed.0]);
        format!("#PIN1={white}#SCORE={score}#PIN2={black}{when}#COLOUR=WHITE")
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
    use crate::{
        files::trf::{self, import::import},
        tournament::Facts,
    };

    #[test]
    fn lists_what_is_missing_and_then_writes_the_games_played() {
        let line = |start, name: &str, rounds| format!("001 {start:4}      {name:75}{rounds}\n");
        let file = [
            "012 Rapidplay #2\n042 2026/09/05\n052 2026/09/05\n".into(),
            line(1, "Ash, Zoë", "     2 b 1     3 w +"),
            line(2, "Birch, Billie", "     1 w 0  0000 - U"),
            line(3, "Cedar, Chris", "  0000 - U     1 b -"),
        ];
        let document = trf::read(file.concat().as_bytes()).unwrap();
        let imported = import(&document, jiff::civil::date(2026, 9, 5)).unwrap();
        let mut facts = Facts::from(imported.tournament);
        facts.entries.values_mut().next().unwrap().codes.ecf = "900001L".parse().ok();
        let tournament = Tournament::try_from(facts).unwrap();
        let mut details = EcfDetails {
            event_code: " ".into(),
            officer: "Pat Example".into(),
            officer_address: "pat@example.org".into(),
            treasurer: "Sam Example".into(),
            treasurer_address: "1 High Street\n\nAnytown".into(),
            minutes: Some(2),
            seconds_per_move: 5,
            ..EcfDetails::default()
        };
        let missing = vec![Missing::EventCode, Missing::TimeLimit, Missing::Codes(1)];
        assert_eq!(Submission::new(&[&tournament], &details).write(), Err(missing));

        details.event_code = "EXAMPLE26".into();
        details.minutes = Some(15);
        details.club_code = "XXXX".into();
        let submission = Submission::new(&[&tournament], &details);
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
