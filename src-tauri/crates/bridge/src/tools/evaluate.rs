//! `browser_evaluate`.

use std::time::Duration;

use foxhand_browser::Dedicated;
use foxhand_protocol::{
    Code, Error, Result,
    inspector::{OpenScriptChannel, StopScript, TakeScriptElements},
    text::one_line,
    tools::EvaluateArgs,
};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use crate::{argument::given, call::Call, render, visit::Visit};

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
    visit: &'a Visit<'a>,
    dedicated: &'a Dedicated,
    frame: u64,
    context: String,
    channel: String,
}

pub async fn evaluate(call: &Call, args: EvaluateArgs) -> Result<String> {
    if args.script.trim().is_empty() {
        return Err(Error::bad_argument("`script` is empty.", "Give an expression, such as document.title."));
    }
    let visit = call.visit(args.tab_id).await?;
    let dedicated = visit.dedicated("browser_evaluate")?;
    let node = given(args.reference).map(|reference| visit.node(&reference)).transpose()?;
    let frame = node.map_or(0, |node| node.frame);
    let channel = format!("{:016x}", getrandom::u64().map_err(Error::internal)?);
    if node.is_some() || !is_blank(&visit) {
        visit.run(OpenScriptChannel { channel: channel.clone(), node }).await?;
    }
    let context = visit.attend(dedicated.context_of(visit.tab(), frame)).await?;
    let evaluation = Evaluation { visit: &visit, dedicated, frame, context, channel };

    let outcome = match evaluation.run(&args.script).await {
        // A blank page that the extension opened has its privileges, and newer Firefoxes run no script with those.
        Err(error) if error.code == Code::Unsupported && is_blank(&visit) => {
            let load = json!({ "context": evaluation.context, "url": "about:blank", "wait": "complete" });
            visit.attend(dedicated.call("browsingContext.navigate", load)).await?;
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
            call.show_with_error(Some(render::fence(&render::page_text(&(message + &trace(&stack))))));
            Err(Error::new(Code::ScriptFailed, "The script threw.", "What it did before that has happened."))
        }
        Outcome::Left => Err(Error::new(
            Code::PageGone,
            "The page changed before the script began.",
            "Take a snapshot, and call again.",
        )),
    }
}

/// Firefox lets no extension into a blank tab, so its elements get no refs.
fn is_blank(visit: &Visit) -> bool {
    visit.url() == "about:blank"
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
        if answer["type"] == "exception" {
            answer = self.within_time(program("", script, "")).await?;
        }
        if let Some(fault) = answer["exceptionDetails"]["text"].as_str() {
            self.visit.call.show_with_error(Some(render::fence(&render::page_text(fault))));
            return Err(Error::new(Code::ScriptFailed, "The script could not be run.", "Correct it and call again."));
        }
        serde_json::from_str(answer["result"]["value"].as_str().unwrap_or_default()).map_err(|_| {
            Error::new(Code::ScriptFailed, "The script's value could not be read.", "Return something simpler.")
        })
    }

    async fn send(&self, expression: &str) -> Result<Value> {
        let target = json!({ "context": self.context });
        let params =
            json!({ "expression": expression, "target": target, "awaitPromise": true, "userActivation": true });
        self.dedicated.call("script.evaluate", params).await
    }

    async fn within_time(&self, program: String) -> Result<Value> {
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
        match self.visit.attend(race).await? {
            Some(answer) => Ok(answer),
            None => Err(self.stop().await),
        }
    }

    /// Resolves once the page stops answering. Fails once it is left, since a script that waits there never ends.
    async fn hang(&self) -> Result<()> {
        let mut first_realm = None;
        while let Ok(answer) = timeout(BUSY_TIME, self.send("0")).await {
            let realm = answer.unwrap_or_default()["realm"].take();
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
            self.visit.run(StopScript {}).await?;
            self.visit.attend(self.send("0")).await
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
        let mut controls = self.visit.run(TakeScriptElements { frame: self.frame }).await?.into_iter();
        for (index, tag) in tags.lines().enumerate() {
            let shown = controls.next().flatten().map_or_else(|| tag.into(), |control| self.visit.mention(&control));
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
