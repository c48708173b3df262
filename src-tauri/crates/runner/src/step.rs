//! Runs one step: locate, judge and gate, perform, observe.

use std::sync::atomic::Ordering;

use foxhand_browser::bidi;
use foxhand_policy::{address::Address, schemes};
use foxhand_protocol::{
    Code, Error, Result,
    page::{Acted, Happening, Locate, Locator, Navigate, Scroll, Sent, Settle},
    step::{DialogAnswer, Effect, Outcome, Risk, Step, Verb},
    tools::Direction,
};
use foxhand_render as render;
use foxhand_routine::receipt::{Progress, Receipt};

use crate::{
    dialog,
    files::{save, upload},
    gate::Gate,
    locate::{resolve, scope},
    observe::Before,
    tab::Tab,
    trail,
};

/// How often a target is found anew when the page changed it before any input.
const MOST_TRIES: u32 = 3;

pub async fn run(tab: &mut Tab<'_>, step: &Step) -> Outcome {
    run_comparing(tab, step, None).await
}

/// Also puts the page as it was just before the input into `before`.
pub async fn run_comparing(tab: &mut Tab<'_>, step: &Step, before: Option<&mut Before>) -> Outcome {
    let (earlier, from) = (tab.call.happenings().len(), tab.url());
    let mut attempt = Attempt { gate: tab.gate(step.allows), tab, step, outcome: Outcome::default() };
    let result = match &step.verb {
        Verb::Navigate(to) => Box::pin(attempt.navigate(to)).await,
        Verb::Scroll(direction) => Box::pin(attempt.scroll(*direction)).await,
        Verb::Answer(answer) => Box::pin(attempt.answer(answer.clone())).await,
        Verb::Save { source, path } => Box::pin(attempt.save(source.clone(), path.clone())).await,
        _ => Box::pin(attempt.act(before)).await,
    };
    let Attempt { mut outcome, gate, .. } = attempt;
    (outcome.error, outcome.effect) = (result.err(), gate.effect);
    tab.call.amend_record(|record| record.changed |= outcome.has_changed());
    outcome.happenings = tab.call.happenings().split_off(earlier);
    let receiver = outcome.receiver.as_ref().map(|receiver| tab.mention(receiver));
    if outcome.sent != Sent::No && outcome.error.is_some() {
        Box::pin(return_to_opener(tab, &mut outcome)).await;
    }
    if let Some(receiver) = receiver.filter(|_| !matches!(step.verb, Verb::Save { .. })) {
        outcome.report = render::action_report(&step.verb, &receiver, &outcome);
    }
    let opened = outcome.happenings.iter().find_map(|happening| match happening {
        Happening::NewTab { tab_id, .. } => Some(*tab_id),
        _ => None,
    });
    if let Some(opened) = opened.filter(|_| step.follows_tabs && outcome.error.is_none()) {
        outcome.error = Box::pin(tab.move_to(opened)).await.err();
        outcome.acted.navigated = true;
    }
    if outcome.effect.risk() == Some(Risk::SignOut) {
        tab.call.has_minded_login.store(true, Ordering::Relaxed);
    }
    trail::note(tab, step, &outcome, from);
    outcome
}

/// A popup that closes itself in answer to input has done its job.
async fn return_to_opener(tab: &mut Tab<'_>, outcome: &mut Outcome) {
    let popup = tab.id;
    let Some(opener) = tab.call.client.state().workspace(tab.browser.id).openers.get(&popup).copied() else { return };
    let has_closed = tab.browser.tabs().await.is_ok_and(|tabs| tabs.iter().all(|open| open.tab_id != popup));
    if !has_closed || tab.move_to(opener).await.is_err() {
        return;
    }
    tab.call.announce(format!("Tab {popup} closed itself, so work goes on in its opener, tab {opener}."));
    outcome.sent = Sent::Yes;
    outcome.error = match tab.read(Settle {}).await {
        Ok(page) => {
            tab.saw(&page);
            outcome.acted = Acted { page, navigated: true, ..Acted::default() };
            None
        }
        Err(error) => Some(error),
    };
}

/// Opens an address as a person would type it.
pub async fn open(tab: &mut Tab<'_>, url: &str) -> Result<()> {
    let step = Step::new(Verb::Navigate(Navigate::Url { url: url.into() }), None);
    Box::pin(run(tab, &step)).await.succeeded().map(drop)
}

/// A step under way. It fills in its outcome as it goes, so that an error loses none of it.
struct Attempt<'a, 'call> {
    tab: &'a Tab<'call>,
    step: &'a Step,
    gate: Gate<'call>,
    outcome: Outcome,
}

impl Attempt<'_, '_> {
    async fn act(&mut self, mut before: Option<&mut Before>) -> Result<()> {
        let tab = self.tab;
        let verb = match &self.step.verb {
            Verb::Drag { to } => Verb::Drag { to: resolve(tab, to, None).await? },
            Verb::Upload { paths } => Verb::Upload { paths: upload::checked_paths(tab.call, paths)? },
            verb => verb.clone(),
        };
        let target = self.step.target.as_ref().unwrap_or(&Locator::Focus);
        let mut last_try: Option<(Option<String>, Error)> = None;
        for tries in 1.. {
            let (locator, name) = (resolve(tab, target, Some(&verb)).await?, trail::needs_naming(self.step));
            let at = tab.read(Locate { locator, verb: Some(verb.clone()), name }).await?;
            self.outcome.naming.clone_from(&at.naming);
            let row = at.stamp.identities.first().and_then(|identity| identity.row.first().cloned());
            // The same element in another row is not what was meant.
            if let Some((_, error)) = last_try.take().filter(|(earlier, _)| *earlier != row) {
                return Err(error);
            }
            let receiver = self.outcome.receiver.insert(at.receiver.clone());
            // A link to another page is about to make a comparison pointless, and this is the most common action.
            let leaves = |href: &String| {
                href.starts_with("http") && Address::new(href).document() != Address::new(&tab.url()).document()
            };
            let follows_link = matches!(verb, Verb::Click(_)) && receiver.href.as_ref().is_some_and(leaves);
            let approved = self.gate.pass(self.step, verb.clone(), at).await?;
            if let Some(before) = before.as_deref_mut().filter(|_| !follows_link) {
                *before = Before::around(tab, receiver).await?;
            }
            let receipt = self.write_receipt()?;
            let (sent, acted) = tab.perform(&approved, &mut self.gate, None).await;
            self.outcome.sent = sent;
            if let Some(receipt) = receipt.filter(|_| sent == Sent::No) {
                receipt.write(None)?;
            }
            let error = match acted {
                Ok(acted) => {
                    tab.saw(&acted.page);
                    self.outcome.acted = acted;
                    break;
                }
                Err(error) => error,
            };
            if error.code == Code::DialogOpen && verb.is_one_stroke() {
                self.outcome.sent = Sent::Yes;
            }
            let was_redrawn = error.code == Code::StaleRef && sent == Sent::No && self.gate.agreed.is_empty();
            if !was_redrawn || tries == MOST_TRIES {
                return Err(error);
            }
            last_try = Some((row, error));
        }
        Ok(())
    }

    /// Before the call's first input that must not be given twice, if its caller keeps receipts.
    fn write_receipt(&self) -> Result<Option<Receipt>> {
        let call = self.tab.call;
        let counts = self.gate.effect != Effect::Moves && !self.step.verb.is_entry() && !self.step.is_detour;
        let Some(name) = call.context.receipt.as_ref().filter(|_| counts) else { return Ok(None) };
        let receipt = Receipt::named(&call.runner.home, name);
        if receipt.read()?.is_some() { Ok(None) } else { receipt.write(Some(Progress::Sent)).map(|()| Some(receipt)) }
    }

    async fn navigate(&mut self, to: &Navigate) -> Result<()> {
        let tab = self.tab;
        let dialog = tab.browser.dedicated().and_then(|dedicated| dedicated.dialog(tab.id));
        if let Some(dialog) = dialog.as_ref().filter(|_| !matches!(to, Navigate::Url { .. })) {
            return Err(render::dialog_open(dialog));
        }
        let approved = self.gate.pass_navigation(to).await?;
        // Whoever opens another address has not said yes.
        if dialog.is_some() {
            let (_, report) = dialog::answer(tab, &mut self.gate, DialogAnswer { accept: false, text: None }).await?;
            tab.call.announce(report);
        }
        self.write_receipt()?;
        self.outcome.sent = Sent::Maybe;
        let page = match approved.input() {
            // An extension may not open a file.
            Navigate::Url { url } if url.starts_with("file:") => {
                let dedicated = tab.dedicated("Opening a local file")?;
                let context = dedicated.context_of(tab.id, 0).await?;
                let load = bidi::Navigate { context, url: url.clone(), wait: "interactive" };
                let failed = |error: Error| Error::new(Code::NavigationFailed, error.message, "Check the path.");
                tab.attend(async { dedicated.call(&load).await.map_err(failed) }).await?;
                tab.read(Settle {}).await?
            }
            _ => tab.perform(&approved, &mut self.gate, None).await.1?,
        };
        // History may lead back to a page that tools must not see.
        schemes::check_shown(&page.url, tab.call.context.launch.allow_file_urls)?;
        tab.saw(&page);
        self.outcome.acted = Acted { page, navigated: true, ..Acted::default() };
        self.outcome.sent = Sent::Yes;
        Ok(())
    }

    async fn scroll(&mut self, direction: Direction) -> Result<()> {
        let node = scope(self.tab, self.step.target.clone()).await?;
        let approved = self.gate.pass_scroll(Scroll { direction, node });
        let scrolled = self.tab.perform(&approved, &mut self.gate, None).await.1?;
        self.outcome.report = render::scroll_report(direction, &scrolled);
        self.outcome.sent = if scrolled.distance > 0 || scrolled.by_wheel { Sent::Yes } else { Sent::No };
        self.outcome.acted.page = scrolled.page;
        Ok(())
    }

    async fn answer(&mut self, answer: DialogAnswer) -> Result<()> {
        (self.outcome.sent, self.outcome.report) = dialog::answer(self.tab, &mut self.gate, answer).await?;
        Ok(())
    }

    async fn save(&mut self, source: Option<String>, path: Option<String>) -> Result<()> {
        if let Some(link) = &self.step.target {
            let locator = resolve(self.tab, link, None).await?;
            let at = self.tab.read(Locate { locator, verb: None, name: trail::needs_naming(self.step) }).await?;
            (self.outcome.receiver, self.outcome.naming) = (Some(at.receiver), at.naming);
        }
        self.outcome.report = save::save(self.tab, &mut self.gate, self.step.target.as_ref(), source, path).await?;
        self.outcome.sent = Sent::Yes;
        Ok(())
    }
}
