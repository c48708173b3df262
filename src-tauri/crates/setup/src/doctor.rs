//! Checks each link between a client and a page.
