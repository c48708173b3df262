//! What an action's reply shows, so that no snapshot is needed after it.

use foxhand_protocol::{
    Code, Result,
    page::{Acted, Control, Node, Outline, Settle, Start, TakeOutline},
    tools::ReplyKind,
};
use foxhand_render::{self as render, Fold, TabRefs};

use crate::{client::ClientState, tab::Tab};

pub const SNAPSHOT: TakeOutline =
    TakeOutline { scope: None, start: Start::Reader, limit: 200, max_chars: 12_000, long_page_chars: None };
/// What an ordinary reply shows of a page that even a snapshot could not hold.
const LONG_PAGE_CHARS: u32 = 4000;
const BRIEF_CHARS: u32 = 3000;
/// The part of a page that is compared. It is larger than a snapshot, since only what differs is shown.
const WINDOW: TakeOutline = TakeOutline { limit: 400, max_chars: 30_000, ..SNAPSHOT };

/// With nothing folded.
pub async fn snapshot(tab: &Tab<'_>, window: TakeOutline) -> Result<String> {
    let max_chars = window.max_chars;
    folded_snapshot(tab, window, max_chars, Fold::Nothing).await
}

async fn folded_snapshot(tab: &Tab<'_>, window: TakeOutline, max_chars: u32, fold: Fold) -> Result<String> {
    let long_page_chars = (fold == Fold::Seen).then_some(LONG_PAGE_CHARS);
    let outline = tab.read(TakeOutline { long_page_chars, ..window }).await?;
    tab.saw(&outline.page);
    let is_long = fold == Fold::Seen && outline.remaining.is_some();
    let max_chars = if is_long { LONG_PAGE_CHARS } else { max_chars };
    let ClientState { refs, menus, .. } = &mut *tab.call.client.state();
    Ok(render::snapshot(&mut TabRefs { refs, tab: tab.id }, &outline, max_chars as usize, menus, fold))
}

/// The page as it is now, in the kind of reply that the client asked for.
pub async fn page(tab: &Tab<'_>, reply: ReplyKind) -> Result<String> {
    match reply {
        ReplyKind::Main => folded_snapshot(tab, SNAPSHOT, SNAPSHOT.max_chars, Fold::Seen).await,
        ReplyKind::Page => snapshot(tab, SNAPSHOT).await,
        ReplyKind::Brief => Ok(tab.header(&tab.read(Settle {}).await?)),
    }
}

/// After a stop even a brief reply has some of the page, so that the client can go on.
pub async fn page_to_go_on_from(tab: &Tab<'_>, reply: ReplyKind) -> Result<String> {
    match reply {
        ReplyKind::Brief => folded_snapshot(tab, SNAPSHOT, BRIEF_CHARS, Fold::All).await,
        _ => page(tab, reply).await,
    }
}

/// The page before an action. With nothing to compare, the reply is a snapshot.
#[derive(Default)]
pub struct Before(Option<(Node, Outline)>);

impl Before {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub async fn around(tab: &Tab<'_>, control: &Control) -> Result<Self> {
        let node = control.node;
        Ok(Self(Some((node, tab.read(TakeOutline { start: Start::Around { node }, ..WINDOW }).await?))))
    }

    /// The new page, or how this one differs.
    pub async fn outcome(&self, tab: &Tab<'_>, acted: &Acted, reply: ReplyKind) -> Result<String> {
        let Some((node, before)) = self.0.as_ref().filter(|_| !acted.navigated) else {
            return page(tab, reply).await;
        };
        let after = tab.read(TakeOutline { start: Start::Again { node: *node }, ..WINDOW }).await?;
        if (after.page.document, &after.page.url) != (before.page.document, &before.page.url) {
            return page(tab, reply).await;
        }
        let is_whole_page = after.offset == 0 && after.remaining.is_none();
        let changes = tab.render(|refs| render::changes(refs, before, &after)).unwrap_or_else(|| {
            if acted.mutated && !is_whole_page {
                "Nothing changed in this part of the page."
            } else {
                "Nothing changed."
            }
            .into()
        });
        let is_remarkable = after.page.title != before.page.title || !after.page.pending.is_empty();
        Ok(if is_remarkable { format!("{}\n{changes}", tab.header(&after.page)) } else { changes })
    }
}

/// A dialog that an action raised is its outcome, not its failure.
pub fn or_dialog(outcome: Result<String>) -> Result<String> {
    outcome.or_else(|error| match error.code {
        Code::DialogOpen => Ok(format!("{} {}", error.message, error.next)),
        _ => Err(error),
    })
}
