//! A call in words, for the log.

use foxhand_protocol::{
    text::{quote, shorten},
    tools::{BatchArgs, NavigateArgs, TabsAction, ToolCall},
};

/// It never holds what was typed. A tool may improve on it once it knows its target.
pub fn summary(tool: &ToolCall) -> String {
    let about = |doing: &str, text: Option<&String>, otherwise: &str| {
        text.map_or(otherwise.to_owned(), |text| format!("{doing} {}", quote(text)))
    };
    let summary = match tool {
        ToolCall::Goal(args) => args.goal.clone(),
        ToolCall::Rank(args) => format!("look for a way to {}", quote(&args.goal)),
        ToolCall::Navigate(args) => navigation(args),
        ToolCall::Find(args) => about("look for", args.text.as_ref().or(args.selector.as_ref()), "look for controls"),
        ToolCall::Read(args) => about("read about", args.find.as_ref(), "read the page"),
        ToolCall::Act(args) => {
            about(&args.step.action.to_string(), args.step.target.label.as_ref(), &args.step.action.to_string())
        }
        ToolCall::Batch(args) => plan(args),
        ToolCall::Upload(args) => format!("upload {}", args.paths.join(", ")),
        ToolCall::Dialog(args) => format!("{} the dialog", if args.accept { "accept" } else { "dismiss" }),
        ToolCall::Tabs(args) => match args.action {
            TabsAction::List => "list the tabs",
            TabsAction::Select => "turn to another tab",
            TabsAction::Close => "close a tab",
        }
        .into(),
        ToolCall::Routine(args) => {
            let doing = format!("{:?} the routine", args.action).to_lowercase();
            about(&doing, args.name.as_ref(), "look at the routines")
        }
        ToolCall::AskUser(args) => format!("ask you to {}", quote(&args.text)),
        ToolCall::Status(_) => "check the connection".into(),
        ToolCall::Launch(_) => "start Firefox".into(),
        ToolCall::Close(_) => "close its tabs".into(),
        ToolCall::Scroll(_) => "scroll".into(),
        ToolCall::Wait(_) => "wait for the page".into(),
        ToolCall::Snapshot(_) => "look at the page".into(),
        ToolCall::Screenshot(_) => "take a picture of the page".into(),
        ToolCall::Extract(_) => "copy a list".into(),
        ToolCall::Save(_) => "save a file".into(),
        ToolCall::Evaluate(_) => "run a script".into(),
        ToolCall::Console(_) => "read the console".into(),
        ToolCall::Network(_) => "look at the requests".into(),
        ToolCall::Storage(_) => "use cookies or storage".into(),
        ToolCall::Emulate(_) => "emulate a device".into(),
    };
    shorten(&summary, 500)
}

fn navigation(args: &NavigateArgs) -> String {
    let moves = [
        (args.back, "go back"),
        (args.forward, "go forward"),
        (args.reload, "reload the page"),
        (args.new_tab, "open a tab"),
    ];
    let other = moves.into_iter().find_map(|(is_wanted, words)| is_wanted.then_some(words));
    args.url.as_ref().map_or(other.unwrap_or("show the tab").into(), |url| format!("open {url}"))
}

/// Its last step mostly says what a plan is for.
fn plan(args: &BatchArgs) -> String {
    let count = if args.steps.len() == 1 { "1 step".to_owned() } else { format!("{} steps", args.steps.len()) };
    match args.steps.iter().rev().find_map(|step| step.step.target.label.as_ref()) {
        Some(label) => format!("take {count}, up to {}", quote(label)),
        None => format!("take {count}"),
    }
}
