//! Where features meet: Undo, stale and repeated forms, and what depends on a change.

mod built_on;
mod dependents;
mod draws;
pub mod random;
mod stale_forms;
mod undo;

use crate::support::{Club, Page};

impl Club {
    fn in_format(format: &str, names: &str) -> Self {
        Self::set_up(|form| form.set("names", names).set("format", format))
    }

    fn drawn(format: &str, names: &str) -> Self {
        let club = Self::in_format(format, names);
        club.draw_now();
        club
    }

    fn draw_now(&self) {
        self.home().press("Draw the").expect(200);
    }

    fn add(&self, name: &str) -> Page {
        self.open("players").form("Add").set("names", name).send()
    }

    fn roster(&self) -> Page {
        self.group().click("Roster")
    }

    fn log_length(&self) -> usize {
        self.open("log").texts(".log li").len()
    }

    /// Every game of every round, as "White-Black".
    fn games(&self) -> Vec<String> {
        let sheet = self.open("export/sheets/games.csv").html;
        let rows = sheet.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>());
        rows.filter(|row| !row[3].is_empty()).map(|row| format!("{}-{}", row[2], row[3])).collect()
    }

    fn members(&self) -> Vec<String> {
        let sheet = self.teacher.open(&format!("{}/export/sheets/roster.csv", self.group().path));
        sheet.html.lines().skip(1).map(|line| line.split(',').next().unwrap().into()).collect()
    }
}
