//! Every tool, declared once. Schemas, annotations, validation and the reference page derive from this table.

mod arguments;
mod data;
mod developer;
mod errands;
mod limits;
mod schema;
mod slips;
mod validate;

use std::sync::LazyLock;

pub use arguments::*;
pub use data::*;
pub use developer::*;
pub use errands::*;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::{
    Error, Result,
    goal::{GoalArgs, RankArgs},
    text::shorten,
};

/// The MCP annotations that follow from what a tool can do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Annotations {
    pub read_only_hint: bool,
    pub destructive_hint: bool,
}

const READS: Annotations = Annotations { read_only_hint: true, destructive_hint: false };
const ADDS: Annotations = Annotations { read_only_hint: false, destructive_hint: false };
const ALTERS: Annotations = Annotations { read_only_hint: false, destructive_hint: true };

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Core,
    /// Left out by `--tools core`.
    Developer,
}

/// Serialises as an entry of MCP's `tools/list`.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Declaration {
    pub name: &'static str,
    pub description: &'static str,
    pub input_schema: Map<String, Value>,
    pub annotations: Annotations,
    #[serde(skip)]
    pub group: Group,
}

macro_rules! tools {
    ($($name:literal => $variant:ident($arguments:ty), $group:ident, $annotations:ident, $description:literal;)*) => {
        /// A tool with its checked arguments.
        #[derive(Debug, Clone)]
        pub enum ToolCall {
            $($variant($arguments),)*
        }

        static DECLARATIONS: LazyLock<Vec<Declaration>> = LazyLock::new(|| {
            vec![$(Declaration {
                name: $name,
                description: $description,
                input_schema: schema::flat::<$arguments>(),
                annotations: $annotations,
                group: Group::$group,
            },)*]
        });

        fn deserialize(name: &str, arguments: Value) -> Option<serde_json::Result<ToolCall>> {
            match name {
                $($name => Some(serde_json::from_value(arguments).map(ToolCall::$variant)),)*
                _ => None,
            }
        }
    };
}

tools! {
    "browse_goal" => Goal(GoalArgs), Core, ALTERS,
    "Get somewhere in one call: follows links, searches, fills forms. To change things, use browser_batch. On \
     need_decision, act on a candidate's ref.";
    "jev_rank" => Rank(RankArgs), Core, READS,
    "Rank the page's elements for a goal, without acting.";
    "browser_status" => Status(NoArgs), Core, READS,
    "Profile, decider, tabs and kept PDFs. Starts nothing.";
    "browser_launch" => Launch(LaunchArgs), Core, ADDS,
    "Pick a profile with logins of its own. Any tool starts Firefox.";
    "browser_navigate" => Navigate(NavigateArgs), Core, ADDS,
    "Open a URL, go back or forward, or reload. Replies with the page.";
    "browser_snapshot" => Snapshot(SnapshotArgs), Core, READS,
    "The page, or a target in it, with a ref for each control.";
    "browser_act" => Act(ActArgs), Core, ALTERS,
    "One action. In every tool, a target is a ref (e12), a CSS selector, or a label, within words of its row or \
     section. set fills any field, sign_in uses a saved login. Replies with what changed. Pay, delete or send only if \
     the user wants it.";
    "browser_upload" => Upload(UploadArgs), Core, ALTERS,
    "Put local files into a file input, its button or a drop zone.";
    "browser_save" => Save(SaveArgs), Core, ADDS,
    "Save the tab's document or PDF, a link's target or a URL.";
    "browser_read" => Read(ReadArgs), Core, READS,
    "The page's text as Markdown, its HTML, or a PDF's text.";
    "browser_extract" => Extract(ExtractArgs), Core, ADDS,
    "Copy a table or list as rows, across pages. Default: the main list.";
    "browser_scroll" => Scroll(ScrollArgs), Core, READS,
    "Scroll one screen.";
    "browser_find" => Find(FindArgs), Core, READS,
    "Search the whole page. Gives refs and selectors.";
    "browser_batch" => Batch(BatchArgs), Core, ALTERS,
    "Do a whole errand in one call. Steps are as in browser_act and go on across pages, so write them unseen: \
     [{action:set,label:Stock,within:Oak Tray,text:40},{action:click,label:Save,expect:changed}]. text holds the URL \
     for open, accept or dismiss for dialog, paths for upload and save, and words for the rest.";
    "browser_routine" => Routine(RoutineArgs), Core, ALTERS,
    "Save what you did since you last opened a URL, to run it again with new values. If status is running, wait.";
    "browser_ask_user" => AskUser(AskUserArgs), Core, ADDS,
    "Have the user do something in the tab, such as a CAPTCHA, and wait.";
    "browser_wait" => Wait(WaitArgs), Core, READS,
    "Wait for text, a selector or a URL to show, or to go.";
    "browser_tabs" => Tabs(TabsArgs), Core, ALTERS,
    "List tabs, select the working tab, or close one.";
    "browser_dialog" => Dialog(DialogArgs), Core, ALTERS,
    "Answer an alert, confirm or prompt.";
    "browser_screenshot" => Screenshot(ScreenshotArgs), Core, ADDS,
    "A picture of the viewport, a target or the page, or a video.";
    "browser_close" => Close(NoArgs), Core, ALTERS,
    "Close your tabs, and Firefox if no one else uses it.";
    "browser_evaluate" => Evaluate(EvaluateArgs), Developer, ALTERS,
    "Run JavaScript in the page's own scope and get JSON back. Dedicated profile only.";
    "browser_console" => Console(ConsoleArgs), Developer, READS,
    "The current page's console messages and uncaught errors, with their source.";
    "browser_network" => Network(NetworkArgs), Developer, ADDS,
    "List the tab's requests with load timings, show one by id, write a HAR file, or mock answers.";
    "browser_storage" => Storage(StorageArgs), Developer, ALTERS,
    "Read or change the page's cookies, localStorage or sessionStorage. Dedicated profile only.";
    "browser_emulate" => Emulate(EmulateArgs), Developer, ADDS,
    "Emulate a device, place or colour scheme in this tab. Dedicated profile only.";
}

pub fn declarations() -> &'static [Declaration] {
    &DECLARATIONS
}

/// The refusal of a name that is not among the tools on offer.
pub fn unknown_tool<'a>(name: &str, offered: impl IntoIterator<Item = &'a Declaration>) -> Error {
    let names: Vec<_> = offered.into_iter().map(|tool| tool.name).collect();
    Error::bad_argument(
        format!("There is no tool named {:?}.", shorten(name, 60)),
        format!("Use one of: {}.", names.join(", ")),
    )
}

impl ToolCall {
    /// Checks the arguments against the tool's schema. A slip with one possible meaning is put right.
    pub fn parse(name: &str, mut arguments: Value) -> Result<Self> {
        let unknown = || unknown_tool(name, declarations());
        let tool = declarations().iter().find(|tool| tool.name == name).ok_or_else(unknown)?;
        validate::arguments(tool, &mut arguments)?;
        deserialize(name, arguments).ok_or_else(unknown)?.map_err(|cause| {
            Error::bad_argument(format!("An argument of {name} does not fit: {cause}."), "Correct it and call again.")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tool_list_is_small() {
        let core: Vec<_> = declarations().iter().filter(|tool| tool.group == Group::Core).collect();
        let sizes =
            [serde_json::to_string(declarations()), serde_json::to_string(&core)].map(|json| json.unwrap().len());
        assert!(sizes[0] <= 17_600 && sizes[1] <= 13_000, "{sizes:?} characters");
    }

    #[test]
    fn every_property_has_one_plain_type() {
        fn check(schema: &Map<String, Value>) {
            assert!(schema["type"].is_string(), "{schema:?}");
            assert!(!["$ref", "anyOf", "oneOf", "allOf"].iter().any(|key| schema.contains_key(*key)), "{schema:?}");
            let properties = schema.get("properties").and_then(Value::as_object).into_iter().flat_map(Map::values);
            properties.chain(schema.get("items")).for_each(|inner| check(inner.as_object().unwrap()));
        }
        declarations().iter().for_each(|tool| check(&tool.input_schema));
    }
}
