//! Imports, backups and restoring.
