//! From a tool's target to an element.

use foxhand_protocol::{
    Code, Error, Result,
    page::{Control, Locate, Located, Locator, Node, Search, Seek, Sought},
    step::Verb,
    text::{given, quote, shorten},
    tools::Target,
};
use foxhand_render as render;

use crate::tab::Tab;

const MATCHES_SHOWN: u32 = 10;
pub(crate) const MOST_MATCHES: u32 = 500;

/// `None` if the call gave no target.
pub fn locator(target: &Target) -> Result<Option<Locator>> {
    let [reference, selector, label, within, role] =
        [&target.reference, &target.selector, &target.label, &target.within, &target.role]
            .map(|text| given(text.clone()));
    let search = Search { label, selector, within, role, nth: target.nth, reference, node: None, whole: None };
    let fault = |message: &str, next: &str| Err(Error::bad_argument(message, next));
    match search {
        Search { selector: Some(_), label: Some(_), .. } | Search { selector: Some(_), reference: Some(_), .. } => {
            fault("The call names its target twice.", "Give one of `ref`, `selector` and `label`.")
        }
        Search { reference: Some(reference), label: None, .. } => Ok(Some(Locator::Ref { reference })),
        Search { label: None, selector: None, within: None, role: None, nth: None, .. } => Ok(None),
        Search { label: None, selector: None, role: None, nth: Some(_), within: None, .. } => {
            fault("`nth` has no matches to count.", "Add `label`, `selector` or `role`.")
        }
        search => Ok(Some(Locator::Search(search))),
    }
}

/// The locator as the page understands it.
pub(crate) async fn resolve(tab: &Tab<'_>, locator: &Locator, verb: Option<&Verb>) -> Result<Locator> {
    let node = match locator {
        Locator::Ref { reference } => tab.node(reference)?,
        Locator::Search(search) => pick(tab, search, &seek(tab, search, verb, false).await?)?.node,
        other => return Ok(other.clone()),
    };
    Ok(Locator::Node { node })
}

pub(crate) async fn locate(tab: &Tab<'_>, locator: &Locator, verb: Option<Verb>) -> Result<Located> {
    tab.read(Locate { locator: resolve(tab, locator, verb.as_ref()).await?, verb, name: false }).await
}

/// The part of the page that an optional target narrows a read to.
pub async fn scope(tab: &Tab<'_>, target: Option<Locator>) -> Result<Option<Node>> {
    let Some(target) = target else { return Ok(None) };
    match resolve(tab, &target, None).await? {
        Locator::Node { node } => Ok(Some(node)),
        locator => Ok(Some(locate(tab, &locator, None).await?.receiver.node)),
    }
}

pub(crate) async fn seek(tab: &Tab<'_>, search: &Search, verb: Option<&Verb>, all: bool) -> Result<Sought> {
    let node = search.reference.as_deref().map(|reference| tab.node(reference)).transpose()?;
    if let Some(node) = node {
        // Says best why a ref is stale.
        tab.read(Locate { locator: Locator::Node { node }, verb: None, name: false }).await?;
    }
    let limit = if all { MOST_MATCHES } else { MATCHES_SHOWN.max(search.nth.unwrap_or(0).min(MOST_MATCHES)) };
    // The page knows no refs, and the place to drop on says nothing of what to drag.
    let verb = verb.map(|verb| if matches!(verb, Verb::Drag { .. }) { Verb::Hover } else { verb.clone() });
    let sought = tab.read(Seek { search: Search { node, ..search.clone() }, verb, all, limit }).await?;
    tab.saw(&sought.page);
    Ok(sought)
}

/// The one match that is meant. Fails with `not_found` or `ambiguous`.
pub(crate) fn pick(tab: &Tab<'_>, search: &Search, sought: &Sought) -> Result<Control> {
    let (what, total) = (describe(search), sought.total);
    let error = match (search.nth, sought.matches.as_slice()) {
        (_, []) => return Err(not_found(search, sought)),
        (None, [only]) => return Ok(only.control.clone()),
        (None, _) => Error::new(
            Code::Ambiguous,
            format!("{what} matches {total} elements."),
            "Call again with the ref of the one you mean, or with `within` or `nth`.",
        ),
        (Some(nth), matches) => match matches.get(nth as usize - 1) {
            Some(found) => return Ok(found.control.clone()),
            None => {
                Error::new(Code::NotFound, format!("{what} has no match {nth}, only {total}."), "Use one of these.")
            }
        },
    };
    Err(showing_matches(tab, error, sought))
}

pub(crate) fn showing_matches(tab: &Tab<'_>, error: Error, sought: &Sought) -> Error {
    let shown = &sought.matches[..sought.matches.len().min(MATCHES_SHOWN as usize)];
    error.showing(tab.render(|refs| render::placed(refs, shown, &sought.page.url)))
}

pub(crate) fn not_found(search: &Search, sought: &Sought) -> Error {
    let look = "Look with browser_snapshot or browser_find.";
    match search {
        Search { reference: Some(reference), .. } => Error::bad_argument(
            format!("{} is not that of {}.", describe(search), shorten(reference, 20)),
            "Give only the one that you mean.",
        ),
        Search { within: Some(within), .. } if !sought.has_anchor => {
            Error::new(Code::NotFound, format!("The words {} are not on the page.", quote(&shorten(within, 200))), look)
        }
        _ => Error::new(Code::NotFound, format!("{} matches nothing on the page.", describe(search)), look),
    }
}

/// Such as `The label "Edit" within "Oslo"`.
pub(crate) fn describe(search: &Search) -> String {
    let parts = [("label", &search.label), ("selector", &search.selector), ("role", &search.role)];
    let said = |(name, text): (&str, &Option<String>)| Some(format!("{name} {}", quote(&shorten(text.as_ref()?, 200))));
    let named = parts.into_iter().filter_map(said).collect::<Vec<_>>().join(" with the ");
    let within = said(("within", &search.within)).map(|within| format!(" {within}"));
    format!("The {}{}", if named.is_empty() { "part" } else { &named }, within.unwrap_or_default())
}
