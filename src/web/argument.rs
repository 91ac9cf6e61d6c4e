//! Typed arguments for the methods that templates call.

/// A `T`, behind however many references a template has put around it.
pub trait Argument<T> {
    /// A copy of the value.
    fn value(&self) -> T;
}

macro_rules! arguments {
    ($([$($references:tt)*])*) => {$(
        impl<T: Clone> Argument<T> for $($references)* T {
            fn value(&self) -> T {
                T::clone(self)
            }
        }

        impl Argument<String> for $($references)* &str {
            fn value(&self) -> String {
                str::to_owned(self)
            }
        }
    )*};
}

arguments!([] [&] [& &] [& & &] [& & & &]);
