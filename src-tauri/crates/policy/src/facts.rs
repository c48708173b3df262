//! Questions that the rules ask of a control or a page.

use std::sync::LazyLock;

use foxhand_protocol::page::{Control, ControlKind, Facts, Node, State, Survey};

use crate::address::Address;

pub trait ControlFacts {
    fn facts(&self) -> &Facts;
    fn kind(&self) -> ControlKind;
    fn is(&self, state: State) -> bool;
    fn form_node(&self) -> Option<Node>;
    /// Where it leads, unless it is a link only in form, such as `#` or `javascript:`.
    fn destination(&self) -> Option<&str>;
    fn address(&self) -> Option<Address>;
    /// Whether it is a link with nothing in its markup to make it more.
    fn is_plain_link(&self) -> bool;
    /// Whether it has the states on and off.
    fn is_switch(&self) -> bool;
    fn is_on(&self) -> bool;
    fn takes_text(&self) -> bool;
    fn is_password(&self) -> bool;
    /// Whether `options` is the whole list, which a long or page-drawn one's is not.
    fn has_all_options(&self) -> bool;
    /// Whether it stands in the header, the footer, a side bar or the search box.
    fn is_in_margin(&self) -> bool;
    fn is_in_site_menu(&self) -> bool;
}

impl ControlFacts for Control {
    fn facts(&self) -> &Facts {
        static NONE: LazyLock<Facts> = LazyLock::new(Facts::default);
        self.facts.as_deref().unwrap_or(&NONE)
    }

    fn kind(&self) -> ControlKind {
        self.facts().kind
    }

    fn is(&self, state: State) -> bool {
        self.states.contains(&state)
    }

    fn form_node(&self) -> Option<Node> {
        self.facts().form.as_ref().map(|form| form.node)
    }

    fn destination(&self) -> Option<&str> {
        let href = self.href.as_deref()?;
        let is_dummy = href.starts_with("javascript:") || href.ends_with('#') || href.ends_with("#!");
        (!is_dummy).then_some(href)
    }

    fn address(&self) -> Option<Address> {
        self.destination().map(Address::new)
    }

    fn is_plain_link(&self) -> bool {
        let facts = self.facts();
        let is_more = facts.scripted || facts.method.is_some() || facts.confirmation.is_some() || self.role == "button";
        self.destination().is_some() && !is_more
    }

    fn is_switch(&self) -> bool {
        self.kind() == ControlKind::Toggle || self.facts().toggles
    }

    fn is_on(&self) -> bool {
        self.is(State::Checked) || self.is(State::Pressed)
    }

    fn takes_text(&self) -> bool {
        matches!(self.kind(), ControlKind::TextField | ControlKind::SearchField)
    }

    fn is_password(&self) -> bool {
        self.facts().input_type.as_deref() == Some("password")
    }

    fn has_all_options(&self) -> bool {
        !self.options.is_empty() && self.more_options.unwrap_or(0) == 0
    }

    fn is_in_margin(&self) -> bool {
        let landmark = self.facts().landmark.as_deref();
        matches!(landmark, Some("navigation" | "banner" | "contentinfo" | "complementary" | "search"))
    }

    fn is_in_site_menu(&self) -> bool {
        matches!(self.facts().landmark.as_deref(), Some("navigation" | "banner" | "contentinfo"))
    }
}

pub trait SurveyFacts {
    fn main_heading(&self) -> Option<&str>;
    /// The HTTP status, if it is that of an error.
    fn error_status(&self) -> Option<u16>;
}

impl SurveyFacts for Survey {
    fn main_heading(&self) -> Option<&str> {
        self.headings.first().map(String::as_str)
    }

    fn error_status(&self) -> Option<u16> {
        self.page.status.filter(|status| *status >= 400)
    }
}
