//! The System One HTTP client.
