//! The client's deciders, and which of them may see a page.

use foxhand_jev::{Client, DEFAULT_MODEL, Endpoint};
use foxhand_pilot::{Builtin, Decider, Page, Privacy, Purpose, Ranking, Remote, Server, Situation};
use foxhand_platform::Settings;
use foxhand_policy::{
    sites::{Access, site_of},
    values_mask::ValuesMask,
};
use foxhand_protocol::{
    Result,
    goal::{DeciderKind, JevUsage},
};

use super::likeness::Subprocess;
use crate::{call::Call, decider};

pub struct Deciders<'a> {
    call: &'a Call,
    server: Option<Server>,
}

impl<'a> Deciders<'a> {
    /// A remote decider's connection warms up from here on, so make this before the page loads.
    pub async fn of(call: &'a Call) -> Result<Self> {
        let access = call.bounded(decider::access(&call.context.decider, &call.settings)).await?;
        call.amend_record(|record| {
            record.decider = Some(decider::kind(access.as_ref()));
            call.runner.journal.update(record.clone());
        });
        let Some(access) = access else { return Ok(Self { call, server: None }) };
        let client = Client::new(Endpoint {
            base_url: access.base_url,
            model: access.model.unwrap_or_else(|| DEFAULT_MODEL.into()),
            key: access.key.map(|key| key.expose().to_owned()),
        })?;
        Ok(Self { call, server: Some(Server::new(client, access.options_per_choice.map(usize::from))) })
    }

    pub fn has_remote(&self) -> bool {
        self.server.is_some()
    }

    pub fn usage(&self) -> JevUsage {
        self.server.as_ref().map(Server::usage).unwrap_or_default()
    }

    /// The decider that a result names, if `page` was the last one judged.
    pub fn kind(&self, page: &Page) -> DeciderKind {
        let only_saw_private = page.is_private && self.usage().calls == 0;
        if self.has_remote() && !only_saw_private { DeciderKind::Jev } else { DeciderKind::Builtin }
    }

    /// The settings are read anew, since the user may have marked the site private during this very run.
    pub fn is_private(&self, url: &str) -> Result<bool> {
        Ok(self.has_remote() && is_marked(&Settings::load(&self.call.runner.home)?, url))
    }

    pub async fn rank(&self, situation: Situation<'_>) -> Result<Ranking> {
        let Some(server) = self.server.as_ref().filter(|_| !situation.page.is_private) else {
            let model = Subprocess { home: &self.call.runner.home };
            return Builtin { model: &model }.rank(situation).await;
        };
        let settings = Settings::load(&self.call.runner.home)?;
        let has_private_frame = situation.survey().frames.iter().any(|url| is_marked(&settings, url));
        let privacy = ClientPrivacy { call: self.call, settings, has_private_frame, values: self.mask(situation) };
        Remote { server, privacy: &privacy }.rank(situation).await
    }

    fn mask(&self, situation: Situation) -> ValuesMask {
        let given = &situation.goal.args.values;
        let mut earlier = self.call.client.state().values.clone();
        earlier.retain(|old| given.iter().all(|new| new.value != old.value));
        let mut mask = ValuesMask::new(given, &earlier);
        let has_entered = |purpose| matches!(purpose, Purpose::Fill | Purpose::Search);
        let first_entry = situation.events.iter().position(|event| has_entered(event.purpose));
        let pages = situation.events.iter().map(|event| &event.before.survey).chain([situation.survey()]);
        for survey in pages.take(first_entry.map_or(usize::MAX, |index| index + 1)) {
            mask.learn(survey);
        }
        mask
    }
}

fn is_marked(settings: &Settings, url: &str) -> bool {
    settings.rule_for(url).is_some_and(|rule| rule.access != Access::Allow)
}

struct ClientPrivacy<'a> {
    call: &'a Call,
    settings: Settings,
    has_private_frame: bool,
    values: ValuesMask,
}

impl Privacy for ClientPrivacy<'_> {
    fn is_private(&self, url: &str) -> bool {
        // A frame without a site of its own, such as about:srcdoc, may belong to the private one.
        is_marked(&self.settings, url) || (self.has_private_frame && site_of(url).is_none())
    }

    fn mask(&self, text: &str) -> String {
        self.values.apply(&self.call.mask(text))
    }
}
