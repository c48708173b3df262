//! Which controls a decider may choose from, and how they are put into words.

use std::collections::{HashMap, hash_map::Entry};
use std::fmt::Write;

use foxhand_protocol::{
    page::{Control, ControlKind, State, Survey},
    text::{one_line, quote, shorten},
};

use crate::{address, facts::ControlFacts, journey::Journey, obstacle};

/// One option: a control, or all the links to one address. It holds indices into the survey's controls.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Offer {
    pub members: Vec<usize>,
}

pub fn offers(goal: &str, survey: &Survey, journey: &Journey) -> Vec<Offer> {
    let here = address::canonical(&survey.page.url);
    let is_about_cookies = obstacle::TRACKING.occur_in(goal);
    let is_on_offer = |control: &Control| {
        let can_type = journey.to_type.is_some() && !control.is_password() && !control.is(State::ReadOnly);
        !control.is(State::Disabled)
            && (can_type || !control.takes_text())
            && (is_about_cookies || !obstacle::is_in_cookie_banner(control))
            && !obstacle::is_captcha(control)
            && !journey.has_used(&survey.page.url, control)
    };
    let mut offers: Vec<Offer> = Vec::new();
    let mut by_address: HashMap<_, usize> = HashMap::new();
    for (at, control) in survey.controls.iter().enumerate().filter(|(_, control)| is_on_offer(control)) {
        let is_plain_link = control.kind() == ControlKind::Link && !control.facts().opens;
        // A frame may be private, so its links are not merged with another's.
        let key = |href| (&control.facts().frame_url, address::canonical(href));
        match control.destination().filter(|_| is_plain_link).map(|href| by_address.entry(key(href))) {
            Some(entry) if entry.key().1 == here => {}
            Some(Entry::Occupied(known)) => offers[*known.get()].members.push(at),
            Some(Entry::Vacant(new)) => {
                new.insert(offers.len());
                offers.push(Offer { members: vec![at] });
            }
            None => offers.push(Offer { members: vec![at] }),
        }
    }
    offers
}

/// The role and the name, such as `link "Pricing"`.
pub fn title(control: &Control) -> String {
    format!("{} {}", control.role, quote(&shorten(&control.name, 100)))
}

/// The title, with what tells the control from others like it. It never holds a field's value.
pub fn describe(control: &Control, page_url: &str) -> String {
    let mut description = title(control);
    if let Some(href) = control.destination() {
        let _ = write!(description, " {}", shorten(&one_line(address::relative(href, page_url)), 160));
    }
    for (state, word) in [(State::Checked, "checked"), (State::Expanded, "open"), (State::Collapsed, "closed")] {
        if control.is(state) {
            let _ = write!(description, ", {word}");
        }
    }
    let facts = control.facts();
    let context = facts.context.as_deref().filter(|context| !control.name.contains(context));
    if let Some(place) = context.or(facts.section.as_deref()) {
        let _ = write!(description, ", in {}", quote(&shorten(place, 80)));
    }
    description
}

/// Counted from 1, for a control that stands in one of a page's repeated items.
pub fn place_in_list(survey: &Survey, control: &Control) -> Option<usize> {
    let series = control.facts().series?;
    let items: Vec<_> = survey.controls.iter().filter(|other| other.facts().series == Some(series)).collect();
    items.iter().position(|other| other.node == control.node).map(|index| index + 1).filter(|_| items.len() > 2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{Fixture, button, field, link, survey};

    fn members(goal: &str, survey: &Survey, journey: &Journey) -> Vec<Vec<usize>> {
        offers(goal, survey, journey).into_iter().map(|offer| offer.members).collect()
    }

    #[test]
    fn links_to_one_address_are_one_option_and_dummy_links_are_not() {
        let links = [("Docs", "/docs/"), ("A", "/#"), ("B", "/#"), ("Manual", "/docs/index.html"), ("Here", "/")];
        let page = survey("/", "Home", links.map(|(name, path)| link(name, path)));
        assert_eq!(members("docs", &page, &Journey::default()), [vec![0, 3], vec![1], vec![2]]);
    }

    #[test]
    fn fields_need_text_to_type_and_a_cookie_banner_needs_a_goal_about_it() {
        let password = field("Password").with(|facts| facts.input_type = Some("password".into()));
        let page = survey("/", "Home", [field("Name"), password, button("Accept").in_overlay("We use cookies")]);
        assert!(members("docs", &page, &Journey::default()).is_empty());
        assert_eq!(members("accept cookies", &page, &Journey::new(Some("Ada".into()), vec![])), [[0], [2]]);
    }

    #[test]
    fn a_description_has_the_address_and_the_row_but_no_value() {
        let mut pdf = link("PDF", "/march.pdf").with(|facts| facts.context = Some("March 2026".into()));
        pdf.value = Some("typed".into());
        assert_eq!(describe(&pdf, "https://shop.test/"), r#"link "PDF" /march.pdf, in "March 2026""#);
    }
}
