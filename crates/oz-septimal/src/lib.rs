//! Wizard of Oz Septimal Chess: legal moves, the Road, FEN and SAN.
