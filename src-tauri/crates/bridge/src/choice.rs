//! Which Firefox serves a call.

use std::sync::Arc;

use foxhand_browser::Browser;
use foxhand_protocol::{Code, EVERYDAY_PROFILE, Error, LaunchOptions, Result};

use crate::call::Call;

impl Call {
    /// The client's launch options, with what `browser_launch` asked for on top.
    fn wanted(&self) -> LaunchOptions {
        let mut wanted = self.context.launch.clone();
        if let Some(choice) = self.client.state().choice.clone() {
            if choice.profile.is_some() && choice.profile != wanted.profile {
                wanted.profile_path = None;
            }
            wanted.profile = choice.profile.or(wanted.profile);
            wanted.headless = choice.headless.or(wanted.headless);
        }
        wanted
    }

    /// The dedicated profile that the client insists on, if it does.
    fn insisted_profile(&self, wanted: &LaunchOptions) -> Option<String> {
        let by_path = || Some(wanted.profile_path.as_ref()?.display().to_string());
        let headless = || (wanted.headless == Some(true)).then(|| self.settings.profile.clone());
        wanted.profile.clone().or_else(by_path).or_else(headless)
    }

    /// The profile that the client gets unless the everyday Firefox takes over.
    pub fn wanted_profile(&self) -> String {
        self.insisted_profile(&self.wanted()).unwrap_or_else(|| self.settings.profile.clone())
    }

    /// The browser that the client would get, if it is running already.
    pub fn running_browser(&self) -> Option<Arc<Browser>> {
        let (everyday, profiles) = (&self.bridge.everyday, &self.bridge.profiles);
        match self.insisted_profile(&self.wanted()) {
            Some(name) if name == EVERYDAY_PROFILE => everyday.browser(),
            Some(name) => profiles.get(&name),
            None => everyday.browser().or_else(|| profiles.get(&self.settings.profile)),
        }
    }

    /// The client's browser, started if need be. The everyday Firefox serves all who did not ask for another.
    pub async fn browser(&self) -> Result<Arc<Browser>> {
        let browser = match self.insisted_profile(&self.wanted()) {
            Some(name) if name == EVERYDAY_PROFILE => {
                self.bridge.everyday.browser_once_back().await.ok_or_else(|| {
                    let next = "Ask the user to click Foxhand's toolbar button there, or choose a dedicated profile.";
                    Error::new(Code::NoBrowser, "The everyday Firefox is not connected.", next)
                })?
            }
            Some(_) => self.dedicated_browser().await?,
            None => match self.bridge.everyday.browser_once_back().await {
                Some(everyday) => everyday,
                None => self.dedicated_browser().await?,
            },
        };
        self.client.state().move_to(&browser);
        self.amend_record(|record| record.profile = Some(browser.profile().into()));
        Ok(browser)
    }

    /// Starts the dedicated profile for a person, who expects to see the start page.
    pub async fn start_firefox(&self) -> Result<()> {
        self.dedicated_browser().await?;
        if self.context.launch.start_url.is_some() && self.bridge.everyday.browser().is_none() {
            self.visit(None).await?;
        }
        Ok(())
    }

    async fn dedicated_browser(&self) -> Result<Arc<Browser>> {
        let wanted = self.wanted();
        let name = self.wanted_profile();
        let options = LaunchOptions {
            firefox_path: wanted.firefox_path.clone().or_else(|| self.settings.firefox_path.clone()),
            headless: wanted.headless.or(Some(self.settings.headless)),
            ..wanted.clone()
        };
        let was_running = self.bridge.profiles.get(&name).is_some();
        let browser =
            self.bounded(self.bridge.profiles.get_or_start(&self.bridge, &name, &options, &self.context)).await?;
        if let Some(dedicated) = browser.dedicated() {
            dedicated.spec.check_serves(&wanted)?;
            if !was_running && dedicated.spec.lacks_display() {
                self.announce("No display was found, so Firefox runs headless.");
            }
        }
        Ok(browser)
    }
}
