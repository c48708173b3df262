//! What the user decides: which sites may be used, and which sensitive actions may go ahead.

use std::time::Duration;

use foxhand_browser::Browser;
use foxhand_platform::{
    Settings, locked,
    sites::{Access, SiteRule, site_of},
};
use foxhand_protocol::{
    Code, Error, Result,
    link::{AskUser, SiteScope},
    status::{Answer, Question},
};

use crate::{address, call::Call};

/// A question ends this long before the call does, so that the refusal can still be sent.
const TIME_TO_REFUSE: Duration = Duration::from_secs(1);

/// The rules for one call in one browser.
pub struct Gate<'a> {
    pub call: &'a Call,
    pub browser: &'a Browser,
}

impl Gate<'_> {
    fn asks_about_sites(&self) -> bool {
        self.browser.is_everyday() && !self.call.settings.allow_all_sites
    }

    fn allowed_without_rule(&self) -> Vec<String> {
        let once = self.call.client.state().seat_if_any(self.browser.id).map(|seat| seat.sites.clone());
        [once.unwrap_or_default(), locked(&self.call.newly_allowed).clone()].concat()
    }

    /// The rules as the extension needs them, to hold them through redirects and frames.
    pub fn scope(&self) -> SiteScope {
        let sites = |blocked| {
            let rules =
                self.call.settings.sites.iter().filter(move |(_, rule)| (rule.access == Access::Block) == blocked);
            rules.map(|(site, _)| site.clone())
        };
        let allowed = || sites(false).chain(self.allowed_without_rule()).collect();
        SiteScope { blocked: sites(true).collect(), allowed: self.asks_about_sites().then(allowed) }
    }

    /// Whether the page may be seen without asking.
    fn is_open(&self, url: &str) -> bool {
        let Some(site) = site_of(url) else { return true };
        match self.call.settings.sites.get(&site) {
            Some(rule) => rule.access != Access::Block,
            None => !self.asks_about_sites() || self.allowed_without_rule().contains(&site),
        }
    }

    /// A tab's address and title as a client may see them: only the site, if that is not open to it.
    pub fn disclose(&self, url: &str, title: &str) -> (String, String) {
        let is_web = address::check_shown(url, self.call.context.launch.allow_file_urls).is_ok();
        if is_web && self.is_open(url) {
            return (url.into(), title.into());
        }
        let scheme = || format!("{}:", url.split(':').next().unwrap_or_default());
        (site_of(url).filter(|_| is_web).unwrap_or_else(scheme), String::new())
    }

    /// Refuses a blocked site, and asks the user about one that the everyday profile has not used yet.
    pub async fn admit(&self, url: &str) -> Result<()> {
        let Some(site) = site_of(url).filter(|_| !self.is_open(url)) else { return Ok(()) };
        let blocked =
            || Error::new(Code::NotAllowed, format!("The user has blocked {site}."), "Use another site, or ask them.");
        if self.call.settings.sites.contains_key(&site) {
            return Err(blocked());
        }
        let question = Question::Site { client: self.call.client.name.clone(), site: site.clone() };
        let answer = self.ask(question, &format!("the use of {site}")).await?;
        let access = match answer {
            Answer::Always => Some(Access::Allow),
            Answer::Private => Some(Access::Private),
            Answer::Block => Some(Access::Block),
            Answer::Once | Answer::Deny => None,
        };
        if let Some(access) = access {
            Settings::update(&self.call.bridge.home, |settings| settings.set_access(&site, access))?;
        }
        match access {
            Some(Access::Block) => return Err(blocked()),
            Some(_) => locked(&self.call.newly_allowed).push(site),
            None => self.call.client.state().seat(self.browser.id).sites.push(site),
        }
        Ok(())
    }

    /// As [`Self::admit`], for the page that a tab already shows, which need not be of the web.
    pub async fn admit_shown(&self, url: &str) -> Result<()> {
        address::check_shown(url, self.call.context.launch.allow_file_urls)?;
        self.admit(url).await
    }

    /// In the everyday profile, waits for the user to approve a sensitive action. Returns whether they were asked.
    pub async fn approve(&self, url: &str, action: String, reason: String) -> Result<bool> {
        let site = site_of(url).unwrap_or_else(|| "this page".into());
        let asks = self.call.settings.sites.get(&site).is_none_or(|rule| rule.ask_before_sensitive);
        if !self.browser.is_everyday() || !asks {
            return Ok(false);
        }
        let subject = format!("this action, which needs their approval because {reason}");
        let question = Question::Action { client: self.call.client.name.clone(), site: site.clone(), action, reason };
        match self.ask(question, &subject).await? {
            Answer::Once => {}
            Answer::Always if site_of(url).is_none() => {}
            Answer::Always => drop(Settings::update(&self.call.bridge.home, |settings| {
                settings.sites.entry(site).or_insert(SiteRule::from(Access::Allow)).ask_before_sensitive = false;
            })?),
            Answer::Private | Answer::Block | Answer::Deny => return Err(refused(&subject)),
        }
        Ok(true)
    }

    /// Asks in the app, or on the extension's own page while no app is attached. Silence and `Deny` are errors.
    async fn ask(&self, question: Question, subject: &str) -> Result<Answer> {
        let bridge = &self.call.bridge;
        let answer = async {
            let mut changes = bridge.status_changes();
            tokio::select! {
                biased;
                _ = changes.wait_for(|()| !bridge.has_app()) => {}
                answer = bridge.prompts.ask(bridge, question.clone()) => return Ok(answer),
            }
            self.browser.link.ask(AskUser { question }, None).await
        };
        let answer = self.call.bounded(self.browser.unless_frozen(Box::pin(answer)));
        match tokio::time::timeout_at(self.call.deadline - TIME_TO_REFUSE, answer).await {
            Ok(Ok(Answer::Deny)) => Err(refused(subject)),
            Ok(answer) => answer,
            Err(_) => Err(Error::new(
                Code::NeedsApproval,
                format!("The user did not answer in time about {subject}."),
                "Ask them to watch for Foxhand's prompt, then call again.",
            )),
        }
    }
}

fn refused(subject: &str) -> Error {
    Error::new(Code::NotAllowed, format!("The user refused {subject}."), "Do not try again unless they ask for it.")
}
