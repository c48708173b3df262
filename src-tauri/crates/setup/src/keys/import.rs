//! Takes keys from a `.env` file into the keychain.

use std::path::Path;

use foxhand_platform::credentials::origin_of;
use foxhand_platform::keychain::{self, KeyName, Secret};
use foxhand_platform::text_file::TextFile;
use foxhand_platform::{Home, Settings};
use foxhand_protocol::{Code, Error, Result};

use super::pasted::tidy;
use super::{address, address_variable, env_file};

const LARGEST_FILE: u64 = 1_000_000;

/// Stores the keys in a `.env` file, and says which those were. A fault in the file stores none.
pub fn import(home: &Home, path: &Path) -> Result<Vec<KeyName>> {
    let settings = Settings::load(home)?;
    // Not `TextFile::read_up_to`, which refuses the pipe through which a password manager hands keys over.
    if path.metadata().is_ok_and(|file| file.len() > LARGEST_FILE) {
        let what = format!("{} is too large for a .env file.", path.display());
        return Err(Error::new(Code::TooLarge, what, "Check that it is the right one."));
    }
    let missing = || Error::new(Code::NotFound, format!("There is no file {}.", path.display()), "Check the path.");
    let text = TextFile::read(path)?.ok_or_else(missing)?.text;
    let found = keys_in(&text).map_err(|(line, problem)| {
        let what = format!("{}, line {line}: {problem}", path.display());
        Error::new(Code::BadSettings, what, "No key was stored. Correct that line and try again.")
    })?;
    if found.is_empty() {
        let [first, second, third] = KeyName::ALL.map(KeyName::variable);
        let next = format!("Add a line for {first}, {second} or {third}.");
        return Err(Error::new(Code::NotFound, format!("{} holds none of Foxhand's keys.", path.display()), next));
    }
    for FileKey { name, secret, base_url } in &found {
        keychain::set(*name, secret, &base_url.clone().unwrap_or_else(|| address(*name, &settings)))?;
    }
    Ok(found.iter().map(|key| key.name).collect())
}

#[derive(Debug, PartialEq)]
struct FileKey {
    name: KeyName,
    secret: Secret,
    /// The address beside the key, which is the only one that it may go to.
    base_url: Option<String>,
}

/// Fails with a line's number and what is wrong with it.
fn keys_in(text: &str) -> Result<Vec<FileKey>, (usize, String)> {
    let variables = env_file::parse(text).map_err(|fault| (fault.line, format!("{}.", fault.problem)))?;
    let given = |name: &str| variables.get(name).filter(|variable| !variable.value.trim().is_empty());
    let mut found = Vec::new();
    for name in KeyName::ALL {
        let Some(key) = given(name.variable()) else { continue };
        let secret = tidy(name, &key.value).map_err(|error| (key.line, error.message))?;
        let address = given(address_variable(name));
        if let Some(address) = address.filter(|address| origin_of(&address.value).is_none()) {
            return Err((address.line, format!("{} is not a web address.", address_variable(name))));
        }
        found.push(FileKey { name, secret, base_url: address.map(|address| address.value.clone()) });
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_in_a_file_is_bound_to_the_address_beside_it() {
        let text =
            "TYPESAFE_API_KEY=a\nTYPESAFE_BASE_URL=https://openrouter.ai/api\nWEB_EXT_API_KEY=\nWEB_EXT_API_SECRET=b";
        let key = |name, secret, address: Option<&str>| FileKey {
            name,
            secret: Secret::new(secret),
            base_url: address.map(Into::into),
        };
        let expected =
            [key(KeyName::Typesafe, "a", Some("https://openrouter.ai/api")), key(KeyName::AmoSecret, "b", None)];
        assert_eq!(keys_in(text).unwrap(), expected);
        assert_eq!(keys_in("TYPESAFE_API_KEY=a\nTYPESAFE_BASE_URL=nowhere").unwrap_err().0, 2);
    }

    #[test]
    fn a_huge_file_is_refused_and_a_missing_one_is_called_so() {
        let folder = tempfile::tempdir().unwrap();
        let (home, path) = (Home::at(folder.path()), folder.path().join(".env"));
        let complaint = || import(&home, &path).unwrap_err().message;
        assert!(complaint().starts_with("There is no file"));
        for (size, told) in [(LARGEST_FILE, "holds none"), (LARGEST_FILE + 1, "too large")] {
            std::fs::write(&path, "#".repeat(size as usize)).unwrap();
            assert!(complaint().contains(told), "{size}");
        }
    }
}
