//! Dependencies point one way, and the pure modules stay pure.

use std::{collections::BTreeSet, fs, path::Path};

/// Each may use only those before it.
const LAYERS: [&str; 15] = [
    "english",
    "patch",
    "chess",
    "pairing",
    "standings",
    "planner",
    "tournament",
    "event",
    "group",
    "wording",
    "files",
    "store",
    "app",
    "web",
    "cli",
];
const FIRST_IMPURE: usize = 11;
const IMPURITIES: [&str; 9] =
    ["async ", "sqlx", "tokio", "std::fs", "std::env", "::now(", "fastrand", "getrandom", "new_v4"];

/// Each file's path and code, without its comments and tests.
fn sources(path: &Path) -> Vec<(String, String)> {
    if path.file_stem().is_some_and(|stem| stem == "tests") {
        return Vec::new();
    }
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect();
    }
    let text = fs::read_to_string(path)
        .or_else(|_| fs::read_to_string(path.with_extension("rs")))
        .unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
    vec![(path.display().to_string(), code.join("\n"))]
}

/// The first name of every path that starts at the crate's root, in rustfmt's layout.
fn modules_used(code: &str) -> Vec<&str> {
    fn first_name(path: &str) -> &str {
        path.split(|c: char| !c.is_alphanumeric()).next().unwrap()
    }
    let after_root = code.split("crate::").skip(1);
    let used = after_root.flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => {
            let mut depth = 0;
            let top_level = list[..list.find(';').unwrap()].split(|c| {
                depth += i32::from(c == '{') - i32::from(c == '}');
                c == ',' && depth == 0
            });
            top_level.map(|path| first_name(path.trim_start())).collect()
        }
        None => vec![first_name(rest)],
    });
    used.collect()
}

#[test]
fn every_module_is_listed() {
    let files = fs::read_dir("src").unwrap().map(|entry| entry.unwrap().path());
    let mut modules: BTreeSet<_> =
        files.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()).collect();
    modules.retain(|module| module != "lib" && module != "main");
    assert_eq!(modules, LAYERS.map(String::from).into());
}

#[test]
fn no_module_uses_one_above_it() {
    for (level, layer) in LAYERS.iter().enumerate() {
        for (path, code) in sources(&Path::new("src").join(layer)) {
            let upward =
                modules_used(&code).into_iter().find(|used| LAYERS[level + 1..].contains(used));
            assert_eq!(upward, None, "{path}");
        }
    }
    assert_eq!(
        modules_used("use crate::{\n    a::{b, c},\n    d,\n};\ncrate::e::f()"),
        ["a", "d", "", "e"]
    );
}

#[test]
fn pure_modules_have_no_io_clock_or_randomness() {
    for (path, code) in
        LAYERS[..FIRST_IMPURE].iter().flat_map(|layer| sources(&Path::new("src").join(layer)))
    {
        assert_eq!(IMPURITIES.iter().find(|word| code.contains(**word)), None, "{path}");
    }
}
