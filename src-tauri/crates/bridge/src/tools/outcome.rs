//! What an action's reply shows, so that no snapshot is needed after it.

use foxhand_protocol::{
    Code, Result,
    page::{Acted, Control, Node, Outline, Start, TakeOutline},
};

use super::reading;
use crate::{render, visit::Visit};

/// The part of a page that is compared. It is larger than a snapshot, since only what differs is shown.
const WINDOW: TakeOutline = TakeOutline { scope: None, start: Start::Reader, limit: 400, max_chars: 30_000 };

/// The page before an action.
pub struct Before(Option<(Node, Outline)>);

impl Before {
    /// With nothing to compare, the reply is a snapshot.
    pub const UNKNOWN: Self = Self(None);

    pub async fn around(visit: &Visit<'_>, control: &Control) -> Result<Self> {
        let node = control.node;
        Ok(Self(Some((node, visit.run(TakeOutline { start: Start::Around { node }, ..WINDOW }).await?))))
    }

    /// The new page, or how this one differs.
    pub async fn outcome(&self, visit: &Visit<'_>, acted: &Acted) -> Result<String> {
        let Some((node, before)) = self.0.as_ref().filter(|_| !acted.navigated) else {
            return reading::page(visit).await;
        };
        let after = visit.run(TakeOutline { start: Start::Again { node: *node }, ..WINDOW }).await?;
        if (after.page.document, &after.page.url) != (before.page.document, &before.page.url) {
            return reading::page(visit).await;
        }
        let is_whole_page = after.offset == 0 && after.remaining.is_none();
        let changes = render::changes(visit, before, &after).unwrap_or_else(|| {
            if acted.mutated && !is_whole_page {
                "Nothing changed in this part of the page."
            } else {
                "Nothing changed."
            }
            .into()
        });
        let is_remarkable = after.page.title != before.page.title || !after.page.pending.is_empty();
        Ok(if is_remarkable { format!("{}\n{changes}", render::header(visit, &after.page)) } else { changes })
    }
}

/// A dialog that an action raised is its outcome, not its failure.
pub fn or_dialog(outcome: Result<String>) -> Result<String> {
    outcome.or_else(|error| match error.code {
        Code::DialogOpen => Ok(format!("{} {}", error.message, error.next)),
        _ => Err(error),
    })
}
