//! An option as a short text that a language model can compare with a goal.

use std::collections::{HashMap, HashSet};

use foxhand_protocol::text::shorten;
use indexmap::IndexSet;

use super::{
    reader::without_numbering,
    score::{is_signpost, slug},
};
use crate::{facts::ControlFacts, offer::Offer, verdict::Situation, words};

const MOST_LABELS: usize = 3;
const MOST_OPTIONS: usize = 8;
const LONGEST: usize = 200;
const LONGEST_TOPIC: usize = 50;
/// Text around more controls than this is about none of them.
const MOST_SHARERS: usize = 2;

pub struct Glossary<'a> {
    situation: Situation<'a>,
    sharers: HashMap<&'a str, usize>,
    /// How many options bear each label.
    namesakes: HashMap<&'a str, usize>,
}

impl<'a> Glossary<'a> {
    pub fn new(situation: Situation<'a>) -> Self {
        let mut sharers = HashMap::new();
        for context in situation.survey.controls.iter().filter_map(|control| control.facts().context.as_deref()) {
            *sharers.entry(context).or_default() += 1;
        }
        let mut namesakes = HashMap::new();
        for offer in situation.offers {
            *namesakes.entry(situation.control(offer.members[0]).name.as_str()).or_default() += 1;
        }
        Self { situation, sharers, namesakes }
    }

    /// Its labels, the text that describes it, and what its address adds: "Mugs: Holds tea (kitchen)".
    pub fn gloss(&self, offer: &Offer) -> String {
        let controls = || offer.members.iter().map(|at| self.situation.control(*at));
        let mut contexts = controls().filter_map(|control| control.facts().context.as_deref());
        let context = contexts.find(|context| self.sharers[context] <= MOST_SHARERS).unwrap_or_default();
        let has_name = controls().any(|it| !is_signpost(&it.name));
        let labels = controls().filter(|it| !has_name || !is_signpost(&it.name));
        let labels =
            labels.map(|it| without_numbering(&it.name).1).collect::<IndexSet<_>>().into_iter().take(MOST_LABELS);
        let labels: Vec<_> = labels.filter(|label| !context.starts_with(label)).map(as_prose).collect();
        let first = self.situation.control(offer.members[0]);
        let is_twin = context.is_empty() && self.namesakes[first.name.as_str()] > 1;
        let section = first.facts().section.as_deref().filter(|_| is_twin).unwrap_or_default();
        let options = first.options.iter().take(MOST_OPTIONS).map(String::as_str).collect::<Vec<_>>().join(", ");
        let parts = [without_numbering(section).1.to_owned(), labels.join(", "), options, context.to_owned()];
        let said = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ");

        let (known, mut seen) = (words::fold(&said), HashSet::new());
        let address = controls().find_map(|control| control.destination()).map(slug).unwrap_or_default();
        let mut unsaid = words::of_markup(&address);
        unsaid
            .retain(|word| word.chars().all(char::is_alphabetic) && !known.contains(word) && seen.insert(word.clone()));
        let whole = if unsaid.is_empty() { said } else { format!("{said} ({})", unsaid.join(" ")) };
        shorten(whole.trim(), LONGEST).to_string()
    }
}

/// What goes before a gloss to settle its sense: "Mercury" is one thing under "Planets", and another under "Metals".
pub fn topic(title: &str) -> String {
    match without_numbering(title).1.trim() {
        "" => String::new(),
        title => format!("{}: ", shorten(title, LONGEST_TOPIC)),
    }
}

/// `io::readAll()` as "io read All".
fn as_prose(label: &str) -> String {
    let spaced = words::part_humps(label).replace(['_', ':', '.', '(', ')', '#', '/', '-'], " ");
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        fixtures::{Fixture, link, survey},
        journey::Journey,
        offer::offers,
    };

    #[test]
    fn a_gloss_says_each_thing_about_its_option_once() {
        let within = |name, path, text: &str| link(name, path).with(|facts| facts.context = Some(text.into()));
        let controls = [
            link("4.2. Tea cups", "/kitchen-cups.html"),
            link("Next", "/kitchen-cups.html"),
            link("io::readAll()", "/17"),
            within("Mugs", "/mugs", "Mugs hold more"),
            within("Pots", "/pots", "For six"),
            link("Lids", "/1").with(|facts| facts.section = Some("Jars".into())),
            link("Lids", "/2").with(|facts| facts.section = Some("Pans".into())),
            link("Back", "/3"),
            within("A", "/a", "A, B or C"),
            within("B", "/b", "A, B or C"),
            within("C", "/c", "A, B or C"),
        ];
        let (survey, journey) = (&survey("/", "Home", controls), &Journey::default());
        let offers = &offers("", survey, journey);
        let glossary = Glossary::new(Situation { goal: "", is_waypoint: false, survey, offers, journey });
        let glosses: Vec<_> = offers.iter().map(|offer| glossary.gloss(offer)).collect();
        assert_eq!(
            glosses,
            [
                "Tea cups (kitchen)",
                "io read All",
                "Mugs hold more",
                "Pots: For six",
                "Jars: Lids",
                "Pans: Lids",
                "Back",
                "A",
                "B",
                "C"
            ]
        );
    }
}
