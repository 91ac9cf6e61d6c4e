//! Writes a document in ASCII with CRLF, the only form that every program reads.

use super::{Document, Loss, Player, pairing_records, player_line::NAME_WIDTH, squads};
use crate::{
    chess::{ByeKind, Cell, Color, Outcome, Points, Rating, Scale, Seed},
    files::ascii,
    pairing::swiss::System,
    standings::{Line, Standings},
};

/// The edition of the format to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// With the `XX` and `BB` records that pairing engines need.
    Trf16,
    Trf2026,
}

/// The choices in writing a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WriteOptions {
    pub version: Version,
    /// Grades are left out, as every program would take them for ratings.
    pub scale: Scale,
    /// An open game normally has a blank result, which bbpPairings refuses. As an unrated draw it
    /// gives the same next round, but is no longer open when read back.
    pub open_games_as_draws: bool,
}

/// A file's text, and what it could not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    pub text: String,
    pub losses: Vec<Loss>,
}

/// Writes a document. Start numbers are kept unless one does not fit the format's 1 to 9999.
pub fn write(document: &Document, options: WriteOptions) -> Written {
    let mut writer = Writer::new(document, options);
    writer.individual_records();
    writer.finish()
}

/// A file in the making.
pub(super) struct Writer<'a> {
    pub document: &'a Document,
    pub options: WriteOptions,
    /// By seed.
    pub start_numbers: Vec<u32>,
    /// In a team event a full point without an opponent is a board won by forfeit.
    pub is_team_event: bool,
    text: String,
    losses: Vec<Loss>,
}

impl<'a> Writer<'a> {
    /// Starts an empty file.
    pub fn new(document: &'a Document, options: WriteOptions) -> Self {
        let start_numbers = document.table.rows.iter().map(|row| row.id.0).collect();
        let mut writer = Self {
            document,
            options,
            start_numbers,
            is_team_event: false,
            text: String::new(),
            losses: Vec::new(),
        };
        if !writer.start_numbers.iter().all(|number| (1..=9999).contains(number)) {
            writer.start_numbers = (1..).take(document.table.rows.len()).collect();
            writer.lose(Loss::Renumbered);
        }
        writer
    }

    /// Writes all that the document holds.
    pub fn individual_records(&mut self) {
        self.headers();
        pairing_records::write(self);
        self.players();
        squads::write_schools(self);
        if self.options.version == Version::Trf2026 {
            self.national_records();
        }
    }

    /// Ends the file.
    pub fn finish(self) -> Written {
        Written { text: self.text, losses: self.losses }
    }

    /// Adds a line.
    pub fn line(&mut self, line: &str) {
        self.text.extend([line, "\r\n"]);
    }

    /// Reports a loss, once however often it happens.
    pub fn lose(&mut self, loss: Loss) {
        if !self.losses.contains(&loss) {
            self.losses.push(loss);
        }
    }

    /// The last column of the coming round, which in a Double Swiss has two.
    pub fn coming_until(&self) -> usize {
        let games = self.document.headers.pairing_system().games_per_round();
        (self.document.table.rounds() + 1).next_multiple_of(games)
    }

    fn header(&mut self, record: &str, text: &str) {
        let text = ascii::simplified(text);
        if !text.is_empty() {
            self.line(&format!("{record} {text}"));
        }
    }

    fn headers(&mut self) {
        let Document { headers, players, tie_breaks, .. } = self.document;
        self.header("012", &headers.name);
        self.header("022", &headers.venue);
        self.header("032", &headers.federation);
        self.header("042", &headers.start_date);
        self.header("052", &headers.end_date);
        self.header("062", &players.len().to_string());
        self.header("092", &headers.type_text);
        self.header("102", &headers.arbiter);
        self.header("122", &headers.time_control);
        if !headers.round_dates.is_empty() {
            let date = |date: &String| format!("  {:8.8}", ascii::simplified(date));
            self.line(&format!(
                "{:89}{}",
                "132",
                headers.round_dates.iter().map(date).collect::<String>()
            ));
        }
        match self.options.version {
            Version::Trf2026 => {
                // Without a year the code means the current rules, and more programs accept it.
                self.header("192", &headers.type_code.replace("_2026", ""));
                self.header("202", &tie_breaks.join(","));
            }
            Version::Trf16 => {
                // Older programs pass over the record, and without it we would read a Dutch Swiss.
                if self.is_team_event || headers.pairing_system() != System::Dutch {
                    self.header("192", &headers.type_code);
                }
                if !tie_breaks.is_empty() {
                    self.lose(Loss::TieBreaks);
                }
                if players.iter().any(has_national_details) {
                    self.lose(Loss::NationalDetails);
                }
            }
        }
    }

    fn players(&mut self) {
        let document = self.document;
        let (tie_breaks, _) = document.known_tie_breaks();
        let standings = Standings::new(
            &document.table,
            &tie_breaks,
            self.options.scale,
            document.headers.system(),
        );
        let mut ranks = vec![0; document.players.len()];
        let stated = |line: &Line| document.players[line.player.0].rank.unwrap_or(line.rank);
        let mut lines: Vec<_> = standings.lines().iter().collect();
        lines.sort_by_key(|line| stated(line));
        for (place, line) in (1..).zip(lines) {
            // TRF-16 has no shared ranks.
            ranks[line.player.0] =
                if self.options.version == Version::Trf16 { place } else { stated(line) };
        }
        for (seed, rank) in document.table.seeds().zip(ranks) {
            let player = &document.players[seed.0];
            let id = player.fide_id.map(|id| id.to_string()).unwrap_or_default();
            let details = self.details(seed, player.fide_rating, &id);
            let (points, rounds) = (self.points(seed), self.rounds(seed));
            self.line(&format!("001 {details}{:12}{points:>4} {rank:4}{rounds}", ""));
        }
    }

    /// Columns 5 to 68, which the national record shares.
    fn details(&mut self, player: Seed, rating: Option<Rating>, id: &str) -> String {
        let written = &self.document.players[player.0].written_name;
        let name = ascii::simplified(written);
        if name != *written || name.len() > NAME_WIDTH {
            self.lose(Loss::Spelling);
        }
        if rating.is_some() && self.options.scale == Scale::Grade {
            self.lose(Loss::Grades);
        }
        let rating = rating.filter(|_| self.options.scale == Scale::Rating);
        let rating = rating.map(|rating| rating.to_string()).unwrap_or_default();
        let start = self.start_numbers[player.0];
        format!("{start:4}{:6}{name:NAME_WIDTH$.NAME_WIDTH$} {rating:>4}{:5}{id:>11.11}", "", "")
    }

    /// Blank when it does not fit the field's four columns.
    fn points(&self, player: Seed) -> String {
        let table = &self.document.table;
        let as_draws = self.options.open_games_as_draws;
        let points = if as_draws { table.pairing_score(player) } else { table.points(player) };
        let fitting =
            [one_decimal(points), points.decimal()].into_iter().find(|text| text.len() <= 4);
        fitting.unwrap_or_default()
    }

    /// The rounds paired, and then any bye for the coming one.
    fn rounds(&mut self, player: Seed) -> String {
        let Document { table, requested_byes, .. } = self.document;
        let coming = requested_byes.iter().take_while(|bye| bye.round <= self.coming_until());
        let mut line: Vec<_> = table[player].cells.iter().copied().map(Some).collect();
        for bye in coming.filter(|bye| bye.player == player) {
            line.resize(bye.round - 1, None);
            line.push(Some(Cell::Bye(bye.kind)));
        }
        let unrated = &self.document.players[player.0].unrated_rounds;
        let column = |(cell, round): (Option<Cell>, usize)| {
            cell.map_or(" ".repeat(10), |cell| self.round(cell, unrated.contains(&round)))
        };
        line.into_iter().zip(1..).map(column).collect()
    }

    fn round(&mut self, cell: Cell, is_unrated: bool) -> String {
        let result = match cell {
            Cell::Played { outcome: Outcome::Win, .. } if is_unrated => 'W',
            Cell::Played { outcome: Outcome::Draw, .. } if is_unrated => 'D',
            Cell::Played { outcome: Outcome::Loss, .. } if is_unrated => 'L',
            Cell::Played { outcome: Outcome::Win, .. } => '1',
            Cell::Played { outcome: Outcome::Draw, .. } => '=',
            Cell::Played { outcome: Outcome::Loss, .. } => '0',
            Cell::Forfeit { won: true, .. } => '+',
            Cell::Forfeit { won: false, .. } => '-',
            Cell::Open { .. } => {
                let as_draws = self.options.open_games_as_draws;
                self.lose(Loss::OpenGames { as_draws });
                if as_draws { 'D' } else { ' ' }
            }
            Cell::Bye(ByeKind::FullPoint) if self.is_team_event => '+',
            Cell::Bye(kind) => bye_letter(kind),
        };
        match cell.scheduled() {
            Some((opponent, color)) => {
                let color = if color == Color::White { 'w' } else { 'b' };
                format!("  {:4} {color} {result}", self.start_numbers[opponent.0])
            }
            None => format!("  0000 - {result}"),
        }
    }

    fn national_records(&mut self) {
        let Document { headers, players, table, .. } = self.document;
        if !players.iter().any(has_national_details) {
            return;
        }
        let is_code =
            |text: &&str| text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_uppercase());
        let federation = Some(headers.federation.as_str()).filter(is_code).unwrap_or("ENG");
        let goes_by_national = |seed: Seed| {
            players[seed.0].national_rating.is_none_or(|rating| table[seed].rating == Some(rating))
        };
        let method = if table.seeds().all(goes_by_national) { "NIDOF" } else { "FIDON" };
        self.line(&format!("172 {federation} {method}"));
        for (seed, player) in
            table.seeds().zip(players).filter(|(_, player)| has_national_details(player))
        {
            let code = ascii::simplified(player.national_code.as_deref().unwrap_or_default());
            let details = self.details(seed, player.national_rating, &code);
            self.line(&format!("{federation} {details}"));
        }
    }
}

fn has_national_details(player: &Player) -> bool {
    player.national_rating.is_some() || player.national_code.is_some()
}

/// Points as the format has them, such as `2.0`.
pub(super) fn one_decimal(points: Points) -> String {
    format!("{}.{}", points.tenths() / 10, points.tenths() % 10)
}

/// The result code of a bye.
pub(super) fn bye_letter(kind: ByeKind) -> char {
    match kind {
        ByeKind::Pairing => 'U',
        ByeKind::FullPoint => 'F',
        ByeKind::HalfPoint => 'H',
        ByeKind::ZeroPoint => 'Z',
    }
}
