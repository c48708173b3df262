//! Which sites a call may use.

use foxhand_browser::Browser;
use foxhand_platform::Settings;
use foxhand_policy::{
    schemes,
    sites::{Access, site_of},
};
use foxhand_protocol::{
    Code, Error, Result,
    link::TabInfo,
    status::{Answer, Question, Scene},
    text::shorten,
    without_credentials,
};

use crate::{asking::ask, call::Call};

/// The rules for one call in one browser, as they stand at this moment.
pub struct SiteGate<'a> {
    call: &'a Call,
    browser: &'a Browser,
    settings: Settings,
}

impl<'a> SiteGate<'a> {
    /// Also brings the extension's list of blocked sites up to date.
    pub fn new(call: &'a Call, browser: &'a Browser) -> Self {
        let settings = call.settings_now();
        browser.link.block(settings.sites_blocked(true));
        Self { call, browser, settings }
    }

    /// The sites that need no question, or `None` if none does. The extension holds redirects and frames to them.
    pub fn allowed(&self) -> Option<Vec<String>> {
        if !self.browser.is_everyday() || self.settings.allow_all_sites {
            return None;
        }
        let once = self.call.client.state().workspace_if_any(self.browser.id).map(|workspace| workspace.sites.clone());
        Some([self.settings.sites_blocked(false), once.unwrap_or_default()].concat())
    }

    /// Whether the page may be seen without asking.
    pub fn is_open(&self, url: &str) -> bool {
        let Some(site) = site_of(url) else { return true };
        match self.settings.sites.get(&site) {
            Some(rule) => rule.access != Access::Block,
            None => self.allowed().is_none_or(|allowed| allowed.contains(&site)),
        }
    }

    /// A tab's address and title as a client may see them: only the site, if that is not open to it.
    pub fn disclose(&self, url: &str, maker: Option<&str>, title: &str) -> (String, String) {
        let (owner, allow_files) = (maker.unwrap_or(url), self.call.context.launch.allow_file_urls);
        let is_web = schemes::check_shown(url, allow_files).is_ok();
        if is_web && self.is_open(owner) {
            self.call.note_site(owner);
            return (without_credentials(url), without_credentials(title));
        }
        let scheme = || format!("{}:", url.split(':').next().unwrap_or_default());
        (site_of(owner).filter(|_| is_web).unwrap_or_else(scheme), String::new())
    }

    /// As [`Self::disclose`], for a tab that need not be a client's.
    pub fn disclose_tab(&self, tab: &TabInfo) -> (String, String) {
        match self.site_of_stranger(tab) {
            Some(site) => (site, String::new()),
            None => self.disclose(&tab.url, tab.maker.as_deref(), &tab.title),
        }
    }

    /// A link from another program may open in the dedicated Firefox, and so may what the user types there.
    fn site_of_stranger(&self, tab: &TabInfo) -> Option<String> {
        site_of(tab.maker.as_ref().unwrap_or(&tab.url)).filter(|_| !self.browser.is_everyday() && !tab.was_used)
    }

    /// As [`Self::admit_shown`], for a tab that the client did not open.
    pub async fn admit_tab(&self, tab: &TabInfo) -> Result<()> {
        self.admit_shown(&tab.url, tab.maker.as_deref()).await?;
        let Some(site) = self.site_of_stranger(tab) else { return Ok(()) };
        let scene = Scene { tab_id: tab.tab_id, title: shorten(&tab.title, 120), ..Scene::default() }.into();
        let (client, action) = (self.call.client.name.clone(), "read and use this tab".into());
        let question = Question::Action { client, site, action, reason: "no client opened it".into(), scene };
        ask(self.call, self.browser, question, "the use of a tab that no client opened").await.map(drop)
    }

    /// Refuses a blocked site, and asks the user about one that the everyday profile has not used yet.
    pub async fn admit(&self, url: &str) -> Result<()> {
        self.call.note_site(url);
        let Some(site) = site_of(url).filter(|_| !self.is_open(url)) else { return Ok(()) };
        let blocked =
            || Error::new(Code::NotAllowed, format!("The user has blocked {site}."), "Use another site, or ask them.");
        if self.settings.sites.contains_key(&site) {
            return Err(blocked());
        }
        let question = Question::Site { client: self.call.client.name.clone(), site: site.clone() };
        let access = match ask(self.call, self.browser, question, &format!("the use of {site}")).await? {
            Answer::Always => Access::Allow,
            Answer::Private => Access::Private,
            Answer::Block => Access::Block,
            Answer::Once | Answer::ForAWhile | Answer::Deny => {
                self.call.client.state().workspace(self.browser.id).sites.push(site);
                return Ok(());
            }
        };
        Settings::update(&self.call.runner.home, |settings| settings.set_access(&site, access))?;
        self.call.runner.reload().await;
        if access == Access::Block { Err(blocked()) } else { Ok(()) }
    }

    /// As [`Self::admit`], for the page that a tab already shows, which need not be of the web.
    pub async fn admit_shown(&self, url: &str, maker: Option<&str>) -> Result<()> {
        schemes::check_shown(url, self.call.context.launch.allow_file_urls)?;
        self.admit(maker.unwrap_or(url)).await
    }
}
