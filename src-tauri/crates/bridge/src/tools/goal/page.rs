//! The pilot's view of a tab. It is built on a visit, so that each of its actions passes the gate.

use std::sync::Mutex;

use foxhand_meaning::Comparison;
use foxhand_pilot::{Deed, Effect, Page};
use foxhand_platform::{
    Settings, locked,
    sites::{Access, site_of},
};
use foxhand_protocol::{
    Code, Error, Result, TabId,
    goal::StepReport,
    history::Thumbnail,
    link::Command,
    page::{Act, Control, Find, Happening, ListOptions, Locator, ReadText, Scroll, Survey, TakeSurvey},
    tools::{Direction, ReadFormat},
};

use super::likeness;
use crate::{address, render, tools::pdf, visit::Visit};

const MOST_SCREENS: usize = 12;

pub struct Steered<'a> {
    visit: &'a Visit<'a>,
    /// Only kept for a remote decider, since nothing else leaves the machine.
    privacy: Option<Mutex<Privacy>>,
    /// Of the step that is under way.
    thumbnail: Mutex<Option<Thumbnail>>,
    /// After a hurried action, the number of happenings so far: the tab that it opens may be reported later.
    hurried_at: Mutex<Option<usize>>,
    /// The number of happenings before the latest action.
    acted_at: Mutex<Option<usize>>,
}

struct Privacy {
    settings: Settings,
    has_private_frame: bool,
}

impl Privacy {
    fn is_marked(&self, url: &str) -> bool {
        self.settings.rule_for(url).is_some_and(|rule| rule.access != Access::Allow)
    }
}

impl<'a> Steered<'a> {
    pub fn new(visit: &'a Visit<'a>, has_remote_decider: bool) -> Self {
        let privacy = || Mutex::new(Privacy { settings: visit.call.settings.clone(), has_private_frame: false });
        Self {
            visit,
            privacy: has_remote_decider.then(privacy),
            thumbnail: Mutex::default(),
            hurried_at: Mutex::default(),
            acted_at: Mutex::default(),
        }
    }

    /// A visit's futures are large. Nested in the loop's own without boxes, they would overflow the stack.
    async fn run<C: Command>(&self, command: C) -> Result<C::Reply> {
        Box::pin(self.visit.run(command)).await
    }

    fn tab_opened_late(&self) -> Option<TabId> {
        let mut hurried_at = locked(&self.hurried_at);
        let since = self.visit.call.happenings().into_iter().skip((*hurried_at)?);
        let mut tabs = since.filter_map(|happening| match happening {
            Happening::NewTab { tab_id, .. } => Some(tab_id),
            _ => None,
        });
        tabs.next().inspect(|_| *hurried_at = None)
    }

    /// The decision was about the control as it was surveyed.
    async fn unchanged(&self, control: &Control) -> Result<Control> {
        let now = Box::pin(self.visit.resolve(Locator::Node { node: control.node })).await?;
        if (&now.name, &now.href) == (&control.name, &control.href) {
            return Ok(now);
        }
        Err(Error::new(Code::StaleRef, "The element changed after it was chosen.", "Take a snapshot."))
    }
}

impl Page for Steered<'_> {
    fn tab_id(&self) -> TabId {
        self.visit.tab()
    }

    async fn survey(&self, settle: bool) -> Result<Survey> {
        let call = self.visit.call;
        let mut survey = self.run(TakeSurvey { settle }).await?;
        if let Some(tab) = self.tab_opened_late() {
            Box::pin(self.visit.move_to(tab)).await?;
            survey = self.run(TakeSurvey { settle }).await?;
        }
        address::check_shown(&survey.page.url, call.context.launch.allow_file_urls)?;
        self.visit.saw(&survey.page);
        if let Some(privacy) = &self.privacy {
            // The user may have marked a site private during this very run, when asked about it.
            let mut now = Privacy { settings: Settings::load(&call.bridge.home)?, has_private_frame: false };
            now.has_private_frame = survey.frames.iter().any(|url| now.is_marked(url));
            *locked(privacy) = now;
        }
        Ok(survey)
    }

    async fn act(&self, deed: Deed<'_>) -> Result<Effect> {
        let (visit, call) = (self.visit, self.visit.call);
        let control = self.unchanged(deed.control).await?;
        let earlier = call.happenings().len();
        *locked(&self.acted_at) = Some(earlier);
        let act = Act {
            action: deed.action,
            text: deed.text.map(str::to_owned),
            submit: deed.submit,
            hurry: deed.hurry,
            repeat: 1,
            thumbnail: call.bridge.has_app() && !visit.browser.is_everyday() && locked(&self.thumbnail).is_none(),
            ..Act::default()
        };
        Box::pin(visit.approve_action(&control, &act)).await?;
        let mut acted = match Box::pin(visit.act_as_approved(&control, act)).await {
            Err(error) if matches!(error.code, Code::NotAllowed | Code::NeedsApproval) => {
                return Ok(Effect { barred: Some(error), ..Effect::default() });
            }
            Err(error) if error.code == Code::DialogOpen => {
                return Ok(Effect { dialog: Some(error.message), ..Effect::default() });
            }
            acted => acted?,
        };
        if let Some(thumbnail) = acted.thumbnail.take() {
            *locked(&self.thumbnail) = Some(thumbnail);
        }
        let mut effect = Effect {
            navigated: acted.navigated,
            mutated: acted.mutated,
            unanswered: acted.page.unanswered,
            altered: acted.altered && !deed.submit,
            waiting_ms: acted.waiting_ms,
            ..Effect::default()
        };
        let happenings = call.happenings();
        *locked(&self.hurried_at) = (deed.hurry && !acted.navigated).then_some(happenings.len());
        for happening in happenings.into_iter().skip(earlier) {
            match &happening {
                Happening::NewTab { tab_id, .. } => {
                    Box::pin(visit.move_to(*tab_id)).await?;
                    effect.navigated = true;
                }
                Happening::Download { .. } => effect.downloaded = true,
                Happening::Dialog { dialog, accepted: false } if dialog.kind != "alert" => {
                    effect.dialog = Some(render::happening(&happening));
                }
                _ => {}
            }
        }
        Ok(effect)
    }

    async fn options(&self, list: &Control) -> Result<Vec<String>> {
        self.run(ListOptions { node: list.node }).await
    }

    async fn scroll_to_end(&self) -> Result<()> {
        for _ in 0..MOST_SCREENS {
            let scrolled = self.run(Scroll { direction: Direction::Down, node: None }).await?;
            if scrolled.distance == 0 || scrolled.left_to_go == 0 {
                break;
            }
        }
        Ok(())
    }

    async fn shows(&self, text: &str) -> Result<bool> {
        let find = Find { text: Some(text.into()), selector: None, node: None, role: None, limit: 1 };
        Ok(self.run(find).await?.total > 0)
    }

    async fn read(&self, max_chars: u32) -> Result<String> {
        let read = self.run(ReadText { scope: None, format: ReadFormat::Text, offset: None, max_chars }).await?;
        Ok(if read.page.pdf { Box::pin(pdf::read(self.visit, 0, max_chars)).await? } else { read }.text)
    }

    async fn compare(&self, comparison: Comparison) -> Result<Option<Vec<f32>>> {
        Box::pin(likeness::compare(&self.visit.call.bridge.home, &comparison)).await
    }

    fn refused_request(&self) -> Option<String> {
        let site = site_of(&self.visit.url());
        let mut since = self.visit.call.happenings().into_iter().skip((*locked(&self.acted_at))?);
        let refused = since.find(|happening| {
            matches!(happening, Happening::FailedRequest { method, url, .. } if method != "GET" && site_of(url) == site)
        });
        refused.as_ref().map(render::happening)
    }

    fn reference(&self, control: &Control) -> String {
        self.visit.reference(control.node)
    }

    fn is_private(&self, url: &str) -> bool {
        self.privacy.as_ref().map(locked).is_some_and(|privacy| {
            // A frame without a site of its own, such as about:srcdoc, may belong to the private one.
            privacy.is_marked(url) || (privacy.has_private_frame && site_of(url).is_none())
        })
    }

    fn conceal(&self, text: String) -> String {
        self.visit.call.client.state().secrets.mask(text)
    }

    fn report(&self, step: StepReport) {
        self.visit.call.report_step(step, locked(&self.thumbnail).take());
    }
}
