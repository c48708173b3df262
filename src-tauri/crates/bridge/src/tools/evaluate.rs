//! `browser_evaluate`.

use std::time::Duration;

use foxhand_browser::{
    Dedicated,
    bidi::{Evaluate, Evaluated, Navigate, Target},
};
use foxhand_protocol::{
    Code, Error, Result,
    inspector::{OpenScriptChannel, StopScript, TakeScriptElements},
    text::{given, one_line},
    tools::EvaluateArgs,
};
use foxhand_render as render;
use foxhand_runner::{call::Call, holding::hold, tab::Tab};
use serde::Deserialize;
use serde_json::Value;
use tokio::time::{sleep, timeout};

const RUNNER: &str = include_str!("evaluate.js");
/// The script's name in a stack trace.
const SCRIPT_NAME: &str = "foxhandScript";
/// How long a script may keep the page from answering, and how long it may take in all.
const BUSY_TIME: Duration = Duration::from_secs(8);
const SCRIPT_TIME: Duration = Duration::from_secs(30);
const PROBE_PAUSE: Duration = Duration::from_millis(500);

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Outcome {
    /// `elements` has a line for each element that `json` holds a placeholder for.
    Returned {
        json: Option<String>,
        cut: bool,
        elements: String,
    },
    Threw {
        message: String,
        stack: String,
    },
    /// The document was replaced before the script began.
    Left,
}

/// One script in one frame.
struct Evaluation<'a> {
    tab: &'a Tab<'a>,
    dedicated: &'a Dedicated,
    frame: u64,
    context: String,
    channel: String,
}

pub async fn evaluate(call: &Call, args: EvaluateArgs) -> Result<String> {
    if args.script.trim().is_empty() {
        return Err(Error::bad_argument("`script` is empty.", "Give an expression, such as document.title."));
    }
    let tab = hold(call, args.tab_id).await?;
    let dedicated = tab.dedicated("browser_evaluate")?;
    let node = given(args.reference).map(|reference| tab.node(&reference)).transpose()?;
    tab.refuse_near_login("browser_evaluate", node).await?;
    let frame = node.map_or(0, |node| node.frame);
    let channel = format!("{:016x}", getrandom::u64().map_err(Error::internal)?);
    if node.is_some() || !is_blank(&tab) {
        tab.read(OpenScriptChannel { channel: channel.clone(), node }).await?;
    }
    let context = tab.attend(dedicated.context_of(tab.id, frame)).await?;
    let evaluation = Evaluation { tab: &tab, dedicated, frame, context, channel };

    let outcome = match evaluation.run(&args.script).await {
        // A blank page that the extension opened has its privileges, and newer Firefoxes run no script with those.
        Err(error) if error.code == Code::Unsupported && is_blank(&tab) => {
            let load = Navigate { context: evaluation.context.clone(), url: "about:blank".into(), wait: "complete" };
            tab.attend(dedicated.call(&load)).await?;
            evaluation.run(&args.script).await?
        }
        outcome => outcome?,
    };
    match outcome {
        Outcome::Returned { json: None, .. } => {
            Ok("undefined (a function body gives a value only with `return`)".into())
        }
        Outcome::Returned { json: Some(json), cut, elements } => {
            let json = evaluation.with_refs(json, &elements).await?;
            let rest = if cut { "\nThe value was cut at each …; return less of it at a time." } else { "" };
            Ok(render::fence(&render::page_text(&json)) + rest)
        }
        Outcome::Threw { message, stack } => {
            let thrown = render::fence(&render::page_text(&(message + &trace(&stack))));
            Err(Error::new(Code::ScriptFailed, "The script threw.", "What it did before that has happened.")
                .showing(thrown))
        }
        Outcome::Left => Err(Error::new(
            Code::PageGone,
            "The page changed before the script began.",
            "Take a snapshot, and call again.",
        )),
    }
}

/// Firefox lets no extension into a blank tab, so its elements get no refs.
fn is_blank(tab: &Tab) -> bool {
    tab.url() == "about:blank"
}

impl Evaluation<'_> {
    /// The runner catches whatever the script throws, so an exception means that nothing was run.
    async fn run(&self, script: &str) -> Result<Outcome> {
        let expression = script.trim_end().trim_end_matches(';');
        let program = |open: &str, code: &str, close: &str| {
            let (source, channel) = (Value::from(expression.trim()), &self.channel);
            let runner = format!("(() => {{\n{RUNNER}\nreturn runScript; }})()");
            format!(
                "[async function {SCRIPT_NAME}(element) {{ {open}\n{code}\n{close} }}].map(script => {runner}(script, {source}, '{channel}'))[0]"
            )
        };
        let mut answer = self.within_time(program("return (", expression, ")")).await?;
        if answer.thrown().is_some() {
            answer = self.within_time(program("", script, "")).await?;
        }
        if let Some(fault) = answer.thrown() {
            let fault = render::fence(&render::page_text(fault));
            return Err(Error::new(Code::ScriptFailed, "The script could not be run.", "Correct it and call again.")
                .showing(fault));
        }
        serde_json::from_str(answer.text().unwrap_or_default()).map_err(|_| {
            Error::new(Code::ScriptFailed, "The script's value could not be read.", "Return something simpler.")
        })
    }

    async fn send(&self, expression: &str) -> Result<Evaluated> {
        let target = Target::page(&self.context);
        self.dedicated
            .call(&Evaluate { expression: expression.into(), target, await_promise: true, user_activation: true })
            .await
    }

    async fn within_time(&self, program: String) -> Result<Evaluated> {
        let race = async {
            tokio::select! {
                biased;
                answer = self.send(&program) => answer.map(Some),
                hang = self.hang() => hang.map(|()| None),
                () = sleep(SCRIPT_TIME) => Err(Error::new(
                    Code::Timeout,
                    format!("The script was still waiting after {} s, and may yet go on.", SCRIPT_TIME.as_secs()),
                    "Check what it awaits.",
                )),
            }
        };
        match self.tab.attend(race).await? {
            Some(answer) => Ok(answer),
            None => Err(self.stop().await),
        }
    }

    /// Resolves once the page stops answering. Fails once it is left, since a script that waits there never ends.
    async fn hang(&self) -> Result<()> {
        let mut first_realm = None;
        while let Ok(answer) = timeout(BUSY_TIME, self.send("0")).await {
            let realm = answer.unwrap_or_default().realm;
            if *first_realm.get_or_insert_with(|| realm.clone()) != realm {
                let message = "The page was left before the script ended.";
                return Err(Error::new(Code::PageGone, message, "Take a snapshot to see the new page."));
            }
            sleep(PROBE_PAUSE).await;
        }
        Ok(())
    }

    async fn stop(&self) -> Error {
        let stopped = async {
            self.tab.read(StopScript {}).await?;
            self.tab.attend(self.send("0")).await
        };
        let held = format!("The script kept the page busy for {} s", BUSY_TIME.as_secs());
        match timeout(BUSY_TIME, stopped).await {
            Ok(Ok(_)) => {
                Error::new(Code::Timeout, format!("{held}, and was stopped."), "The page is as the script left it.")
            }
            Ok(Err(error)) if error.code == Code::DialogOpen => error,
            _ => Error::new(
                Code::Timeout,
                format!("{held}, and could not be stopped."),
                "Close the tab with browser_tabs.",
            ),
        }
    }

    /// Puts a ref in the place of each element, or its tag if the page has been left since.
    async fn with_refs(&self, mut json: String, tags: &str) -> Result<String> {
        // Even with no elements, this reply carries the errors and failed requests that the script caused.
        let mut controls = self.tab.read(TakeScriptElements { frame: self.frame }).await?.into_iter();
        for (index, tag) in tags.lines().enumerate() {
            let shown = controls.next().flatten().map_or_else(|| tag.into(), |control| self.tab.mention(&control));
            json = json.replace(&format!("\"{}:{index}\"", self.channel), &Value::from(shown).to_string());
        }
        Ok(json)
    }
}

/// The frames from the throw out to the script, whose own lines are counted from its start.
fn trace(stack: &str) -> String {
    let mut trace = String::new();
    for (function, source) in stack.lines().filter_map(|frame| frame.split_once('@')).take(8) {
        if function.contains("runScript") {
            break;
        }
        if !function.contains(SCRIPT_NAME) {
            trace += &format!("\n    at {}", one_line(&format!("{function} {source}")));
        } else if let Some(line) = source.rsplit(':').nth(1).and_then(|line| line.parse::<u32>().ok()) {
            return format!("{trace}\n    at line {} of the script", line.saturating_sub(1));
        }
    }
    trace
}
