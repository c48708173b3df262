//! The long-lived process that owns Firefox and serves every client.
