//! One organiser running one tournament, in the words they would use.

use super::{Page, Server, Visitor, page::Form};

/// No name is part of another, so each can be looked for as text.
const TREES: [&str; 12] = [
    "Ash", "Birch", "Cedar", "Elm", "Fir", "Oak", "Hazel", "Larch", "Maple", "Pine", "Rowan", "Yew",
];

pub fn trees(count: usize) -> String {
    TREES[..count].join("\n")
}

pub struct Club {
    pub server: Server,
    pub teacher: Visitor,
    /// The tournament's path.
    pub path: String,
}

impl Club {
    /// In a group called Year 5, with White for the top player.
    pub fn start(names: &str, rounds: usize) -> Self {
        Self::set_up(|form| form.set("names", names).set("rounds", &rounds.to_string()))
    }

    pub fn set_up(fill: impl FnOnce(Form) -> Form) -> Self {
        Self::set_up_on(Server::start(), fill)
    }

    pub fn set_up_on(server: Server, fill: impl FnOnce(Form) -> Form) -> Self {
        let teacher = server.administrator();
        let form = teacher.open("/").click("New tournament").form("Create tournament");
        let form =
            form.set("name", "Autumn Swiss").set("new-group", "Year 5").set("color", "white");
        let page = fill(form).send();
        let page = if page.texts("#preview").is_empty() { page } else { page.press("Import") };
        let path = page.expect(200).path;
        Self { server, teacher, path }
    }

    pub fn home(&self) -> Page {
        self.teacher.open(&self.path)
    }

    pub fn open(&self, page: &str) -> Page {
        self.teacher.open(&format!("{}/{page}", self.path)).expect(200)
    }

    pub fn group(&self) -> Page {
        self.home().click("Year 5")
    }

    pub fn player(&self, name: &str) -> Page {
        self.open("players").part("#ranking li", name).click(name)
    }

    /// Another organiser, with whom the group is shared.
    pub fn colleague(&self) -> Visitor {
        let colleague = self.server.organiser(&self.teacher, "ben");
        self.group().click("Settings").form("Share with them").tick("ben").send().expect(200);
        colleague
    }

    /// The public link's path.
    pub fn share(&self) -> String {
        let page = self.open("share").press("Make a public link");
        let link = page.attributes("#public-link", "href").remove(0);
        link[link.find("/t/").unwrap()..].to_owned()
    }

    /// The helper link's path.
    pub fn helper_link(&self) -> String {
        let link = self.open("share").press("Make a helper link").text("#helper-link");
        link[link.find("/h/").unwrap()..].to_owned()
    }

    pub fn choose_tie_breaks(&self, codes: &[&str]) {
        let mut form = self.open("settings").form("Save").set("tie-break", "");
        form.fields.extend(codes.iter().map(|code| ("tie-break".to_owned(), (*code).to_owned())));
        form.send().expect(200);
    }

    pub fn register(&self) -> Form {
        self.open("register").form("Pair and publish")
    }

    pub fn pair(&self) -> Page {
        self.register().send().expect(200)
    }

    /// Makes the next round by hand, with White named first. Anyone left over gets the bye.
    pub fn arrange(&self, boards: &[[&str; 2]]) -> Page {
        let mut page = self.open("register").press("Make a draft").press("Pair by hand");
        for [white, black] in boards {
            page = page.form("Pair them").choose("first", white).choose("second", black).send();
            if page.part(".board", white).text(".white .name") != *white {
                page = page.part(".board", white).press("Swap colours");
            }
        }
        if !page.texts("#unseated").is_empty() {
            page = page.part("#unseated", "").press("Give");
        }
        page.press("Publish").expect(200)
    }

    /// The Round tab's boards, as "White-Black".
    pub fn boards(&self) -> Vec<String> {
        self.home().boards()
    }

    pub fn win(&self, winners: &[&str]) {
        for winner in winners {
            self.home().part("#boards .board", winner).press(winner).expect(200);
        }
    }

    pub fn draw(&self, players: &[&str]) {
        for player in players {
            self.home().part("#boards .board", player).press("Draw").expect(200);
        }
    }

    /// White wins every game that is still being played.
    pub fn play_out(&self) {
        let page = self.home();
        for white in page.texts("#boards .playing .white .name") {
            page.part("#boards .board", &white).press(&white).expect(200);
        }
    }

    pub fn play_rounds(&self, rounds: usize) {
        for _ in 0..rounds {
            self.pair();
            self.play_out();
        }
    }

    pub fn standings(&self) -> Vec<Vec<String>> {
        self.open("standings").rows(".standings")
    }

    pub fn standing(&self, name: &str) -> Vec<String> {
        self.standings().into_iter().find(|row| row[1].starts_with(name)).unwrap()
    }

    pub fn points(&self, name: &str) -> String {
        self.standing(name).remove(3)
    }

    pub fn avoid(&self, names: &[&str], strength: &str) {
        let form = self.group().click("Avoid list").form("Add to the avoid list");
        names.iter().fold(form, |form, name| form.tick(name)).tick(strength).send().expect(200);
    }
}

impl Page {
    pub fn boards(&self) -> Vec<String> {
        self.texts("#boards .side .name, .pairings .side .name")
            .chunks(2)
            .map(|pair| pair.join("-"))
            .collect()
    }

    pub fn pairs(&self, first: &str, second: &str) -> bool {
        self.boards().iter().any(|board| board.contains(first) && board.contains(second))
    }

    pub fn bye(&self) -> String {
        self.part(".byes li", "Bye").text("bdi")
    }
}
