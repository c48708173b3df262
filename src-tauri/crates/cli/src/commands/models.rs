use std::process::ExitCode;

use foxhand_platform::Home;
use foxhand_protocol::Result;
use foxhand_setup::models;

use crate::terminal::{DIM, GOOD, say};

#[derive(clap::Subcommand)]
pub enum Action {
    /// Fetch it from Hugging Face, or repair it
    Download,
    /// Delete it
    Remove,
}

pub async fn run(action: Action, home: Home) -> Result<ExitCode> {
    match action {
        Action::Download => download(&home).await?,
        Action::Remove => {
            models::remove(&home)?;
            say!("The language model is removed. Candidates are ordered by words alone.");
        }
    }
    Ok(ExitCode::SUCCESS)
}

async fn download(home: &Home) -> Result<()> {
    let is_new = !models::are_installed(home);
    if is_new {
        say!("Downloading {} MB. You can stop this and run it again later.", models::download_size() / 1_000_000);
    }
    let mut shown = 0;
    let show = |percent: u8| {
        if is_new && percent / 10 > shown {
            shown = percent / 10;
            say!("{DIM}{percent:>4}%{DIM:#}");
        }
    };
    models::download(home, show).await?;
    say!("{GOOD}The language model is ready{GOOD:#} in {}.", home.models_dir().display());
    Ok(())
}
