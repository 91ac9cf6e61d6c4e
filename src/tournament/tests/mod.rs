//! Seeded random play against a tournament, checking what must always hold.

mod camps;
mod formats;
mod terms;

use fastrand::Rng;

use super::{
    Action, Avoid, DropIn, Format, GameView, Knockout, NameStyle, Newcomer, Patch, PlayOptions,
    PlaySetup, Refusal, Report, Settings, Tournament,
};
use crate::{
    chess::{Codes, Color, EntryId, Name, Rating},
    pairing::swiss::club::Strength,
};

/// `TOURNAMENT_CASES=20000 cargo test --release tournament::` searches harder.
fn seeds(usually: u64) -> std::ops::Range<u64> {
    0..std::env::var("TOURNAMENT_CASES")
        .ok()
        .and_then(|cases| cases.parse().ok())
        .unwrap_or(usually)
}

fn with_rounds(format: Format, rounds: usize) -> Settings {
    let play = PlaySetup::from(format).with_options(|all| all.swiss.rounds = rounds);
    Settings::new("Test".into(), play, Color::White)
}

/// A tournament, changed as the app changes it: on a copy, which a refusal throws away.
struct Run {
    tournament: Tournament,
    luck: Rng,
    /// The state before each change that is not yet undone, with that change.
    undoable: Vec<(Tournament, Patch)>,
}

impl Run {
    fn new(seed: u64, format: Format, most_players: usize) -> Self {
        let mut luck = Rng::with_seed(seed);
        let settings = with_rounds(format, luck.usize(1..=8));
        let players = if luck.bool() { luck.usize(2..=8) } else { luck.usize(2..=most_players) };
        let mut run = Self { tournament: Tournament::new(settings), luck, undoable: Vec::new() };
        let newcomers = (0..players).map(|_| run.newcomer()).collect();
        run.tournament.add_players(newcomers, Default::default()).unwrap();
        run
    }

    fn choose(&mut self, edit: impl FnOnce(&mut PlayOptions)) {
        self.tournament.settings.play = self.tournament.settings.play.with_options(edit);
    }

    fn camp(&self) -> &DropIn {
        self.tournament.drop_in().unwrap()
    }

    fn newcomer(&mut self) -> Newcomer {
        let rating = self.luck.bool().then(|| Rating(self.luck.u16(1..200)));
        Newcomer {
            name: Name::guess("Player").unwrap(),
            rating,
            codes: Codes::default(),
            details: Default::default(),
            member: None,
        }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.luck.usize(..choices.len())]
    }

    fn player(&mut self) -> EntryId {
        self.luck.choice(self.tournament.ranking.iter().copied()).unwrap_or(EntryId(0))
    }

    fn avoid(&mut self) -> Avoid {
        let players = (0..self.luck.usize(2..=3)).map(|_| self.player()).collect();
        Avoid { players, strength: self.pick(&[Strength::Never, Strength::IfPossible]) }
    }

    fn result_for(&mut self, game: GameView) -> Report {
        let (winner, [white, black]) = (self.pick(&game.players()), game.players());
        let wins = [Report::Win(white), Report::Win(black), Report::Win(winner), Report::Draw];
        let unusual = [Report::Owed, Report::ForfeitWin(winner), Report::DoubleForfeit];
        if self.tournament.rules().has_matches() && self.luck.u8(..8) == 0 {
            return self.pick(&[Report::HalfOnly(winner), Report::DoubleLoss]);
        }
        if self.luck.u8(..5) == 0 { self.pick(&unusual) } else { self.pick(&wins) }
    }

    fn attempt(
        &mut self,
        operation: impl FnOnce(&mut Tournament) -> Result<Action, Refusal>,
    ) -> Result<(), Refusal> {
        let mut copy = self.tournament.clone();
        let action = operation(&mut copy)?;
        assert!(copy.is_sound(), "{action:?} left the facts unsound");
        let patch = Patch::between(&self.tournament, &copy);
        if patch.keeps_the_field() {
            let field = |it: &Tournament| {
                let boards = it.knockout().map(Knockout::room_boards);
                (it.names(NameStyle::Full), it.seeds(), boards)
            };
            assert_eq!(field(&self.tournament), field(&copy), "{action:?} outdated the cache");
        }
        let before = std::mem::replace(&mut self.tournament, copy);
        self.undoable.push((before, patch));
        Ok(())
    }

    fn undo(&mut self) {
        if let Some((before, patch)) = self.undoable.pop() {
            self.tournament.undo(patch).unwrap();
            assert_eq!(self.tournament, Tournament { last_id: self.tournament.last_id, ..before });
        }
    }
}
