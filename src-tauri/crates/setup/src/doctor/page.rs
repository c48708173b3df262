//! The whole chain at once: a real page, in the dedicated Firefox.

use std::time::Instant;

use foxhand_control::Client;
use foxhand_platform::{Home, Settings};
use foxhand_protocol::control::{CallContext, Role};
use foxhand_protocol::{Code, Error, Result};
use serde_json::json;

use super::Finding;
use crate::local_site::LocalSite;

const PAGE: &str = "<!doctype html><title>Foxhand doctor</title><button>All is well</button>";

pub async fn loads(home: &Home, mut context: CallContext, settings: &Settings) -> Result<Finding> {
    let site = LocalSite::serve(|_| Some(PAGE.as_bytes())).await?;
    // Naming a profile keeps this out of the everyday Firefox.
    context.launch.profile.get_or_insert_with(|| settings.profile.clone());
    let client = Client::new(home.clone(), Role::Mcp, "doctor", context);
    let started = Instant::now();
    let reply = client.call("browser_navigate", json!({ "url": site.url(), "newTab": true }), |_| {}).await?;
    let seconds = started.elapsed().as_secs_f64();
    client.call("browser_close", json!({}), |_| {}).await?;

    let next = format!("If that does not help, look at the log in {}.", home.logs_dir().display());
    match reply.text.contains("All is well") {
        true => Ok(Finding::Fine(format!("The dedicated Firefox loaded and read a local page in {seconds:.1} s."))),
        false if reply.is_error => Err(Error::new(Code::NoBrowser, reply.text, next)),
        false => Err(Error::new(
            Code::NavigationFailed,
            "Firefox showed another page than the test page.",
            "Check its proxy settings and add-ons.",
        )),
    }
}
