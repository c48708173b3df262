//! Under the user's identity, nothing changes without their yes. An errand is one question, not ten.

use std::{sync::Arc, time::Duration};

use foxhand_browser::Browser;
use foxhand_platform::{Settings, locked, logins::Logins};
use foxhand_policy::{facts::ControlFacts, sites::site_of, vocabulary::VOCABULARY};
use foxhand_protocol::{
    Result, TabId,
    link::Illustrate,
    page::{Control, Located},
    status::{Answer, Question, Scene},
    step::Risk,
    text::shorten,
};
use tokio::time::Instant;

use crate::{
    agreed::{Approval, Standing},
    asking::ask,
    call::Call,
    itinerary::{ACCEPT, Listing},
};

const A_WHILE: Duration = Duration::from_secs(30 * 60);
/// How long after an action its confirmation may come.
const CONFIRMING: Duration = Duration::from_secs(120);

/// An input that does more than move.
pub struct Intent<'a> {
    pub url: &'a str,
    /// Such as `click button "Save"`.
    pub action: String,
    pub target: Subject<'a>,
    /// Why it is asked about by itself, if it is.
    pub reason: Option<String>,
    pub risk: Option<Risk>,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Element(&'a Located),
    Dialog(&'a str),
    Page,
}

impl<'a> Subject<'a> {
    fn element(self) -> Option<&'a Located> {
        if let Self::Element(at) = self { Some(at) } else { None }
    }

    /// The text around it.
    fn place(self) -> String {
        let row =
            |at: &Located| Some(at.stamp.identities.first()?.row.join(" · ")).filter(|row| *row != at.receiver.name);
        match self {
            Self::Element(at) => at.receiver.facts().overlay.clone().or_else(|| row(at)).unwrap_or_default(),
            Self::Dialog(message) => message.into(),
            Self::Page => String::new(),
        }
    }
}

/// Asks about one tab.
#[derive(Clone)]
pub struct Consent<'a> {
    pub call: &'a Call,
    pub browser: Arc<Browser>,
    pub tab: TabId,
}

impl Consent<'_> {
    /// Whether the browser acts as the user there: it is their own, or a saved login was used in it.
    pub fn applies_to(&self, url: &str) -> bool {
        let was_used = |site: String| {
            Logins::load(&self.call.runner.home).map_or(true, |logins| logins.was_used(self.browser.profile(), &site))
        };
        self.browser.is_everyday() || (!locked(&self.call.consent).is_signing_in && site_of(url).is_some_and(was_used))
    }

    /// Returns whether the user was asked just now.
    pub async fn obtain(&self, intent: Intent<'_>) -> Result<bool> {
        let (call, site) = (self.call, site_or_page(intent.url));
        let is_singled_out = intent.risk.is_some() && locked(&call.consent).asks_if_sensitive;
        if !is_singled_out && !self.applies_to(intent.url) {
            return Ok(false);
        }
        let settings = call.settings_now();
        if settings.sites.get(&site).is_some_and(|rule| !rule.ask_before_sensitive) {
            return Ok(false);
        }
        if self.confirms_last(&site, &intent) {
            locked(&call.consent).sites.push(site);
            return Ok(false);
        }
        let is_covered = match intent.reason {
            Some(_) => self.was_listed(&site, intent.target),
            None => self.may_change(&site, &settings),
        };
        if !is_covered {
            self.put(&site, &intent).await?;
        }
        if !is_covered || intent.reason.is_some() {
            let node = intent.target.element().map(|at| at.receiver.node);
            let awaits_repeat = matches!(intent.target, Subject::Dialog(_));
            let was_in_dialog = intent.target.element().is_some_and(|at| is_in_dialog(&at.receiver));
            let approval = Approval { site, node, was_in_dialog, risk: intent.risk, at: Instant::now(), awaits_repeat };
            self.with_standing(|standing| standing.last = Some(approval));
        }
        Ok(!is_covered)
    }

    /// Whatever is confirmed after a move is no longer the last approved action.
    pub fn note_move(&self) {
        self.with_standing(|standing| standing.last = None);
    }

    /// Asks before the page in a tab of the user's own is left. Their yes lends the tab.
    pub async fn obtain_tab(&self, url: &str, action: String, target: Subject<'_>) -> Result<()> {
        if self.call.client.state().workspace(self.browser.id).is_users(self.tab) {
            self.put_apart(url, action, "it would leave the page in a tab of the user's own", target).await?;
            self.call.client.state().workspace(self.browser.id).lent.insert(self.tab);
        }
        Ok(())
    }

    /// A question that no earlier answer covers, and that covers nothing else.
    pub async fn put_apart(&self, url: &str, action: String, reason: &str, target: Subject<'_>) -> Result<()> {
        let (client, scene) = (self.call.client.name.clone(), self.scene(target).await.0);
        let question = Question::Action { client, site: site_or_page(url), action, reason: reason.into(), scene };
        ask(self.call, &self.browser, question, &subject_of(reason)).await.map(drop)
    }

    fn with_standing<T>(&self, work: impl FnOnce(&mut Standing) -> T) -> T {
        work(&mut self.call.client.state().workspace(self.browser.id).consent)
    }

    fn may_change(&self, site: &String, settings: &Settings) -> bool {
        settings.change_without_asking.contains(site)
            || locked(&self.call.consent).sites.contains(site)
            || self.with_standing(|standing| standing.until.get(site).is_some_and(|end| Instant::now() < *end))
    }

    fn was_listed(&self, site: &str, target: Subject) -> bool {
        let given = locked(&self.call.consent);
        let name = match target {
            Subject::Element(at) => &at.receiver.name,
            Subject::Dialog(_) => ACCEPT,
            Subject::Page => return false,
        };
        given.plan_site == site && given.itinerary.has_approved(name)
    }

    /// Whether it answers the question that the last approved action raised. Any other change ends that chance.
    fn confirms_last(&self, site: &str, intent: &Intent) -> bool {
        self.with_standing(|standing| {
            // The form that an action sends is a part of that action.
            let last = if let Subject::Page = intent.target { None } else { standing.last.take() };
            let Some(last) = last.filter(|last| last.site == site && last.at.elapsed() < CONFIRMING) else {
                return false;
            };
            // A confirmation's button is often only styled as dangerous.
            let is_same_risk = |risk| last.risk.is_some_and(|known| risk == known || risk == Risk::Irreversible);
            let is_no_graver = intent.reason.is_none() || intent.risk.is_some_and(is_same_risk);
            match intent.target {
                Subject::Element(at) if last.awaits_repeat => {
                    last.node.map_or(is_no_graver, |node| node == at.receiver.node)
                }
                Subject::Element(Located { receiver, .. }) => {
                    let is_assent = VOCABULARY.assent.begin(&receiver.name);
                    let is_in_new_dialog = is_in_dialog(receiver) && !last.was_in_dialog;
                    is_no_graver && (is_assent || (is_in_new_dialog && intent.risk.is_some()))
                }
                Subject::Dialog(_) if is_no_graver => {
                    standing.last = Some(Approval { awaits_repeat: true, ..last });
                    true
                }
                Subject::Dialog(_) | Subject::Page => false,
            }
        })
    }

    async fn put(&self, site: &str, intent: &Intent<'_>) -> Result<()> {
        let call = self.call;
        let (scene, listing) = self.scene(intent.target).await;
        let (client, action, site) = (call.client.name.clone(), call.mask(&intent.action), site.to_owned());
        let (question, subject) = match intent.reason.clone() {
            Some(reason) => {
                let subject = subject_of(&reason);
                (Question::Action { client, site: site.clone(), action, reason, scene }, subject)
            }
            None => (Question::Change { client, site: site.clone(), action, scene }, format!("changes on {site}")),
        };
        match ask(call, &self.browser, question, &subject).await? {
            _ if intent.reason.is_some() || site_of(intent.url).is_none() => {}
            Answer::ForAWhile => {
                self.with_standing(|standing| standing.until.insert(site.clone(), Instant::now() + A_WHILE));
            }
            Answer::Always => {
                Settings::update(&call.runner.home, |settings| settings.change_without_asking.push(site.clone()))?;
            }
            _ => {}
        }
        let mut given = locked(&call.consent);
        given.itinerary.approve(listing);
        given.sites.push(site.clone());
        given.plan_site = site;
        Ok(())
    }

    /// A question does not fail for want of a picture.
    async fn scene(&self, target: Subject<'_>) -> (Box<Scene>, Listing) {
        let call = self.call;
        let references = locked(&call.consent).itinerary.references();
        let node_of = |reference: Option<String>| call.client.state().refs.node(self.tab, &reference?).ok();
        let nodes = references.into_iter().map(node_of).collect();
        let looking = Illustrate { target: target.element().map(|at| at.receiver.node), nodes };
        let seen = call.bounded(self.browser.link.ask(looking, Some(self.tab))).await.unwrap_or_default();
        let listing = locked(&call.consent).itinerary.list(&seen.controls);
        let scene = Scene {
            tab_id: self.tab,
            title: call.mask(&shorten(&seen.title, 120)),
            place: shorten(&call.mask(&target.place()), 300),
            picture: seen.picture,
            steps: listing.lines.iter().map(|line| call.mask(line)).collect(),
        };
        (scene.into(), listing)
    }
}

fn is_in_dialog(control: &Control) -> bool {
    matches!(control.facts().landmark.as_deref(), Some("dialog" | "alertdialog"))
}

pub fn site_or_page(url: &str) -> String {
    site_of(url).unwrap_or_else(|| "this page".into())
}

fn subject_of(reason: &str) -> String {
    format!("this action, which needs their approval because {reason}")
}
