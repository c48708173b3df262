//! The one way to an approved input: judged, within what its step allows and, where need be, agreed to by the user.

use foxhand_platform::locked;
use foxhand_policy::{
    address::Address, facts::ControlFacts, judge, judge_address, sensitive::sensitive_dialog, sites::site_of,
};
use foxhand_protocol::{
    Code, Error, Result,
    network::SendFile,
    page::{Act, Control, ControlKind, Dialog, ListMark, Located, Navigate, Node, Scroll, SetDialogAnswer, TurnPage},
    step::{Allowance, DialogAnswer, Effect, Step, Verb},
    text::{quote, shorten},
};

use crate::{
    consent::{Consent, Intent, Subject},
    files::upload,
    site_gate::SiteGate,
};

const UPLOAD_REASON: &str = "it sends files from this computer to the site";

/// Only this module can make one, and a tab takes input in no other form.
pub struct Approved<Input>(Input);

impl<Input> Approved<Input> {
    pub fn input(&self) -> &Input {
        &self.0
    }
}

/// The gate for the inputs of one step.
pub struct Gate<'a> {
    consent: Consent<'a>,
    /// The page that the step began on.
    url: String,
    allows: Allowance,
    /// Whether the step chooses from a list that only sorts or filters.
    arranges: bool,
    /// The gravest that has passed.
    pub effect: Effect,
    /// What the user has agreed to during this step, so that they are not asked twice.
    pub agreed: Vec<(Node, String)>,
}

impl<'a> Gate<'a> {
    pub(crate) fn new(consent: Consent<'a>, url: String, allows: Allowance) -> Self {
        Self { consent, url, allows, arranges: false, effect: Effect::Moves, agreed: Vec::new() }
    }

    pub async fn pass(&mut self, step: &Step, verb: Verb, at: Located) -> Result<Approved<Act>> {
        if let Verb::Upload { paths } = &verb
            && upload::clear_folders(self.consent.call, &self.consent.browser, self.owner_of(&at.receiver), paths)
                .await?
        {
            self.agreed.push((at.receiver.node, UPLOAD_REASON.into()));
        }
        self.check(&verb, &at).await?;
        let files = match &verb {
            Verb::Upload { paths } => upload::load(paths.clone()).await?,
            _ => Vec::new(),
        };
        Ok(Approved(Act { verb, stamp: at.stamp, files, thumbnail: step.thumbnail, hurry: step.hurry }))
    }

    /// Also hears of each further element that an approved action comes upon.
    pub async fn check(&mut self, verb: &Verb, at: &Located) -> Result<()> {
        let (receiver, effect) = (&at.receiver, judge(verb, at));
        // Which order a list is shown in is no change, whichever of its options says so.
        self.arranges |= effect == Effect::Moves && matches!(verb, Verb::Select { .. } | Verb::Set { .. });
        let is_arranging = self.arranges && effect == Effect::Changes && receiver.role == "option";
        let effect = if is_arranging { Effect::Moves } else { effect };
        let activates = match verb {
            Verb::Press { chord, .. } => chord.activates(),
            verb => matches!(verb, Verb::Type { submit: true, .. }),
        };
        let reason = match (&effect, verb) {
            (Effect::Sensitive(why), _) => Some(why.to_string()),
            (_, Verb::Upload { .. }) => Some(UPLOAD_REASON.into()),
            _ if activates && receiver.kind() == ControlKind::Other => {
                Some("Foxhand cannot tell what the key would set off there".into())
            }
            _ => None,
        };
        // After the first, these land on whatever has taken the focus.
        if verb.repeat() > 1 && (activates || reason.is_some()) && self.consent.applies_to(&self.url) {
            return Err(Error::new(
                Code::NotAllowed,
                "Where Foxhand acts as the user, Enter, Space and sensitive actions cannot be repeated.",
                "Give each as a step of browser_batch.",
            ));
        }
        let action = foxhand_render::question(verb, receiver);
        self.check_allowance(&effect, &action)?;
        if let Some(typed) = verb.typed().filter(|_| receiver.facts().secret == Some(true)) {
            locked(&self.consent.call.runner.secrets).remember(typed, site_of(&self.url));
        }
        let url = self.owner_of(receiver).to_owned();
        let agreement = (receiver.node, reason.clone().unwrap_or_default());
        if effect == Effect::Moves && reason.is_none() {
            self.consent.note_move();
            if leaves_page(verb, receiver, activates, &self.url) {
                self.consent.obtain_tab(&url, action, Subject::Element(at)).await?;
            }
        } else if !self.agreed.contains(&agreement) {
            let intent = Intent { url: &url, action, target: Subject::Element(at), reason, risk: effect.risk() };
            if self.consent.obtain(intent).await? {
                self.agreed.push(agreement);
            }
        }
        self.effect = self.effect.clone().or(effect);
        Ok(())
    }

    /// The address of the frame or the page that a control is in.
    fn owner_of<'b>(&'b self, control: &'b Control) -> &'b str {
        control.facts().frame_url.as_ref().filter(|url| url.starts_with("http")).unwrap_or(&self.url)
    }

    pub async fn pass_navigation(&mut self, to: &Navigate) -> Result<Approved<Navigate>> {
        self.consent.note_move();
        let Navigate::Url { url } = to else {
            let action = if *to == Navigate::Reload { "reload the page" } else { "go back or forward" };
            self.consent.obtain_tab(&self.url, action.into(), Subject::Page).await?;
            return Ok(Approved(to.clone()));
        };
        let url = self.consent.call.address_to_open(url)?;
        SiteGate::new(self.consent.call, &self.consent.browser).admit(&url).await?;
        self.consent.obtain_tab(&self.url, opening(&url), Subject::Page).await?;
        self.decide(judge_address(&url), &url, opening(&url), Subject::Page).await?;
        Ok(Approved(Navigate::Url { url }))
    }

    /// `link` is the element whose address it is.
    pub async fn pass_fetch(&mut self, file: SendFile, link: Option<&Located>) -> Result<Approved<SendFile>> {
        match (link, &file) {
            (Some(link), _) => self.check(&Verb::Save { source: None, path: None }, link).await?,
            (None, SendFile::Address { url }) => {
                self.decide(judge_address(url), url, opening(url), Subject::Page).await?
            }
            (None, SendFile::Shown | SendFile::Kept { .. }) => {}
        }
        Ok(Approved(file))
    }

    pub async fn pass_answer(&mut self, dialog: &Dialog, answer: DialogAnswer) -> Result<Approved<SetDialogAnswer>> {
        if answer.accept && dialog.kind != "alert" {
            let effect = sensitive_dialog(&dialog.message).map_or(Effect::Changes, Effect::Sensitive);
            let action = format!("accept the dialog {}", quote(&shorten(&dialog.message, 200)));
            self.decide(effect, &self.url.clone(), action, Subject::Dialog(&dialog.message)).await?;
        }
        Ok(Approved(SetDialogAnswer { message: dialog.message.clone(), accept: answer.accept, text: answer.text }))
    }

    pub async fn pass_turn(&mut self, mark: ListMark, link: Located) -> Result<Approved<TurnPage>> {
        self.check(&Verb::click(), &link).await?;
        Ok(Approved(TurnPage { mark, stamp: link.stamp }))
    }

    /// Scrolling only ever moves.
    pub fn pass_scroll(&self, scroll: Scroll) -> Approved<Scroll> {
        Approved(scroll)
    }

    async fn decide(&mut self, effect: Effect, url: &str, action: String, target: Subject<'_>) -> Result<()> {
        self.check_allowance(&effect, &action)?;
        if effect != Effect::Moves {
            let reason = if let Effect::Sensitive(why) = &effect { Some(why.to_string()) } else { None };
            self.consent.obtain(Intent { url, action, target, reason, risk: effect.risk() }).await?;
        }
        self.effect = self.effect.clone().or(effect);
        Ok(())
    }

    fn check_allowance(&self, effect: &Effect, action: &str) -> Result<()> {
        let reason = match effect {
            _ if effect.needs() <= self.allows => return Ok(()),
            Effect::Sensitive(why) => why.to_string(),
            _ => "it may change something".into(),
        };
        let message = format!("Foxhand does not {action} on its own, because {reason}.");
        Err(Error::new(Code::NeedsApproval, message, "If the user wants that, do it with browser_act."))
    }
}

fn opening(url: &str) -> String {
    format!("open {}", shorten(url, 200))
}

/// For an input that only moves.
fn leaves_page(verb: &Verb, receiver: &Control, activates: bool, page: &str) -> bool {
    let is_elsewhere = |address: Address| address.document() != Address::new(page).document();
    let leads_away = receiver.facts().submits || receiver.address().is_some_and(is_elsewhere);
    activates || (matches!(verb, Verb::Click(_)) && leads_away)
}
