//! Which actions in the everyday profile wait for the user, whatever form the client gives them.

use foxhand_pilot::sensitive_action;
use foxhand_protocol::{
    Code, Error, Result,
    page::{Act, Control, ControlKind, Facts, ListOptions, Locator},
    text::{quote, shorten},
    tools::Action,
};

use super::Visit;
use crate::render;

impl Visit<'_> {
    pub(super) async fn approve_action(&self, control: &Control, act: &Act) -> Result<()> {
        if !self.browser.is_everyday() {
            return Ok(());
        }
        // After the first, these land on whatever has come under the pointer or taken the focus, unjudged.
        if act.repeat > 1 && (act.point.is_some() || activates(act)) {
            return Err(Error::new(
                Code::NotAllowed,
                "In the everyday Firefox, Enter, Space and clicks at coordinates cannot be repeated in one step.",
                "Give each as a step of browser_batch.",
            ));
        }
        let Some(reason) = self.reason_to_ask(control, act).await? else { return Ok(()) };
        let detail = match (act.action, &act.text) {
            (Action::Press | Action::Select, Some(text)) => format!(" {} in", quote(&shorten(text, 60))),
            _ => String::new(),
        };
        let times = if act.repeat > 1 { format!(" {} times", act.repeat) } else { String::new() };
        self.approve(control, format!("{}{detail} {}{times}", act.action, render::name(control)), reason).await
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
        if let Some(node) = act.to {
            return Ok(judge(Action::Click, &self.resolve(Locator::Node { node }).await?, None));
        }
        if act.action == Action::Select || (act.action == Action::Type && !control.options.is_empty()) {
            let options = self.run(ListOptions { node: control.node }).await.unwrap_or_default();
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

/// The options that a text may stand for. Anything but a whole label may be a part of one, or any option's value.
fn options_meant<'a>(options: &'a [String], text: &str) -> Vec<&'a str> {
    let labels = || options.iter().map(String::as_str);
    let meant_by = |wanted: &str| {
        let wanted = wanted.trim().to_lowercase();
        let exact: Vec<_> = labels().filter(|label| label.to_lowercase() == wanted).collect();
        if exact.is_empty() { labels().collect() } else { exact }
    };
    text.lines().flat_map(meant_by).collect()
}
