//! The socket between the bridge and its clients.
