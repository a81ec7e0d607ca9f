//! Reads and writes PGN and players' score sheets for chess variants.
