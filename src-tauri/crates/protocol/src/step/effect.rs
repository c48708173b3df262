//! How much an input does, and how much a step may do.

use std::fmt;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Effect {
    /// It can be undone: following a link, opening a menu, searching, scrolling.
    #[default]
    Moves,
    /// Whatever cannot be classed counts as this, too.
    Changes,
    Sensitive(Sensitive),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Allowance {
    Moving,
    Changing,
    /// In the everyday profile, what is sensitive still waits for the user.
    Anything,
}

impl Effect {
    pub fn needs(&self) -> Allowance {
        match self {
            Self::Moves => Allowance::Moving,
            Self::Changes => Allowance::Changing,
            Self::Sensitive(_) => Allowance::Anything,
        }
    }

    pub fn risk(&self) -> Option<Risk> {
        if let Self::Sensitive(why) = self { Some(why.risk) } else { None }
    }

    /// The graver of the two, or this one if they are alike.
    pub fn or(self, other: Self) -> Self {
        if other.needs() > self.needs() { other } else { self }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Risk {
    Pay,
    Delete,
    Send,
    Publish,
    SignOut,
    Consent,
    /// Cancelling, resetting and whatever else is hard to undo.
    Irreversible,
}

/// Reads as a clause, such as `it may delete something (its label says "remove")`, and holds no text from the page.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sensitive {
    pub risk: Risk,
    pub evidence: String,
}

impl fmt::Display for Sensitive {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let effect = match self.risk {
            Risk::Pay => "spend money",
            Risk::Delete => "delete something",
            Risk::Send => "send something",
            Risk::Publish => "publish something",
            Risk::SignOut => "sign the user out",
            Risk::Consent => "give consent",
            Risk::Irreversible => "be hard to undo",
        };
        write!(formatter, "it may {effect} ({})", self.evidence)
    }
}
