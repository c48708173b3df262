//! Folders, settings, the keychain, processes and finding Firefox.
