//! `browser_emulate`: what one tab tells its pages about the device, the place and the network.

use foxhand_browser::Dedicated;
use foxhand_protocol::{
    Code, Error, Result,
    text::{given, quote},
    tools::EmulateArgs,
};
use foxhand_runner::{call::Call, holding::hold};
use serde::Deserialize;
use serde_json::{Value, json};

const PLACE_AT: &str = include_str!("emulate.js");
const TEXT_OVERRIDES: [(&str, &str); 3] =
    [("setTimezoneOverride", "timezone"), ("setLocaleOverride", "locale"), ("setUserAgentOverride", "userAgent")];
const OBSERVE: &str = "JSON.stringify({
    width: innerWidth, height: innerHeight, pixelRatio: devicePixelRatio, userAgent: navigator.userAgent,
    locale: navigator.language, timezone: Intl.DateTimeFormat().resolvedOptions().timeZone, online: navigator.onLine,
})";

/// What the page sees.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Observed {
    width: u32,
    height: u32,
    pixel_ratio: f64,
    user_agent: String,
    locale: String,
    timezone: String,
    online: bool,
}

struct Emulated<'a> {
    dedicated: &'a Dedicated,
    context: String,
}

pub async fn emulate(call: &Call, mut args: EmulateArgs) -> Result<String> {
    for text in [&mut args.user_agent, &mut args.locale, &mut args.timezone] {
        *text = given(text.take());
    }
    if args.latitude.is_some() != args.longitude.is_some() {
        return Err(Error::bad_argument("A position needs `latitude` and `longitude`.", "Give both."));
    }
    if args.user_agent.as_ref().is_some_and(|agent| agent.contains(char::is_control)) {
        return Err(Error::bad_argument("`userAgent` holds a control character.", "Give it as one line of text."));
    }
    let tab = hold(call, args.tab_id).await?;
    let dedicated = tab.dedicated("browser_emulate")?;
    let work = async {
        let emulated = Emulated { dedicated, context: dedicated.context_of(tab.id, 0).await? };
        emulated.check_names(&args).await?;
        if args.reset {
            emulated.reset().await?;
        }
        emulated.apply(&args).await?;
        emulated.observe().await
    };
    Ok(describe(&tab.attend(work).await?, &args))
}

impl Emulated<'_> {
    /// Runs in a sandbox, so that the page cannot change the answer. `None` if it threw.
    async fn ask(&self, expression: &str) -> Result<Option<String>> {
        let target = json!({ "context": self.context, "sandbox": "foxhand" });
        let params = json!({ "expression": expression, "target": target, "awaitPromise": false });
        Ok(self.dedicated.call("script.evaluate", params).await?["result"]["value"].as_str().map(str::to_owned))
    }

    async fn observe(&self) -> Result<Observed> {
        serde_json::from_str(&self.ask(OBSERVE).await?.unwrap_or_default()).map_err(Error::internal)
    }

    /// Comes before any change, so that a call with a wrong name changes nothing.
    async fn check_names(&self, args: &EmulateArgs) -> Result<()> {
        let names = [
            ("locale", &args.locale, "new Intl.Locale(name)", "fr-FR"),
            ("timezone", &args.timezone, "Intl.DateTimeFormat('en', { timeZone: name })", "Europe/Paris"),
        ];
        for (argument, name, trial, example) in names {
            let Some(name) = name else { continue };
            if self.ask(&format!("(name => String({trial}))({})", json!(name))).await?.is_none() {
                let message = format!("Firefox knows no `{argument}` {}.", quote(name));
                return Err(Error::new(Code::BadArgument, message, format!("Give one such as {example}.")));
            }
        }
        Ok(())
    }

    async fn reset(&self) -> Result<()> {
        // What an older Firefox cannot emulate, it need not undo.
        let if_known = |undone: Result<()>| {
            undone.or_else(|error| if error.code == Code::Unsupported { Ok(()) } else { Err(error) })
        };
        for (command, name) in TEXT_OVERRIDES {
            if_known(self.set(command, name, &Value::Null).await)?;
        }
        if_known(self.set_offline(false).await)?;
        self.set_position(Value::Null).await?;
        self.set_viewport(json!({ "viewport": self.dedicated.spec.options.viewport, "devicePixelRatio": null })).await
    }

    async fn apply(&self, args: &EmulateArgs) -> Result<()> {
        for ((command, name), text) in TEXT_OVERRIDES.into_iter().zip([&args.timezone, &args.locale, &args.user_agent])
        {
            if text.is_some() {
                self.set(command, name, &json!(text)).await?;
            }
        }
        if let Some(offline) = args.offline {
            self.set_offline(offline).await?;
        }
        if args.latitude.is_some() {
            self.set_position(json!({ "latitude": args.latitude, "longitude": args.longitude })).await?;
        }
        if args.width.or(args.height).is_some() {
            let now = self.observe().await?;
            let (width, height) = (args.width.unwrap_or(now.width), args.height.unwrap_or(now.height));
            self.set_viewport(json!({ "viewport": { "width": width, "height": height } })).await?;
        }
        if let Some(ratio) = args.pixel_ratio {
            self.set_viewport(json!({ "devicePixelRatio": ratio })).await?;
        }
        Ok(())
    }

    async fn set(&self, command: &str, name: &str, value: &Value) -> Result<()> {
        self.dedicated
            .call(&format!("emulation.{command}"), json!({ name: value, "contexts": [self.context] }))
            .await
            .map(drop)
    }

    async fn set_offline(&self, offline: bool) -> Result<()> {
        self.set("setNetworkConditions", "networkConditions", &json!(offline.then(|| json!({ "type": "offline" }))))
            .await
    }

    /// For this page and the tab's later ones. Such scripts run in the order they were added, so the newest holds.
    async fn set_position(&self, position: Value) -> Result<()> {
        let function = format!("() => {{\n{PLACE_AT}\nplaceAt({position}); }}");
        let later = json!({ "functionDeclaration": function, "contexts": [self.context] });
        self.dedicated.call("script.addPreloadScript", later).await?;
        let now =
            json!({ "functionDeclaration": function, "target": { "context": self.context }, "awaitPromise": false });
        self.dedicated.call("script.callFunction", now).await.map(drop)
    }

    async fn set_viewport(&self, mut params: Value) -> Result<()> {
        params["context"] = self.context.as_str().into();
        self.dedicated.call("browsingContext.setViewport", params).await.map(drop)
    }
}

fn describe(seen: &Observed, args: &EmulateArgs) -> String {
    let Observed { width, height, pixel_ratio, user_agent, locale, timezone, online } = seen;
    let network = if *online { "online" } else { "offline" };
    let mut reply = format!(
        "This tab's pages now see:\nViewport: {width}x{height} at pixel ratio {pixel_ratio}\nLocale: {locale}\n\
         Timezone: {timezone}\nUser agent: {user_agent}\nNetwork: {network}"
    );
    if let Some((latitude, longitude)) = args.latitude.zip(args.longitude) {
        reply += &format!("\nPosition: {latitude}, {longitude}");
    }
    if args.reset || args.user_agent.is_some() || args.locale.is_some() || args.timezone.is_some() {
        reply += "\nWhat the page has already loaded or drawn changes only with a reload.";
    }
    reply
}
