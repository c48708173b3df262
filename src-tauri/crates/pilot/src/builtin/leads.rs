//! Ranks a page's options for one clause, by their words and their place.

use std::collections::HashMap;

use foxhand_policy::{
    address::Address,
    facts::{ControlFacts, SurveyFacts},
    words,
};
use foxhand_protocol::page::{Control, Survey};

use super::reader::{Hits, Name, Reader};
use crate::{
    event::{Event, Purpose},
    explore::is_pager,
    lexicon::WORDS,
    offer::{self, Offer},
    situation::Situation,
};

/// A longer clause describes its target, and a label among its words is likely there by chance.
const LONGEST_ROUTE: u32 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// It has some of the words, or none.
    Weak,
    /// Its whole label is in the clause, which asks for more: the target may lie behind it.
    OnTheWay,
    /// It has all the words, among others of its own.
    Covers,
    /// It is a closed menu with an item that the clause names.
    Holds,
    /// The clause names it, and says nothing that it or its place does not.
    Named,
}

#[derive(Debug, Clone, Copy)]
pub struct Lead {
    /// An index into the survey's controls.
    pub at: usize,
    pub tier: Tier,
    pub score: f64,
}

/// The terms that the page's own names account for.
pub fn on_page(reader: &Reader, survey: &Survey) -> Hits {
    let names = [&survey.page.title].into_iter().chain(survey.headings.first()).chain(&survey.anchor);
    reader.hits_in(names) | reader.in_path(&Address::new(&survey.page.url))
}

/// The terms that the way here accounts for. A link in the site's menus leaves that way.
pub fn on_the_way(reader: &Reader, situation: Situation) -> Hits {
    let mut hits = Hits::default();
    for event in situation.history().rev().filter(|event| event.purpose != Purpose::Search) {
        if event.purpose == Purpose::Return {
            break;
        }
        hits = hits | reader.hits(event.label());
        if leaves_for_elsewhere(event) {
            break;
        }
    }
    hits
}

/// Whether it followed a link of the site's menus that has nothing to do with the page that it stood on.
pub fn leaves_for_elsewhere(event: &Event) -> bool {
    let from = Address::new(&event.before.survey.page.url);
    let leaves =
        |link: &Control| link.is_in_site_menu() && link.address().is_some_and(|to| to.shared_depth(&from) == 0);
    event.control().is_some_and(leaves)
}

/// The terms in a control's row or section, which tell it from others with its label.
pub fn around(reader: &Reader, control: &Control) -> Hits {
    let facts = control.facts();
    let row = facts.item.iter().map(|cell| reader.name(cell)).filter(|cell| cell.is_exact);
    let section = facts.section.iter().filter(|_| facts.item.is_empty()).map(|section| reader.name(section));
    row.chain(section).fold(Hits::default(), |hits, name| hits | name.hits)
}

pub fn label(reader: &Reader, control: &Control) -> Name {
    let tooltip = control.facts().tooltip.as_deref().map(|text| reader.name(text));
    let own = reader.name(&control.name);
    tooltip.filter(|tooltip| tooltip.is_exact && !own.is_exact).unwrap_or(own)
}

/// The best first, with one control for each offer. Equals stay in reading order.
pub fn rank(situation: Situation, reader: &Reader, offers: &[Offer]) -> Vec<Lead> {
    let labels: Vec<Vec<_>> = offers
        .iter()
        .map(|offer| offer.members.iter().map(|at| label(reader, situation.control(*at))).collect())
        .collect();
    let rarity = |term: usize| {
        let holders = labels.iter().filter(|names| names.iter().any(|name| name.hits.has(term))).count();
        1.0 + ((1 + labels.len()) as f64 / (1 + holders) as f64).ln()
    };
    let mut namesakes = HashMap::new();
    for offer in offers {
        *namesakes.entry(situation.control(offer.members[0]).name.as_str()).or_default() += 1;
    }
    let here = situation.address();
    // A page of results repeats what was sought, and is not yet its place.
    let search = situation.last().filter(|last| last.purpose == Purpose::Search);
    let sought = reader.hits(search.and_then(|search| search.input.verb.typed()).unwrap_or_default());
    let place = on_page(reader, situation.survey()) | reader.in_query(&here) | on_the_way(reader, situation);
    let ranker = Ranker {
        situation,
        reader,
        weights: (0..reader.clause.terms.len()).map(rarity).collect(),
        place: place.without(sought),
        namesakes,
        here,
    };
    let best_member = |(offer, labels): (&Offer, &Vec<Name>)| {
        let leads =
            offer.members.iter().zip(labels).rev().map(|(at, label)| ranker.lead(*at, *label, offer.address.as_ref()));
        leads.max_by(|one, other| one.score.total_cmp(&other.score))
    };
    let mut leads: Vec<_> = offers.iter().zip(&labels).filter_map(best_member).collect();
    leads.sort_by(|one, other| other.score.total_cmp(&one.score));
    leads
}

struct Ranker<'a> {
    situation: Situation<'a>,
    reader: &'a Reader<'a>,
    weights: Vec<f64>,
    place: Hits,
    /// How many options bear each label.
    namesakes: HashMap<&'a str, usize>,
    here: Address,
}

impl Ranker<'_> {
    fn lead(&self, at: usize, label: Name, address: Option<&Address>) -> Lead {
        let (reader, control) = (self.reader, self.situation.control(at));
        let facts = control.facts();
        let in_address = address.map_or(Hits::default(), |address| reader.in_path(address) | reader.in_query(address));
        let leans_on_row =
            label.is_generic || self.namesakes.get(control.name.as_str()).is_some_and(|count| *count > 1);
        // The page's own title stands over every link, and so tells none from another.
        let has_row = !facts.item.is_empty() || facts.section.as_deref() != self.situation.survey().main_heading();
        let in_row = if leans_on_row && has_row { around(reader, control) } else { Hits::default() };
        let nearby = reader.hits_in(facts.context.iter().chain(&facts.section).chain(&facts.item));
        let items = facts.holds.iter().chain(&control.options).map(|item| reader.name(item));
        let held = items
            .filter(|item| item.is_exact && item.hits.without(self.place).meets(reader.required))
            .max_by_key(|item| item.hits.count());
        let held = held.map_or(Hits::default(), |item| item.hits);

        let scope = reader.required.without(reader.subject);
        let is_covered =
            (label.hits | in_address | in_row | held | self.place | nearby.within(scope)).covers(reader.required);
        let is_new = |hits: Hits| hits.without(self.place).meets(reader.required);
        let names_subject =
            |hits: Hits| hits.meets(reader.subject) && (is_new(hits | in_row) || hits.covers(reader.subject));
        let tier = if !self.may_lead(control, label, address) {
            Tier::Weak
        } else if is_covered
            && ((label.is_exact && names_subject(label.hits)) || (label.is_generic && names_subject(in_row)))
        {
            Tier::Named
        } else if is_covered && held.count() > 0 {
            Tier::Holds
        } else if is_covered && label.hits.covers(reader.subject) && is_new(label.hits) {
            Tier::Covers
        } else if ((label.is_exact && is_new(label.hits)) || held.count() > 0)
            && reader.required.without(self.place).count() <= LONGEST_ROUTE
        {
            Tier::OnTheWay
        } else {
            Tier::Weak
        };

        let sources = [(label.hits, 1.0), (held, 0.9), (in_row, 0.9), (in_address, 0.6), (nearby, 0.5)];
        let (mut found, mut wanted) = (0.0, f64::EPSILON);
        for (term, rarity) in self.weights.iter().enumerate() {
            let weight = rarity * if reader.required.has(term) && !self.place.has(term) { 1.0 } else { 0.3 };
            found += weight * sources.iter().find(|(hits, _)| hits.has(term)).map_or(0.0, |(_, trust)| *trust);
            wanted += weight;
        }
        let bonus = match tier {
            Tier::Weak => 0.0,
            Tier::OnTheWay | Tier::Covers => 1.0,
            Tier::Holds => 1.9,
            Tier::Named => 2.0,
        };
        Lead { at, tier, score: bonus + found / wanted + self.prior(control, label, address) }
    }

    /// Rules out a page already seen, a link that does something else ("Add to cart" for "the cart"), and a number that
    /// is a page's where a record's is meant.
    fn may_lead(&self, control: &Control, label: Name, address: Option<&Address>) -> bool {
        if label.hits.count() == 0
            && !label.is_generic
            && control.facts().holds.is_empty()
            && control.options.is_empty()
        {
            return false;
        }
        let does_something_else = !label.is_exact
            && words::plain(&control.name)
                .first()
                .is_some_and(|verb| WORDS.verbs.changes(verb) && self.reader.hits(verb).count() == 0);
        let is_page_number = words::is_number(control.name.trim()) && address.is_none_or(|to| is_pager(&self.here, to));
        let has_page_number = is_page_number || words::plain(&control.name).contains(&"page".to_owned());
        !does_something_else
            && (label.hits.count() < 2 || !self.reader.is_reversed(&control.name))
            && (if self.reader.clause.names_page_number {
                has_page_number || !control.name.contains(char::is_numeric)
            } else {
                !is_page_number
            })
            && address.is_none_or(|address| !offer::has_visited(self.situation, address))
    }

    /// Among equals: the same words, the main content, a whole page, and what lies near this one.
    fn prior(&self, control: &Control, label: Name, address: Option<&Address>) -> f64 {
        let terms = &self.reader.clause.terms;
        let is_verbatim = label.is_exact
            && words::plain(&control.name).iter().all(|word| terms.iter().any(|term| term.text == *word));
        let depth = address.map_or(0, |address| address.shared_depth(&self.here)).min(3) as f64;
        let signs = [
            (is_verbatim, 0.04),
            (label.is_exact, 0.05),
            (control.is_in_margin(), -0.05),
            (address.is_some_and(|address| address.fragment().is_some()), -0.1),
            (address.is_some_and(|address| address.origin() != self.here.origin()), -0.3),
        ];
        0.04 * depth + signs.iter().filter(|(applies, _)| *applies).map(|(_, weight)| weight).sum::<f64>()
    }
}
