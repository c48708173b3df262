//! Runs the language model in a process of its own, so that the bridge stays small and a stop ends the work.

use std::{
    io::{stdin, stdout},
    process::ExitCode,
    time::Duration,
};

use foxhand_meaning::{Comparison, damaged, is_installed};
use foxhand_pilot::LanguageModel;
use foxhand_platform::Home;
use foxhand_protocol::{Code, Error, Result};
use futures_util::future::BoxFuture;

use crate::subprocess;

const LONGEST: Duration = Duration::from_secs(15);

pub struct Subprocess<'a> {
    pub home: &'a Home,
}

impl LanguageModel for Subprocess<'_> {
    fn compare(&self, comparison: Comparison) -> BoxFuture<'_, Result<Option<Vec<f32>>>> {
        Box::pin(compare(self.home, comparison))
    }
}

async fn compare(home: &Home, comparison: Comparison) -> Result<Option<Vec<f32>>> {
    if !is_installed(&home.models_dir()) {
        return Ok(None);
    }
    let request = serde_json::to_vec(&comparison).map_err(Error::internal)?;
    let too_slow = |_| Error::new(Code::Timeout, "The language model took too long.", "The machine may be busy.");
    let reply = tokio::time::timeout(LONGEST, subprocess::ask("likeness", &[&request])).await.map_err(too_slow)??;
    serde_json::from_slice(&reply).unwrap_or_else(|_| Err(damaged("its process ended early"))).map(Some)
}

/// The body of `foxhand likeness`: a comparison on standard input, and its outcome on standard output, both in JSON.
pub fn likeness_main() -> ExitCode {
    let comparison = serde_json::from_reader(stdin().lock()).map_err(Error::internal);
    let outcome = comparison.and_then(|comparison: Comparison| comparison.likeness(&Home::from_env()?.models_dir()));
    serde_json::to_writer(stdout().lock(), &outcome).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
