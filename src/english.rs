//! Small pieces of English.

use std::{borrow::Borrow, fmt::Display};

/// "1 game" or "3 games".
pub fn count(number: impl Borrow<usize>, noun: &str) -> String {
    let number = *number.borrow();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "Ash", "Ash and Birch" or "Ash, Birch and Cedar".
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "1st", "12th" or "22nd".
pub fn ordinal(number: impl Borrow<usize>) -> String {
    let number = *number.borrow();
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_read_as_prose() {
        assert_eq!([list([1]), list([1, 2]), list([1, 2, 3])], ["1", "1 and 2", "1, 2 and 3"]);
    }

    #[test]
    fn the_teens_are_all_th() {
        assert_eq!(
            [1, 2, 3, 4, 11, 12, 22, 113].map(ordinal).join(" "),
            "1st 2nd 3rd 4th 11th 12th 22nd 113th"
        );
    }
}
