//! How values that SQLite has no type for are written in a column.

use anyhow::{Context, Result};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::chess::{Codes, Color, GameResult, Rating};

const RESULTS: [(GameResult, &str); 9] = [
    (GameResult::Win(Color::White), "1-0"),
    (GameResult::Win(Color::Black), "0-1"),
    (GameResult::Draw, "="),
    (GameResult::ForfeitWin(Color::White), "+-"),
    (GameResult::ForfeitWin(Color::Black), "-+"),
    (GameResult::DoubleForfeit, "--"),
    (GameResult::HalfOnly(Color::White), "=-0"),
    (GameResult::HalfOnly(Color::Black), "0-="),
    (GameResult::DoubleLoss, "0-0"),
];

pub fn result_code(result: GameResult) -> Result<&'static str> {
    let found = RESULTS.iter().find(|(known, _)| *known == result);
    found.map(|(_, code)| *code).with_context(|| format!("no code for {result:?}"))
}

pub fn result(code: &str) -> Result<GameResult> {
    let found = RESULTS.iter().find(|(_, known)| *known == code);
    found.map(|(result, _)| *result).with_context(|| format!("unknown result {code}"))
}

/// The name of an enum's variant, such as `half_point`.
pub fn to_code(value: impl Serialize) -> Result<String> {
    Ok(serde_json::from_value(serde_json::to_value(value)?)?)
}

pub fn from_code<T: DeserializeOwned>(code: String) -> Result<T> {
    Ok(serde_json::from_value(Value::String(code))?)
}

pub fn to_json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    Ok(serde_json::from_str(json)?)
}

pub fn rating(column: Option<i64>) -> Result<Option<Rating>> {
    Ok(column.map(u16::try_from).transpose()?.map(Rating))
}

pub fn codes(ecf: Option<String>, fide: Option<i64>) -> Result<Codes> {
    let ecf = ecf.map(|code| code.parse()).transpose()?;
    Ok(Codes { ecf, fide: fide.map(u64::try_from).transpose()? })
}

pub fn code_columns(codes: Codes) -> Result<(Option<String>, Option<i64>)> {
    Ok((codes.ecf.map(|code| code.to_string()), codes.fide.map(i64::try_from).transpose()?))
}
