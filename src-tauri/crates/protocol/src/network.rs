//! Captured requests, kept PDFs and saving.

crate::link::commands!("NetworkCommands" {
    "networkPlaceholder": Placeholder => (),
});

#[derive(serde::Serialize, ts_rs::TS)]
#[ts(rename = "NetworkPlaceholder")]
pub struct Placeholder {}
