//! Navigations and actions, whether a client or a decider chose them.

use foxhand_protocol::{
    Code, Error, Result,
    page::{Act, Acted, Control, Navigate, PageState, Settle},
    tools::Action,
};
use serde_json::json;

use super::Visit;
use crate::address;

impl Visit<'_> {
    /// Opens an address as a person would type it.
    pub async fn open(&self, typed: &str) -> Result<PageState> {
        let url = address::complete(typed)?;
        address::check_scheme(url.as_str(), self.call.context.launch.allow_file_urls)?;
        self.gate().admit(url.as_str()).await?;
        self.approve_address(url.as_str()).await?;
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
        Box::pin(self.approve_action(control, &act)).await?;
        self.act_as_approved(control, act).await
    }

    /// For a caller that has passed [`Self::approve_action`].
    pub async fn act_as_approved(&self, control: &Control, act: Act) -> Result<Acted> {
        let is_secret = control.facts.as_ref().is_some_and(|facts| facts.secret == Some(true));
        if let Some(typed) = act.text.as_ref().filter(|_| act.action == Action::Type && is_secret) {
            self.call.client.state().secrets.remember(typed);
        }
        let acted = self.run(Act { node: control.node, ..act }).await?;
        self.saw(&acted.page);
        Ok(acted)
    }
}
