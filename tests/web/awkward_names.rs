//! Whatever is typed as a name stays text, wherever it ends up.

use std::io::Cursor;

use calamine::{Reader, Xlsx};

use crate::support::{Club, Sitemap};

const MARKUP: &str = "=\"'><zz onzz=1></svg></title></textarea>";
const UNRULY: &str = "\r\nx-injected: 1\u{202e}\u{200f}";

#[test]
fn on_every_page_and_in_every_file_and_header() {
    let awkward = |word: &str| format!("{MARKUP}{word}{UNRULY}");
    let club = Club::set_up(|form| {
        form.set("names", "Ash\nBirch\nCedar\nElm").set("name", &awkward("Cup"))
    });
    club.avoid(&["Ash", "Birch"], "Never");
    club.server.organiser(&club.teacher, &awkward("Ben"));
    let member = club.group().click("Roster").click("Ash").form("Save");
    member.set("labels", &awkward("Girls")).send().expect(200);
    club.play_rounds(1);
    club.pair();
    let details = club.player("Ash").form("Save");
    details.set("given", &awkward("A")).set("family", "<zz>").send().expect(200);
    club.group().click("Settings").form("Save").set("name", &awkward("Class")).send().expect(200);

    let mut map = Sitemap::default();
    for start in ["/".into(), club.share(), club.helper_link()] {
        map.walk(&club.teacher, &start);
    }
    let found = club.teacher.open("/privacy").form("Find").set("name", "<zz>").send();
    let found = found.form("Download").tick("<zz>");
    map.pages.insert("export".into(), found.send().expect(200));

    let (mut pages_with_it, mut files) = (0, 0);
    for (path, page) in &map.pages {
        assert_eq!(page.header("x-injected"), "", "{path}");
        let kind = page.header("content-type");
        if kind.starts_with("text/html") {
            assert_eq!(page.texts("zz, [onzz]").len(), 0, "{path}");
            assert!(!page.html.contains(['\u{202e}', '\u{200f}']), "{path}");
            let fetched =
                [page.attributes("[src]", "src"), page.attributes("link", "href")].concat();
            assert!(fetched.iter().all(|url| url.starts_with("/static/")), "{path}");
            pages_with_it += usize::from(page.text("body").contains(MARKUP));
            continue;
        }
        files += 1;
        let saved_as = page.header("content-disposition");
        assert!(
            saved_as.matches('"').count() == 2 && !saved_as.contains(['<', '/', '\\']),
            "{saved_as}"
        );
        if kind.starts_with("text/csv") {
            let mut reader = csv::Reader::from_reader(&page.bytes[..]);
            let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
            assert!(
                rows.iter().flatten().all(|cell| !cell.starts_with('=') && !cell.contains('\n')),
                "{path}"
            );
        } else if kind.contains("spreadsheetml") {
            let mut workbook = Xlsx::new(Cursor::new(&page.bytes)).unwrap();
            for sheet in workbook.sheet_names() {
                assert!(workbook.worksheet_formula(&sheet).unwrap().is_empty(), "{path}");
            }
        } else {
            assert!(!page.html.lines().any(|line| line.starts_with("x-injected")), "{path}");
        }
    }
    assert!(pages_with_it > 50 && files > 8, "{pages_with_it} pages and {files} files");
    assert!(!club.server.log().contains("zz"));
}
