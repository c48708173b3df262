//! A short stay in the dedicated Firefox, for the demo and the doctor.

use foxhand_control::Client;
use foxhand_platform::{Home, Settings};
use foxhand_protocol::control::{CallContext, Request, Role};
use foxhand_protocol::{EVERYDAY_PROFILE, Result};
use serde_json::json;

pub struct Visitor {
    pub client: Client,
    /// Whether Firefox has a window to watch.
    pub is_visible: bool,
    started_firefox: bool,
}

impl Visitor {
    /// Starts Firefox if it does not run.
    pub async fn arrive(home: &Home, name: &str, mut context: CallContext) -> Result<Self> {
        // Naming a profile keeps the visit out of the everyday Firefox.
        context.launch.profile.get_or_insert(Settings::load(home)?.profile);
        let client = Client::new(home.clone(), Role::Mcp, name, context.clone());
        let bridge = client.connection().await?;
        let before = bridge.status().await?.browsers.len();
        bridge.request(Request::StartFirefox { context: Box::new(context) }).await?;
        let browsers = bridge.status().await?.browsers;
        let is_visible = browsers.iter().any(|browser| browser.profile != EVERYDAY_PROFILE && !browser.headless);
        Ok(Self { client, is_visible, started_firefox: browsers.len() > before })
    }

    /// Leaves Firefox as it was found: the user may be signing in to a site in it. The tab goes with the client.
    pub async fn leave(self) -> Result<()> {
        if self.started_firefox {
            self.client.call("browser_close", json!({}), |_| {}).await?;
        }
        Ok(())
    }
}
