use std::path::{Path, PathBuf};
use std::process::ExitCode;

use foxhand_control::Events;
use foxhand_platform::{Home, files};
use foxhand_protocol::control::{Event, Request, Role};
use foxhand_protocol::status::{Answer, Question, Status};
use foxhand_protocol::text::one_line;
use foxhand_protocol::{Code, Error, Result};
use foxhand_setup::signing::{self, Stage};
use tokio::io::{AsyncBufReadExt, BufReader};

use super::exit_code;
use crate::CLIENT_NAME;
use crate::terminal::{BOLD, DIM, GOOD, say};

#[derive(clap::Subcommand)]
pub enum Action {
    /// Write the unsigned package, offline
    Pack { file: PathBuf },
    /// Have Mozilla sign it, with your AMO keys
    Sign,
    /// Sign it if need be, and open it in your Firefox
    Install {
        /// A package that someone else signed
        file: Option<PathBuf>,
        /// Load it unsigned, until Firefox closes
        #[arg(long, conflicts_with = "file")]
        temporary: bool,
    },
    /// Confirm the code that Firefox shows
    Pair {
        /// The code; without it, you are asked
        code: Option<String>,
    },
}

pub async fn run(action: Action, home: Home) -> Result<ExitCode> {
    match action {
        Action::Pack { file } => pack(&file)?,
        Action::Sign => say!("{GOOD}Signed:{GOOD:#} {}", sign(&home).await?.display()),
        Action::Install { temporary: true, .. } => {
            let package = signing::offer_temporarily(&home)?;
            say!("In Firefox, choose Load Temporary Add-on, and then this file:\n{}", package.display());
        }
        Action::Install { file, .. } => {
            let package = match file {
                Some(file) => file,
                None => sign(&home).await?,
            };
            say!("{}", signing::install(&home, &package)?);
            say!("Confirm its code in the app, or with `foxhand extension pair`.");
        }
        Action::Pair { code } => return pair(&home, code).await.map(exit_code),
    }
    Ok(ExitCode::SUCCESS)
}

fn pack(file: &Path) -> Result<()> {
    let file = std::path::absolute(file).map_err(|cause| files::failure("write", file, &cause))?;
    files::write_atomically(&file, &signing::pack()?)?;
    say!("Wrote {}.", file.display());
    Ok(())
}

async fn sign(home: &Home) -> Result<PathBuf> {
    let show = |stage: Stage| {
        say!("{}", stage.description());
        if stage == Stage::Signing {
            say!("{DIM}You can stop this and run it again later.{DIM:#}");
        }
    };
    signing::sign(home, show).await
}

async fn pair(home: &Home, typed: Option<String>) -> Result<bool> {
    let bridge = foxhand_control::connect_or_start(home, Role::Terminal, CLIENT_NAME).await?;
    let (status, events) = bridge.subscribe().await?;
    let (prompt, code) = match pairing_request(&status) {
        Some(request) => request,
        None => next_pairing_request(events).await?,
    };
    let matches = match typed {
        Some(typed) => {
            typed.chars().filter(char::is_ascii_alphanumeric).eq(code.chars().filter(char::is_ascii_alphanumeric))
        }
        None => {
            say!("Does Firefox show {BOLD}{}{BOLD:#}? [y/N]", one_line(&code));
            let line = BufReader::new(tokio::io::stdin()).lines().next_line().await.map_err(Error::internal)?;
            matches!(line.unwrap_or_default().trim().to_lowercase().as_str(), "y" | "yes")
        }
    };
    bridge.request(Request::Answer { prompt, answer: if matches { Answer::Once } else { Answer::Deny } }).await?;
    say!(
        "{}",
        if matches {
            "Confirmed. If Firefox asks too, confirm there."
        } else {
            "Not paired: the code was not confirmed."
        }
    );
    Ok(matches)
}

async fn next_pairing_request(mut events: Events) -> Result<(u64, String)> {
    say!("Waiting for Firefox: click Foxhand's toolbar button.");
    while let Some(event) = events.recv().await {
        if let Event::Status { status } = event
            && let Some(request) = pairing_request(&status)
        {
            return Ok(request);
        }
    }
    Err(Error::new(Code::NoBridge, "The bridge ended.", "Run this again."))
}

fn pairing_request(status: &Status) -> Option<(u64, String)> {
    status.prompts.iter().rev().find_map(|prompt| match &prompt.question {
        Question::Pair { code } => Some((prompt.id, code.clone())),
        _ => None,
    })
}
