//! What the extension sees and does in a tab. Every command that reads lets the page settle first.

mod acting;
mod control;
mod happening;
mod seeing;

pub use acting::*;
pub use control::*;
pub use happening::*;
pub use seeing::*;

crate::link::commands!("PageCommands" {
    "navigate": Navigate => PageState,
    "settle": Settle => PageState,
    "outline": TakeOutline => Outline,
    "find": Find => Found,
    "resolve": Resolve => Control,
    "read": ReadText => PageText,
    "survey": TakeSurvey => Survey,
    "screenshot": TakeScreenshot => Screenshot,
    "waitFor": WaitFor => PageState,
    "act": Act => Acted,
    "listOptions": ListOptions => Vec<String>,
    "scroll": Scroll => Scrolled,
    "upload": Upload => Acted,
    "setDialogAnswer": SetDialogAnswer => (),
});
