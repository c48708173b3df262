//! The step log, in SQLite.
