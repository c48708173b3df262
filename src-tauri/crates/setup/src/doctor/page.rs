//! The whole chain at once: a real page, in the dedicated Firefox.

use std::time::Instant;

use foxhand_platform::Home;
use foxhand_protocol::control::CallContext;
use foxhand_protocol::{Code, Error, Result};
use serde_json::json;

use super::Finding;
use crate::local_site::LocalSite;
use crate::visitor::Visitor;

const PAGE: &str = "<!doctype html><title>Foxhand doctor</title><button>All is well</button>";

pub async fn loads(home: &Home, context: CallContext) -> Result<Finding> {
    let site = LocalSite::serve(|_| Some(PAGE.as_bytes())).await?;
    let started = Instant::now();
    let visitor = Visitor::arrive(home, "doctor", context).await?;
    let reply = visitor.client.call("browser_navigate", json!({ "url": site.url() }), |_| {}).await;
    let seconds = started.elapsed().as_secs_f64();
    let left = visitor.leave().await;
    let reply = reply?;
    left?;

    if reply.text.contains("All is well") {
        return Ok(Finding::Fine(format!("The dedicated Firefox loaded and read a local page in {seconds:.1} s.")));
    }
    let what = if reply.is_error { &reply.text } else { "Firefox showed another page than the test page." };
    let next = format!("Check its proxy settings and add-ons, and the log in {}.", home.logs_dir().display());
    Err(Error::new(Code::NavigationFailed, what, next))
}
