use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;

use foxhand_control::connect_or_start;
use foxhand_platform::{Home, paths::save_new};
use foxhand_protocol::control::{Request, Response, Role, WantedRecording};
use foxhand_protocol::goal::FieldValue;
use foxhand_protocol::text::one_line;
use foxhand_protocol::{Error, Result};
use foxhand_routine::{Routine, in_words, store};

use super::exit_code;
use super::goal::{conclude, field_value};
use super::routine_rows::{self, Run};
use crate::CLIENT_NAME;
use crate::launch::LaunchFlags;
use crate::terminal::{BAD, BOLD, DIM, plain, say};

#[derive(clap::Subcommand)]
pub enum Action {
    /// Show the routines and their parameters
    List,
    /// Show a routine's steps, and where its file is
    Show { name: String },
    /// Run a routine, once or for each row of a CSV file
    Run(Box<RunArgs>),
    /// Make a routine of what you click and type in one tab
    Record(Box<RecordArgs>),
    /// Write a routine's file to FILE, or to standard output
    Export { name: String, file: Option<PathBuf> },
    /// Add a routine from its file
    Import {
        file: PathBuf,
        /// Default: the file's name
        #[arg(long)]
        name: Option<String>,
    },
    /// Delete a routine, and keep a copy among the backups
    Delete { name: String },
}

#[derive(clap::Args)]
pub struct RunArgs {
    name: String,
    /// A parameter's value (repeatable)
    #[arg(long = "value", value_name = "NAME=VALUE", value_parser = field_value)]
    values: Vec<FieldValue>,
    /// Run it for each row; the headings name the parameters
    #[arg(long, value_name = "FILE.csv")]
    input: Option<PathBuf>,
    /// Run the row on this line again, though it may have been sent (repeatable)
    #[arg(long, value_name = "LINE", requires = "input")]
    redo: Vec<u64>,
    /// Run every row, also those that an earlier run has done
    #[arg(long, requires = "input")]
    again: bool,
    /// Allow its paying, deleting, sending and the like
    #[arg(long)]
    allow_risky: bool,
    /// Print the result as JSON; with --input, a line for each row
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    launch: LaunchFlags,
}

#[derive(clap::Args)]
pub struct RecordArgs {
    name: String,
    /// The page to begin on. Default: the tab in front
    #[arg(long)]
    url: Option<String>,
    /// A value that you will use, to become a parameter (repeatable). Default: every text that you type
    #[arg(long = "value", value_name = "NAME=VALUE", value_parser = field_value)]
    values: Vec<FieldValue>,
    /// Keep what you type as it is
    #[arg(long, conflicts_with = "values")]
    no_parameters: bool,
    #[command(flatten)]
    launch: LaunchFlags,
}

pub async fn run(action: Action, home: Home) -> Result<ExitCode> {
    match action {
        Action::Run(args) => return run_it(*args, home).await,
        Action::Record(args) => record(*args, &home).await?,
        Action::List => list(&home),
        Action::Show { name } => {
            let ((name, path), routine) = (store::find(&home, &name)?, store::load(&home, &name)?);
            show_heading(&name, &routine);
            for (number, line) in (usize::from(routine.url.is_none())..).zip(in_words(&routine)) {
                say!("{DIM}{:>3}{DIM:#} {line}", if number == 0 { String::new() } else { number.to_string() });
            }
            say!("{DIM}{}{DIM:#}", path.display());
        }
        Action::Export { name, file: None } => say!("{}", plain(store::text(&home, &name)?.trim_end())),
        Action::Export { name, file: Some(file) } => {
            let file = if file.is_dir() { file.join(format!("{}.toml", store::find(&home, &name)?.0)) } else { file };
            let file = std::path::absolute(file).map_err(Error::internal)?;
            say!("Wrote {}.", save_new(&file, store::text(&home, &name)?.as_bytes())?.display());
        }
        Action::Import { file, name } => say!(
            "Imported the routine {}. Read its steps before you run it.",
            store::import(&home, &file, name.as_deref())?
        ),
        Action::Delete { name } => say!("Deleted it. A copy is kept as {}.", store::delete(&home, &name)?.display()),
    }
    Ok(ExitCode::SUCCESS)
}

fn list(home: &Home) {
    let names = store::names(home);
    if names.is_empty() {
        say!("No routine is saved. Ask Claude to save an errand, or use `foxhand routine record`.");
    }
    for name in names {
        match store::load(home, &name) {
            Ok(routine) => show_heading(&name, &routine),
            Err(error) => say!("{BOLD}{name}{BOLD:#} {BAD}cannot be run.{BAD:#} {}", one_line(&error.message)),
        }
    }
}

fn show_heading(name: &str, routine: &Routine) {
    say!("{BOLD}{name}{BOLD:#} ({}) {}", routine.parameters.join(", "), one_line(&routine.description));
}

async fn run_it(args: RunArgs, home: Home) -> Result<ExitCode> {
    let ((name, _), routine) = (store::find(&home, &args.name)?, store::load(&home, &args.name)?);
    let run = Run { home, name, context: args.launch.into_context()?, allow_risky: args.allow_risky, json: args.json };
    if let Some(file) = &args.input {
        let is_redone = |line| args.again || args.redo.contains(&line);
        return routine_rows::run(&run, &routine, file, &args.values, is_redone).await.map(exit_code);
    }
    routine.filled(&args.values)?;
    conclude(run.once(&args.values, None).await?, args.json)
}

async fn record(args: RecordArgs, home: &Home) -> Result<()> {
    let values = Some(args.values).filter(|values| args.no_parameters || !values.is_empty());
    let wanted = WantedRecording { name: Some(args.name), url: args.url, values };
    let context = Box::new(args.launch.into_context()?);
    let bridge = connect_or_start(home, Role::Terminal, CLIENT_NAME).await?;
    eprintln!("Do the errand in Firefox once it says that it is recording. Then press Stop there, or Enter here.");
    let stop = async {
        let enter = tokio::task::spawn_blocking(|| {
            std::io::stdin().read_line(&mut String::new()).is_ok_and(|read| read > 0 || std::io::stdin().is_terminal())
        });
        tokio::select! { Ok(true) = enter => {}, _ = tokio::signal::ctrl_c() => {} }
        bridge.request(Request::StopRecording).await?;
        std::future::pending().await
    };
    let saved = tokio::select! { saved = bridge.request(Request::Record { wanted, context }) => saved, failure = stop => failure };
    if let Response::Reply(reply) = saved? {
        say!("{}", plain(&reply.text));
    }
    Ok(())
}
