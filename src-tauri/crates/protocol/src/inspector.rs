//! The console, and what scripts need from the extension.

crate::link::commands!("InspectorCommands" {
    "inspectorPlaceholder": Placeholder => (),
});

#[derive(serde::Serialize, ts_rs::TS)]
#[ts(rename = "InspectorPlaceholder")]
pub struct Placeholder {}
