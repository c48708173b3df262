//! The goal loop, its deciders and what counts as sensitive.
