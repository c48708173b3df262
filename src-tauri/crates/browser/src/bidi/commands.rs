//! The BiDi commands that Foxhand sends, under the standard's names.

use foxhand_protocol::Viewport;
use serde::{
    Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::Value;

use super::types::*;

pub trait Command: Serialize + Sync {
    const METHOD: &'static str;
    type Reply: DeserializeOwned + Send;
}

/// A member after `;` is optional, and left out when `None`. Before it, `None` is sent as null.
macro_rules! commands {
    ($($method:literal => $name:ident { $($field:ident: $type:ty),* $(; $($optional:ident: $inner:ty),*)? } -> $reply:ty;)*) => {$(
        #[derive(Debug, Clone, Serialize)]
        #[serde(rename_all = "camelCase")]
        pub struct $name {
            $(pub $field: $type,)*
            $($(#[serde(skip_serializing_if = "Option::is_none")] pub $optional: Option<$inner>,)*)?
        }

        impl Command for $name {
            const METHOD: &'static str = $method;
            type Reply = $reply;
        }
    )*};
}

commands! {
    "browser.close" => CloseBrowser {} -> IgnoredAny;
    "browsingContext.close" => Close { context: String } -> IgnoredAny;
    "browsingContext.create" => Create { r#type: &'static str; reference_context: String } -> Created;
    "browsingContext.getTree" => GetTree { ; root: String } -> Tree;
    "browsingContext.handleUserPrompt" => HandleUserPrompt { context: String, accept: bool; user_text: String } -> IgnoredAny;
    "browsingContext.navigate" => Navigate { context: String, url: String, wait: &'static str } -> IgnoredAny;
    "browsingContext.print" => Print { context: String, background: bool } -> Printed;
    "browsingContext.setViewport" => SetViewport {
        context: String; viewport: Option<Viewport>, device_pixel_ratio: Option<f64>
    } -> IgnoredAny;
    "browsingContext.setViewport" => SetViewports { user_contexts: [&'static str; 1], viewport: Viewport } -> IgnoredAny;
    "emulation.setLocaleOverride" => SetLocale { contexts: [String; 1], locale: Option<String> } -> IgnoredAny;
    "emulation.setNetworkConditions" => SetNetworkConditions {
        contexts: [String; 1], network_conditions: Option<NetworkConditions>
    } -> IgnoredAny;
    "emulation.setTimezoneOverride" => SetTimezone { contexts: [String; 1], timezone: Option<String> } -> IgnoredAny;
    "emulation.setUserAgentOverride" => SetUserAgent { contexts: [String; 1], user_agent: Option<String> } -> IgnoredAny;
    // The extension composes the actions.
    "input.performActions" => PerformActions { context: String, actions: Value } -> IgnoredAny;
    "network.addIntercept" => AddIntercept { contexts: [String; 1], phases: [&'static str; 1] } -> Intercept;
    "network.continueRequest" => ContinueRequest { request: String } -> IgnoredAny;
    "network.failRequest" => FailRequest { request: String } -> IgnoredAny;
    "network.provideResponse" => ProvideResponse {
        request: String, status_code: u16, headers: Vec<Header>, body: Text
    } -> IgnoredAny;
    "network.removeIntercept" => RemoveIntercept { intercept: String } -> IgnoredAny;
    "script.addPreloadScript" => AddPreloadScript { function_declaration: String, contexts: [String; 1] } -> IgnoredAny;
    "script.callFunction" => CallFunction {
        function_declaration: String, arguments: Vec<Text>, target: Target, await_promise: bool
    } -> Evaluated;
    "script.evaluate" => Evaluate { expression: String, target: Target, await_promise: bool, user_activation: bool } -> Evaluated;
    "session.end" => EndSession {} -> IgnoredAny;
    "session.new" => NewSession { capabilities: Capabilities } -> IgnoredAny;
    "session.subscribe" => Subscribe { events: &'static [&'static str]; contexts: [String; 1] } -> Subscription;
    "session.unsubscribe" => Unsubscribe { subscriptions: [String; 1] } -> IgnoredAny;
    "storage.deleteCookies" => DeleteCookies { filter: Cookie, partition: Partition } -> IgnoredAny;
    "storage.getCookies" => GetCookies { partition: Partition } -> Cookies;
    "storage.setCookie" => SetCookie { cookie: Cookie } -> IgnoredAny;
    "webExtension.install" => InstallExtension { extension_data: ExtensionData } -> Installed;
    "webExtension.uninstall" => UninstallExtension { extension: String } -> IgnoredAny;
}
