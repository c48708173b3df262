//! Files on their way between a page and the disk.

pub mod destination;
mod incoming;
pub mod pdf;
mod printing;
pub(crate) mod save;
pub(crate) mod upload;
