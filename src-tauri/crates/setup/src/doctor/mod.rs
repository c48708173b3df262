//! Checks each link between a client and a page, and says how to mend the first broken one.

mod accounts;
mod bridge;
mod machine;
mod page;

use foxhand_platform::{Home, Settings, user_home};
use foxhand_protocol::control::CallContext;
use foxhand_protocol::text::one_line;
use foxhand_protocol::{Error, Result};
use serde::Serialize;
use ts_rs::TS;

use crate::blocking;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Ok,
    /// Foxhand works, but some of it is out of reach.
    Warning,
    Failed,
    /// It rests on a check that failed.
    Skipped,
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Warning => "warning",
            Self::Failed => "failed",
            Self::Skipped => "skipped",
        }
    }
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Check {
    pub name: &'static str,
    pub verdict: Verdict,
    pub detail: String,
    pub fix: Option<String>,
}

#[derive(Debug, Clone, Serialize, TS)]
#[ts(rename = "DoctorReport")]
pub struct Report {
    pub checks: Vec<Check>,
    /// The same, to paste into a bug report. It holds no key, no page content and no user name.
    pub text: String,
}

impl Report {
    pub fn first_failure(&self) -> Option<&Check> {
        self.checks.iter().find(|check| check.verdict == Verdict::Failed)
    }
}

/// What a check finds when it does not fail.
enum Finding {
    Fine(String),
    /// What is amiss, and how to mend it.
    Doubtful(String, String),
    Skipped,
}

impl From<Error> for Finding {
    fn from(error: Error) -> Self {
        Self::Doubtful(error.message, error.next)
    }
}

struct Examination<Listener> {
    checks: Vec<Check>,
    on_check: Listener,
}

impl<Listener: FnMut(&Check)> Examination<Listener> {
    /// Says whether later checks can rest on this one.
    fn note(&mut self, name: &'static str, outcome: Result<Finding>) -> bool {
        let (verdict, detail, fix) = match outcome {
            Ok(Finding::Fine(detail)) => (Verdict::Ok, detail, None),
            Ok(Finding::Doubtful(detail, fix)) => (Verdict::Warning, detail, Some(fix)),
            Ok(Finding::Skipped) => (Verdict::Skipped, "An earlier check failed.".into(), None),
            Err(error) => (Verdict::Failed, error.message, Some(error.next)),
        };
        let check = Check { name, verdict, detail: shareable(&detail), fix: fix.as_deref().map(shareable) };
        (self.on_check)(&check);
        self.checks.push(check);
        matches!(verdict, Verdict::Ok | Verdict::Warning)
    }

    async fn note_if(
        &mut self,
        possible: bool,
        name: &'static str,
        check: impl Future<Output = Result<Finding>>,
    ) -> bool {
        let outcome = if possible { check.await } else { Ok(Finding::Skipped) };
        self.note(name, outcome)
    }
}

/// Starts the bridge and the dedicated Firefox if they do not run, and asks each service about its key.
pub async fn examine(home: &Home, context: CallContext, on_check: impl FnMut(&Check) + Send) -> Report {
    let mut exam = Examination { checks: Vec::new(), on_check };
    let loaded = Settings::load(home);
    let settings = loaded.clone().unwrap_or_default();
    let readable = exam.note("Settings", loaded.map(|_| Finding::Fine(home.settings_file().display().to_string())));

    let path = context.launch.firefox_path.clone().or_else(|| settings.firefox_path.clone());
    let firefox = exam.note("Firefox", off_thread(home, move |home| machine::firefox(home, path.as_deref())).await);
    let headless = context.launch.headless.unwrap_or(settings.headless);
    exam.note("Display", off_thread(home, move |home| Ok(machine::display(home, headless))).await);
    let port = exam.note_if(readable, "Port", bridge::port(home, &settings)).await;
    let running = exam.note_if(port, "Bridge", bridge::answers(home)).await;
    exam.note_if(running, "Extension", bridge::everyday_extension(home)).await;
    exam.note_if(readable, "Keychain", off_thread(home, accounts::keychain)).await;
    exam.note_if(readable, "Decider", accounts::decider(home, &settings)).await;
    exam.note("AMO keys", accounts::amo().await);
    exam.note("Clients", off_thread(home, accounts::clients).await);
    exam.note_if(firefox && running, "Page load", page::loads(home, context)).await;

    let lines = exam.checks.iter().map(|Check { name, verdict, detail, fix }| {
        format!("{:<8}{name}: {detail} {}", verdict.word(), fix.as_deref().unwrap_or_default()).trim_end().to_owned()
    });
    let text = [heading()].into_iter().chain(lines).collect::<Vec<_>>().join("\n");
    Report { checks: exam.checks, text }
}

/// The first line of a report.
pub fn heading() -> String {
    format!("Foxhand {} on {} {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS, std::env::consts::ARCH)
}

async fn off_thread(home: &Home, check: impl FnOnce(&Home) -> Result<Finding> + Send + 'static) -> Result<Finding> {
    let home = home.clone();
    blocking(move || check(&home)).await
}

/// On one line, with `~` for the home directory, which would give the user's name away.
fn shareable(text: &str) -> String {
    let separator = std::path::MAIN_SEPARATOR;
    match user_home().ok().filter(|home| home.parent().is_some()) {
        Some(home) => one_line(&text.replace(&format!("{}{separator}", home.display()), &format!("~{separator}"))),
        None => one_line(text),
    }
}
