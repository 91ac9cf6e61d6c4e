//! Reads the files named on the command line.
