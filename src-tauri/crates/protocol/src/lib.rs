//! Tool arguments, messages, events and error codes, with no I/O.
