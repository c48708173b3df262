//! From a tool's `ref`, `selector` or `label` to an element.

use foxhand_protocol::{
    Error, Result,
    page::{Control, Locator, Node, Resolve},
    tools::Target,
};

use super::Visit;
use crate::argument::given;

impl Visit<'_> {
    pub fn node(&self, reference: &str) -> Result<Node> {
        self.call.client.state().refs.node(self.tab(), reference)
    }

    /// `None` if the call gave no target.
    pub fn locator(&self, target: &Target) -> Result<Option<Locator>> {
        match (given(target.reference.clone()), given(target.selector.clone()), given(target.label.clone())) {
            (None, None, None) => Ok(None),
            (Some(reference), None, None) => Ok(Some(Locator::Node { node: self.node(&reference)? })),
            (None, Some(selector), None) => Ok(Some(Locator::Selector { selector })),
            (None, None, Some(label)) => Ok(Some(Locator::Label { label })),
            _ => Err(Error::bad_argument(
                "The call names its target twice.",
                "Give one of `ref`, `selector` and `label`.",
            )),
        }
    }

    /// The one element that the locator means, with its facts.
    pub async fn resolve(&self, locator: Locator) -> Result<Control> {
        self.run(Resolve { locator }).await
    }

    /// The part of the page that an optional target narrows a read to.
    pub async fn scope(&self, target: &Target) -> Result<Option<Node>> {
        match self.locator(target)? {
            None => Ok(None),
            Some(Locator::Node { node }) => Ok(Some(node)),
            Some(locator) => Ok(Some(self.resolve(locator).await?.node)),
        }
    }
}
