//! Zero Relay Chess and its family: legal moves, crowds, armies, FEN and SAN.
