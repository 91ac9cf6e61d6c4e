//! How many rounds, and when it will finish.
