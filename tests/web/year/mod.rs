//! A group over a year: dates, club ratings, friendlies, attendance, seasons, reports and its link.

mod dates;
mod friendlies;
mod keeping;
mod link;
mod new_year;
mod ratings;
mod reports;
mod seasons;

use crate::support::{Club, PASSWORD, Page, days};

const CLASS: &str = "Ash Alder\nBirch Brook\nCedar Cole\nElm Eden";

impl Club {
    /// One of the group's pages, by the end of its address.
    fn of_group(&self, page: &str) -> Page {
        self.teacher.open(&format!("{}/{page}", self.group().path)).expect(200)
    }

    fn page_of(&self, member: &str) -> Page {
        self.of_group("roster").click(member).expect(200)
    }

    /// Starts another tournament in the group, and makes it the club's.
    fn go_on_to(&mut self, name: &str, rounds: usize) {
        let form = self.group().click("New tournament").form("Create tournament").set("name", name);
        let form = form.set("rounds", &rounds.to_string()).set("color", "white");
        self.path = form.send().expect(200).path;
    }

    /// Moves the clock on, which may outlast a sign-in.
    fn wait(&mut self, count: u64) {
        self.server.advance(days(count));
        self.teacher = self.server.visitor();
        self.teacher.sign_in("maria", PASSWORD).expect(200);
    }

    /// The three taps. The last is a name or "Draw".
    fn friendly(&self, [white, black, result]: [&str; 3]) -> Page {
        self.of_group("friendlies").press(white).press(black).press(result).expect(200)
    }

    fn add_season(&self, name: &str, [first, last]: [&str; 2]) -> Page {
        let form = self.of_group("season").click("Add a season").form("Save the season");
        form.set("name", name).set("first-day", first).set("last-day", last).send()
    }

    /// The rating list, as "Ash Alder 1135".
    fn ratings(&self) -> Vec<String> {
        let page = self.of_group("ratings");
        let [names, ratings] = ["bdi", "td.points"].map(|it| page.texts(&format!("#ratings {it}")));
        names.iter().zip(ratings).map(|(name, rating)| format!("{name} {rating}")).collect()
    }

    /// The days of a member's games, the latest first.
    fn days_played(&self, member: &str) -> Vec<String> {
        let lines = self.page_of(member).texts(".own-game small");
        lines.iter().map(|line| line.split(" · ").nth(1).unwrap().to_owned()).collect()
    }
}
