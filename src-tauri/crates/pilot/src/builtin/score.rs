//! Ranks every option of a page for one clause, by its words and its place.

use std::collections::{HashMap, HashSet};

use foxhand_protocol::page::{Control, ControlKind};

use super::{
    clause::Purpose,
    reader::{Hits, Name, Reader},
    vocabulary::KINDS,
};
use crate::{
    address,
    facts::{ControlFacts, SurveyFacts},
    journey::Kind,
    verdict::Situation,
    words::{self, Phrases},
};

/// A name is accounted for when the clause has this share of its words.
pub const PRECISE: f64 = 0.8;
/// A longer clause describes its target, and a label among its words is likely there by chance.
const LONGEST_ROUTE: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// It has some of the words, or none.
    Weak,
    /// Its whole label is in the clause, which asks for more: the target may lie behind it.
    OnTheWay,
    /// It has the clause's only key word, among others of its own.
    Likely,
    /// It has all of several key words, among others of its own.
    Full,
    /// The clause names it, and says nothing that it or its place does not.
    Named,
}

#[derive(Debug, Clone, Copy)]
pub struct Scored {
    /// An index into the survey's controls.
    pub at: usize,
    pub tier: Tier,
    pub score: f64,
    /// The weighted share of the key words that it has.
    pub recall: f64,
    /// How many terms its label has.
    pub label_terms: usize,
}

/// What one control says, part by part.
struct Evidence {
    at: usize,
    label: Name,
    slug: Name,
    path: Hits,
    section: Hits,
    context: Hits,
}

/// The best first, with one control for each offer. Equals stay in reading order.
pub fn rank(situation: Situation, reader: &Reader) -> Vec<Scored> {
    let page = &situation.survey.page;
    let familiar: HashSet<_> = words::plain(&page.title).into_iter().collect();
    let mut by_text = HashMap::new();
    let mut label_counts: HashMap<&str, usize> = HashMap::new();
    let mut context_counts: HashMap<&str, usize> = HashMap::new();
    let mut gather = |at: usize| {
        let control = situation.control(at);
        let mut surrounding = |text: Option<_>| {
            let text: &str = text.unwrap_or_default();
            by_text.entry(text).or_insert_with(|| reader.hits([text])).clone()
        };
        let facts = control.facts();
        let href = control.destination().unwrap_or_default();
        *label_counts.entry(&control.name).or_default() += 1;
        *context_counts.entry(facts.context.as_deref().unwrap_or_default()).or_default() += 1;
        Evidence {
            at,
            label: label(control, reader, &familiar),
            slug: reader.name(&slug(href), &familiar),
            path: surrounding(Some(address::path(href))),
            section: surrounding(facts.section.as_deref()),
            context: surrounding(facts.context.as_deref().or(facts.field_hints.as_deref())),
        }
    };
    let evidence: Vec<Vec<_>> =
        situation.offers.iter().map(|offer| offer.members.iter().map(|at| gather(*at)).collect()).collect();

    let rarity = |term: usize| {
        let holders =
            evidence.iter().filter(|members| members.iter().any(|member| member.label.hits.has(term))).count();
        1.0 + ((1 + evidence.len()) as f64 / (1 + holders) as f64).ln()
    };
    let weights = (0..reader.clause.terms.len()).map(rarity).collect();
    let judge = Judge { situation, reader, weights, place: place(situation, reader), label_counts, context_counts };
    let best_member = |members: &Vec<Evidence>| {
        members.iter().rev().map(|member| judge.score(member)).max_by(|one, other| one.score.total_cmp(&other.score))
    };
    let mut ranked: Vec<_> = evidence.iter().filter_map(best_member).collect();

    let best_recall = ranked.iter().map(|scored| scored.recall).fold(0.0, f64::max);
    for scored in &mut ranked {
        if scored.tier == Tier::OnTheWay && scored.recall < 0.6 * best_recall {
            (scored.tier, scored.score) = (Tier::Weak, scored.score - bonus(Tier::OnTheWay));
        }
    }
    ranked.sort_by(|one, other| other.score.total_cmp(&one.score));
    spread_over_pages(situation, &mut ranked);
    ranked
}

/// Five guesses are worth more when they are five pages than when they are five parts of one.
fn spread_over_pages(situation: Situation, ranked: &mut [Scored]) {
    let mut seen = HashSet::new();
    for scored in ranked.iter_mut() {
        let is_repeat = other_page(situation, scored.at).is_some_and(|page| !seen.insert(page));
        if is_repeat && scored.tier == Tier::Weak {
            scored.score -= 0.5 * scored.score.abs();
        }
    }
    ranked.sort_by(|one, other| other.score.total_cmp(&one.score));
}

/// The page that a control leads to, unless that is this one.
pub fn other_page(situation: Situation<'_>, at: usize) -> Option<&str> {
    let page = situation.control(at).destination().map(address::without_fragment);
    page.filter(|page| *page != address::without_fragment(situation.url()))
}

/// The terms that the page itself, or the way to it, has already accounted for.
pub fn place(situation: Situation, reader: &Reader) -> Hits {
    let survey = situation.survey;
    let own = [survey.page.title.as_str(), survey.main_heading().unwrap_or_default()];
    let clicks = situation.journey.trail.iter().filter(|taken| taken.kind == Kind::Click);
    let path = address::decode(address::path(situation.url()));
    reader.hits(own.into_iter().chain([path.as_str()]).chain(clicks.map(|taken| taken.control.name.as_str())))
}

/// A list goes by its name together with its most fitting option.
fn label(control: &Control, reader: &Reader, familiar: &HashSet<String>) -> Name {
    let own = reader.name(&control.name, familiar);
    let options = control.options.iter().map(|option| reader.name(option, familiar));
    match options.filter(|option| option.precision >= PRECISE).max_by_key(|option| option.hits.count()) {
        Some(option) => Name { hits: own.hits.with(&option.hits), ..option },
        None => own,
    }
}

/// The ending of an address as text to be read.
pub fn slug(href: &str) -> String {
    address::decode(address::ending(href))
}

fn is_furniture(control: &Control) -> bool {
    control.facts().submits || is_signpost(&control.name)
}

/// A label that gives a direction, and says nothing of what lies there.
pub fn is_signpost(label: &str) -> bool {
    !label.contains(char::is_alphanumeric)
        || Phrases("next, prev, previous, up, home, top, back, skip to main content").include(label)
}

fn bonus(tier: Tier) -> f64 {
    match tier {
        Tier::Weak => 0.0,
        Tier::OnTheWay => 0.25,
        Tier::Likely => 0.15,
        Tier::Full => 0.3,
        Tier::Named => 0.6,
    }
}

struct Judge<'a> {
    situation: Situation<'a>,
    reader: &'a Reader<'a>,
    weights: Vec<f64>,
    place: Hits,
    label_counts: HashMap<&'a str, usize>,
    context_counts: HashMap<&'a str, usize>,
}

impl Judge<'_> {
    fn score(&self, evidence: &Evidence) -> Scored {
        let Evidence { at, label, slug, path, section, context } = evidence;
        let control = self.situation.control(*at);
        // A description of this control alone says more than a paragraph that it shares with others.
        let sharers = control.facts().context.as_deref().map_or(1, |context| self.context_counts[context]);
        let row_trust = if sharers == 1 { 0.8 } else { 0.6 };
        let sources = [(&label.hits, 1.0), (&slug.hits, 0.85), (context, row_trust), (path, 0.4), (section, 0.4)];
        let (mut found, mut wanted, mut hints, mut kinds) = (0.0, 0.0, 0.0, 0.0);
        for (index, term) in self.reader.clause.terms.iter().enumerate() {
            let strength = sources.iter().map(|(hits, trust)| hits.strength(index) * trust).fold(0.0, f64::max);
            if term.is_key {
                let weight = self.weights[index] * if self.place.has(index) { 0.35 } else { 1.0 };
                found += weight * strength;
                wanted += weight;
            } else if strength >= 0.35 {
                hints += 0.06;
                kinds += if label.hits.has(index) && KINDS.has(&term.text) { 0.04 } else { 0.0 };
            }
        }
        let recall = if wanted > 0.0 { found / wanted } else { 0.0 };
        let tier = self.tier(control, evidence);
        let fit = 0.6 * recall + recall.sqrt() * (0.2 * label.precision + 0.1 * slug.precision + hints);
        let score = match tier {
            // With nothing else to go by, a module is sooner behind "Modules" than behind a button or "Next".
            Tier::Weak => fit + kinds + 0.3 * self.prior(control) - if is_furniture(control) { 0.03 } else { 0.0 },
            _ => fit + bonus(tier) + self.prior(control),
        };
        Scored { at: *at, tier, score, recall, label_terms: label.hits.count() }
    }

    /// Among equals, a page of this site is meant sooner than a part of one, or another site.
    fn prior(&self, control: &Control) -> f64 {
        let Some(href) = control.destination() else {
            return if self.reader.clause.purpose == Purpose::Do { 0.1 } else { 0.0 };
        };
        let here = self.situation.url();
        let flaws = [
            (!address::same_origin(href, here), 0.1),
            (address::fragment(href).is_some(), 0.08),
            (control.is_in_margin(), 0.02),
        ];
        -flaws.iter().filter(|(applies, _)| *applies).map(|(_, cost)| cost).sum::<f64>()
    }

    fn tier(&self, control: &Control, evidence: &Evidence) -> Tier {
        let Evidence { label, slug, path, section, context, .. } = evidence;
        let clause = self.reader.clause;
        let is_link = control.destination().is_some();
        // The words around a link in prose are not about it. Around one of several "Edit" links, they are.
        let leans_on_row = !is_link || label.is_generic || self.label_counts[control.name.as_str()] > 1;
        let is_own = |term: usize| label.hits.has(term) || slug.hits.has(term);
        let is_around = |term: usize| section.has(term) || path.has(term) || (leans_on_row && context.has(term));
        let is_covered = clause.keys().all(|term| is_own(term) || is_around(term) || self.place.has(term));
        let subject = || clause.keys().filter(|term| clause.terms[*term].in_subject);
        let names_subject = subject().any(|term| label.hits.has(term) && !self.place.has(term))
            || subject().all(|term| label.hits.has(term) || (control.name.is_empty() && slug.hits.has(term)));
        let is_precise =
            label.precision >= PRECISE || (slug.precision >= PRECISE && subject().all(|term| slug.hits.has(term)));
        let stands_for_row =
            label.is_generic && clause.purpose == Purpose::Reach && subject().all(|term| context.has(term));
        let in_label = clause.keys().filter(|term| label.hits.has(*term)).count();
        let leads_on = |term: usize| clause.terms[term].is_landmark && label.hits.has(term) && !self.place.has(term);
        let here = self.situation.url();
        let is_other_page = |href| address::same_origin(href, here) && !address::same_document(href, here);
        let only_shows = control.destination().is_some_and(is_other_page)
            || control.facts().opens
            || control.role == "tab"
            || control.kind() == ControlKind::List;

        // One word in another form, on a part of a page, may well be the name of something else.
        let is_slight = control.destination().and_then(address::fragment).is_some()
            && clause.keys().count() == 1
            && clause.keys().all(|term| label.hits.strength(term) < 1.0 && slug.hits.strength(term) < 1.0);

        if is_covered && ((is_precise && names_subject && !is_slight) || stands_for_row) {
            Tier::Named
        } else if is_covered && subject().all(|term| label.hits.has(term)) {
            let leaves_site = control.destination().is_some_and(|href| !address::same_origin(href, here));
            match in_label {
                2.. => Tier::Full,
                _ if leaves_site => Tier::Weak,
                _ => Tier::Likely,
            }
        } else if label.precision >= PRECISE
            && only_shows
            && clause.keys().any(leads_on)
            && clause.keys().count() <= LONGEST_ROUTE
        {
            Tier::OnTheWay
        } else {
            Tier::Weak
        }
    }
}
