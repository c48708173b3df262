//! Arguments of the tools for errands that run again, or that need the person.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::goal::FieldValue;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RoutineAction {
    List,
    Save,
    Show,
    Run,
    Wait,
    Delete,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RoutineArgs {
    pub action: RoutineAction,
    pub name: Option<String>,
    pub description: Option<String>,
    /// save: those just used become parameters
    #[serde(default)]
    pub values: Vec<FieldValue>,
    /// save: only this many steps
    #[schemars(range(min = 1))]
    pub last: Option<u32>,
    /// run: only if the user wants its paying, deleting or sending
    #[serde(default)]
    pub allow_risky: bool,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AskUserArgs {
    #[schemars(length(max = 500))]
    pub text: String,
    pub until_url: Option<String>,
    pub until_text: Option<String>,
}
