//! What the extension sees and does in a tab. Every command that reads lets the page settle first.

mod acting;
mod control;
mod happening;
mod locating;
mod rows;
mod seeing;

pub use acting::*;
pub use control::*;
pub use happening::*;
pub use locating::*;
pub use rows::*;
pub use seeing::*;

crate::link::commands!("PageCommands" {
    "navigate": Navigate => PageState,
    "settle": Settle => PageState,
    "outline": TakeOutline => Outline,
    "find": Find => Found,
    "seek": Seek => Sought,
    "passages": FindPassages => Passages,
    "locate": Locate => Located,
    "read": ReadText => PageText,
    "rows": ReadRows => Option<Rows>,
    "findPageLink": FindPageLink => PageLink,
    "turnPage": TurnPage => Option<Vec<Vec<Field>>>,
    "survey": TakeSurvey => Survey,
    "screenshot": TakeScreenshot => Screenshot,
    "waitFor": WaitFor => PageState,
    "act": Act => Acted,
    "scroll": Scroll => Scrolled,
    "setDialogAnswer": SetDialogAnswer => (),
});

crate::link::queries!(
    Settle,
    TakeOutline,
    Find,
    Seek,
    FindPassages,
    Locate,
    ReadText,
    ReadRows,
    FindPageLink,
    TakeSurvey,
    TakeScreenshot,
    WaitFor
);
