//! Plain ASCII, for files that other chess programs must read.

use deunicode::deunicode_with_tofu;

use crate::chess::tidy;

/// One line, with accents taken off and other scripts spelt out. What has no spelling becomes `?`.
pub fn simplified(text: &str) -> String {
    // The spellings of a few symbols hold line breaks, and a Chinese word ends with a space.
    tidy(&deunicode_with_tofu(&tidy(text), "?")).replace(" ,", ",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spells_every_script_in_ascii() {
        assert_eq!(simplified("Zoë O’Brien\nŁukasz Groß"), "Zoe O'Brien Lukasz Gross");
        assert_eq!(simplified("王小明, Ірина Шевченко"), "Wang Xiao Ming, Irina Shevchenko");
        let everything: String = ('\0'..'\u{3000}').collect();
        assert!(simplified(&everything).bytes().all(|byte| (b' '..=b'~').contains(&byte)));
    }
}
