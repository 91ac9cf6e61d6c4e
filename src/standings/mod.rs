//! Ranks, tie-breaks and performance, each with its working.
