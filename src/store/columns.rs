//! How values that SQLite has no type for are written in a column.

use std::str::FromStr;

use anyhow::{Context, Result};
use serde::{Serialize, de::DeserializeOwned};
use sqlx::{Database, Decode, Encode, Sqlite, Type, encode::IsNull, error::BoxDynError};
use uuid::Uuid;

use crate::chess::{
    Codes, Color, Details, EventId, FriendlyId, GameResult, GroupAvoidId, GroupId, MemberId,
    Rating, SeasonId, TournamentId, Year,
};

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

/// A result as `games.result` has it.
pub fn result_code(result: GameResult) -> Result<&'static str> {
    let found = RESULTS.iter().find(|(known, _)| *known == result);
    found.map(|(_, code)| *code).with_context(|| format!("no code for {result:?}"))
}

/// The result that [`result_code`] names.
pub fn result(code: &str) -> Result<GameResult> {
    let found = RESULTS.iter().find(|(_, known)| *known == code);
    found.map(|(result, _)| *result).with_context(|| format!("unknown result {code}"))
}

/// The name of an enum's variant, such as `half_point`.
pub fn to_code(value: impl Into<&'static str>) -> &'static str {
    value.into()
}

/// The variant that [`to_code`] names.
pub fn from_code<T: FromStr>(code: String) -> Result<T> {
    code.parse().ok().with_context(|| format!("unknown code {code}"))
}

/// For lists of ids, and for actions and reasons, which are ids and codes.
pub fn to_json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}

/// Rows for one statement to read with `jsonb_each`, each a tuple of its columns. A statement for
/// each row would cost far more than writing it. `None` if there are none.
pub fn rows<T: Serialize>(rows: impl Iterator<Item = Result<T>>) -> Result<Option<String>> {
    let rows = rows.collect::<Result<Vec<_>>>()?;
    (!rows.is_empty()).then(|| to_json(&rows)).transpose()
}

/// Reads what [`to_json`] wrote.
pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    Ok(serde_json::from_str(json)?)
}

/// Reads a column of ratings.
pub fn rating(column: Option<i64>) -> Result<Option<Rating>> {
    Ok(column.map(u16::try_from).transpose()?.map(Rating))
}

/// Reads the columns of ECF codes and FIDE ids.
pub fn codes(ecf: Option<String>, fide: Option<i64>) -> Result<Codes> {
    let ecf = ecf.map(|code| code.parse()).transpose()?;
    Ok(Codes { ecf, fide: fide.map(u64::try_from).transpose()? })
}

/// For the columns of ECF codes and FIDE ids.
pub fn code_columns(codes: Codes) -> Result<(Option<String>, Option<i64>)> {
    Ok((codes.ecf.map(|code| code.to_string()), codes.fide.map(i64::try_from).transpose()?))
}

/// Reads the columns of schools, years and labels.
pub fn details(school: Option<String>, year: Option<String>, labels: &str) -> Result<Details> {
    Ok(Details { school, year: year.as_deref().and_then(Year::parse), labels: from_json(labels)? })
}

/// For the columns of schools, years and labels.
pub fn detail_columns(details: &Details) -> Result<(Option<&str>, Option<String>, String)> {
    let year = details.year.clone().map(String::from);
    Ok((details.school.as_deref(), year, to_json(&details.labels)?))
}

macro_rules! stored_as_uuids {
    ($($id:ident),*) => {$(
        impl Type<Sqlite> for $id {
            fn type_info() -> <Sqlite as Database>::TypeInfo {
                <Uuid as Type<Sqlite>>::type_info()
            }
        }

        impl Encode<'_, Sqlite> for $id {
            fn encode_by_ref(
                &self,
                buffer: &mut <Sqlite as Database>::ArgumentBuffer,
            ) -> Result<IsNull, BoxDynError> {
                <Uuid as Encode<Sqlite>>::encode_by_ref(&self.0, buffer)
            }
        }

        impl Decode<'_, Sqlite> for $id {
            fn decode(value: <Sqlite as Database>::ValueRef<'_>) -> Result<Self, BoxDynError> {
                <Uuid as Decode<Sqlite>>::decode(value).map(Self)
            }
        }
    )*};
}

stored_as_uuids!(TournamentId, EventId, GroupId, MemberId, GroupAvoidId, SeasonId, FriendlyId);
