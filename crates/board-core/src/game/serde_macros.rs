//! Macros that give a game's types `serde` support when this crate's feature is on.
//!
//! Each has an empty twin, since a `cfg` inside a macro would test the features of its caller.

/// Implements `Serialize` and `Deserialize` for a position type.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __serde_position {
    ($position:ty $(, $generic:ident: $bound:path)?) => {
        /// Saves `version`, `variant` and `fen`.
        impl$(<$generic: $bound>)? $crate::__private::serde::Serialize for $position {
            fn serialize<S>(&self, serializer: S) -> Result<S::Ok, S::Error>
            where
                S: $crate::__private::serde::Serializer,
            {
                let saved = $crate::SavedPosition::new(self);
                $crate::__private::serde::Serialize::serialize(&saved, serializer)
            }
        }

        /// Validates the position, as reading its FEN does.
        impl<'de $(, $generic: $bound)?> $crate::__private::serde::Deserialize<'de> for $position {
            fn deserialize<D>(deserializer: D) -> Result<Self, D::Error>
            where
                D: $crate::__private::serde::Deserializer<'de>,
            {
                let saved: $crate::SavedPosition =
                    $crate::__private::serde::Deserialize::deserialize(deserializer)?;
                saved.load(saved.variant.parse().map_err($crate::__private::serde::de::Error::custom)?)
            }
        }
    };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __serde_position {
    ($position:ty $(, $generic:ident: $bound:path)?) => {};
}

/// With this crate's `serde` feature, saves a type such as a game's rules as the text that it
/// displays as, and loads it by its `FromStr`.
#[cfg(feature = "serde")]
#[macro_export]
macro_rules! serde_as_text {
    ($type:ty) => {
        /// Saves the text that it displays as.
        impl $crate::__private::serde::Serialize for $type {
            fn serialize<S>(&self, serializer: S) -> Result<S::Ok, S::Error>
            where
                S: $crate::__private::serde::Serializer,
            {
                serializer.collect_str(self)
            }
        }

        /// Parses that text.
        impl<'de> $crate::__private::serde::Deserialize<'de> for $type {
            fn deserialize<D>(deserializer: D) -> Result<Self, D::Error>
            where
                D: $crate::__private::serde::Deserializer<'de>,
            {
                $crate::__private::load_text(deserializer)
            }
        }
    };
}

/// With this crate's `serde` feature, saves a type such as a game's rules as the text that it
/// displays as, and loads it by its `FromStr`.
#[cfg(not(feature = "serde"))]
#[macro_export]
macro_rules! serde_as_text {
    ($type:ty) => {};
}
