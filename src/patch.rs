//! Differences between two values, and making them again on a third. Undo is built on these.

use std::collections::BTreeMap;

/// A value as it was before a change and after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Changed<T> {
    pub before: T,
    pub after: T,
}

/// The rows of one table that differ. `None` is a row that is not there.
pub type Rows<K, V> = Vec<(K, Changed<Option<V>>)>;

/// What a change wrote has been changed again since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict;

/// A value whose parts are independent, so that one can be changed or put back without the rest.
pub trait ByField {
    /// Takes back the parts that `change` wrote, unless one of them has been changed again.
    fn revert(&mut self, change: Changed<Self>) -> Result<(), Conflict>
    where
        Self: Sized;

    /// Takes the parts that `change` wrote, and keeps its own for the rest.
    fn adopt(&mut self, change: Changed<Self>)
    where
        Self: Sized;
}

/// Implements [`ByField`] for a struct, field by field. Every field must be named.
macro_rules! by_field {
    ($type:ty { $($field:ident),* }) => {
        impl $crate::patch::ByField for $type {
            fn revert(
                &mut self,
                change: $crate::patch::Changed<Self>,
            ) -> Result<(), $crate::patch::Conflict> {
                let Self { $($field),* } = self;
                $($crate::patch::revert(
                    $field,
                    $crate::patch::changed(&change.before.$field, &change.after.$field),
                )?;)*
                Ok(())
            }

            fn adopt(&mut self, change: $crate::patch::Changed<Self>) {
                $(if change.before.$field != change.after.$field {
                    self.$field = change.after.$field;
                })*
            }
        }
    };
}
pub(crate) use by_field;

impl<T> Changed<T> {
    /// The same change to a part of the value, or to another form of it.
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Changed<U> {
        Changed { before: convert(self.before), after: convert(self.after) }
    }
}

/// `None` if the two are equal.
pub fn changed<T: Clone + PartialEq>(before: &T, after: &T) -> Option<Changed<T>> {
    (before != after).then(|| Changed { before: before.clone(), after: after.clone() })
}

/// The rows that were added, removed or edited.
pub fn changed_rows<K: Copy + Ord, V: Clone + PartialEq>(
    before: &BTreeMap<K, V>,
    after: &BTreeMap<K, V>,
) -> Rows<K, V> {
    let (mut old, mut new) = (before.iter().peekable(), after.iter().peekable());
    let mut rows = Vec::new();
    while let Some(&key) = old.peek().into_iter().chain(new.peek()).map(|(key, _)| *key).min() {
        let [before, after] = [&mut old, &mut new]
            .map(|table| table.next_if(|(other, _)| **other == key).map(|(_, row)| row));
        if before != after {
            rows.push((key, Changed { before: before.cloned(), after: after.cloned() }));
        }
    }
    rows
}

/// Puts a value back as it was, if it is still as the change left it.
pub fn revert<T: PartialEq>(value: &mut T, change: Option<Changed<T>>) -> Result<(), Conflict> {
    match change {
        Some(change) if *value != change.after => return Err(Conflict),
        Some(change) => *value = change.before,
        None => {}
    }
    Ok(())
}

/// Puts rows back as they were, if they are still as the change left them.
pub fn revert_rows<K: Ord, V: PartialEq>(
    table: &mut BTreeMap<K, V>,
    rows: Rows<K, V>,
) -> Result<(), Conflict> {
    for (key, change) in rows {
        let mut row = table.remove(&key);
        revert(&mut row, Some(change))?;
        table.extend(row.map(|row| (key, row)));
    }
    Ok(())
}
