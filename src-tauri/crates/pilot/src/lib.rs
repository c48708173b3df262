//! The next move toward a goal, and the deciders that propose it. Nothing here touches a browser.
//!
//! The runner looks at the page and asks [`by_rule`], then a [`Decider`] and [`next`]. It makes the move, adds an
//! [`Event`], asks [`after_step`], and looks again.

mod builtin;
mod clause;
mod confirmation;
mod decider;
mod ending;
mod event;
mod evidence;
mod explore;
mod form;
mod goal;
mod lexicon;
pub mod login;
mod next;
mod obstacle;
mod offer;
mod placing;
mod reason;
pub mod refusal;
mod remote;
mod setback;
mod situation;
mod token;

pub use builtin::{Builtin, LanguageModel, by_words};
pub use decider::{Choice, Decider, Grounds, Ranked, Ranking};
pub use ending::Next;
pub use event::{Event, Input, Move, Page, Purpose, look_alike};
pub use evidence::Evidence;
pub use goal::Goal;
pub use next::{by_rule, next};
pub use obstacle::is_in_cookie_banner;
pub use offer::{describe, title};
pub use reason::Reason;
pub use remote::{Privacy, Remote, Server};
pub use setback::{after_step, is_setback};
pub use situation::Situation;
