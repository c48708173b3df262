//! Optional text arguments.

/// Models often send the arguments that they do not mean as empty strings.
pub fn given(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}
