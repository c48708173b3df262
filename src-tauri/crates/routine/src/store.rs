//! The routines in Foxhand's folder: one file each.

use std::path::{Path, PathBuf};

use foxhand_platform::{
    Home, files,
    paths::{safe_file_name, save_new},
    text_file::TextFile,
};
use foxhand_protocol::{
    Code, Error, Result,
    text::{quote, shorten},
};

use crate::{format, placeholders::first_free, routine::Routine, schedule};

const LARGEST_FILE: u64 = 2_000_000;

pub fn folder(home: &Home) -> PathBuf {
    home.root().join("routines")
}

/// In alphabetical order.
pub fn names(home: &Home) -> Vec<String> {
    let entries = std::fs::read_dir(folder(home)).into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".toml")?.to_owned()));
    let mut names: Vec<_> = names.filter(|name| is_name(name)).collect();
    names.sort_by_key(|name| name.to_lowercase());
    names
}

fn is_name(name: &str) -> bool {
    (1..=60).contains(&name.chars().count()) && safe_file_name(name) == name && !name.contains(['&', '\'', '`'])
}

/// The name as it is stored, whatever its letter case. It need not exist.
pub fn name_for(home: &Home, typed: &str) -> Result<String> {
    let typed = typed.trim();
    if !is_name(typed) {
        let message = format!("{} cannot name a routine.", quote(&shorten(typed, 80)));
        return Err(Error::bad_argument(message, "Use up to 60 letters, digits, spaces and dashes."));
    }
    Ok(names(home).into_iter().find(|name| name.to_lowercase() == typed.to_lowercase()).unwrap_or(typed.into()))
}

/// A name that no routine has, made of any text.
pub fn free_name(home: &Home, text: &str) -> String {
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(6).collect();
    let stem =
        Some(words.join(" ")).filter(|stem| stem.chars().count() <= 54 && is_name(stem)).unwrap_or("Recording".into());
    let taken: Vec<_> = names(home).iter().map(|name| name.to_lowercase()).collect();
    first_free(&stem, |name| taken.contains(&name.to_lowercase()))
}

fn path_of(home: &Home, name: &str) -> PathBuf {
    folder(home).join(format!("{name}.toml"))
}

/// The stored name and the file of a routine that exists.
pub fn find(home: &Home, typed: &str) -> Result<(String, PathBuf)> {
    let (name, all) = (name_for(home, typed)?, names(home));
    if !all.contains(&name) {
        let next = if all.is_empty() {
            "None is saved yet.".into()
        } else {
            format!("There are: {}.", shorten(&all.join(", "), 600))
        };
        return Err(Error::new(Code::NotFound, format!("There is no routine {}.", quote(&name)), next));
    }
    Ok((name.clone(), path_of(home, &name)))
}

fn read(path: &Path) -> Result<(Routine, String)> {
    let text = TextFile::read_up_to(path, LARGEST_FILE)?.text;
    Ok((format::parse(path, &text)?, text))
}

pub fn load(home: &Home, name: &str) -> Result<Routine> {
    Ok(read(&find(home, name)?.1)?.0)
}

/// The file as it stands, if it is sound.
pub fn text(home: &Home, name: &str) -> Result<String> {
    Ok(read(&find(home, name)?.1)?.1)
}

/// Says whether it took the place of another. A file that cannot be read is left alone.
pub fn save(home: &Home, name: &str, routine: &Routine) -> Result<bool> {
    let name = name_for(home, name)?;
    let (path, text) = (path_of(home, &name), format::to_text(routine));
    format::parse("The routine".as_ref(), &text)?;
    let replaces = path.exists();
    if replaces {
        read(&path)?;
        back_up(home, &path)?;
    }
    put(home, &name, &text)?;
    Ok(replaces)
}

/// Pauses its schedule, which the person set for other steps than these.
fn put(home: &Home, name: &str, text: &str) -> Result<()> {
    home.create()?;
    schedule::pause(home, name)?;
    files::write_atomically(&path_of(home, name), text.as_bytes())
}

/// Returns the name that it got: the given one, or its file's.
pub fn import(home: &Home, file: &Path, name: Option<&str>) -> Result<String> {
    let (_, text) = read(file)?;
    let name = name_for(home, name.unwrap_or(&file.file_stem().unwrap_or_default().to_string_lossy()))?;
    if path_of(home, &name).exists() {
        let message = format!("There is a routine {} already.", quote(&name));
        return Err(Error::bad_argument(message, "Delete it first, or give the new one another name."));
    }
    put(home, &name, &text).map(|()| name)
}

/// Returns where a copy of it is kept.
pub fn delete(home: &Home, name: &str) -> Result<PathBuf> {
    let (name, path) = find(home, name)?;
    let copy = back_up(home, &path)?;
    schedule::set(home, &name, None)?;
    files::remove_if_present(&path).map(|()| copy)
}

fn back_up(home: &Home, path: &Path) -> Result<PathBuf> {
    let folder = home.root().join("backups").join("routines");
    files::create_private_dir(&folder)?;
    save_new(&folder.join(path.file_name().unwrap_or_default()), &files::read_if_present(path)?.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use foxhand_protocol::step::Action;

    use super::*;
    use crate::routine::SavedStep;

    #[test]
    fn nothing_is_lost_by_saving_and_a_damaged_file_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let routine =
            |text: &str| Routine { steps: vec![SavedStep::of(Action::Wait, Some(text.into()))], ..Routine::default() };
        assert!(!save(&home, "Weekly", &routine("first")).unwrap());
        assert!(save(&home, "weekly ", &routine("second")).unwrap());
        assert_eq!((names(&home), load(&home, "WEEKLY").unwrap()), (vec!["Weekly".to_owned()], routine("second")));
        assert_eq!(read(&folder.path().join("backups/routines/Weekly.toml")).unwrap().0, routine("first"));
        assert_eq!(free_name(&home, "weekly!"), "weekly 2");

        std::fs::write(path_of(&home, "Weekly"), "version = 9").unwrap();
        assert_eq!(save(&home, "Weekly", &routine("third")).unwrap_err().code, Code::Outdated);
        assert_eq!(std::fs::read_to_string(path_of(&home, "Weekly")).unwrap(), "version = 9");
        for name in ["", "../settings", "a/b", "a\\b", ".hidden", "NUL", "<b>"] {
            assert_eq!(save(&home, name, &routine("x")).unwrap_err().code, Code::BadArgument, "{name}");
        }
    }
}
