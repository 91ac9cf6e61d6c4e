//! Plays two hours of a camp on a virtual clock, as drop-in play or in fixed rounds, and prints the
//! games as CSV.
//!
//! Game lengths are log-normal (median 12 minutes, σ 0.6, at most 35), strengths are spread evenly
//! over 800 Elo, and there are no draws. Nobody has a rating, so the ranking knows nothing of them.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, BinaryHeap},
    error::Error,
};

use clap::Parser;
use fastrand::Rng;
use jiff::civil::date;
use nextboard::{
    chess::{
        ByeKind, Cell, Codes, Color, Crosstable, EntryId, GameResult, Name, Row, Scoring, limits,
    },
    pairing::{
        Board,
        swiss::{self, Position, System},
    },
    tournament::{
        Action, Format, GameView, Leftovers, MissedRounds, Moment, Newcomer, PlaySetup, Report,
        Settings, Tournament,
    },
};

const CAMP_SECONDS: i64 = 2 * 60 * 60;
const ELO_SPREAD: f64 = 800.0;

#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 40)]
    players: u32,
    #[arg(long, default_value_t = 20)]
    boards: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Wait for a closer match.
    #[arg(long)]
    closer: bool,
    /// Play Swiss rounds, each of which starts the moment that the last one ends.
    #[arg(long, conflicts_with = "closer")]
    fixed_rounds: bool,
}

/// The players' strengths, and the luck that decides their games.
struct Fate {
    /// By id, from 1.
    strengths: Vec<f64>,
    luck: Rng,
}

impl Fate {
    fn new(options: &Options) -> Self {
        let mut luck = Rng::with_seed(options.seed);
        let step = ELO_SPREAD / f64::from(options.players - 1);
        let mut strengths: Vec<_> =
            (0..options.players).map(|place| step * f64::from(place)).collect();
        luck.shuffle(&mut strengths);
        Self { strengths, luck }
    }

    fn white_wins(&mut self, white: EntryId, black: EntryId) -> bool {
        let [white, black] = [white, black].map(|player| self.strengths[player.0 as usize - 1]);
        self.luck.f64() < 1.0 / (1.0 + 10f64.powf((black - white) / 400.0))
    }

    fn game_length(&mut self) -> i64 {
        let luck = &mut self.luck;
        // The Box-Muller transform.
        let normal =
            (-2.0 * (1.0 - luck.f64()).ln()).sqrt() * (std::f64::consts::TAU * luck.f64()).cos();
        (12.0 * 60.0 * (0.6 * normal).exp()).clamp(1.0, 35.0 * 60.0).round() as i64
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    println!("start,end,board,white,black,result");
    let play = if options.fixed_rounds { play_rounds } else { play_drop_in };
    play(&options, &mut Fate::new(&options))
}

/// With too few boards, each game of a round takes the first that comes free.
fn play_rounds(options: &Options, fate: &mut Fate) -> Result<(), Box<dyn Error>> {
    let row = |id| Row { id: EntryId(id), rating: None, cells: Vec::new() };
    let rows = (1..=options.players).map(row).collect();
    let mut position = Position {
        system: System::Dutch,
        table: Crosstable { scoring: Scoring::STANDARD, rows },
        total_rounds: limits::ROUNDS,
        initial_color: Color::White,
        sitting_out: BTreeSet::new(),
        zero_point_byes: BTreeSet::new(),
        forbidden: Vec::new(),
        virtual_points: Default::default(),
    };
    let mut now = 0;
    while now < CAMP_SECONDS {
        let (pairings, rows) = (swiss::pair(&position)?, &mut position.table.rows);
        let mut free: BinaryHeap<_> =
            (1..=options.boards).map(|board| Reverse((now, board))).collect();
        for Board { white, black } in pairings.boards {
            let Reverse((start, board)) = free.pop().ok_or("there are no boards")?;
            if start >= CAMP_SECONDS {
                return Ok(());
            }
            let (end, ids) = (start + fate.game_length(), [rows[white.0].id, rows[black.0].id]);
            let white_wins = fate.white_wins(ids[0], ids[1]);
            let result =
                Some(GameResult::Win(if white_wins { Color::White } else { Color::Black }));
            rows[white.0].cells.push(Cell::of_game(black, Color::White, result));
            rows[black.0].cells.push(Cell::of_game(white, Color::Black, result));
            println!("{start},{end},{board},{},{},{}", ids[0], ids[1], u8::from(white_wins));
            free.push(Reverse((end, board)));
            now = now.max(end);
        }
        if let Some(player) = pairings.bye {
            rows[player.0].cells.push(Cell::Bye(ByeKind::Pairing));
        }
    }
    Ok(())
}

fn play_drop_in(options: &Options, fate: &mut Fate) -> Result<(), Box<dyn Error>> {
    let mut tournament = set_up(options)?;
    let camp = tournament.drop_in_mut()?;
    let (mut now, mut endings, mut seen) = (0, BinaryHeap::new(), BTreeSet::new());
    loop {
        if now < CAMP_SECONDS {
            camp.keep_play_moving(&Action::Unlogged, moment(now));
        }
        for game in camp.games_in_progress().into_iter().filter(|game| seen.insert(game.id)) {
            endings.push(Reverse((now + fate.game_length(), now, game.id)));
        }
        let patience_ends = camp.seconds_to_next_call(moment(now)).map(|seconds| now + seconds);
        let next_result = endings.peek().map(|Reverse((end, ..))| *end);
        let Some(next) = next_result.into_iter().chain(patience_ends).min() else { return Ok(()) };
        now = next;
        if let Some(Reverse((end, start, id))) =
            endings.peek().copied().filter(|_| next_result == Some(now))
        {
            endings.pop();
            let GameView { board, white, black, .. } = camp.game(id)?;
            let white_wins = fate.white_wins(white, black);
            camp.enter_result(
                id,
                Report::Win(if white_wins { white } else { black }),
                Report::Playing,
                true,
            )?;
            println!("{start},{end},{board},{white},{black},{}", u8::from(white_wins));
        }
    }
}

fn set_up(options: &Options) -> Result<Tournament, Box<dyn Error>> {
    let play = PlaySetup::from(Format::DropIn).with_options(|all| {
        (all.drop_in.boards, all.drop_in.wants_close_match) = (Some(options.boards), options.closer)
    });
    let mut camp = Tournament::new(Settings::new("Camp".into(), play, Color::White));
    let newcomer = |number| {
        let name = Name::guess(&format!("Player {number}"))?;
        Ok(Newcomer {
            name,
            rating: None,
            codes: Codes::default(),
            details: Default::default(),
            member: None,
        })
    };
    let players: Result<_, Box<dyn Error>> = (1..=options.players).map(newcomer).collect();
    camp.add_players(players?, MissedRounds::NoPoints)?;
    let everyone = camp.ranking().to_vec();
    camp.drop_in_mut()?.open_day(&everyone, Leftovers::PlayOn, moment(0))?;
    Ok(camp)
}

/// Only the seconds matter, as the camp has no end time of its own.
fn moment(seconds: i64) -> Moment {
    Moment { seconds, local: date(2026, 8, 3).at(10, 0, 0, 0) }
}
