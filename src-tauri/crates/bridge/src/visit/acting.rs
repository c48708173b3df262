//! Navigations and actions, whether a client or a decider chose them.

use foxhand_pilot::sensitive_action;
use foxhand_protocol::{
    Code, Error, Result,
    page::{Act, Acted, Control, Locator, Navigate, PageState, Settle},
    tools::Action,
};
use serde_json::json;

use super::Visit;
use crate::{address, render};

impl Visit<'_> {
    /// Opens an address as a person would type it.
    pub async fn open(&self, typed: &str) -> Result<PageState> {
        let url = address::complete(typed)?;
        address::check_scheme(url.as_str(), self.call.context.launch.allow_file_urls)?;
        self.gate().admit(url.as_str()).await?;
        if url.scheme() != "file" {
            return self.navigate(Navigate::Url { url: url.into() }).await;
        }
        // An extension may not open a file.
        let dedicated = self.dedicated("Opening a local file")?;
        let context = dedicated.context_of(self.tab(), 0).await?;
        let load = json!({ "context": context, "url": url.as_str(), "wait": "interactive" });
        let failed = |error: Error| Error::new(Code::NavigationFailed, error.message, "Check the path.");
        self.attend(async { dedicated.call("browsingContext.navigate", load).await.map_err(failed) }).await?;
        self.run(Settle {}).await.inspect(|page| self.saw(page))
    }

    pub async fn navigate(&self, to: Navigate) -> Result<PageState> {
        let page = self.run(to).await?;
        // History may lead back to a page that tools must not see.
        address::check_shown(&page.url, self.call.context.launch.allow_file_urls)?;
        self.saw(&page);
        Ok(page)
    }

    /// Acts on a control that carries its facts, once the user has approved where that is needed.
    pub async fn act(&self, control: &Control, act: Act) -> Result<Acted> {
        if let Some(sensitive) = sensitive_action(act.action, control, act.text.as_deref(), act.submit) {
            let keys = act.text.as_ref().filter(|_| act.action == Action::Press).map(|keys| format!(" {keys} in"));
            let action = format!("{}{} {}", act.action, keys.unwrap_or_default(), render::name(control));
            self.approve(control, action, sensitive.to_string()).await?;
        }
        if let Some(typed) = act.text.as_ref().filter(|_| act.action == Action::Type && is_secret(control)) {
            self.call.client.state().secrets.remember(typed);
        }
        let acted = self.run(Act { node: control.node, ..act }).await?;
        self.saw(&acted.page);
        Ok(acted)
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

fn is_secret(control: &Control) -> bool {
    control.facts.as_ref().is_some_and(|facts| {
        facts.input_type.as_deref() == Some("password")
            || facts.field_hints.as_ref().is_some_and(|hints| hints.contains("cc-number"))
    })
}
