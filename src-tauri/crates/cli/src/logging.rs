//! Diagnostics. `FOXHAND_LOG` takes a level, or `target=level` pairs.

use foxhand_platform::{Home, files, variable};
use tracing::level_filters::LevelFilter;
use tracing_appender::rolling::{RollingFileAppender, Rotation};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

const KEPT_DAYS: usize = 7;

/// Only Foxhand's own crates are heard: libraries log whole messages, with keys and page text in them.
fn filter(usual: LevelFilter) -> Targets {
    let asked: Targets = variable("FOXHAND_LOG").and_then(|text| text.parse().ok()).unwrap_or_default();
    Targets::new()
        .with_target("foxhand", asked.default_level().unwrap_or(usual))
        .with_targets(asked.into_iter().filter(|(target, _)| target.starts_with("foxhand")))
}

pub fn to_stderr() {
    let terminal = fmt::layer().with_ansi(false).with_writer(std::io::stderr);
    tracing_subscriber::registry().with(filter(LevelFilter::ERROR)).with(terminal).init();
}

/// A file a day in the home's logs folder. Without one, the bridge runs all the same.
pub fn to_file(home: &Home, also_stderr: bool) {
    let daily =
        RollingFileAppender::builder().rotation(Rotation::DAILY).filename_prefix("bridge").filename_suffix("log");
    let appender = files::create_private_dir(&home.logs_dir())
        .ok()
        .and_then(|()| daily.max_log_files(KEPT_DAYS).build(home.logs_dir()).ok());
    let file = appender.map(|appender| fmt::layer().with_ansi(false).log_internal_errors(false).with_writer(appender));
    let terminal =
        also_stderr.then(|| fmt::layer().with_ansi(false).log_internal_errors(false).with_writer(std::io::stderr));
    tracing_subscriber::registry().with(filter(LevelFilter::INFO)).with(file).with(terminal).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
}
