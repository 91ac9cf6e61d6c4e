use crate::support::{Club, PASSWORD, Server, trees};

#[test]
fn the_set_up_link_works_once() {
    let mut server = Server::start();
    let link = server.setup_path().unwrap().to_owned();
    for path in ["/", "/setup", "/setup?token=guess"] {
        server.visitor().open(path).expect(403).assert_says("no administrator yet");
    }
    let late = server.visitor().open(&link).form("Create my account");
    late.clone()
        .set("token", "guess")
        .set("username", "eve")
        .set("password", PASSWORD)
        .send()
        .expect(403);

    server.administrator().open("/").assert_says("Ready for round 1?");

    late.set("username", "eve").set("password", PASSWORD).send().expect(404);
    assert_eq!(server.visitor().open(&link).path, "/login");
    server.restart();
    assert_eq!(server.setup_path(), None);
}

#[test]
fn a_short_password_is_refused_beside_its_field() {
    let server = Server::start();
    let form = server.visitor().open(server.setup_path().unwrap()).form("Create my account");
    let page = form.set("username", "Maria").set("password", "chess").send().expect(422);
    assert_eq!(page.text("#password-error"), "A password needs at least 8 characters.");
    assert_eq!(page.form("Create my account").value("username"), "Maria");
    assert!(!page.html.contains("chess"));
}

#[test]
fn signing_in_returns_to_the_page_that_was_wanted_and_never_to_another_site() {
    let club = Club::start(&trees(4), 3);
    let form = club.server.visitor().open(&club.path).form("Sign in");
    let form = form.set("username", " MARIA ").set("password", PASSWORD);
    assert_eq!(form.send().path, club.path);
    for next in
        ["//elsewhere.example", "https://elsewhere.example", "/\\elsewhere.example", "/\t/x"]
    {
        assert_eq!(form.clone().set("next", next).send().path, "/");
    }
}

#[test]
fn a_wrong_password_and_an_unknown_name_get_the_same_answer() {
    let server = Server::start();
    server.administrator();
    let [known, unknown] =
        ["maria", "nobody"].map(|name| server.visitor().sign_in(name, "wrong").expect(422));
    assert_eq!(known.text("[role=alert]"), "That username and password do not match.");
    assert_eq!(known.text("main"), unknown.text("main"));
}

#[test]
fn guessing_at_one_account_does_not_lock_out_another() {
    let server = Server::start();
    server.organiser(&server.administrator(), "ben");
    assert!((0..30).any(|_| server.visitor().sign_in("maria", "guess").status == 429));
    server.visitor().sign_in("ben", PASSWORD).expect(200);
}

#[test]
fn signing_out_ends_the_sign_in_on_the_server() {
    let server = Server::start();
    server.administrator();
    let body = format!("username=maria&password={PASSWORD}");
    let visitor = server.visitor();
    let cookie = visitor.request("POST", "/login", &[], &body).header("set-cookie").to_owned();
    assert!(
        cookie.contains("HttpOnly")
            && cookie.contains("SameSite=Lax")
            && !cookie.contains("Secure")
    );
    let stolen = [("cookie", cookie.split(';').next().unwrap())];
    server.visitor().request("GET", "/", &stolen, "").expect(200);

    visitor.open("/").press("Sign out");

    server.visitor().request("GET", "/", &stolen, "").expect(303);
}

#[test]
fn a_sign_in_survives_a_restart_but_not_a_month() {
    let mut club = Club::start(&trees(4), 3);
    club.server.let_days_pass(29);
    assert_eq!(club.home().path, club.path);
    club.server.let_days_pass(2);
    assert!(club.home().path.starts_with("/login"));
}

#[test]
fn changing_the_password_signs_other_devices_out() {
    let server = Server::start();
    let (laptop, phone) = (server.administrator(), server.visitor());
    phone.sign_in("maria", PASSWORD);
    let form = laptop.open("/account").form("Change password").set("password", "a new secret");
    form.clone()
        .set("current", "wrong")
        .send()
        .expect(422)
        .assert_says("not your current password");

    form.set("current", PASSWORD).send().assert_says("Your password is changed");

    assert_eq!((laptop.open("/").path, phone.open("/").path), ("/".into(), "/login".into()));
    phone.sign_in("maria", PASSWORD).expect(422);
    phone.sign_in("maria", "a new secret").expect(200);
}

#[test]
fn the_command_line_resets_a_lost_password_while_the_server_runs() {
    let server = Server::start();
    let forgetful = server.administrator();
    assert_eq!(
        server.command(&["user", "reset", "nobody"], "a new secret\n").status.code(),
        Some(3)
    );
    assert!(server.command(&["user", "reset", "maria"], "a new secret\n").status.success());
    assert_eq!(forgetful.open("/").path, "/login");
    forgetful.sign_in("maria", "a new secret").expect(200);

    assert!(server.command(&["user", "add", "ben"], "another secret\n").status.success());
    assert_eq!(server.command(&["user", "list"], "").stdout, b"ben\nmaria\n");
    server.visitor().sign_in("ben", "another secret").expect(200);
}

#[test]
fn a_removed_organiser_leaves_their_groups_to_the_administrator() {
    let server = Server::start();
    let maria = server.administrator();
    let ben = server.organiser(&maria, "ben");
    ben.open("/groups/new").form("Create group").set("name", "Year 6").send().expect(200);
    let twice = maria.open("/organisers").form("Add organiser").set("username", "Ben");
    twice.set("password", PASSWORD).send().expect(422).assert_says("already an organiser");
    assert!(!maria.open("/").html.contains("Year 6"));

    maria.open("/organisers").press("Remove ben");

    maria.open("/").assert_says("Year 6");
    assert_eq!(ben.open("/").path, "/login");
}
