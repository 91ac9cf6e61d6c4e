//! Whatever an organiser is offered works in the format that offers it. At each stage of each
//! format, every kind of link is followed and every kind of button is pressed and then undone.

use std::collections::BTreeSet;

use nextboard::tournament::Format;

use crate::support::{Club, Form, Page, trees};

const MISFIT: &str = "That cannot be done in a tournament of this format.";

/// Two addresses or values are of one kind if they differ only in their numbers.
fn kind(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_ascii_digit()).collect()
}

fn last_change(club: &Club) -> Page {
    club.open("owed").part("#last-change", "")
}

/// Presses a button, and then each way on that its refusal offers. Returns how many were pressed.
fn press(club: &Club, trail: &str, form: &Form, depth: usize) -> usize {
    let before = last_change(club).attributes("button", "value");
    let answer = club.teacher.submit(&form.action, &form.fields);
    assert!(matches!(answer.status, 200 | 303 | 409 | 422), "{trail} gave {}", answer.status);
    assert!(!answer.html.contains(MISFIT), "{trail} is offered, and then refused");
    if answer.status != 409 {
        // Taking a result back is an undoing, so it is reversed by Redo, which comes first.
        let bar = last_change(club);
        if let Some((_, reverse)) = bar
            .forms("aside")
            .first()
            .filter(|(_, form)| !before.iter().any(|known| known == form.value("change")))
        {
            club.teacher.submit(&reverse.action, &reverse.fields).expect(303);
        }
        return 1;
    }
    let ways_on = answer.forms(".ways").into_iter().filter(|_| depth < 2);
    let presses =
        ways_on.map(|(label, way)| press(club, &format!("{trail} › {label}"), &way, depth + 1));
    1 + presses.sum::<usize>()
}

fn try_everything(club: &Club, stage: &str) {
    let state = || (club.home().text(".status"), club.boards());
    let before = state();
    let (mut seen, mut to_visit, mut presses) = (BTreeSet::new(), vec![club.path.clone()], 0);
    while let Some(path) = to_visit.pop() {
        let page = club.teacher.open(&path);
        assert_eq!(page.status, 200, "{stage}: {path} says {}", page.text("main"));
        if !page.header("content-type").starts_with("text/html") {
            continue;
        }
        let links = page.attributes("a", "href").into_iter();
        let links = links.map(|link| link.split('#').next().unwrap().to_owned());
        to_visit
            .extend(links.filter(|link| link.starts_with(&club.path) && seen.insert(kind(link))));
        // Undo cannot reach past a deletion, and an upload needs a file.
        for (label, form) in page.forms("main form[method=post]:not([enctype], [action$=delete])") {
            let value = form.fields.last().map(|(name, value)| format!("{name}={value}"));
            let sends =
                format!("{} {}", form.action, value.unwrap_or_default().replace(&club.path, ""));
            if form.action.starts_with(&club.path) && seen.insert(kind(&sends)) {
                presses +=
                    press(club, &format!("{stage}: {path}: {label}"), &form.with_any_choices(), 0);
            }
        }
    }
    assert!(presses >= 10, "{stage}: only {presses} buttons were found");
    assert_eq!(state(), before, "{stage}: a press was not undone");
}

fn tap_first(club: &Club, button: &str) -> bool {
    let mut forms = club.home().forms(".playing");
    forms.retain(|(_, form)| form.value("result").starts_with(button));
    forms.first().map(|(_, form)| form.send().expect(200)).is_some()
}

fn cross(format: Format, system: &str) {
    let club = Club::set_up(|form| {
        let form =
            form.set("names", &trees(5)).set("format", format.into()).set("match-boards", "2");
        form.set("system", system).set("rounds", "2").set("boards", "2")
    });
    let rules = format.rules();
    if rules.has_teams {
        club.open("teams").press("Make even teams").expect(200);
    }
    try_everything(&club, "before play");

    club.home().press(&club.home().text("main .primary")).expect(200);
    assert!(tap_first(&club, "draw"));
    assert_eq!(tap_first(&club, "owed"), rules.allows_owed_games);
    try_everything(&club, "in play");

    if rules.has_queue() {
        club.home().press("Pause");
    }
    loop {
        if let Some((_, replay)) = club.home().forms(".drawn").first() {
            replay.send().expect(200);
        } else if !tap_first(&club, "win") {
            break;
        }
    }
    if rules.has_teams && !rules.has_chosen_length() {
        club.home().press("Play a return").expect(200);
    }
    if rules.has_register {
        club.open("register").press("Make a draft").expect(200);
        try_everything(&club, "in draft");
    }

    let finish = club.open("settings").press("Finish the tournament");
    if rules.allows_owed_games {
        finish.press("Finish and keep the games open").expect(200);
    }
    club.home().assert_says("Finished after");
    try_everything(&club, "finished");
}

#[test]
fn in_every_format_nothing_is_offered_and_then_refused() {
    let usual = Format::ALL.iter().map(|&format| (format, "dutch"));
    std::thread::scope(|scope| {
        for (format, system) in usual.chain([(Format::Swiss, "double_swiss")]) {
            let named = std::thread::Builder::new().name(format!("{format:?}, {system}"));
            named.spawn_scoped(scope, move || cross(format, system)).unwrap();
        }
    });
}

#[test]
fn a_button_from_another_format_is_refused_in_the_words_that_are_looked_for() {
    let club = Club::start(&trees(2), 1);
    club.teacher.post(&format!("{}/pause", club.path), &Vec::new()).expect(409).assert_says(MISFIT);
}

#[test]
fn set_up_says_which_fields_each_format_has() {
    let page = Club::start(&trees(2), 1).open("settings");
    let has = |code| page.attributes(&format!("[name=format][value={code}]"), "data-has").concat();
    assert_eq!(
        ["swiss", "drop_in", "knockout"].map(has),
        ["rounds timetable", "queue ", "timetable"]
    );
}
