//! The fields for a team tournament's settings, at set-up and under Settings.

use crate::{
    chess::{
        Points, ScoringFault,
        teams::{MAX_BOARDS, Unit},
    },
    pairing::swiss::teams::{Preferences, Rules},
    tournament::TeamSettings,
    web::{
        form::{EnumField, Field, form},
        tournament::settings::{read_points, reject_results},
    },
};

/// The usual choices of the first team's colours, for [`TeamSettings::black_boards`].
pub const BOARD_COLORS: [(u32, &str); 3] = [
    (TeamSettings::ALTERNATING, "Alternate, from board 1"),
    (0x66666, "White, Black, Black, White"),
    (0, "The same on every board"),
];

form! {
    /// How teams play. A field that is not sent keeps its setting.
    pub struct TeamFields {
        match_boards: Field<usize>,
        has_return as "return": Field<bool>,
        black_boards: Field<u32>,
        primary: EnumField<Unit>,
        match_win: Field<Points>,
        match_draw: Field<Points>,
        match_loss: Field<Points>,
        bye_match_points: Field<Points>,
        bye_game_points: Field<Points>,
        preferences: EnumField<Preferences>,
        uses_secondary: Field<bool>,
    }
}

impl TeamFields {
    /// Fills in those that were not sent.
    pub fn fill(&mut self, settings: TeamSettings) {
        self.match_boards.fill(settings.boards);
        self.has_return.fill(settings.has_return);
        self.black_boards.fill(settings.black_boards);
        self.primary.fill(settings.primary);
        let fields = [&mut self.match_win, &mut self.match_draw, &mut self.match_loss];
        fields
            .into_iter()
            .zip(settings.match_points)
            .for_each(|(it, points)| it.fill_text(points.decimal()));
        let bye = settings.bye.map(|points| points.map(Points::decimal)).unwrap_or_default();
        self.bye_match_points.fill_text(&bye[0]);
        self.bye_game_points.fill_text(&bye[1]);
        self.preferences.fill(settings.colors.preferences);
        self.uses_secondary.fill(settings.colors.uses_secondary);
    }

    /// The settings, or `None` with the causes beside the fields.
    pub fn read(&mut self, old: TeamSettings) -> Option<TeamSettings> {
        self.fill(old);
        let boards = self.match_boards.number(1..=MAX_BOARDS);
        let win = read_points(&mut self.match_win, old.match_points[0]);
        let draw = read_points(&mut self.match_draw, old.match_points[1]);
        let loss = read_points(&mut self.match_loss, old.match_points[2]);
        let [old_match, old_game] = old.bye.unwrap_or_default();
        let fields =
            [(&mut self.bye_match_points, old_match), (&mut self.bye_game_points, old_game)];
        let has_bye = !fields.iter().all(|(field, _)| field.is_blank());
        let bye = has_bye.then(|| fields.map(|(field, old)| read_points(field, old)));
        let match_points = [win?, draw?, loss?];
        if match_points != old.match_points
            && let Err(fault) = ScoringFault::check_results(match_points)
        {
            reject_results(fault, &mut self.match_win, &mut self.match_draw);
        }
        let is_offered = |chosen: &u32| BOARD_COLORS.iter().any(|(it, _)| it == chosen);
        Some(TeamSettings {
            boards: boards?,
            has_return: self.has_return.get().unwrap_or(old.has_return),
            black_boards: self.black_boards.get().filter(is_offered).unwrap_or(old.black_boards),
            primary: self.primary.get().unwrap_or(old.primary),
            match_points,
            bye: match bye {
                Some([match_points, game_points]) => Some([match_points?, game_points?]),
                None => None,
            },
            colors: Rules {
                preferences: self.preferences.get().unwrap_or(old.colors.preferences),
                uses_secondary: self.uses_secondary.get().unwrap_or(old.colors.uses_secondary),
            },
            ..old
        })
    }
}
