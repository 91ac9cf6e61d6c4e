//! Two organisers press whatever their pages offer, often from a stale page and often twice.

use fastrand::Rng;

use crate::support::{Club, Form, Page, Visitor, trees};

/// What Undo must put back: the tournament and its group, without the counters that only rise.
pub const STATE: &str = "
    SELECT concat_ws(' ', settings, finished, ranked_by_hand, in_season) FROM tournaments
    UNION ALL SELECT concat_ws(' ', name, scale) FROM groups
    UNION ALL SELECT * FROM (
        SELECT concat_ws(' ', hex(id), given_name, rating, labels, archived) FROM members ORDER BY position)
    UNION ALL SELECT * FROM (SELECT concat_ws(' ', members, strength) FROM group_avoids ORDER BY position)
    UNION ALL SELECT concat_ws(' ', id, position, hex(member_id), given_name, rating, withdrawn, exclusion) FROM entries
    UNION ALL SELECT concat_ws(' ', number, published, is_out_of_date) FROM rounds
    UNION ALL SELECT concat_ws(' ', round, entry_id, pairing_id, color, bye_kind) FROM seats
    UNION ALL SELECT concat_ws(' ', id, result, owed, played_on) FROM games
    UNION ALL SELECT concat_ws(' ', entry_id, round, kind) FROM absences
    UNION ALL SELECT concat_ws(' ', entry_id, ticket, on_break, promised_to) FROM presence
    UNION ALL SELECT concat_ws(' ', players, strength) FROM avoids
    UNION ALL SELECT concat_ws(' ', hex(group_avoid_id), strength) FROM adjusted_avoids";

/// The buttons that end the test's own access, or that are tested by pressing them on purpose.
const SPARED: [&str; 6] = ["Sign out", "Delete", "Undo", "Redo", "Share with", "Called"];

/// Opens a page, and fills in one of its forms. Also says whether it is a page of the group.
fn some_form(luck: &mut Rng, who: &Visitor, club: &Club, group: &str) -> Option<(Form, bool)> {
    let is_of_group = luck.u8(..5) == 0;
    let pages = ["", "", "", "", "", "/register", "/players", "/avoid", "/settings", "/owed"];
    let mut page = if is_of_group {
        who.open(&format!("{group}{}", luck.choice(["/roster", "/roster", "/avoid"])?))
    } else {
        who.open(&format!("{}{}", club.path, luck.choice(pages)?))
    };
    let people = page.attributes("a[href*='/members/'], #ranking a[href*='/players/']", "href");
    if let Some(link) = luck.choice(people).filter(|_| luck.bool()) {
        page = who.open(&link);
    }
    let mut forms = page.forms("main form");
    forms.retain(|(label, form)| {
        form.is_change() && !SPARED.iter().any(|word| label.starts_with(word))
    });
    let (_, mut form) = luck.choice(forms)?;
    for (name, value) in &mut form.fields {
        match name.as_str() {
            "names" if luck.bool() => *value = format!("Newcomer{}", luck.alphabetic()),
            "rating" => *value = luck.u8(1..200).to_string(),
            _ => {}
        }
    }
    let boxes = page.attributes("input[name=person]", "value");
    form.fields.extend(luck.choose_multiple(boxes, 2).into_iter().map(|id| ("person".into(), id)));
    Some((form, is_of_group))
}

pub fn send(form: &Form) -> Page {
    let page = form.send();
    assert!([200, 400, 409, 422].contains(&page.status), "{} gave {}", form.action, page.status);
    page
}

fn play(seed: u64, format: &str) {
    let luck = &mut Rng::with_seed(seed);
    let club = Club::in_format(format, &trees(6));
    let (organisers, group) = ([club.teacher.clone(), club.colleague()], club.group().path);
    let state = || club.server.sql(STATE.into());
    let changes = || club.server.sql("SELECT concat(count(*)) FROM changes".into()).remove(0);
    let (mut stale, mut undone) = (Vec::new(), 0);
    for _ in 0..70 {
        let who = luck.usize(..2);
        let fresh = some_form(luck, &organisers[who], &club, &group);
        stale.extend(fresh.map(|(form, is_of_group)| (who, form, is_of_group)));
        if stale.is_empty() || luck.u8(..4) == 0 {
            continue;
        }
        let place = if luck.u8(..3) == 0 { luck.usize(..stale.len()) } else { stale.len() - 1 };
        let (who, form, is_of_group) = stale.remove(place);
        let (before, lines) = (state(), changes().parse::<usize>().unwrap());
        send(&form);
        let after = state();
        let why = format!("seed {seed}, {format}: {} {:?}", form.action, form.fields);
        if after == before {
            continue;
        }
        assert_eq!(changes(), (lines + 1).to_string(), "one press is one line: {why}");
        if luck.bool() {
            send(&form);
            assert_eq!(state(), after, "a second press changes nothing: {why}");
        }
        if luck.u8(..3) == 0 {
            let page = organisers[who].open(if is_of_group { &group } else { &club.path });
            let page = page.press("Undo").expect(200);
            assert_eq!(state(), before, "Undo puts everything back: {why}");
            undone += 1;
            if luck.bool() {
                page.press("Redo").expect(200);
                assert_eq!(state(), after, "Redo does it again: {why}");
            }
        }
    }
    assert!(undone > 0);
}

/// `SEAM_SEEDS=50 cargo test --test web two_organisers_pressing` searches harder.
#[test]
fn two_organisers_pressing_at_random_double_nothing_and_can_undo_everything() {
    for seed in 0..std::env::var("SEAM_SEEDS").map_or(1, |seeds| seeds.parse().unwrap()) {
        for format in ["swiss", "round_robin", "knockout", "drop_in"] {
            play(seed, format);
        }
    }
}
