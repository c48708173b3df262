//! Follows a list over its pages, and says why it stopped.

use std::{
    collections::HashSet,
    hash::{BuildHasher, RandomState},
    time::Duration,
};

use foxhand_policy::{address::Address, facts::ControlFacts};
use foxhand_protocol::{
    Code, Error,
    page::{Advance, Control, Field, FindPageLink, Locator, PageLink, PageState, ReadRows, Rows, Sent},
    step::{Allowance, Step, Verb},
    text::shorten,
};
use tokio::time::{Instant, timeout_at};

use crate::{step, tab::Tab};

/// The end of a call's time, which is kept for writing the rows.
const RESERVE: Duration = Duration::from_secs(3);
/// How many screens of a pane may go by without a new row.
const MOST_BLANK_SCREENS: u32 = 3;

#[derive(Clone, Copy)]
pub struct Limits {
    pub pages: u32,
    /// Of all the rows' text.
    pub bytes: usize,
}

#[derive(Default)]
pub struct Gathered {
    pub rows: Vec<Vec<Field>>,
    pub pages: u32,
    /// Why there are no more rows, and how to go on.
    pub ending: String,
}

enum Stop {
    End,
    PageLimit,
    Full,
    OutOfTime,
    /// The control that stands under the list may not be one that only shows more.
    Unsure,
    NothingNew,
    NoList,
    /// The page at this address was left before its rows were read.
    Skipped(String, Option<Error>),
    Failed(Error),
}

struct Paging {
    gathered: Gathered,
    /// The last answer, without its rows.
    at: Rows,
    /// Where the rows that the page now shows begin.
    shown_from: usize,
    bytes: usize,
    hasher: RandomState,
    seen_pages: HashSet<u64>,
    blank_screens: u32,
    /// Whether the tab has been sent on from the page that `at` describes.
    has_left: bool,
}

/// Whatever stops it, the rows so far are kept.
pub async fn gather(tab: &mut Tab<'_>, mut first: Rows, limits: Limits) -> Gathered {
    tab.saw(&first.page);
    let rows = std::mem::take(&mut first.rows);
    let mut paging = Paging {
        gathered: Gathered { pages: 1, ..Gathered::default() },
        at: first,
        shown_from: 0,
        bytes: 0,
        hasher: RandomState::new(),
        seen_pages: HashSet::new(),
        blank_screens: 0,
        has_left: false,
    };
    paging.seen_pages.insert(paging.hasher.hash_one(&rows));
    paging.keep(rows);
    let deadline = tab.call.deadline - RESERVE;
    let stop = loop {
        match timeout_at(deadline, Box::pin(paging.advance(tab, limits, deadline))).await {
            Ok(Ok(())) => {}
            Ok(Err(stop)) => break stop,
            Err(_) => break Stop::OutOfTime,
        }
    };
    paging.gathered.ending = paging.explain(tab, stop);
    paging.gathered
}

impl Paging {
    fn keep(&mut self, rows: Vec<Vec<Field>>) {
        self.bytes += rows.iter().flatten().map(|field| field.text.len() + 3).sum::<usize>();
        self.gathered.rows.extend(rows);
    }

    async fn advance(&mut self, tab: &mut Tab<'_>, limits: Limits, deadline: Instant) -> Result<(), Stop> {
        let is_drawing = self.at.has_undrawn && self.blank_screens < MOST_BLANK_SCREENS;
        let next = self.at.next.clone().filter(|_| self.at.is_next_sure);
        let is_last = !is_drawing && self.at.is_next_sure && next.is_none();
        match () {
            () if is_last => return Err(Stop::End),
            () if !is_drawing && self.gathered.pages >= limits.pages => return Err(Stop::PageLimit),
            () if self.bytes > limits.bytes => return Err(Stop::Full),
            () if is_late(deadline) => return Err(Stop::OutOfTime),
            () => {}
        }
        match next {
            Some(next) => self.press(tab, &next, limits, deadline).await,
            None => self.scroll(tab, limits).await,
        }
    }

    async fn read(&mut self, tab: &Tab<'_>, after: Advance) -> Result<Vec<Vec<Field>>, Stop> {
        let request = ReadRows { mark: Some(self.at.mark.clone()), frame: self.at.frame, after, ..ReadRows::default() };
        self.at = tab.read(request).await.map_err(Stop::Failed)?.ok_or(Stop::NoList)?;
        self.has_left = false;
        tab.saw(&self.at.page);
        Ok(std::mem::take(&mut self.at.rows))
    }

    async fn press(
        &mut self,
        tab: &mut Tab<'_>,
        next: &Control,
        limits: Limits,
        deadline: Instant,
    ) -> Result<(), Stop> {
        let click = Step::new(Verb::click(), Some(Locator::from(next)));
        let click = Step { allows: Allowance::Moving, follows_tabs: false, ..click };
        self.has_left = true;
        let outcome = step::run(tab, &click).await;
        if let Some(error) = outcome.error {
            self.has_left = outcome.sent != Sent::No;
            return Err(if error.code == Code::NeedsApproval { Stop::Unsure } else { Stop::Failed(error) });
        }
        let page = &outcome.acted.page;
        if outcome.acted.navigated {
            check_status(page)?;
        }
        let has_only_loaded = page.document != self.at.page.document && next.href.as_ref() == Some(&page.url);
        if has_only_loaded && self.at.frame == 0 {
            self.read_while_loading(tab, limits, deadline).await?;
        }
        let rows = self.read(tab, Advance::Press).await?;
        self.keep_page(rows, self.at.is_whole)
    }

    /// For a pager whose links only load their address. It ends on a page that is still to be read.
    async fn read_while_loading(&mut self, tab: &Tab<'_>, limits: Limits, deadline: Instant) -> Result<(), Stop> {
        loop {
            let mark = self.at.mark.clone();
            let PageLink { page, link } = tab.read(FindPageLink { mark: mark.clone() }).await.map_err(Stop::Failed)?;
            tab.saw(&page);
            check_status(&page)?;
            let may_go_on = self.gathered.pages + 1 < limits.pages && self.bytes < limits.bytes && !is_late(deadline);
            let Some(link) = link.filter(|link| may_go_on && leads_on_site(&link.receiver, &page)) else {
                return Ok(());
            };
            let mut gate = tab.gate(Allowance::Moving);
            // The usual click meets the same refusal, and tells of it.
            let Ok(turn) = gate.pass_turn(mark, link).await else { return Ok(()) };
            match tab.perform(&turn, &mut gate, None).await {
                (_, Ok(Some(rows))) => self.keep_page(rows, true)?,
                (Sent::No, _) => return Ok(()),
                (_, rows) => return Err(Stop::Skipped(page.url, rows.err())),
            }
        }
    }

    fn keep_page(&mut self, mut rows: Vec<Vec<Field>>, is_whole: bool) -> Result<(), Stop> {
        if is_whole {
            // A last page may lead to itself, or back to the first.
            if !self.seen_pages.insert(self.hasher.hash_one(&rows)) {
                return Err(Stop::NothingNew);
            }
            // "More" may load a longer page, which begins as this one did.
            let shown = &self.gathered.rows[self.shown_from..];
            if rows.starts_with(shown) {
                rows.drain(..shown.len());
            } else {
                self.shown_from = self.gathered.rows.len();
            }
        }
        if rows.is_empty() {
            return Err(Stop::NothingNew);
        }
        self.gathered.pages += 1;
        self.blank_screens = 0;
        self.keep(rows);
        Ok(())
    }

    /// What a list had room for is part of its page, and what makes it longer is a further one.
    async fn scroll(&mut self, tab: &Tab<'_>, limits: Limits) -> Result<(), Stop> {
        let (had_undrawn, extent) = (self.at.has_undrawn, self.at.extent);
        let rows = self.read(tab, Advance::Scroll).await?;
        if rows.is_empty() {
            self.blank_screens += 1;
            let may_go_on = had_undrawn || (self.at.is_next_sure && self.at.next.is_some());
            return match self.at.next {
                _ if may_go_on && self.blank_screens <= MOST_BLANK_SCREENS => Ok(()),
                Some(_) => Err(Stop::Unsure),
                None => Err(Stop::End),
            };
        }
        self.blank_screens = 0;
        self.keep(rows);
        if !had_undrawn || self.at.extent > extent + extent / 4 {
            self.gathered.pages += 1;
        }
        if self.gathered.pages > limits.pages { Err(Stop::PageLimit) } else { Ok(()) }
    }

    fn explain(&self, tab: &Tab<'_>, stop: Stop) -> String {
        let next = self.at.next.as_ref().map(|next| tab.mention(next));
        let go_on = match &next {
            _ if self.has_left => "Once the tab shows the next rows, call again to go on from there.".into(),
            Some(next) if self.at.is_next_sure => format!("To go on, click {next} and call again."),
            _ => "To go on, call again with more `pages`, and `path`.".into(),
        };
        let missing = self.at.total.filter(|total| *total as usize > self.gathered.rows.len() + 1);
        match (stop, next) {
            (Stop::PageLimit, Some(_)) if self.at.is_next_sure => format!("Stopped at the limit of `pages`. {go_on}"),
            (Stop::PageLimit, _) if self.gathered.pages > 1 => format!("Stopped at the limit of `pages`. {go_on}"),
            (Stop::End | Stop::PageLimit, _) if missing.is_some() => {
                format!("The list says that it has {} rows. {go_on}", missing.unwrap_or_default())
            }
            (Stop::PageLimit, _) => "No next page is offered; with `pages`, scrolling is tried too.".into(),
            (Stop::Unsure, Some(next)) => format!(
                "{next} was not pressed, since it may change something. If it only shows more, click it and call again."
            ),
            (Stop::End | Stop::Unsure, _) => "That is the end of the list.".into(),
            (Stop::NothingNew, _) => "Stopped because the next page brought no new rows.".into(),
            (Stop::NoList, _) => "Stopped because the next page has no such list: take a snapshot to see why.".into(),
            (Stop::Skipped(url, error), _) => {
                let cause = error.map_or("The list went away.".into(), |error| error.message);
                format!("Stopped before the end: {cause} To go on, open {} and call again.", shorten(&url, 500))
            }
            (Stop::Full, _) => format!("Stopped because that is all there is room for; `path` takes more. {go_on}"),
            (Stop::OutOfTime, _) => format!("Stopped because the call's time ran out. {go_on}"),
            (Stop::Failed(error), _) => format!("Stopped before the end: {} {go_on}", error.message),
        }
    }
}

/// A page that is begun this late would be cut off half way.
fn is_late(deadline: Instant) -> bool {
    Instant::now() + RESERVE > deadline
}

fn check_status(page: &PageState) -> Result<(), Stop> {
    let Some(status) = page.status.filter(|status| *status >= 400) else { return Ok(()) };
    let message = format!("The site answered the next page with status {status}.");
    Err(Stop::Failed(Error::new(Code::NavigationFailed, message, "")))
}

fn leads_on_site(link: &Control, page: &PageState) -> bool {
    let here = Address::new(&page.url);
    let is_elsewhere = |to: Address| to.origin() == here.origin() && to.document() != here.document();
    link.is_plain_link() && link.address().is_some_and(is_elsewhere)
}
