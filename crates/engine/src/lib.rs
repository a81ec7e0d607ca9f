//! Search, an exact series solver and matches for the Heterodox chess variants.
