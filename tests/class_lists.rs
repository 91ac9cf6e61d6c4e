//! Class lists as people type, paste and export them.

use std::{
    io::{Cursor, Read, Write},
    process::{Command, Output},
};

use nextboard::{
    chess::{Match, Person, match_list},
    files::class_list::{self, Doubt, Error, Note, Problem, Reading, Role, Row, Table},
};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

const CLUB: &str = "Amara Okafor=1432 | Zoë Lefèvre | Seán O'Brien=985";
const NAMES: &str = "Amara Okafor | Zoë Lefèvre | Seán O'Brien";
const WORKBOOKS: [&str; 3] = ["club.xlsx", "club.xls", "club.ods"];

const CLUB_LISTS: &[&str] = &[
    "Amara Okafor 1432\nZoë Lefèvre\nSeán O'Brien 985",
    "Amara Okafor, 1432\nZoë Lefèvre,\nSeán O'Brien,985\n",
    "Class 5B\n\n1. Amara  Okafor (1432)\n2) Zoë Lefèvre (ungraded)\n3 Seán O'Brien - 985\nTotal: 3",
    "• Amara Okafor: ECF 1,432\r• Zoë Lefèvre n/a\r• Seán O'Brien 985 P",
    "1432 Amara Okafor\nZoë Lefèvre\n985 Seán O'Brien",
    "Name Grade\nOkafor, Amara 1432\nLefèvre, Zoë\nO'Brien, Seán, 985\nPage 1 of 1",
    "Amara Okafor 1432, Zoë Lefèvre, Seán O'Brien, 985",
    "Amara Okafor\t1432\nZoë Lefèvre\t\nSeán O'Brien 985",
    "1\tAmara\tOkafor\tF\t5\t1432\n2\tZoë\tLefèvre\tF\t5\n3\tSeán\tO'Brien\tM\t6\t985",
    "Amara,Okafor,1432\nZoë,Lefèvre,\nSeán,O'Brien,985",
    "Amara Okafor, 5B, 1432\nZoë Lefèvre, 5B,\nSeán O'Brien, 6A, 985",
    "Wer;Wertung\nAmara Okafor;1.432\nZoë Lefèvre;-\nSeán O'Brien;985,00",
    "sep=;\nSURNAME;FORENAME;ECF Grade\nOkafor;Amara;1432\nLefèvre;Zoë;ungraded\nO'Brien;Seán;985\n;;",
    "Name,Surname,Elo\nAmara,Okafor,1432\nZoë,Lefèvre,0\nSeán,O'Brien,985",
    "Name,Rating\nOkafor, Amara,1,432\n\"Lefèvre, Zoë\",\nNAME,RATING\nO'Brien, Seán,985",
    "Surname Forename,Rating\nOkafor Amara,1432\nLefèvre Zoë\nO'Brien Seán,985",
    "| Player | Rating |\n|---|---|\n| Amara Okafor | 1432 |\n| Zoë Lefèvre | |\n| Seán O'Brien | 985 |",
    "Name          Rating  Class\nAmara Okafor    1432  5B\nZoë Lefèvre           5B\nSeán O'Brien     985  6A",
    "Parent's name,Child's full name,FIDE rating,ECF rating (if any)\n\
     Pat Okafor,Amara Okafor,1500,1432\nPat Lefèvre,Zoë Lefèvre,,no\nPat O'Brien,Seán O'Brien,,985",
    "Legal Forename,PreferredForename,last_name,rating\n\
     Amarachi,Amara,Okafor,1432\nZoë,Zoë,Lefèvre,\nJohn,Seán,O'Brien,985",
    "Name,ECF rating,FIDE rating\nAmara Okafor,0,1432\nZoë Lefèvre,ungraded,0\nSeán O'Brien,0,985",
    "Name;IRtg;NRtg\nAmara Okafor;0;1432\nZoë Lefèvre;0;0\nSeán O'Brien;0;985",
    "Amara Okafor (Y4) 1432\nZoë Lefèvre, Year 5\nSeán O'Brien 985 5B",
    "Amara Okafor (Year 4, 1432)\nZoë Lefèvre (Reception)\nSeán O'Brien - U11 - 985",
    "No,Name,Grade,,No,Name,Grade\n1,Amara Okafor,1432,,3,Seán O'Brien,985\n2,Zoë Lefèvre,,,,,",
    "Amara Okafor\t1432\tSeán O'Brien\t985\nZoë Lefèvre\t\t\t",
    "Player\nRating\nAmara Okafor\n1432\nZoë Lefèvre\nungraded\nSeán O'Brien\n985",
    "Name,Maths grade,Chess grade\nAmara Okafor,7,1432\nZoë Lefèvre,9,\nSeán O'Brien,6,985",
];

const NAME_LISTS: &[&str] = &[
    "Amara Okafor\nZoë Lefèvre\nSeán O'Brien",
    "Pupil name\nOkafor, Amara\nLefèvre, Zoë\nO'Brien, Seán",
    "Okafor, Amara; Lefèvre, Zoë; O'Brien, Seán",
    "Amara Okafor <a@example.org>; Zoë Lefèvre <z@example.org>; Seán O'Brien <s@example.org>",
    "Last Name,First Name,Quiz\nDate,,1 May\nPoints,,100\nOkafor,Amara,71\nLefèvre,Zoë,72\nO'Brien,Seán,73",
    "Student,Grade\nAmara Okafor,4\nZoë Lefèvre,5\nSeán O'Brien,5",
    "Amara Okafor\t2015\nZoë Lefèvre\t2016\nSeán O'Brien\t2015",
    "1. Summary\nMeeting title\tChess\n\n2. Participants\nName\tFirst Join\tEmail\tRole\n\
     Pat Hill\t9:00\tp@example.org\tOrganiser\nOkafor, Amara\t9:01\t\tAttendee\n\
     Lefèvre, Zoë\t9:01\t\tAttendee\nO'Brien, Seán\t9:02\t\tAttendee\n\n\
     3. In-Meeting Activities\nName\tJoin Time\tEmail\tRole\nOkafor, Amara\t9:01\t\tAttendee",
];

/// Lists that hold more than the children's names, or hold them in more than one place.
const AWKWARD_LISTS: &[&str] = &[
    // Side by side.
    "Forename,Surname,Form,Forename,Surname,Form\nAmara,Okafor,5B,Seán,O'Brien,6A\nZoë,Lefèvre,5B",
    "Class,Pupil,Class,Pupil,Class,Pupil\n4A,Amara Okafor,5B,Zoë Lefèvre,6C,Seán O'Brien",
    "Year 5\tYear 6\nAmara Okafor\tSeán O'Brien\nZoë Lefèvre\t",
    "Amara Okafor\t\tSeán O'Brien\nZoë Lefèvre",
    "Your name,Child 1 name,Child 2 name\nPat Okafor,Amara Okafor,\nPat Hill,Zoë Lefèvre,Seán O'Brien",
    "Amara Okafor\tIvy Lane\nZoë Lefèvre\tCedar Park\nSeán O'Brien\tJuniper Hill",
    "Girls\tBoys\nAmara Okafor\tSeán O'Brien\nZoë Lefèvre\t",
    // Parents.
    "Forename,Surname,Name of child attending chess club\n\
     Pat,Okafor,Amara Okafor\nLuc,Lefèvre,Zoë Lefèvre\nUna,Hill,Seán O'Brien",
    "Name,Attendee first name,Attendee last name\n\
     Pat Okafor,Amara,Okafor\nLuc Lefèvre,Zoë,Lefèvre\nUna Hill,Seán,O'Brien",
    "Buyer name,Child's school name,Player\n\
     Pat Okafor,Oak,Amara Okafor\nLuc Lefèvre,Elm,Zoë Lefèvre\nUna Hill,Ash,Seán O'Brien",
    "Name,Child's first name,Child's surname\n\
     Pat Okafor,Amara,Okafor\nLuc Lefèvre,Zoë,Lefèvre\nUna Hill,Seán,O'Brien",
    // Preferred names.
    "Name,Known as\nAmarachi Okafor,Amara\nZoë Lefèvre,n/a\n\"O'Brien, John\",Seán O'Brien",
    "Legal Surname,Legal Forename,Forename,Surname\nOkafor,Amarachi,Amara,\nLefèvre,Zoë,,\nHill,Seán,,O'Brien",
    "Preferred name,Surname\nAmara,Okafor\nZoë,Lefèvre\nSeán,O'Brien",
    "Preferred name\tClass\nAmara Okafor\t5B\nZoë Lefèvre\t5B\nSeán O'Brien\t6A",
    // Chat, and what it leaves in names.
    "- \u{2060}Amara\u{a0}Okafor\u{200d}\n- Zoë Le\u{ad}fèvre\u{200c}\n- \u{2068}Seán O'Brien\u{2069}\n\u{2060}",
    "**Name**\n**Amara Okafor**\n* _Zoë Lefèvre_ ✅\n*Seán O'Brien* 👍🏽",
    "1\u{fe0f}\u{20e3} Amara Okafor\n2\u{fe0f}\u{20e3} Zoë Lefèvre\n3\u{fe0f}\u{20e3} Seán O'Brien",
    "Hi all,\nHere is the list for Friday\nAmara Okafor\nZoë Lefèvre\nSeán O'Brien\nMany thanks,\nPat",
    "Friday Knights\n\n1. Amara Okafor\n2. Zoë Lefèvre\n3. Seán O'Brien\n4.\n\nPat x",
    "Good morning!\n1) Amara Okafor\n2) Zoë Lefèvre\nSeán O'Brien\nSee you there",
    // Classes and tags.
    "5HT\nAmara Okafor\nZoë Lefèvre\n\nY6\nSeán O'Brien\nReception\nU11",
    "Pupil\nForm\nAmara Okafor\nOak\nZoë Lefèvre\nElm\nSeán O'Brien\nOak",
    "5B Amara Okafor\nYear 4 - Zoë Lefèvre\nY6 Seán O'Brien",
    "Amara Okafor [External]\nZoë Lefèvre (she/her) (Y4, captain)\nSeán O'Brien - paid",
    "First name,Surname\nAmara (Mara),Okafor\nZoë,Lefèvre (5B)\nSeán,O'Brien*",
    "Amara Okafor Yr 4 Ivy Lane\nZoë Lefèvre, age 9\nSeán O'Brien: year six",
    "Amara Okafor,Year 4\nZoë Lefèvre,5B\nSeán O'Brien,Y6",
    "Amara Okafor - Grade 4\nZoë Lefèvre - 5th grade\nSeán O'Brien (Primary 6)",
    // Marks.
    "Name,Grade\nAmara Okafor,A\nZoë Lefèvre,B+\nSeán O'Brien,C",
    "Name,Grade\nAmara Okafor,71%\nZoë Lefèvre,88%\nSeán O'Brien,9%",
    "Name,Final grade\nAmara Okafor,71\nZoë Lefèvre,88\nSeán O'Brien,64",
    "Name,Spelling test,Grade\nAmara Okafor,7,71\nZoë Lefèvre,9,88\nSeán O'Brien,6,64",
];

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/fixtures/class_lists/{name}")).unwrap()
}

fn from_bytes(bytes: &[u8]) -> Result<Table, Error> {
    class_list::from_sheet(bytes, None)
}

fn apply(table: &Table) -> Reading {
    class_list::people(&table.grid, &table.layout).unwrap()
}

fn read(text: &str) -> Reading {
    apply(&class_list::from_text(text).unwrap())
}

/// The rows that its people are on.
fn listed(reading: &Reading) -> Vec<&Row> {
    reading.rows.iter().filter(|row| !row.is_skipped()).collect()
}

/// The number of each row that was left out, and the reason.
fn skipped(reading: &Reading) -> Vec<(usize, Doubt)> {
    let rows = reading.rows.iter().filter(|row| row.is_skipped());
    rows.map(|row| (row.number, row.doubt.unwrap())).collect()
}

fn summary(reading: &Reading) -> String {
    let shown = |(person, row): (&Person, &Row)| match (person.rating, &row.problems[..]) {
        (_, [Problem::Rating(error), ..]) => format!("{}?{}", person.name, error.0),
        (Some(rating), _) => format!("{}={rating}", person.name),
        (None, _) => person.name.to_string(),
    };
    reading.people.iter().zip(listed(reading)).map(shown).collect::<Vec<_>>().join(" | ")
}

#[test]
fn every_layout_gives_the_same_people() {
    let kinds = [(CLUB_LISTS, CLUB), (NAME_LISTS, NAMES), (AWKWARD_LISTS, NAMES)];
    let misread = |&(lists, expected): &(&'static [&'static str], &'static str)| {
        let found = lists.iter().map(|list| (list, summary(&read(list))));
        found.filter(move |(_, people)| people != expected)
    };
    let misread: Vec<_> = kinds.iter().flat_map(misread).collect();
    assert!(misread.is_empty(), "{misread:#?}");
}

#[test]
fn short_and_unusual_lists_are_read_as_typed() {
    for (list, expected) in [
        ("Amara Okafor 120", "Amara Okafor=120"),
        ("Amara Okafor, 120", "Amara Okafor=120"),
        ("Okafor, Amara, 120", "Amara Okafor=120"),
        ("van der Berg, Mary Jane", "Mary Jane van der Berg"),
        ("Amara\tOkafor\t120", "Amara Okafor=120"),
        ("Ash, Ada\nBale, Christian\nChild, Julia", "Ada Ash | Christian Bale | Julia Child"),
        ("Ada\tAsh\nChristian\tBale", "Ada Ash | Christian Bale"),
        ("Ada Ash\tPupil\nBo Birch\tPupil", "Ada Ash | Bo Birch"),
        ("First,Last\nAda,Ash", "Ada Ash"),
        ("Ada\t\t120\nAmara Okafor\t90", "Ada=120 | Amara Okafor=90"),
        ("Sam 100\nSam 120", "Sam=100 | Sam=120"),
        ("Pupil 01, 120\nPupil 02", "Pupil 01=120 | Pupil 02"),
        ("Lunchtime Chess\nAda Ash\nLeonard Chess\nChess Club", "Ada Ash | Leonard Chess"),
        ("Autumn 2026\nAda 90\nAutumn 2026", "Ada=90 | Autumn=2026"),
        ("Rating\n1432\n985", ""),
        ("First name,Last name,Child's name\nPat,Ash,\nPat,Hill,\nUna,Elm,Bo Elm", "Bo Elm"),
        (
            "Nguyen Thi My To\nWill van Dam\nPat Guest",
            "Nguyen Thi My To | Will van Dam | Pat Guest",
        ),
        ("Ada, Bo, Cy", "Ada | Bo | Cy"),
        ("Ada 5\nBo 8", "Ada=5 | Bo=8"),
        ("Li Na\nJimmy Page\nPage 90\nJulia Child", "Li Na | Jimmy Page | Page=90 | Julia Child"),
        ("王小明 120\nمريم حسن\nІрина Коваль", "王小明=120 | مريم حسن | Ірина Коваль"),
        ("Player 1\nPlayer 2\nPlayer 3", "Player 1 | Player 2 | Player 3"),
        ("knight2015\n=1+1\n'@home", "knight2015 | =1+1 | @home"),
        ("Name,Rating\n\"Ada,90\nBo,80", "\"Ada=90 | Bo=80"),
    ] {
        assert_eq!(summary(&read(list)), expected, "{list}");
    }
}

#[test]
fn reads_ratings_as_people_write_them_and_never_guesses() {
    let read = |text: &str| summary(&read(&format!("Name\tRating\nAda\t{text}")));
    let written = "1432|1432K|1432 p|1,432|1.432|1 432|1'432|1432.0|1.432,00|(1432)|~1432|1432?|\
        ECF: 1432|c. 1432|1432 (est)|１４３２";
    for text in written.split('|') {
        assert_eq!(read(text), "Ada=1432", "{text}");
    }
    assert_eq!(read("1.000"), "Ada=1000");
    for text in ["", "0", "0.00", "-", "?", "N/A", "Ungraded", "(unrated)", "none", "not sure"] {
        assert_eq!(read(text), "Ada", "{text}");
    }
    for text in ["12o", "l20", "5B", "12.5", "-120", "100-120", "71%", "1.4e3", "14320", "good"] {
        assert_eq!(read(text), format!("Ada?{text}"));
    }
}

#[test]
fn an_unreadable_rating_is_reported_with_its_line() {
    for (list, found) in [
        ("Ada Ash 90\n\nBo Birch 12o", "12o"),
        ("Ada Ash, 90\n\nBo Birch, Good", "Good"),
        ("Name,Rating\nAda Ash,90\nBo Birch,5B", "5B"),
        ("Ada Ash 90\n\nBo Birch 14320", "14320"),
        ("Ada Ash\t90\n\nBo Birch\tgood", "good"),
        ("Name,Grade\r\nAda Ash,90\r\nBo Birch,12.5", "12.5"),
    ] {
        let reading = read(list);
        assert_eq!(summary(&reading), format!("Ada Ash=90 | Bo Birch?{found}"), "{list}");
        assert_eq!(listed(&reading)[1].number, 3, "{list}");
    }
}

#[test]
fn says_what_it_skipped_and_what_repeats() {
    let long = "é".repeat(101);
    let reading = read(&format!(
        "Hillside,\n\nName,Rating\nSam Alder,600\n,700\n{long},\nSAM ALDER,1400\nTotal,2"
    ));
    use Doubt::*;
    assert_eq!(skipped(&reading), [(1, AboveHeader), (5, NoName), (6, NameTooLong), (8, Label)]);
    assert_eq!(Vec::from_iter(listed(&reading).iter().map(|row| row.number)), [4, 7]);
    assert_eq!(repeat_of_second(&reading), Some(4));
}

/// The row that the second person repeats.
fn repeat_of_second(reading: &Reading) -> Option<usize> {
    (match_list(&[], &reading.people)[1] == Match::Repeat(0)).then_some(listed(reading)[0].number)
}

/// Each person's school, year and labels.
fn details(reading: &Reading) -> Vec<String> {
    let shown = |Person { details, .. }: &Person| {
        let year = details.year.clone().map(String::from);
        [details.school.clone(), year, Some(details.labels.join("+"))]
            .map(Option::unwrap_or_default)
    };
    reading.people.iter().map(|person| shown(person).join("/")).collect()
}

#[test]
fn proposes_schools_years_and_labels_but_nothing_sensitive() {
    let mut table = class_list::from_text(
        "Name,Which school does your child attend?,Year group,Section,Gender,Free school meals,Paid\n\
         Ada Ash,ST MARY’S,Y4,\"U9, Girls\",Girl,Yes,yes\n\
         Bo Birch,St Mary's ,4,u9,Boy,No,no\n\
         Cy Cedar,n/a,R,U9,Boy,No,",
    )
    .unwrap();
    assert_eq!(
        details(&apply(&table)),
        ["St Mary's/Year 4/U9+Girls", "St Mary's/Year 4/U9", "/Reception/U9"]
    );
    let unused: Vec<_> = table.unused_columns().into_iter().map(|(_, heading)| heading).collect();
    assert_eq!(unused, ["Gender", "Free school meals", "Paid"]);

    table.layout.roles[1..4].fill(Role::Ignored);
    (table.layout.roles[4], table.layout.roles[6]) = (Role::Label, Role::Label);
    assert_eq!(details(&apply(&table)), ["//Girl+Paid", "//Boy", "//Boy"]);
}

#[test]
fn the_whole_column_decides_whether_y_and_n_are_classes_or_answers() {
    for (heading, cells, expected) in [
        ("Class", ["N", "Y", "N"], ["//N", "//Y", "//N"]),
        ("Set", ["N", "Y", "R"], ["//N", "//Y", "//R"]),
        ("Paid", ["N", "Y", "-"], ["//", "//Paid", "//"]),
        ("Team", ["no", "Y", "maybe"], ["//", "//Team", "//maybe"]),
    ] {
        let [ada, bo, cy] = cells;
        let list = format!("Name,{heading}\nAda Ash,{ada}\nBo Birch,{bo}\nCy Cedar,{cy}");
        let mut table = class_list::from_text(&list).unwrap();
        table.layout.roles[1] = Role::Label;
        assert_eq!(details(&apply(&table)), expected, "{list}");
    }
}

#[test]
fn finds_details_wherever_they_are_written() {
    for (list, expected) in [
        ("Ada Ash - Year 4\nBo Birch (5B)", ["/Year 4/", "//5B"]),
        ("Ada Ash\tY4\t900\nBo Birch\tY5\t800", ["/Year 4/", "/Year 5/"]),
        ("Name,Year,House\nAda Ash,2015,Red\nBo Birch,2016,Blue", ["Red//", "Blue//"]),
        ("Name,House,School\nAda Ash,Red,Oak\nBo Birch,Blue,Elm", ["Oak//", "Elm//"]),
        ("Name,Class,Name,Class\nAda Ash,5B,Bo Birch,6C", ["//5B", "//6C"]),
        ("School,Child 1 name,Child 2 name\nOak,Ada Ash,Bo Ash", ["Oak//", "Oak//"]),
    ] {
        assert_eq!(details(&read(list)), expected, "{list}");
    }
}

#[test]
fn a_subheading_gives_its_year_or_class_to_those_under_it() {
    for (list, expected) in [
        ("Year 4\nAda Ash\n\nYear 5:\nBo Birch", ["/Year 4/", "/Year 5/"]),
        ("Ada Ash\nClass 5B\nBo Birch", ["//", "//5B"]),
        ("Year 4\nAda Ash (Y3)\nYear 5 and 6\nBo Birch", ["/Year 3/", "//"]),
        (
            "Year 4\nName,Rating\nAda Ash,90\nYear 5,\nName,Rating\nBo Birch,",
            ["/Year 4/", "/Year 5/"],
        ),
        ("Year 5\tYear 6\nAda Ash\tBo Birch", ["/Year 5/", "/Year 6/"]),
        // Here each class is under its child, and must not go to the next.
        ("Ada Ash\n5B\nBo Birch\n6C", ["//", "//"]),
    ] {
        assert_eq!(details(&read(list)), expected, "{list}");
    }
    assert_eq!(skipped(&read("Year 4\nAda Ash")), [(1, Doubt::Subheading)]);
}

#[test]
fn says_when_a_column_may_be_a_second_list_or_school_marks() {
    for (list, expected) in [
        ("Ada Ash\tCy Cedar\nBo Birch\tDi Dale", Some(Note::MoreNames { column: 1 })),
        ("Ada\tAsh\tCy\tCedar\nBo\tBirch\tDi\tDale", Some(Note::MoreNames { column: 2 })),
        ("Ada Ash\t\tCy Cedar\nBo Birch\t\tDi Dale", None),
        ("Name,Grade\nAda Ash,71\nBo Birch,88", Some(Note::MayBeMarks { column: 1 })),
        ("Name,Grade\nAda Ash,71\nBo Birch,120", None),
        ("Name,Grade\nAda Ash,\nBo Birch,ungraded", None),
        ("Name,ECF grade\nAda Ash,71\nBo Birch,88", None),
    ] {
        assert_eq!(class_list::from_text(list).unwrap().notes.pop(), expected, "{list}");
    }
}

#[test]
fn marks_the_doubtful_and_offers_back_what_it_left_out() {
    let reading = read(
        "Ada Ash (Guest)\nTBC\nMrs Jones (teacher)\nBo and Cy Birch\nNguyen The Anh\nDi Class 90\n\
         Waiting list\nEve Elm",
    );
    use Doubt::*;
    let doubts: Vec<_> = listed(&reading).iter().map(|row| row.doubt).collect();
    assert_eq!(
        doubts,
        [None, Some(StandIn), Some(Adult), Some(TwoPeople), None, Some(StandIn), Some(Waiting)]
    );
    assert_eq!(reading.rows[0].remarks, ["Guest"]);
    assert_eq!(skipped(&reading), [(6, Label)]);
    let Person { name, rating, .. } = reading.rows[5].person.as_ref().unwrap();
    assert_eq!(format!("{name}={}", rating.unwrap()), "Di Class=90");
}

#[test]
fn a_repeat_is_the_same_child_and_not_only_the_same_name() {
    for (list, expected, repeat_of) in [
        ("Seán O’Brien\nSean O'Brien", "Seán O’Brien | Sean O'Brien", Some(1)),
        ("Sam Elm (5B)\nSam Elm (6C)", "Sam Elm (5B) | Sam Elm (6C)", None),
        ("Sam Elm (5B)\nSam Elm (5B)", "Sam Elm | Sam Elm", Some(1)),
        ("Name,ECF code\nSam Elm,123456A\nSamuel Elm,123456A", "Sam Elm | Samuel Elm", Some(2)),
        ("Name,ECF code\nSam Elm,123456A\nSam Elm,900001L", "Sam Elm | Sam Elm", None),
    ] {
        let reading = read(list);
        assert_eq!((summary(&reading).as_str(), repeat_of_second(&reading)), (expected, repeat_of));
    }
}

#[test]
fn names_hidden_sheets_filtered_rows_and_columns_too_far_right() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet().write_column(0, 0, ["Name", "Ada", "Bo", "Cy"]).unwrap();
    sheet.set_row_hidden(2).unwrap().write(1, 300, "far").unwrap();
    workbook
        .add_worksheet()
        .set_name("Leavers")
        .unwrap()
        .set_hidden(true)
        .write(0, 0, "Di")
        .unwrap();
    let table = from_bytes(&workbook.save_to_buffer().unwrap()).unwrap();
    assert_eq!(table.notes, [Note::ColumnsCut, Note::HiddenSheets(vec!["Leavers".into()])]);
    let reading = apply(&table);
    assert_eq!(summary(&reading), "Ada | Cy");
    assert_eq!(skipped(&reading), [(3, Doubt::Hidden)]);

    let filtered = repacked("club.ods", |_, bytes| {
        let mut text = String::from_utf8_lossy(&bytes).into_owned();
        if let Some(row) = text.find("Zoë").and_then(|name| text[..name].rfind("<table:table-row"))
        {
            text.insert_str(row + "<table:table-row".len(), " table:visibility=\"filter\"");
        }
        text.into_bytes()
    });
    let reading = apply(&from_bytes(&filtered).unwrap());
    assert_eq!(summary(&reading), "Amara Okafor=1432 | Seán O'Brien=985");
}

#[test]
fn the_command_adds_details_when_asked_and_prints_repeats() {
    let list = b"Name,School,Year,Section,Gender\nAda Ash,Oak,Y4,U9,Girl\nada ash,,,,Girl";
    assert_eq!(roster(list, &[]).stdout, b"name,rating\nAda Ash,\nada ash,\n");
    let output = roster(list, &["--details"]);
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        "name,rating,school,year,labels\nAda Ash,,Oak,Year 4,U9\nada ash,,,,\n"
    );
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(messages.contains("“Gender”, was not used") && messages.contains("also on line 2"));
}

#[test]
fn reads_the_ecf_download() {
    let reading = read(
        "ECF_code,full_name,member_no,FIDE_no,original_standard,revised_standard,\
         standard_revised_category,revised_rapid,club_name\n\
         900001L,\"Ash, Alex\",55121,400123,1400,1432,K,1500,Anytown\n\
         900002L,\"Birch, Billie\",55122,,,,,,Anytown",
    );
    assert_eq!(summary(&reading), "Alex Ash=1432 | Billie Birch");
    let [ash, birch] = &reading.people[..] else { panic!("two people") };
    assert_eq!((ash.codes.ecf, ash.codes.fide), ("900001L".parse().ok(), Some(400_123)));
    assert!(matches!(
        (birch.codes.ecf, &reading.rows[1].problems[..]),
        (None, [Problem::EcfCode(_)])
    ));
}

#[test]
fn columns_can_be_reassigned() {
    let mut table = class_list::from_text("Okafor\tAmara\t120\nHill\tBo\t80").unwrap();
    assert_eq!(table.notes, [Note::GivenNameFirst { column: 0 }]);
    table.layout.roles = vec![Role::FamilyName, Role::GivenName, Role::Ignored];
    assert_eq!(summary(&apply(&table)), "Amara Okafor | Bo Hill");
    table.layout.roles.clear();
    assert_eq!(class_list::people(&table.grid, &table.layout), Err(Error::NoNameColumn));
}

#[test]
fn finds_the_encoding() {
    let text = CLUB_LISTS[0];
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    for bytes in [
        format!("\u{feff}{text}").into_bytes(),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
    ] {
        assert_eq!(summary(&apply(&from_bytes(&bytes).unwrap())), CLUB);
    }
    assert_eq!(from_bytes(&utf16(text, u16::to_le_bytes)), Err(Error::NotText(1)));
}

#[test]
fn finds_the_sheet_in_each_kind_of_workbook() {
    for name in WORKBOOKS {
        let table = from_bytes(&fixture(name)).unwrap();
        let reading = apply(&table);
        assert_eq!((summary(&reading).as_str(), listed(&reading)[0].number), (CLUB, 4), "{name}");
        assert_eq!(
            table.notes,
            [Note::Sheet { chosen: "Year 5".into(), others: vec!["Notes".into()] }]
        );
        let notes = class_list::from_sheet(&fixture(name), Some("Notes")).unwrap();
        assert_eq!(notes.grid.rows[0].cell(0), "Bring a board", "{name}");
    }
}

/// A zipped fixture with each part passed through `edit`.
fn repacked(name: &str, mut edit: impl FnMut(&str, Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let mut archive = ZipArchive::new(Cursor::new(fixture(name))).unwrap();
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..archive.len() {
        let (mut part, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        part.read_to_end(&mut bytes).unwrap();
        let name = String::from_utf8_lossy(part.name_raw()).into_owned();
        writer.start_file(&name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        writer.write_all(&edit(&name, bytes)).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn markup_in_an_ods_file_is_not_taken_for_text() {
    let marked_up = repacked("club.ods", |_, bytes| {
        let text = String::from_utf8_lossy(&bytes).replace("O'Brien", "O&apos;Bri<!-- > -->en");
        text.replace("Zoë", "<text:span>Z</text:span>o&#xeb;").into_bytes()
    });
    assert_eq!(summary(&apply(&from_bytes(&marked_up).unwrap())), CLUB);
}

#[test]
fn refuses_what_is_too_large_or_not_a_list() {
    let padded = repacked("club.xlsx", |name, bytes| {
        if name.ends_with("sheet1.xml") { vec![b' '; 17_000_000] } else { bytes }
    });
    let mut understated = padded.clone();
    for start in 0..understated.len() - 4 {
        if understated[start..start + 4] == 17_000_000u32.to_le_bytes() {
            understated[start..start + 4].copy_from_slice(&1000u32.to_le_bytes());
        }
    }
    for (bytes, expected) in [
        (padded, Error::UnpacksTooLarge),
        (understated, Error::UnreadableWorkbook),
        (vec![b'a'; 5_000_001], Error::TooLarge),
        ("Ada\n".repeat(30_000).into_bytes(), Error::TooMany),
        (fixture("club.xlsx")[..3000].to_vec(), Error::UnreadableWorkbook),
        (b"%PDF-1.7".to_vec(), Error::Unsupported("a PDF".into())),
        (b"<meta charset=utf-8><table><td>Ada</td></table>".to_vec(), Error::Markup),
        (b" \n\n".to_vec(), Error::Empty),
    ] {
        assert_eq!(from_bytes(&bytes).err(), Some(expected));
    }
    assert_eq!(read(&"Ada\n".repeat(10_000)).people.len(), 10_000);
    let table = class_list::from_text(&"Ada\n".repeat(10_001)).unwrap();
    assert_eq!(class_list::people(&table.grid, &table.layout), Err(Error::TooMany));
}

fn roster(file: &[u8], options: &[&str]) -> Output {
    let saved = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&saved, file).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_nextboard"));
    command.arg("roster").arg(saved.path()).args(options).output().unwrap()
}

/// Only the program bounds calamine's memory, so these go through the command.
#[test]
fn a_small_workbook_that_would_fill_the_memory_is_refused() {
    let repeated = repacked("club.ods", |_, bytes| {
        let endless = format!(
            "<table:table-row table:number-rows-repeated=\"1000000\"><table:table-cell \
             office:string-value=\"{}\"/>",
            "a".repeat(1000)
        );
        String::from_utf8_lossy(&bytes).replace("<table:table-row>", &endless).into_bytes()
    });
    for file in [repeated, fixture("one_long_text_in_many_cells.xls")] {
        let output = roster(&file, &[]);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("The workbook is too large"), "{message}");
        assert_eq!(output.status.code(), Some(3));
    }
}

fn damaged(random: &mut fastrand::Rng, mut bytes: Vec<u8>) -> Vec<u8> {
    const PIECES: [&str; 12] =
        ["\"", ",", ";", "\t", "\n", " ", "(", "é", "–", "0", "99999999999", "<"];
    for _ in 0..random.usize(1..6) {
        let start = random.usize(..=bytes.len());
        let end = bytes.len().min(start + random.usize(..8));
        match random.u8(..4) {
            0 => bytes[start..end].fill(random.u8(..)),
            _ => drop(bytes.splice(start..end, random.choice(PIECES).unwrap().bytes())),
        }
    }
    bytes
}

/// `MUTATIONS=100000` makes a longer search.
#[test]
fn a_damaged_list_is_refused_or_accounts_for_every_row() {
    let count = std::env::var("MUTATIONS").map_or(1000, |count| count.parse().unwrap());
    for seed in 0..count {
        let random = &mut fastrand::Rng::with_seed(seed);
        let bytes = match seed % 25 {
            0 => damaged(random, fixture("club.xls")),
            kind @ (1 | 2) => repacked(["club.xlsx", "club.ods"][kind as usize - 1], |_, part| {
                if random.u8(..4) == 0 { damaged(random, part) } else { part }
            }),
            _ => {
                let list = random.choice([CLUB_LISTS, NAME_LISTS, AWKWARD_LISTS].concat()).unwrap();
                damaged(random, list.into())
            }
        };
        let Ok(Table { grid, layout, .. }) = from_bytes(&bytes) else { continue };
        if let Ok(Reading { rows, .. }) = class_list::people(&grid, &layout) {
            let header = layout.header.map(|index| grid.rows[index].number);
            let rows: Vec<usize> = rows.iter().map(|row| row.number).chain(header).collect();
            assert!(rows.len() >= grid.rows.len(), "seed {seed}");
            assert!(grid.rows.iter().all(|row| rows.contains(&row.number)), "seed {seed}");
        }
    }
}

#[test]
fn the_command_prints_csv_and_fails_on_an_unreadable_rating() {
    let run = |list: &str| roster(list.as_bytes(), &[]);
    let output = run("Okafor, Amara 120\n=1+1");
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        "name,rating\nAmara Okafor,120\n'=1+1,\n"
    );
    let output = run("Ada 90\nBo 12o");
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8(output.stderr).unwrap().contains("line 2: “12o” is not a grade"));
}

#[test]
fn the_command_reads_the_sheet_that_is_named_or_none() {
    let run = |sheet| roster(&fixture("club.xlsx"), &["--sheet", sheet]);
    assert!(String::from_utf8(run("Notes").stdout).unwrap().contains("Bring a board"));
    let slip = run("Year 6");
    assert_eq!((slip.status.code(), slip.stdout.len()), (Some(2), 0));
    assert!(String::from_utf8(slip.stderr).unwrap().contains("only “Year 5” and “Notes”"));
}
