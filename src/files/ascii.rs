//! Plain ASCII, for files that other chess programs must read.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::chess::tidy;

/// One line with the accents taken off. A letter with no Latin form becomes `?`.
pub fn simplified(text: &str) -> String {
    let mut plain = String::new();
    for c in tidy(text).nfkd().filter(|&c| !is_combining_mark(c)) {
        let lower = c.to_lowercase().next().unwrap_or(c);
        let spelling = match lower {
            _ if c.is_ascii() => {
                plain.push(c);
                continue;
            }
            'ß' => "ss",
            'æ' => "ae",
            'œ' => "oe",
            'þ' => "th",
            'ø' => "o",
            'ł' => "l",
            'đ' | 'ð' => "d",
            'ı' => "i",
            '‘' | '’' => "'",
            '“' | '”' => "\"",
            '‐' | '–' | '—' => "-",
            _ => "?",
        };
        let (first, rest) = spelling.split_at(1);
        plain.push_str(&if c.is_uppercase() { first.to_uppercase() } else { first.to_owned() });
        plain.push_str(rest);
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_what_it_can() {
        assert_eq!(
            simplified("Zoë O’Brien\nŁukasz Ærø Groß 王"),
            "Zoe O'Brien Lukasz Aero Gross ?"
        );
    }
}
