//! What a part returns.

/// A part's answer. Make one from an integer or a string with `.into()`.
///
/// Where a puzzle draws letters, return the picture, in any two characters. The runner reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer(Option<String>);

impl Answer {
    /// What a part returns until it is written.
    pub const UNSOLVED: Self = Self(None);

    /// The answer as the day gave it, unless the part is unsolved.
    pub fn text(&self) -> Option<&str> {
        self.0.as_deref()
    }
}

macro_rules! answers_from {
    ($($source:ty),*) => {$(
        impl From<$source> for Answer {
            fn from(value: $source) -> Self {
                Self(Some(value.to_string()))
            }
        }
    )*};
}

answers_from!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, String, &str);
