//! Packs the extension and has it signed by addons.mozilla.org.
