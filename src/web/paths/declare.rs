//! How a path with a parameter is declared, and how a handler reads the parameter.

use std::{
    fmt::{Display, Write},
    str::FromStr,
};

use axum::{
    RequestPartsExt,
    extract::{FromRequestParts, RawPathParams},
    http::request::Parts,
};

use crate::web::error::PageError;

/// A path that ends in a parameter, such as `/groups/{group}`.
pub trait TypedPath {
    /// What the parameter is parsed into.
    type Value: FromStr;
    /// The parameter's name in a route.
    const PARAMETER: &str;
}

/// Extracts the parameter of `P`, in its own route or one beneath it. An unparsable one is a 404.
pub struct Param<P: TypedPath>(pub P::Value);

impl<P: TypedPath, S: Send + Sync> FromRequestParts<S> for Param<P> {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, PageError> {
        let params = parts.extract::<RawPathParams>().await.map_err(|_| PageError::NotFound)?;
        let found = params.iter().find(|(name, _)| *name == P::PARAMETER);
        found.and_then(|(_, value)| value.parse().ok()).map(Self).ok_or(PageError::NotFound)
    }
}

/// The path of `value` in a `folder` beneath `parent`. A long page makes thousands, so each is
/// allocated once, with room for the usual number.
pub fn joined(parent: &str, folder: &str, value: impl Display) -> String {
    let mut path = String::with_capacity(parent.len() + folder.len() + 8);
    path.extend([parent, folder]);
    write!(path, "{value}").expect("writing to a string cannot fail");
    path
}

/// Declares a type for each path that ends in a parameter, with a method for each page beneath it.
///
/// `Round = Tournament.round("rounds", round: usize) { why: "why" }` makes
/// `tournament.round(3).why()` the address of a page, and `Round::pattern().why()` its route. With
/// no parent, as in `Group = group("groups", group: GroupId) {}`, it makes a function.
macro_rules! paths {
    ($(
        $(#[$doc:meta])*
        $path:ident = $first:ident $(. $method:ident)? ($prefix:literal, $name:ident: $value:ty) {
            $($page:ident: $segment:literal),* $(,)?
        }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $path(String);

        impl $path {
            $(
                #[doc = concat!("The address of `", $segment, "` beneath this one.")]
                pub fn $page(&self) -> String {
                    [&self.0, concat!("/", $segment)].concat()
                }
            )*
        }

        impl $crate::web::paths::declare::TypedPath for $path {
            type Value = $value;
            const PARAMETER: &str = stringify!($name);
        }

        impl std::fmt::Display for $path {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&self.0)
            }
        }

        impl askama::FastWritable for $path {
            fn write_into(
                &self,
                page: &mut dyn std::fmt::Write,
                values: &dyn askama::Values,
            ) -> askama::Result<()> {
                self.0.write_into(page, values)
            }
        }

        impl std::ops::Deref for $path {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        paths!(@make $path, $prefix, $name, $value, $first $(. $method)?);
    )*};

    (@make $path:ident, $prefix:literal, $name:ident, $value:ty, $function:ident) => {
        #[doc = concat!("The address of one [`", stringify!($path), "`].")]
        pub fn $function($name: impl $crate::web::argument::Argument<$value>) -> $path {
            $path(format!("/{}/{}", $prefix, $name.value()))
        }

        impl $path {
            /// The route, with the parameter's name in place of a value.
            pub fn pattern() -> Self {
                Self(format!("/{}/{{{}}}", $prefix, stringify!($name)))
            }
        }
    };

    (@make $path:ident, $prefix:literal, $name:ident, $value:ty, $parent:ident . $method:ident) => {
        impl $parent {
            #[doc = concat!("The address of one [`", stringify!($path), "`] beneath this one.")]
            pub fn $method(&self, $name: impl $crate::web::argument::Argument<$value>) -> $path {
                let folder = concat!("/", $prefix, "/");
                $path($crate::web::paths::declare::joined(&self.0, folder, $name.value()))
            }
        }

        impl $path {
            /// The route, with each parameter's name in place of a value.
            pub fn pattern() -> Self {
                Self(format!("{}/{}/{{{}}}", $parent::pattern(), $prefix, stringify!($name)))
            }
        }
    };
}

pub(super) use paths;
