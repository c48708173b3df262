//! One Firefox: its launch, the extension link, BiDi and tabs.
