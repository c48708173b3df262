//! Pure rules: sites, the effect of an action, words and secrets.

pub mod address;
mod effect;
#[cfg(test)]
mod effect_tests;
pub mod facts;
#[cfg(any(test, feature = "fixtures"))]
pub mod fixtures;
mod labels;
pub mod phrases;
pub mod schemes;
pub mod secrets;
pub mod sensitive;
pub mod sites;
pub mod sought;
pub mod values_mask;
pub mod vocabulary;
pub mod words;

pub use effect::{judge, judge_address, judge_control};
