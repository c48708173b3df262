use std::process::ExitCode;

use foxhand_platform::Home;
use foxhand_protocol::{Error, Result};

use super::exit_code;
use crate::launch::LaunchFlags;
use crate::terminal::{plain, say};

#[derive(clap::Args)]
pub struct Args {
    /// Its name; `foxhand tools` lists them
    tool: String,
    /// Its arguments, as a JSON object
    #[arg(default_value = "{}")]
    json: String,
    #[command(flatten)]
    launch: LaunchFlags,
}

pub async fn run(args: Args, home: Home) -> Result<ExitCode> {
    let arguments = serde_json::from_str(&args.json).map_err(|cause| {
        let next = r#"Give one object in single quotes, such as '{"url": "example.com"}'."#;
        Error::bad_argument(format!("The arguments are not JSON: {cause}."), next)
    })?;
    let reply = args.launch.into_terminal_client(home)?.call(&args.tool, arguments, |_| {}).await?;
    if reply.is_error {
        eprintln!("{}", plain(&reply.text));
    } else {
        say!("{}", plain(&reply.text));
    }
    if reply.image.is_some() {
        eprintln!("A terminal cannot show the picture. Add \"path\" to save it.");
    }
    Ok(exit_code(!reply.is_error))
}
