use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use foxhand_protocol::Result;

#[derive(clap::Args)]
pub struct Args {
    /// Where to note Firefox's process id and start time
    #[arg(long)]
    record: Option<PathBuf>,
    firefox: PathBuf,
    arguments: Vec<OsString>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    foxhand_platform::process::supervise(&args.firefox, &args.arguments, args.record.as_deref())
}
