//! Harmless moves that may bring the target into view when nothing on the page fits.

use foxhand_protocol::{
    page::{Control, ControlKind, State},
    tools::Action,
};

use crate::{
    address,
    facts::ControlFacts,
    journey::Kind,
    offer,
    sensitive::sensitive_action,
    verdict::{Situation, Verdict},
    words::Phrases,
};

const MENUS_A_PAGE: usize = 3;
/// With more openers than this, or on a page of more options, they are details of the content and not a way round the site.
const FEW_OPENERS: usize = 6;
const SMALL_PAGE: usize = 60;
const MENU: Phrases = Phrases("menu, more, navigation, hamburger, plus, mehr, mas");
const MORE: Phrases = Phrases(
    "load more, show more, see more, view more, more results, voir plus, afficher plus, charger plus, mehr laden,
     mehr anzeigen, cargar mas, ver mas, mostrar mas",
);
const NEXT: Phrases = Phrases(
    "next, next page, go to next page, older, older posts, older entries, more, suivant, page suivante, weiter,
     nachste, nachste seite, siguiente, pagina siguiente",
);

/// The index of a menu to open or a pager to press.
pub fn next_click(situation: Situation, verdict: &Verdict) -> Option<usize> {
    let is_harmless = |control: &Control| {
        !control.is(State::Disabled)
            && !control.facts().submits
            && sensitive_action(Action::Click, control, None, false).is_none()
    };
    let controls = &situation.survey.controls;
    menu(situation, verdict)
        .filter(|at| is_harmless(&controls[*at]))
        .or_else(|| controls.iter().position(|control| turns_page(situation, control) && is_harmless(control)))
}

fn menu(situation: Situation, verdict: &Verdict) -> Option<usize> {
    let opened_here = situation
        .journey
        .leg()
        .iter()
        .filter(|taken| taken.kind == Kind::Explore && taken.control.facts().opens && taken.url == situation.url());
    if opened_here.count() >= MENUS_A_PAGE {
        return None;
    }
    let is_closed = |at: &usize| {
        let control = situation.control(*at);
        control.facts().opens && !control.is(State::Expanded) && control.kind() != ControlKind::List
    };
    let closed: Vec<_> = situation.offers.iter().map(|offer| offer.members[0]).filter(is_closed).collect();
    let is_few = closed.len() <= FEW_OPENERS && situation.offers.len() <= SMALL_PAGE;
    let likelihood = |at: usize| verdict.ranked.iter().find(|ranked| ranked.at == at).map_or(0.0, |it| it.probability);
    let appeal = |at: usize| {
        let control = situation.control(at);
        let is_menu = MENU.occur_in(&control.name);
        let is_in_navigation = matches!(control.facts().landmark.as_deref(), Some("navigation" | "banner"));
        (is_menu || is_in_navigation || is_few).then(|| likelihood(at) + if is_menu { 0.05 } else { 0.0 })
    };
    let appealing = closed.into_iter().rev().filter_map(|at| Some((at, appeal(at)?)));
    appealing.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(at, _)| at)
}

/// "Next" may as well lead to the next chapter or the next stage of a checkout, so only a list's pager counts.
fn turns_page(situation: Situation, control: &Control) -> bool {
    let is_arrow = matches!(control.name.trim(), "›" | "»" | ">" | "→");
    let says_next = || control.facts().rel.as_deref() == Some("next") || is_arrow || NEXT.include(&control.name);
    let did_nothing = situation.journey.last().is_some_and(|last| !last.changed(situation.survey));
    match control.destination() {
        Some(href) => {
            is_page_of_same_list(situation.url(), href)
                && (says_next() || MORE.occur_in(&control.name))
                && !situation.journey.leg().iter().any(|taken| taken.url == href)
        }
        None if did_nothing || control.form_node().is_some() => false,
        None => {
            let has_list = || {
                situation
                    .survey
                    .controls
                    .iter()
                    .take(100)
                    .any(|other| offer::place_in_list(situation.survey, other).is_some())
            };
            MORE.occur_in(&control.name) || (says_next() && has_list())
        }
    }
}

fn is_page_of_same_list(here: &str, there: &str) -> bool {
    let shape = |url: &str| {
        let words = address::path(url).split(|character: char| !character.is_alphabetic());
        words.filter(|word| !matches!(*word, "page" | "p" | "index" | "html")).collect::<String>()
    };
    address::same_origin(here, there) && !address::same_document(here, there) && shape(here) == shape(there)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_page_of_a_list_is_told_from_the_next_chapter() {
        let pages =
            |here, there| is_page_of_same_list(&format!("http://a.test{here}"), &format!("http://a.test{there}"));
        assert!(pages("/news", "/news?after=x") && pages("/news/", "/news/page/2") && pages("/l1.html", "/l2.html"));
        assert!(!pages("/ch01-intro.html", "/ch02-types.html") && !pages("/news", "/news#top"));
    }
}
