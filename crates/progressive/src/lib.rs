//! Progressive Orthodox Chess: legal moves, series, FEN and SAN.
