//! The signed extension that an installer may put beside the program.

use super::{State, package::Content};

const NAME: &str = "foxhand.xpi";
/// From the program's folder: on Windows and in a Claude Desktop bundle, in a .deb, and on macOS.
const FOLDERS: [&str; 3] = [".", "../lib/Foxhand", "../Resources"];

/// It counts only if it holds the very code that this Foxhand has.
pub fn signed(own: &Content) -> Option<State> {
    let program = std::env::current_exe().ok()?;
    FOLDERS.iter().find_map(|folder| {
        let file = program.parent()?.join(folder).join(NAME);
        let (content, is_signed) = Content::unpack(&std::fs::read(&file).ok()?)?;
        (is_signed && own.same_code(&content)).then(|| State::Signed { version: content.stated_version().into(), file })
    })
}
