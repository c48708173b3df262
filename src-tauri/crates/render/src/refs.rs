//! One client's refs. A number is given out once, so an old ref can never come to mean another element.

use std::collections::HashMap;

use foxhand_protocol::{Code, Error, Result, TabId, page::Node, text::shorten};
use hashlink::LinkedHashMap;

/// The refs that were shown longest ago are forgotten beyond this.
const KEPT: usize = 20_000;

pub struct Refs {
    next: u64,
    /// In the order in which they were last shown.
    by_number: LinkedHashMap<u64, (TabId, Node)>,
    by_node: HashMap<(TabId, Node), u64>,
}

/// A client's refs, for naming the nodes of one tab.
pub struct TabRefs<'a> {
    pub refs: &'a mut Refs,
    pub tab: TabId,
}

impl TabRefs<'_> {
    pub fn name(&mut self, node: Node) -> String {
        self.refs.name(self.tab, node)
    }
}

impl Refs {
    pub fn starting_at(next: u64) -> Self {
        Self { next: next.max(1), by_number: LinkedHashMap::new(), by_node: HashMap::new() }
    }

    pub fn next(&self) -> u64 {
        self.next
    }

    pub fn forget_all(&mut self) {
        *self = Self::starting_at(self.next);
    }

    /// The node's ref, such as `e12`.
    pub fn name(&mut self, tab: TabId, node: Node) -> String {
        let number = *self.by_node.entry((tab, node)).or_insert(self.next);
        self.next = self.next.max(number + 1);
        self.by_number.insert(number, (tab, node));
        if self.by_number.len() > KEPT
            && let Some((_, oldest)) = self.by_number.pop_front()
        {
            self.by_node.remove(&oldest);
        }
        format!("e{number}")
    }

    pub fn node(&self, tab: TabId, reference: &str) -> Result<Node> {
        let reference = reference.trim();
        let Some(number) = reference.strip_prefix('e').and_then(|digits| digits.parse().ok()) else {
            return Err(Error::bad_argument(
                format!("{:?} is not a ref.", shorten(reference, 40)),
                "Use a ref from a reply, such as e12, or give a `selector` or `label` instead.",
            ));
        };
        match self.by_number.get(&number) {
            Some(&(own, node)) if own == tab => Ok(node),
            Some((own, _)) => Err(Error::new(
                Code::StaleRef,
                format!("{reference} belongs to tab {own}, and this call is for tab {tab}."),
                "Give that tabId, or take a snapshot of this tab.",
            )),
            None => Err(Error::new(
                Code::StaleRef,
                format!("{reference} is not a ref on this page."),
                "Take a snapshot to get current refs.",
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn node(index: u32) -> Node {
        Node { index, ..Node::default() }
    }

    #[test]
    fn a_ref_lasts_and_is_never_reused() {
        let mut refs = Refs::starting_at(1);
        assert_eq!([refs.name(1, node(7)), refs.name(1, node(8)), refs.name(1, node(7))], ["e1", "e2", "e1"]);
        assert_eq!(refs.node(2, "e1").unwrap_err().code, Code::StaleRef);
        refs.forget_all();
        assert_eq!(refs.name(1, node(7)), "e3");
        assert_eq!(refs.node(1, "e1").unwrap_err().code, Code::StaleRef);
    }

    #[test]
    fn a_ref_that_is_still_shown_outlives_the_limit() {
        let mut refs = Refs::starting_at(1);
        for index in 1..=2 * KEPT as u32 {
            refs.name(1, node(0));
            refs.name(1, node(index));
        }
        assert_eq!(refs.node(1, "e1"), Ok(node(0)));
        assert!(refs.node(1, "e2").is_err());
        assert_eq!(refs.by_node.len(), KEPT);
    }
}
