//! Reads each team record on its own. They come in any order, so teams are still numbers.

use super::Cause as TeamCause;
use crate::{
    chess::{
        ByeKind, Color, EntryId, Points, limits,
        teams::{MAX_BOARDS, MAX_PLAYERS, MAX_TEAMS, TeamId},
    },
    files::trf::{
        Cause, Error,
        columns::{Columns, points, round_number, start_number},
        player_line::PlayerLine,
        records::{self, Acceleration, Record},
        squads::SquadLine,
    },
};

/// All that a team event's lines say, before they are checked against each other.
#[derive(Default)]
pub struct Records<'a> {
    /// The records that an individual event has too. Byes and bars name teams here.
    pub common: records::Records<'a>,
    /// The `310` lines.
    pub teams: Vec<TeamLine>,
    pub board_colors: Option<Vec<Color>>,
    /// For a win, a draw and a loss.
    pub match_points: [Option<Points>; 3],
    /// The bye's match points and game points.
    pub bye_points: [Option<Points>; 2],
    /// What `300`, `320`, `330` and `802` say about single rounds.
    pub claims: Vec<Claim>,
    /// In match points, and in game points.
    pub accelerations: [Vec<Acceleration>; 2],
}

/// A team as record `310` or `013` gives it.
pub struct TeamLine {
    pub id: TeamId,
    pub squad: SquadLine,
    /// Match points and game points.
    pub totals: Option<[Points; 2]>,
}

/// What one line says that a team did in one round.
pub struct Claim {
    pub line: usize,
    pub round: usize,
    pub team: TeamId,
    pub fixture: Fixture<TeamId>,
    pub detail: Detail,
}

/// Whom a team met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixture<Team> {
    Against(Team),
    Bye(ByeKind),
}

/// What else a claim says.
pub enum Detail {
    Nothing,
    /// Record `300`, by board.
    LineUp(Vec<Option<EntryId>>),
    /// Record `330`.
    Forfeit {
        color: Color,
        won: bool,
    },
    /// Record `802`.
    Summary {
        color: Option<Color>,
        game_points: Option<Points>,
    },
}

impl<'a> Records<'a> {
    /// Reads the records of a team event.
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        let mut records = Self::default();
        for record in records::lines(text) {
            records.add(record).map_err(|cause| cause.at(record.line))?;
        }
        Ok(records)
    }

    fn add(
        &mut self,
        record @ Record { line, kind, text, whole }: Record<'a>,
    ) -> Result<(), Cause> {
        let columns = Columns::of_characters(whole);
        match kind {
            "001" if self.common.players.len() == MAX_PLAYERS => Err(TeamCause::TooManyPlayers)?,
            "001" => self.common.players.push(PlayerLine::parse(line, whole)?),
            "310" if self.teams.len() == MAX_TEAMS => Err(TeamCause::TooManyTeams)?,
            "013" if self.common.squads.len() == MAX_TEAMS => Err(TeamCause::TooManyTeams)?,
            "310" => self.teams.push(team_line(line, whole)?),
            "352" => self.board_colors = Some(board_colors(text)?),
            "362" => self.read_match_points(text)?,
            "320" => self.read_pairing_byes(line, columns)?,
            "330" => self.read_forfeit(line, columns)?,
            "300" => self.claims.push(line_up(line, columns)?),
            "802" => self.read_summary(line, columns)?,
            "250" => {
                for (unit, field) in [5..=8, 10..=13].into_iter().enumerate() {
                    if let Some(points) = optional_points(columns.field(field))? {
                        self.accelerations[unit].push(records::acceleration(whole, points)?);
                    }
                }
            }
            _ => self.common.add(record)?,
        }
        Ok(())
    }

    /// `362 TW 2.0   TD 1.0   TL 0.0`
    fn read_match_points(&mut self, text: &str) -> Result<(), Cause> {
        for setting in text.to_ascii_uppercase().split('T').filter(|it| !it.trim().is_empty()) {
            let index = ['W', 'D', 'L'].iter().position(|&letter| setting.starts_with(letter));
            let index =
                index.ok_or_else(|| Cause::unreadable("TW, TD or TL before each value", text))?;
            self.match_points[index] = Some(points(&setting[1..])?);
        }
        Ok(())
    }

    /// `320  1.0  2.0 009 000 006`
    fn read_pairing_byes(&mut self, line: usize, columns: Columns<'_>) -> Result<(), Cause> {
        self.bye_points =
            [optional_points(columns.field(5..=8))?, optional_points(columns.field(10..=13))?];
        for round in 1..=rounds_in(columns.from(14), 4)? {
            let holder = columns.field(11 + 4 * round..=13 + 4 * round);
            if !is_blank(holder) {
                let (team, fixture) = (team_number(holder)?, Fixture::Bye(ByeKind::Pairing));
                self.claims.push(Claim { line, round, team, fixture, detail: Detail::Nothing });
            }
        }
        Ok(())
    }

    /// `330 +- 002 026 019`
    fn read_forfeit(&mut self, line: usize, columns: Columns<'_>) -> Result<(), Cause> {
        let wins = match columns.field(5..=6) {
            "+-" => [true, false],
            "-+" => [false, true],
            "--" => [false, false],
            other => return Err(Cause::unreadable("+-, -+ or -- in columns 5 and 6", other)),
        };
        let round = round_number(columns.field(8..=10))?;
        let teams = [team_number(columns.field(12..=14))?, team_number(columns.field(16..=18))?];
        for (side, color) in [Color::White, Color::Black].into_iter().enumerate() {
            let (team, fixture) = (teams[side], Fixture::Against(teams[1 - side]));
            let detail = Detail::Forfeit { color, won: wins[side] };
            self.claims.push(Claim { line, round, team, fixture, detail });
        }
        Ok(())
    }

    /// `802   6          3.0    3.0   2 b  1.0   PAB    2.0`
    fn read_summary(&mut self, line: usize, columns: Columns<'_>) -> Result<(), Cause> {
        let team = team_number(columns.field(5..=7))?;
        for round in 1..=rounds_in(columns.from(29), 13)? {
            let field = |from: usize, to: usize| columns.field(from + 13 * round..=to + 13 * round);
            let fixture = match field(16, 18) {
                blank if is_blank(blank) => continue,
                "PAB" => Fixture::Bye(ByeKind::Pairing),
                "FPB" => Fixture::Bye(ByeKind::FullPoint),
                "HPB" => Fixture::Bye(ByeKind::HalfPoint),
                "ZPB" => Fixture::Bye(ByeKind::ZeroPoint),
                opponent => Fixture::Against(team_number(opponent)?),
            };
            let color = field(20, 20).chars().next().and_then(color);
            let detail = Detail::Summary { color, game_points: field(22, 25).parse().ok() };
            self.claims.push(Claim { line, round, team, fixture, detail });
        }
        Ok(())
    }
}

/// `310   1 Aldercombe Academy                              11.0    9.5   1     2    1   13`
fn team_line(line: usize, whole: &str) -> Result<TeamLine, Cause> {
    let columns = SquadLine::columns(whole, 74);
    let total = |field| columns.field(field).parse().ok();
    Ok(TeamLine {
        id: team_number(columns.field(5..=7))?,
        squad: SquadLine::parse(line, whole, 9, 74)?,
        totals: total(55..=60).zip(total(62..=67)).map(Into::into),
    })
}

/// `300 002 007 008 0023 0022 0028 0000`
fn line_up(line: usize, columns: Columns<'_>) -> Result<Claim, Cause> {
    let boards = columns.from(16).chars().count().div_ceil(5);
    if boards > MAX_BOARDS {
        return Err(TeamCause::TooManyBoards.into());
    }
    let player = |board: usize| {
        let text = columns.field(12 + 5 * board..=15 + 5 * board);
        (!is_blank(text)).then(|| start_number(text)).transpose()
    };
    Ok(Claim {
        line,
        round: round_number(columns.field(5..=7))?,
        team: team_number(columns.field(9..=11))?,
        fixture: Fixture::Against(team_number(columns.field(13..=15))?),
        detail: Detail::LineUp((1..=boards).map(player).collect::<Result<_, _>>()?),
    })
}

fn board_colors(text: &str) -> Result<Vec<Color>, Cause> {
    let colors: Option<Vec<Color>> = text.chars().map(color).collect();
    match colors {
        Some(colors) if colors.len() > MAX_BOARDS => Err(TeamCause::TooManyBoards.into()),
        Some(colors) => Ok(colors),
        None => Err(Cause::unreadable("a colour for each board, such as WBWB", text)),
    }
}

fn color(letter: char) -> Option<Color> {
    match letter {
        'W' | 'w' => Some(Color::White),
        'B' | 'b' => Some(Color::Black),
        _ => None,
    }
}

/// How many rounds of this width the rest of a line holds.
fn rounds_in(rest: &str, width: usize) -> Result<usize, Cause> {
    let rounds = rest.chars().count().div_ceil(width);
    if rounds > limits::ROUNDS { Err(Cause::TooManyRounds) } else { Ok(rounds) }
}

fn team_number(text: &str) -> Result<TeamId, Cause> {
    match text.parse() {
        Ok(number @ 1..) => Ok(TeamId(number)),
        _ => Err(Cause::unreadable("a team's number", text)),
    }
}

fn optional_points(text: &str) -> Result<Option<Points>, Cause> {
    (!text.is_empty()).then(|| points(text)).transpose()
}

/// Whether a field is empty, or padded with zeros alone.
fn is_blank(field: &str) -> bool {
    field.bytes().all(|digit| digit == b'0')
}
