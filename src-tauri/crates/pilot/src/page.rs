//! All that the loop knows of a browser.

use foxhand_meaning::Comparison;
use foxhand_protocol::{
    Error, Result, TabId,
    goal::StepReport,
    page::{Control, Survey, Unanswered},
    tools::Action,
};

#[derive(Debug, Clone, Copy)]
pub struct Deed<'a> {
    pub action: Action,
    pub control: &'a Control,
    pub text: Option<&'a str>,
    /// Press Enter afterwards.
    pub submit: bool,
    /// Return before the page has settled.
    pub hurry: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Effect {
    /// Another address or another tab is now in front of the loop.
    pub navigated: bool,
    pub mutated: bool,
    pub downloaded: bool,
    pub unanswered: Option<Unanswered>,
    /// The field does not hold what was typed.
    pub altered: bool,
    /// A sentence about a dialog that the action raised and that needs an answer.
    pub dialog: Option<String>,
    /// Why the site that the action led to may not be entered.
    pub barred: Option<Error>,
    pub waiting_ms: u32,
}

pub trait Page: Sync {
    fn tab_id(&self) -> TabId;

    /// Unless `settle` is set, `pending` in the result names what is still under way.
    fn survey(&self, settle: bool) -> impl Future<Output = Result<Survey>> + Send;

    /// Follows a tab that the action opens.
    fn act(&self, deed: Deed<'_>) -> impl Future<Output = Result<Effect>> + Send;

    /// The labels of a list's options, opening a page-drawn list to read them.
    fn options(&self, list: &Control) -> impl Future<Output = Result<Vec<String>>> + Send;

    fn scroll_to_end(&self) -> impl Future<Output = Result<()>> + Send;

    /// Whether the text is visible anywhere on the page.
    fn shows(&self, text: &str) -> impl Future<Output = Result<bool>> + Send;

    /// The page's text, from where its address points.
    fn read(&self, max_chars: u32) -> impl Future<Output = Result<String>> + Send;

    /// For each text, how alike it is to what is wanted, or `None` without the language models.
    fn compare(&self, comparison: Comparison) -> impl Future<Output = Result<Option<Vec<f32>>>> + Send;

    /// A sentence about a change that the last action asked of the page's own server, if that was refused.
    fn refused_request(&self) -> Option<String>;

    /// A ref that the client can use at once.
    fn reference(&self, control: &Control) -> String;

    /// Whether nothing from this address may leave the machine.
    fn is_private(&self, url: &str) -> bool;

    /// The text without the passwords and card numbers that the client has typed before.
    fn conceal(&self, text: String) -> String;

    /// Hears of each step as soon as it is taken.
    fn report(&self, step: StepReport);
}
