//! Carries out what the user asks for in their own Firefox: a stop, a recording or a site's rule.

use std::sync::Arc;

use foxhand_browser::Browser;
use foxhand_platform::Settings;
use foxhand_policy::sites::{Access, parse_site_for_rule};
use foxhand_protocol::{
    Result,
    link::{TellUser, Wish},
};
use tokio::sync::broadcast::error::RecvError;

use crate::{routines, runner::Runner};

/// Attends to each everyday Firefox in turn.
pub async fn attend(runner: Arc<Runner>) {
    let mut arrivals = runner.everyday.arrivals();
    arrivals.mark_changed();
    while arrivals.changed().await.is_ok() {
        if let Some(browser) = runner.everyday.browser() {
            tokio::spawn(listen(runner.clone(), browser));
        }
    }
}

async fn listen(runner: Arc<Runner>, browser: Arc<Browser>) {
    let mut wishes = browser.link.wishes();
    runner.tell_rules();
    loop {
        let wish = tokio::select! {
            wish = wishes.recv() => wish,
            _ = browser.link.closed() => return,
        };
        match wish {
            Ok(Wish::Stop { tab_id }) => runner.clients.working_in(browser.id, tab_id).iter().for_each(|it| it.stop()),
            Ok(Wish::TakeOver { tab_id }) => {
                for client in runner.clients.working_in(browser.id, tab_id) {
                    client.interrupt("The user took over: they clicked or typed in the tab.");
                }
            }
            Ok(Wish::Record { tab_id }) => {
                let (runner, browser) = (runner.clone(), browser.clone());
                tokio::spawn(async move {
                    let saved = routines::record_tab(
                        &runner,
                        browser.clone(),
                        tab_id,
                        Default::default(),
                        runner.shutdown.clone(),
                    )
                    .await;
                    let text = saved.map_or_else(|error| error.message, |told| told.lines().take(1).collect());
                    let _ = browser.link.ask(TellUser { text }, Some(tab_id)).await;
                });
            }
            Ok(Wish::Rule { site, access }) => {
                if let Err(error) = set_rule(&runner, &site, access.as_deref()) {
                    tracing::warn!(%error, "could not keep a site's rule");
                }
                runner.reload().await;
                runner.status_changed();
            }
            Err(RecvError::Lagged(_)) => {}
            Err(RecvError::Closed) => return,
        }
    }
}

fn set_rule(runner: &Runner, site: &str, name: Option<&str>) -> Result<Settings> {
    let site = parse_site_for_rule(site)?;
    Settings::update(&runner.home, |settings| match Access::ALL.into_iter().find(|it| Some(it.name()) == name) {
        Some(access) => settings.set_access(&site, access),
        None => _ = settings.sites.remove(&site),
    })
}
