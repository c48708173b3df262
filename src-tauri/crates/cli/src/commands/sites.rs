use std::process::ExitCode;

use foxhand_platform::{Home, Settings};
use foxhand_policy::sites::{Access, parse_site, parse_site_for_rule};
use foxhand_protocol::Result;
use foxhand_protocol::control::Request;

use super::tell_bridge_if_running;
use crate::terminal::{DIM, say};

#[derive(clap::Subcommand)]
pub enum Action {
    /// Show every rule
    List,
    /// Let Claude use a site in the everyday Firefox
    Allow { site: String },
    /// Allow a site, but send nothing about it to a remote decider
    Private { site: String },
    /// Keep Claude off a site, in every profile
    Block { site: String },
    /// Remove a site's rule
    Forget { site: String },
}

pub async fn run(action: Action, home: Home) -> Result<ExitCode> {
    let (typed, access, state) = match action {
        Action::List => return list(&home),
        Action::Allow { site } => (site, Some(Access::Allow), "is allowed"),
        Action::Private { site } => (site, Some(Access::Private), "is allowed, with the built-in decider only"),
        Action::Block { site } => (site, Some(Access::Block), "is blocked"),
        Action::Forget { site } => (site, None, "has no rule"),
    };
    let site = if access.is_some() { parse_site_for_rule(&typed) } else { parse_site(&typed) }?;
    Settings::update(&home, |settings| match access {
        Some(access) => settings.set_access(&site, access),
        None => _ = settings.sites.remove(&site),
    })?;
    tell_bridge_if_running(&home, Request::Reload).await?;
    say!("{site} {state}.");
    Ok(ExitCode::SUCCESS)
}

fn list(home: &Home) -> Result<ExitCode> {
    let settings = Settings::load(home)?;
    for (site, rule) in &settings.sites {
        let remark = if rule.ask_before_sensitive { "" } else { " (sensitive actions need no approval)" };
        say!("{:<8} {site}{remark}", rule.access.name());
    }
    let rest = if settings.allow_all_sites { "is allowed" } else { "needs your consent" };
    say!("{DIM}In the everyday Firefox, a site with no rule {rest}.{DIM:#}");
    Ok(ExitCode::SUCCESS)
}
