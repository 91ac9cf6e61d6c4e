use crate::support::{Club, all_at_once, minutes, trees};

const CLASS: &str = "Amara Okafor\nFinn Doyle\nPriya Shah\nLeo Marsh";

#[test]
fn a_helper_enters_and_changes_results_and_the_log_says_so() {
    let club = Club::start(CLASS, 3);
    club.avoid(&["Amara Okafor", "Finn Doyle"], "Never");
    club.pair();
    let (link, helper) = (club.helper_link(), club.server.visitor());
    let page = helper.open(&link);

    page.press("Amara O.").press("Priya S.").expect(200);
    let question = page.press("Draw").expect(409);

    assert_eq!(club.points("Priya Shah"), "1");
    assert!(club.open("log").texts(".log .hint")[0].starts_with("A helper"));
    question.assert_says("Priya S. beat Amara O.");
    for page in [&page, &question] {
        assert!(
            ["Okafor", "Why", "avoid", "/tournaments"].iter().all(|word| !page.html.contains(word))
        );
    }
    helper.open(&link).press("Undo");
    assert_eq!(club.points("Amara Okafor"), "1");
}

#[test]
fn a_helper_can_do_nothing_else() {
    let club = Club::start(CLASS, 3);
    let publish = club.pair().form("Undo");
    let (link, helper) = (club.helper_link(), club.server.visitor());
    let log = club.open("log").text(".log");
    let mut put_off = helper.open(&link).form("Draw");
    put_off.fields.retain(|(name, _)| name != "result");
    put_off.fields.push(("result".into(), "owed".into()));

    put_off.send().expect(409);
    helper.post(&format!("{link}/undo"), &publish.fields);
    for page in ["/colors", "/settle", "/abandon"] {
        helper.post(&format!("{}{page}", put_off.action), &put_off.fields).expect(404);
    }
    helper.open(&link.replace("/h/", "/t/")).expect(404);

    assert_eq!(club.open("log").text(".log"), log);
    let token = link.trim_start_matches("/h/");
    assert!(
        club.server
            .sql(format!("SELECT 'kept' FROM helper_links WHERE instr(token_hash, '{token}')"))
            .is_empty()
    );
}

#[test]
fn a_helper_link_ends_when_it_is_revoked_replaced_or_out_of_time() {
    let mut club = Club::start(CLASS, 3);
    club.pair();
    let helper = club.server.visitor();
    let replaced = helper.open(&club.helper_link()).form("Draw");
    let revoked = helper.open(&club.helper_link()).form("Draw");
    replaced.send().expect(404);
    club.open("share").press("Revoke the helper link");
    revoked.send().expect(404);

    let link = club.helper_link();
    club.server.advance(minutes(11 * 60));
    helper.open(&link).expect(200);
    club.server.advance(minutes(61));
    helper.open(&link).expect(404);
    assert_eq!(club.points("Amara Okafor"), "0");
}

#[test]
fn a_coach_and_helpers_sending_together_all_count() {
    let camp =
        Club::set_up(|form| form.set("names", &trees(12)).tick("Drop-in").set("boards", "4"));
    let coach = camp.home().press("Start play").part("#boards", "");
    let helper = camp.server.visitor().open(&camp.helper_link()).part("#boards", "");
    let whites = coach.texts(".white .name");
    let pages = [&coach, &helper, &coach, &helper];

    all_at_once(
        &whites.iter().zip(pages).map(|(white, page)| page.form(white)).collect::<Vec<_>>(),
    );

    assert!(whites.iter().all(|white| camp.points(white) == "1"));
    assert_eq!(camp.boards().len(), 4);
}
