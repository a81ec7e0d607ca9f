//! Generic N×N bitboards, moves, notation and games for chess variants.
