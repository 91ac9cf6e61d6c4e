//! The demo's invented players.

use crate::chess::{Name, Person, Rating};

/// In order of strength, more or less. The ungraded come last.
#[rustfmt::skip]
pub const CLUB: [(&str, u16); 27] = [
    ("Amara Okafor", 118), ("Finn Doyle", 112), ("Priya Shah", 104), ("Leo Marsh", 99),
    ("Tom Reed", 93), ("Isla Grant", 90), ("Noah Kim", 84), ("Zara Hussain", 81),
    ("Owen Price", 77), ("Mia Turner", 72), ("Jack Lindqvist", 68), ("Sofia Rossi", 64),
    ("Ben Adeyemi", 60), ("Ruby Chen", 55), ("Tobi Okafor", 51), ("Émile Laurent", 47),
    ("Hana Novak", 42), ("Arjun Mehta", 38), ("Freya Walsh", 0), ("Yusuf Demir", 0),
    ("Ella Reed", 0), ("Kacper Nowicki", 0), ("Nia Campbell", 0), ("Oscar Bell", 0),
    ("Layla Haddad", 0), ("Sam Whitlock", 0), ("Grace Mbeki", 0),
];

/// The adults, with their ratings.
#[rustfmt::skip]
pub const STAFF: [(&str, u16); 6] = [
    ("Helen Ashdown", 1710), ("Marcus Birch", 1655), ("Joy Cedarwood", 1520),
    ("Idris Elmi", 1435), ("Ruth Firth", 1380), ("Paul Oakes", 1210),
];

const CAMPERS: &str = "Maya Costa, Hugo Farah, Esme Jones, Bilal Khan, Rosa Dunn, Theo Abbott, \
    Kiara Evans, Dev Banerjee, Orla Green, Luca Ito, Wren Huang, Femi Cole, Ada Novak, Jonah Weiss, \
    Iris Baptiste, Pavel Lind, Cora Singh, Nico Alvarez, Yara Mansour, Alfie Stone, Gwen Pryce, \
    Omar Bello, Tess Murray, Kai Tanaka, Lily Dhillon, Rhys Owens, Asha Nair, Max Keller, \
    Erin Quinn, Zain Malik, Poppy Hart, Eli Cohen, Niamh Burke, Wei Zhang, Daisy Frost, \
    Ivan Petrov, Sana Iqbal, Cal Fraser, Uma Rao, Vince Moretti";

/// People from a list of names and ratings, in which 0 is no rating.
pub fn listed(list: &[(&str, u16)]) -> Vec<Person> {
    let person = |&(name, rating): &(&str, u16)| {
        let rating = (rating > 0).then_some(Rating(rating));
        Some(Person { rating, ..Person::named(Name::guess(name).ok()?) })
    };
    list.iter().filter_map(person).collect()
}

/// Any number of people with no ratings. Each `shift` pairs the names up in another way.
pub fn invented(count: usize, shift: usize) -> Vec<Person> {
    let names: Vec<_> = CAMPERS.split(", ").filter_map(|name| name.split_once(' ')).collect();
    let person = |place: usize| {
        let (given, _) = names[place % names.len()];
        let (_, family) = names[(place + shift + place / names.len()) % names.len()];
        Name::guess(&format!("{given} {family}")).ok().map(Person::named)
    };
    (0..count).filter_map(person).collect()
}
