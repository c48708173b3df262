//! MCP resources. Reading one is a call of a tool, so the same rules and masking hold.

use foxhand_platform::Home;
use foxhand_protocol::tools::Declaration;
use foxhand_routine::store;
use rmcp::model::Resource;
use serde_json::{Value, json};
use url::Url;

/// The name, the tool and the description.
const OF_THE_TAB: [(&str, &str, &str); 3] = [
    ("page", "browser_snapshot", "A snapshot of the working tab"),
    ("console", "browser_console", "The working tab's console messages"),
    ("requests", "browser_network", "The working tab's requests"),
];

pub struct Offer {
    pub resource: Resource,
    pub tool: &'static str,
    pub arguments: Value,
}

/// Those whose tool is among `tools`.
pub fn offers(home: &Home, tools: &[&Declaration]) -> Vec<Offer> {
    let offer = |uri: String, name: &str, description: &str, tool, arguments| {
        let resource = Resource::new(uri, name).with_description(description).with_mime_type("text/plain");
        Offer { resource, tool, arguments }
    };
    let of_tab = OF_THE_TAB.map(|(name, tool, about)| offer(format!("foxhand://{name}"), name, about, tool, json!({})));
    let routines = store::names(home).into_iter().filter_map(|name| {
        let mut uri = Url::parse("foxhand://routines").ok()?;
        uri.path_segments_mut().ok()?.push(&name);
        Some(offer(uri.into(), &name, "A saved routine", "browser_routine", json!({ "action": "show", "name": name })))
    });
    of_tab.into_iter().chain(routines).filter(|offer| tools.iter().any(|tool| tool.name == offer.tool)).collect()
}
