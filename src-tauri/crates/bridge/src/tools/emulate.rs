//! `browser_emulate`: what one tab tells its pages about the device, the place and the network.

use std::time::Duration;

use foxhand_browser::{
    Dedicated,
    bidi::{
        AddPreloadScript, CallFunction, Command, Evaluate, NetworkConditions, SetLocale, SetNetworkConditions,
        SetTimezone, SetUserAgent, SetViewport, Target,
    },
};
use foxhand_protocol::{
    Code, Error, Result, Viewport,
    inspector::SetColorScheme,
    text::{given, quote},
    tools::{ColorScheme, EmulateArgs},
};
use foxhand_runner::{call::Call, holding::hold};
use serde::Deserialize;
use serde_json::{Value, json};

const PLACE_AT: &str = include_str!("emulate.js");
const SCHEME_LOOKS: u32 = 25;
const OBSERVE: &str = "JSON.stringify({
    width: innerWidth, height: innerHeight, pixelRatio: devicePixelRatio, userAgent: navigator.userAgent,
    locale: navigator.language, timezone: Intl.DateTimeFormat().resolvedOptions().timeZone, online: navigator.onLine,
    dark: matchMedia('(prefers-color-scheme: dark)').matches,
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
    dark: bool,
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
        if args.reset || args.color_scheme.is_some() {
            let was_dark = emulated.observe().await?.dark;
            tab.read(SetColorScheme { scheme: args.color_scheme }).await?;
            // A new scheme reaches the page with Firefox's next frames.
            for _ in 0..SCHEME_LOOKS {
                let is_dark = emulated.observe().await?.dark;
                if args
                    .color_scheme
                    .map_or(is_dark != was_dark, |wanted| is_dark == matches!(wanted, ColorScheme::Dark))
                {
                    break;
                }
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        }
        emulated.observe().await
    };
    Ok(describe(&tab.attend(work).await?, &args))
}

impl Emulated<'_> {
    /// Runs in a sandbox, so that the page cannot change the answer. `None` if it threw.
    async fn ask(&self, expression: &str) -> Result<Option<String>> {
        let target = Target::sandbox(&self.context);
        let script = Evaluate { expression: expression.into(), target, await_promise: false, user_activation: false };
        Ok(self.dedicated.call(&script).await?.text().map(str::to_owned))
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
        if_known(self.set(SetTimezone { contexts: self.contexts(), timezone: None }).await)?;
        if_known(self.set(SetLocale { contexts: self.contexts(), locale: None }).await)?;
        if_known(self.set(SetUserAgent { contexts: self.contexts(), user_agent: None }).await)?;
        if_known(self.set_offline(false).await)?;
        self.set_position(Value::Null).await?;
        let viewport = Some(self.dedicated.spec.options.viewport);
        self.set(SetViewport { context: self.context.clone(), viewport, device_pixel_ratio: Some(None) }).await
    }

    async fn apply(&self, args: &EmulateArgs) -> Result<()> {
        let EmulateArgs { timezone, locale, user_agent, .. } = args.clone();
        if timezone.is_some() {
            self.set(SetTimezone { contexts: self.contexts(), timezone }).await?;
        }
        if locale.is_some() {
            self.set(SetLocale { contexts: self.contexts(), locale }).await?;
        }
        if user_agent.is_some() {
            self.set(SetUserAgent { contexts: self.contexts(), user_agent }).await?;
        }
        if let Some(offline) = args.offline {
            self.set_offline(offline).await?;
        }
        if args.latitude.is_some() {
            self.set_position(json!({ "latitude": args.latitude, "longitude": args.longitude })).await?;
        }
        if args.width.or(args.height).is_some() {
            let now = self.observe().await?;
            let viewport =
                Viewport { width: args.width.unwrap_or(now.width), height: args.height.unwrap_or(now.height) };
            self.set(SetViewport {
                context: self.context.clone(),
                viewport: Some(Some(viewport)),
                device_pixel_ratio: None,
            })
            .await?;
        }
        if args.pixel_ratio.is_some() {
            self.set(SetViewport {
                context: self.context.clone(),
                viewport: None,
                device_pixel_ratio: Some(args.pixel_ratio),
            })
            .await?;
        }
        Ok(())
    }

    fn contexts(&self) -> [String; 1] {
        [self.context.clone()]
    }

    async fn set(&self, command: impl Command) -> Result<()> {
        self.dedicated.call(&command).await.map(drop)
    }

    async fn set_offline(&self, offline: bool) -> Result<()> {
        let network_conditions = offline.then_some(NetworkConditions::Offline);
        self.set(SetNetworkConditions { contexts: self.contexts(), network_conditions }).await
    }

    /// For this page and the tab's later ones. Such scripts run in the order they were added, so the newest holds.
    async fn set_position(&self, position: Value) -> Result<()> {
        let function_declaration = format!("() => {{\n{PLACE_AT}\nplaceAt({position}); }}");
        self.set(AddPreloadScript { function_declaration: function_declaration.clone(), contexts: self.contexts() })
            .await?;
        let target = Target::page(&self.context);
        self.set(CallFunction { function_declaration, arguments: Vec::new(), target, await_promise: false }).await
    }
}

fn describe(seen: &Observed, args: &EmulateArgs) -> String {
    let Observed { width, height, pixel_ratio, user_agent, locale, timezone, online, dark } = seen;
    let scheme = if *dark { "dark" } else { "light" };
    let network = if *online { "online" } else { "offline" };
    let mut reply = format!(
        "This tab's pages now see:\nViewport: {width}x{height} at pixel ratio {pixel_ratio}\nLocale: {locale}\n\
         Timezone: {timezone}\nUser agent: {user_agent}\nNetwork: {network}\nColour scheme: {scheme}"
    );
    if args.color_scheme.is_some() {
        reply += ", in every tab of this profile";
    }
    if let Some((latitude, longitude)) = args.latitude.zip(args.longitude) {
        reply += &format!("\nPosition: {latitude}, {longitude}");
    }
    if args.reset || args.user_agent.is_some() || args.locale.is_some() || args.timezone.is_some() {
        reply += "\nWhat the page has already loaded or drawn changes only with a reload.";
    }
    reply
}
