//! Events of several sections.

mod assistants;
mod crossings;
mod desk;
mod keeping;
mod links;
mod moving;
mod random;
mod set_up;
mod together;

use crate::support::{Club, Form, Page, Server};

/// Two sections of six, from three schools.
const ENTRIES: &str = "Name,School,Year,Section,Rating
Ash Adams,Oakley,3,U9,1400
Birch Brown,Oakley,3,U9,1350
Cedar Clark,Dunmore,4,U9,1300
Elm Evans,Oakley,4,U9,1250
Fir Fox,Dunmore,4,U9,1200
Gorse Green,Fernside,4,U9,1150
Hazel Hill,Oakley,5,U11,1600
Larch Lee,Dunmore,5,U11,1550
Maple Moss,Dunmore,6,U11,1500
Pine Price,Fernside,6,U11,1450
Rowan Reed,Fernside,6,U11,1100
Yew Young,Oakley,6,U11,1050";

/// An event called Junior Day. The club's path is its desk.
struct Day(Club);

/// The organiser, with the preview of the sections open.
fn preview() -> (Club, Page) {
    let server = Server::start();
    let teacher = server.administrator();
    let form = teacher.open("/").click("Run several sections").form("Next");
    let page =
        form.set("name", "Junior Day").set("names", ENTRIES).send().press("Import").expect(200);
    (Club { server, teacher, path: page.path.clone() }, page)
}

impl Day {
    fn start() -> Self {
        Self::set_up(|form| form.set("rounds", "3"))
    }

    fn set_up(fill: impl FnOnce(Form) -> Form) -> Self {
        let (club, page) = preview();
        let path = fill(page.form("Create event")).send().expect(200).path;
        Self(Club { path, ..club })
    }

    fn desk(&self) -> Page {
        self.0.home().expect(200)
    }

    fn open(&self, page: &str) -> Page {
        self.0.open(page)
    }

    fn sections(&self) -> Vec<String> {
        self.desk().texts("#sections strong")
    }

    fn section(&self, name: &str) -> Page {
        self.desk().part("#sections li", name).click(name)
    }

    fn players(&self, section: &str) -> Vec<String> {
        self.section(section).click("Players").texts("#ranking bdi")
    }

    fn standings(&self, section: &str) -> Vec<Vec<String>> {
        self.section(section).click("Standings").rows(".standings")
    }

    fn pair(&self) -> Page {
        self.desk().press("Pair all that are ready").expect(200)
    }

    fn slip(&self, board: &str) -> Page {
        self.desk().form("Open the game").set("board", board).send().expect(200)
    }

    /// White wins every game that is still being played.
    fn play_out(&self) {
        for board in self.desk().texts(".busy-boards a") {
            self.slip(board.trim_start_matches("Board ")).press("White won").expect(200);
        }
    }

    fn play_rounds(&self, rounds: usize) {
        for _ in 0..rounds {
            self.pair();
            self.play_out();
        }
    }

    fn find(&self, name: &str) -> Page {
        self.desk().form("Search").set("find", name).send().expect(200)
    }

    fn move_form(&self, child: &str, section: &str) -> Form {
        self.find(child).part("#found li", child).form(&format!("To {section}"))
    }

    /// The public link's path.
    fn share(&self) -> String {
        let link = self
            .open("share")
            .press("Make a public link")
            .attributes("#public-link", "href")
            .remove(0);
        link[link.find("/e/").unwrap()..].to_owned()
    }

    fn helper_link(&self, fill: impl FnOnce(Form) -> Form) -> String {
        let link = fill(self.open("share").form("Make a helper link")).send().text("#helper-link");
        link[link.find("/h/").unwrap()..].to_owned()
    }
}
