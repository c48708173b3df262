//! Which actions in the everyday profile wait for the user, whatever form the client gives them.

use foxhand_pilot::sensitive_action;
use foxhand_protocol::{
    Code, Error, Result,
    page::{Act, Control, ControlKind, Facts, ListOptions, Locator, Point},
    text::{quote, shorten},
    tools::Action,
};

use super::Visit;
use crate::render;

impl Visit<'_> {
    pub async fn approve_action(&self, control: &Control, act: &Act) -> Result<()> {
        if !self.browser.is_everyday() {
            return Ok(());
        }
        // After the first, these land on whatever has come under the pointer or taken the focus, unjudged.
        let is_blind = act.point.is_some() || activates(act);
        let reason = self.reason_to_ask(control, act).await?;
        if act.repeat > 1 && (is_blind || reason.is_some()) {
            return Err(Error::new(
                Code::NotAllowed,
                "In the everyday Firefox, Enter, Space, clicks at coordinates and sensitive actions cannot be repeated.",
                "Give each as a step of browser_batch.",
            ));
        }
        let Some(reason) = reason else { return Ok(()) };
        let detail = match (act.action, &act.text) {
            (Action::Press | Action::Select, Some(text)) => format!(" {} in", quote(&shorten(text, 60))),
            _ => String::new(),
        };
        self.approve(control, format!("{}{detail} {}", act.action, render::name(control)), reason).await
    }

    async fn reason_to_ask(&self, control: &Control, act: &Act) -> Result<Option<String>> {
        let judge = |action, control: &Control, text| {
            sensitive_action(action, control, text, act.submit).map(|why| why.to_string())
        };
        let kind = control.facts.as_ref().map(|facts| facts.kind).unwrap_or_default();
        // Opening a list is a click, and so is a drag that ends where it began.
        let clicks = act.action == Action::Drag || (act.action == Action::Select && kind != ControlKind::List);
        let as_click = || clicks.then(|| judge(Action::Click, control, None)).flatten();
        if let Some(reason) = judge(act.action, control, act.text.as_deref()).or_else(as_click) {
            return Ok(Some(reason));
        }
        if kind == ControlKind::Other && activates(act) {
            return Ok(Some("Foxhand cannot tell what the key would set off there".into()));
        }
        // A click on an icon, or on a wrapper, is a click on the control around it or inside it.
        let presses = !matches!(act.action, Action::Hover | Action::RightClick | Action::Press | Action::Type);
        let under = (kind == ControlKind::Other && presses && act.point.is_none()).then_some(control.node);
        let destination =
            act.to.map(|node| Locator::Node { node }).or(act.to_point.map(|Point { x, y }| Locator::Point { x, y }));
        for locator in under.map(|node| Locator::Under { node }).into_iter().chain(destination) {
            if let Some(reason) = judge(Action::Click, &self.resolve(locator).await?, None) {
                return Ok(Some(reason));
            }
        }
        let is_native_list = kind == ControlKind::List && !control.options.is_empty();
        if act.action == Action::Select || (is_native_list && matches!(act.action, Action::Type | Action::Press)) {
            let options = self.run(ListOptions { node: control.node }).await?;
            let meant = options_meant(&options, act.text.as_deref().unwrap_or_default());
            return Ok(meant.into_iter().find_map(|option| judge(Action::Select, control, Some(option))));
        }
        Ok(None)
    }

    /// Opening or fetching an address can sign out or delete, as a click on a link to it would.
    pub async fn approve_address(&self, url: &str) -> Result<()> {
        let facts = Facts { kind: ControlKind::Link, ..Facts::default() };
        let link = Control { href: Some(url.into()), facts: Some(facts.into()), ..Control::default() };
        let Some(why) = sensitive_action(Action::Click, &link, None, false) else { return Ok(()) };
        self.gate().approve(url, format!("open {}", shorten(url, 200)), why.to_string()).await.map(drop)
    }

    /// The approval is for the control as the user read about it, so it must not change while they decide.
    pub async fn approve(&self, control: &Control, action: String, reason: String) -> Result<()> {
        let frame_url = control.facts.as_ref().and_then(|facts| facts.frame_url.clone());
        let url = frame_url.filter(|url| url.starts_with("http")).unwrap_or_else(|| self.url());
        if self.gate().approve(&url, action, reason).await? {
            let now = self.resolve(Locator::Node { node: control.node }).await?;
            if (&now.name, &now.href) != (&control.name, &control.href) {
                let message = "The element changed while the user decided, so nothing was done.";
                return Err(Error::new(Code::StaleRef, message, "Take a snapshot and try again."));
            }
        }
        Ok(())
    }
}

/// Whether it presses Enter or Space, in any spelling.
fn activates(act: &Act) -> bool {
    let text = act.text.as_deref().unwrap_or_default();
    let key =
        text.rsplit('+').next().unwrap_or_default().replace(|letter: char| !letter.is_alphabetic(), "").to_lowercase();
    match act.action {
        Action::Press => {
            text.ends_with([' ', '\n']) || ["enter", "return", "space"].iter().any(|name| key.contains(name))
        }
        Action::Type => act.submit || text.contains(['\n', '\r']),
        _ => act.submit,
    }
}

/// The options that a text may stand for. Anything but a whole label may be a part of one, a value or an arrow key.
fn options_meant<'a>(options: &'a [String], text: &str) -> Vec<&'a str> {
    let labels = || options.iter().map(String::as_str);
    let meant_by = |wanted: &str| {
        let wanted = wanted.trim().to_lowercase();
        let exact: Vec<_> = labels().filter(|label| label.to_lowercase() == wanted).collect();
        if exact.is_empty() { labels().collect() } else { exact }
    };
    text.lines().flat_map(meant_by).collect()
}
