//! A school that has used every feature, for a release's fixture. Each tournament has a public link,
//! and a last change that can be undone.

use super::{paper::PNG, transfers::Browser};
use crate::support::{Club, Form, Page};

const CLASS: &str = "Ash Alder 140\nBirch Brook 125\nCedar Cole 110\nÉlm Éden 95\nFir Ford 80\nOak Owen\nHazel Hart";
/// The name, the format and the pairing system.
const FORMATS: [[&str; 3]; 10] = [
    ["Dutch", "swiss", "dutch"],
    ["Baku", "swiss", "dutch"],
    ["Burstein", "swiss", "burstein"],
    ["Double Swiss", "swiss", "double_swiss"],
    ["Keizer", "keizer", "dutch"],
    ["All-play-all", "round_robin", "dutch"],
    ["Double all-play-all", "double_round_robin", "dutch"],
    ["Knockout", "knockout", "dutch"],
    ["Double elimination", "double_elimination", "dutch"],
    ["Drop-in", "drop_in", "dutch"],
];

const ENTRIES: &str = "Name,School,Year,Section,Rating
Larch Lee,Oakley,3,U9,1400
Maple Moss,Oakley,3,U9,1350
Pine Price,Dunmore,4,U9,1300
Rowan Reed,Fernside,4,U9,1250
Gorse Green,Dunmore,4,U9,1200
Holly Hill,Oakley,5,U11,1600
Ivy Innes,Dunmore,5,U11,1550
Yew Young,Fernside,6,U11,1500
Willow West,Fernside,6,U11,1450
Teak Todd,Oakley,6,U11,1100";

pub fn school() -> Club {
    let mut club = Club::set_up(|form| form.set("names", CLASS).set("name", "Deleted Cup"));
    club.colleague();
    club.avoid(&["Ash Alder", "Hazel Hart"], "If possible");
    let group = club.group().path;
    let member = club.group().click("Roster").click("Ash Alder").form("Save");
    member.set("labels", "Girls").set("year", "6").set("ecf", "900001L").send().expect(200);
    let new = club.group().click("New tournament").path;
    club.open("settings").press("Delete").expect(200);

    erase_a_player(&mut club, &new);
    play_each_format(&mut club, &new);
    play_a_playoff(&mut club, &new);
    keep_a_year(&club, &group);
    for format in ["Team match", "Team league", "Team Swiss"] {
        play_in_teams(&mut club, format);
    }
    play_without_a_group(&mut club);
    run_a_junior_day(&mut club);
    club
}

fn create(club: &mut Club, new: &str, fill: impl FnOnce(Form) -> Form) {
    let page = fill(club.teacher.open(new).form("Create tournament")).send();
    let page = if page.texts("#preview").is_empty() { page } else { page.press("Import") };
    club.path = page.expect(200).path;
}

/// This comes first, as an erasure ends Undo for what went before.
fn erase_a_player(club: &mut Club, new: &str) {
    create(club, new, |form| form.set("name", "With a guest").set("names", "Quince Quill"));
    club.play_rounds(1);
    let find = club.teacher.open("/").click("Export or erase").form("Find");
    find.set("name", "Quince Quill").send().press("Erase").press("Erase for good").expect(200);
    club.share();
}

fn play_each_format(club: &mut Club, new: &str) {
    for [name, format, system] in FORMATS {
        let form = club.teacher.open(new).form("Create tournament").set("rounds", "4");
        let form = form.set("name", name).set("format", format).set("system", system);
        club.path = if name == "Baku" { form.tick("Baku") } else { form }.send().expect(200).path;
        if name == "Dutch" {
            club.choose_tie_breaks(&["PS", "SB", "BPG"]);
            club.open("avoid").press("Off").expect(200);
        }
        club.share();
        club.helper_link();
        match format {
            "swiss" => {
                club.pair();
                score(club, usize::MAX);
                club.register().away("Fir Ford", "owes").away("Oak Owen", "half-point").send();
                score(club, usize::MAX);
                club.pair()
            }
            "keizer" => {
                club.register().away("Fir Ford", "club duty").untick("Oak Owen").send();
                score(club, usize::MAX);
                club.pair()
            }
            "drop_in" => club.home().press("Start play"),
            _ => club.teacher.post(&format!("{}/schedule", club.path), &Vec::new()),
        };
        score(club, 2);
        if format == "drop_in" {
            // Or else games would start by themselves as the fixture aged.
            club.home().press("Pause").expect(200);
        }
    }
}

fn play_a_playoff(club: &mut Club, new: &str) {
    let form = club.teacher.open(new).form("Create tournament");
    club.path = form.set("name", "Finished").set("rounds", "1").send().expect(200).path;
    club.share();
    club.pair();
    score(club, usize::MAX);
    let page = club.home().press("Finish").click("Play a playoff").click("Top 2");
    let form = page.form("Start the playoff");
    let places_left = 2 - page.texts("#through-already li").len();
    let through = page.attributes("input[name=through]", "value").into_iter().take(places_left);
    let fields =
        form.fields.iter().cloned().chain(through.map(|id| ("through".into(), id))).collect();
    let playoff = club.teacher.post(&form.action, &fields).expect(200).path;
    let prize = club.open("prizes").form("Add the prize").set("name", "Best sport");
    prize
        .tick("Someone you choose")
        .send()
        .form("Award")
        .choose("player", "Ash")
        .send()
        .expect(200);
    club.path = playoff;
    score(club, 1);
}

fn keep_a_year(club: &Club, group: &str) {
    let open = |page: &str| club.teacher.open(&format!("{group}/{page}"));
    open("friendlies").press("Ash").press("Birch").press("Draw").expect(200);
    let season = open("season").click("Add a season").form("Save the season").set("name", "Autumn");
    season
        .set("first-day", "2026-09-01")
        .set("last-day", "2026-12-18")
        .set("best", "3")
        .send()
        .expect(200);
    open("reports").form("Save the comments").write("Well played").send().expect(200);
    open("roster")
        .click("Ash Alder")
        .form("Save the notes")
        .write("Left-handed")
        .send()
        .expect(200);
    open("ratings").form("Save the rating settings").untick("Baku").send().expect(200);
    open("link").press("Make the group’s link").expect(200);

    let design = club.open("print/certificates").click("Logo and wording");
    design.form("Save the wording").set("title", "Golden Rook").send().expect(200);
    Browser::of(&club.server, "maria").upload(&design.form("Use this logo"), PNG).expect(200);
}

/// Only here is an avoid entry the tournament's own.
fn play_without_a_group(club: &mut Club) {
    create(club, "/tournaments/new", |form| {
        form.set("name", "Visitors").set("names", "Pat\nSam\nKit\nLou")
    });
    let avoid = club.open("avoid").form("Add to the avoid list");
    avoid.tick("Pat").tick("Sam").tick("If possible").send().expect(200);
    club.share();
    club.pair();
}

/// Three schools, of which one has a reserve or two.
fn play_in_teams(club: &mut Club, format: &str) {
    let schools = if format == "Team match" {
        ENTRIES.replace("Fernside", "Dunmore")
    } else {
        ENTRIES.into()
    };
    create(club, "/tournaments/new", |form| {
        let form = form.set("name", format).set("new-group", format).set("names", &schools);
        form.tick(format).set("match-boards", "3").set("rounds", "3")
    });
    club.share();
    club.pair();
    score(club, 2);
    let prize = club.open("prizes").form("Add the prize").set("name", "Board prize");
    prize.tick("The best on each board").send().expect(200);
}

fn run_a_junior_day(club: &mut Club) {
    let form = club.teacher.open("/events/new").form("Next").set("name", "Junior Day");
    let split = form.set("names", ENTRIES).send().press("Import");
    let form = split.form("Create event").set("rounds", "3").set("apart", "if_possible");
    club.path = form.send().expect(200).path;
    club.open("share").press("Make a public link").press("Make a helper link").expect(200);
    club.open("tables")
        .form("Save")
        .tick("Yes")
        .tick("The best in each section")
        .send()
        .expect(200);
    let add_prize = |name| club.open("prizes").form("Add the prize").set("name", name);
    add_prize("Best Year 4").tick("Year 4").send().expect(200);
    add_prize("The shield").tick("The best schools").send().expect(200);

    let desk = club.path.clone();
    let section =
        |club: &Club, name| club.teacher.open(&desk).part("#sections li", name).click(name).path;
    for (round, results) in [(1, usize::MAX), (2, 1)] {
        club.path.clone_from(&desk);
        if round == 2 {
            found(club, "Larch").form("To U11").send().expect(200);
        }
        club.home().press("Pair all that are ready").expect(200);
        for name in ["U9", "U11"] {
            club.path = section(club, name);
            score(club, results);
        }
    }
}

fn found(desk: &Club, child: &str) -> Page {
    desk.home().form("Search").set("find", child).send().part("#found li", child)
}

/// Up to that many games, as wins for Black, draws and wins for White in turn.
fn score(club: &Club, most: usize) {
    for side in [".black .name", "button.draw", ".white .name"].into_iter().cycle().take(most) {
        let page = club.home();
        if page.texts(".board.playing").is_empty() {
            break;
        }
        let board = page.part(".board.playing", "");
        board.press(&board.text(side)).expect(200);
    }
}
