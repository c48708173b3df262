//! The loop and the built-in decider, on pages that are only lists of controls.

use std::{future::pending, sync::Mutex};

use foxhand_protocol::{
    TabId,
    goal::{GoalStatus, StepReport},
    page::Control,
};
use tokio::sync::Notify;

use super::*;
use crate::{
    fixtures::{Fixture, SITE, button, field, link, survey, values},
    page::{Deed, Effect},
};

/// A link leads to the page with its address, and a button to the page whose path is the button's name.
#[derive(Default)]
struct Site {
    pages: Vec<Survey>,
    shown: Mutex<usize>,
    /// The next actions fail with these.
    faults: Mutex<Vec<Code>>,
    reports: Mutex<Vec<StepReport>>,
    /// Told when the language models are asked, which then never answer.
    slow_models: Option<Notify>,
}

impl Page for Site {
    fn tab_id(&self) -> TabId {
        1
    }

    async fn survey(&self, _: bool) -> Result<Survey> {
        Ok(self.pages[*self.shown.lock().unwrap()].clone())
    }

    async fn act(&self, deed: Deed<'_>) -> Result<Effect> {
        if let Some(code) = self.faults.lock().unwrap().pop() {
            return Err(Error::new(code, "It failed.", "Look again."));
        }
        let url = deed.control.href.clone().unwrap_or_else(|| format!("{SITE}/{}", deed.control.name));
        let next = self.pages.iter().position(|page| page.page.url == url);
        next.into_iter().for_each(|next| *self.shown.lock().unwrap() = next);
        Ok(Effect { navigated: next.is_some(), ..Effect::default() })
    }

    async fn options(&self, list: &Control) -> Result<Vec<String>> {
        Ok(list.options.clone())
    }

    async fn scroll_to_end(&self) -> Result<()> {
        Ok(())
    }

    async fn shows(&self, text: &str) -> Result<bool> {
        Ok(self.survey(true).await?.text.contains(text))
    }

    async fn read(&self, _: u32) -> Result<String> {
        Ok(self.survey(true).await?.text)
    }

    async fn compare(&self, _: foxhand_meaning::Comparison) -> Result<Option<Vec<f32>>> {
        let Some(asked) = &self.slow_models else { return Ok(None) };
        asked.notify_one();
        pending().await
    }

    fn refused_request(&self) -> Option<String> {
        None
    }

    fn reference(&self, control: &Control) -> String {
        format!("e{}", control.node.index)
    }

    fn is_private(&self, _: &str) -> bool {
        false
    }

    fn conceal(&self, text: String) -> String {
        text
    }

    fn report(&self, step: StepReport) {
        self.reports.lock().unwrap().push(step);
    }
}

impl Site {
    fn new(pages: impl IntoIterator<Item = Survey>) -> Self {
        Self { pages: pages.into_iter().collect(), ..Self::default() }
    }

    /// A home page with these links, each to a page that is headed as its link is labelled.
    fn with_links(links: &[(&str, &str)]) -> Self {
        let home = survey("/", "Welcome", links.iter().map(|(name, path)| link(name, path)));
        Self::new([home].into_iter().chain(links.iter().map(|(name, path)| survey(path, name, []))))
    }

    async fn run(&self, args: GoalArgs) -> GoalResult {
        *self.shown.lock().unwrap() = 0;
        pursue(self, None, &args, pending()).await.result
    }

    /// The path on which the goal is done, if it is.
    async fn reaches(&self, goal: &str) -> Option<String> {
        let result = self.run(GoalArgs::new(goal)).await;
        (result.status == GoalStatus::Done).then(|| result.page.url.replace(SITE, ""))
    }
}

const SHOP: &[(&str, &str)] = &[
    ("Returns — how to send things back", "/returns"),
    ("Returns of gifts", "/gift-returns"),
    ("Crème brûlée", "/p/17"),
    ("Shopping basket", "/basket"),
    ("4.2. Delivery Times", "/times"),
    ("", "/careers"),
    ("FAQ", "/faq"),
    ("First aid", "/aid"),
];

#[tokio::test]
async fn a_goal_finds_its_link_whatever_the_spelling() {
    let site = Site::with_links(SHOP);
    for (goal, path) in [
        ("open the returns page", "/returns"),
        ("returning a gift", "/gift-returns"),
        ("CREME BRULEE", "/p/17"),
        ("show my shopping cart", "/basket"),
        ("read about delivery time", "/times"),
        ("see the frequently asked questions", "/faq"),
        ("go to first aid", "/aid"),
    ] {
        assert_eq!(site.reaches(goal).await.as_deref(), Some(path), "{goal}");
    }
}

#[tokio::test]
async fn a_hand_back_keeps_its_candidates_when_the_models_outlast_the_deadline() {
    let site = Site { slow_models: Some(Notify::new()), ..Site::with_links(SHOP) };
    let deadline = async {
        site.slow_models.as_ref().unwrap().notified().await;
        Error::new(Code::Timeout, "Too late.", "")
    };
    let result = pursue(&site, None, &GoalArgs::new("talk to a human"), deadline).await.result;
    assert_eq!((result.status, result.candidates.unwrap().len()), (GoalStatus::NeedDecision, 5));
    assert!(result.notes[0].contains("No time was left"));
}

#[tokio::test]
async fn an_unlabelled_link_goes_by_its_address() {
    assert_eq!(Site::with_links(SHOP).reaches("open careers").await.as_deref(), Some("/careers"));
}

#[tokio::test]
async fn a_goal_that_only_shares_some_words_is_never_done() {
    let site = Site::with_links(SHOP);
    for goal in ["returns of furniture", "open the wholesale FAQ", "delivery prices", "open the gifts", "the"] {
        assert_eq!(site.reaches(goal).await, None, "{goal}");
    }
}

#[tokio::test]
async fn equal_labels_are_handed_back_without_a_step() {
    let result = Site::with_links(&[("Manual", "/a"), ("Manual", "/b")]).run(GoalArgs::new("open the manual")).await;
    let probabilities: Vec<_> = result.candidates.unwrap().iter().map(|candidate| candidate.probability).collect();
    assert_eq!((result.status, result.steps.len(), probabilities), (GoalStatus::NeedDecision, 0, vec![0.49, 0.49]));
}

#[tokio::test]
async fn a_goal_may_name_its_own_way() {
    let site = Site::new([
        survey("/", "Welcome", [link("Kitchen", "/kitchen"), link("Garden", "/garden")]),
        survey("/kitchen", "Kitchen", [link("Kettles", "/kettles")]),
        survey("/kettles", "Kettles", [link("Kitchen", "/kitchen")]),
    ]);
    for goal in ["open kettles under kitchen", "in Kitchen, open the kettles", "go to the kitchen, then to kettles"] {
        assert_eq!(site.reaches(goal).await.as_deref(), Some("/kettles"), "{goal}");
    }
}

#[tokio::test]
async fn a_page_that_is_the_goal_already_takes_no_step() {
    let result =
        Site::new([survey("/faq", "FAQ", [link("Older FAQ", "/old")])]).run(GoalArgs::new("open the FAQ")).await;
    assert_eq!((result.status, result.steps.len(), result.text.as_deref()), (GoalStatus::Done, 0, Some("FAQ")));
}

#[tokio::test]
async fn a_link_that_only_opens_a_form_does_not_do_the_job() {
    let site = Site::new([
        survey("/", "Welcome", [link("Sign up", "/join")]),
        survey("/join", "Sign up", [field("Email").in_form("Create"), button("Create").submitting("/new")]),
    ]);
    assert_eq!(site.reaches("sign up").await, None);
    assert_eq!(site.reaches("open the sign up page").await.as_deref(), Some("/join"));
}

#[tokio::test]
async fn a_form_of_several_pages_stops_at_its_payment() {
    let site = Site::new([
        survey("/", "Order a kettle", [field("Town").in_form("Next"), button("Next").submitting("/Next")]),
        survey("/Next", "Review", [button("Pay").submitting("/paid")]),
    ]);
    let result = site.run(GoalArgs { values: values(&[("town", "Ely")]), ..GoalArgs::new("order a kettle") }).await;
    assert_eq!(result.steps.iter().map(|step| &step.action).collect::<Vec<_>>(), ["fill", "click"]);
    assert!(result.reason.contains("sensitive action on button \"Pay\""), "{}", result.reason);
}

#[tokio::test]
async fn a_stale_target_is_retried_once() {
    let site = Site::with_links(SHOP);
    for (stale, status, steps) in [(1, GoalStatus::Done, 1), (2, GoalStatus::NeedDecision, 0)] {
        *site.faults.lock().unwrap() = vec![Code::StaleRef; stale];
        let result = site.run(GoalArgs::new("FAQ")).await;
        assert_eq!((result.status, result.steps.len()), (status, steps));
    }
    assert_eq!(site.reports.lock().unwrap().len(), 1);
}

#[tokio::test]
async fn an_action_that_may_have_happened_stays_on_record_and_is_not_repeated() {
    let site = Site::with_links(SHOP);
    site.faults.lock().unwrap().push(Code::PageGone);
    let result = site.run(GoalArgs::new("FAQ")).await;
    assert_eq!((result.status, result.steps.len(), &*result.reason), (GoalStatus::Error, 1, "page_gone: It failed."));
}

#[tokio::test]
async fn an_interruption_ends_the_run_before_its_next_action() {
    let args = GoalArgs { via: vec!["Kitchen".into()], ..GoalArgs::new("Kettles") };
    for (code, status) in [(Code::Cancelled, GoalStatus::Error), (Code::Timeout, GoalStatus::MaxSteps)] {
        let site = Site::new([
            survey("/", "Welcome", [link("Kitchen", "/kitchen")]),
            survey("/kitchen", "Kitchen", [link("Kettles", "/kettles")]),
            survey("/kettles", "Kettles", []),
        ]);
        let after_first_step = async {
            while site.reports.lock().unwrap().is_empty() {
                tokio::task::yield_now().await;
            }
            Error::new(code, "Stopped.", "Look.")
        };
        let result = pursue(&site, None, &args, after_first_step).await.result;
        assert_eq!((result.status, result.steps.len(), *site.shown.lock().unwrap()), (status, 1, 1));
    }
}
