//! The Firefoxes that clients can work in.

pub mod everyday;
pub mod profiles;
