use std::fs;
use std::os::unix::fs::symlink;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// A small machine: a home with secrets, a project, and a link from Downloads to the secrets.
fn machine() -> (tempfile::TempDir, PathRules) {
    let folder = tempfile::tempdir_in("/tmp").unwrap();
    let root = folder.path().canonicalize().unwrap();
    for file in [
        "home/.ssh/id",
        "home/Downloads/a.pdf",
        "home/Music/a.mp3",
        "home/Library/Mail/a",
        "home/Library/CloudStorage/a",
        "home/Downloads/profile/cookies.sqlite",
        "home/Downloads/data/settings.toml",
        "project/.env",
        "project/a.txt",
    ] {
        fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
        fs::write(root.join(file), "").unwrap();
    }
    symlink(root.join("home/.ssh"), root.join("home/Downloads/link")).unwrap();
    symlink(root.join("home/.absent"), root.join("home/Downloads/dangling")).unwrap();
    symlink(root.join("home/Music"), root.join("home/.linked")).unwrap();
    let rules = PathRules {
        also_uploadable: Vec::new(),
        user_home: root.join("home"),
        foxhand_home: root.join("home/Downloads/data"),
        working_dir: Some(root.join("project")),
        temporary: root.join("tmp"),
        downloads: root.join("home/Downloads"),
        also_writable: vec![root.join("added")],
    };
    (folder, rules)
}

#[test]
fn uploads_take_ordinary_files_only() {
    let (_folder, rules) = machine();
    for typed in ["~/Music/a.mp3", "a.txt", "~/Library/CloudStorage/a"] {
        assert!(rules.for_upload(typed).unwrap().is_file(), "{typed}");
    }
    for typed in [
        "~/.ssh/id",
        "~/.linked/a.mp3",
        "~/Downloads/link/id",
        "~/Downloads/../.ssh/id",
        ".env",
        "~/Library/Mail/a",
        "~/Downloads/profile/cookies.sqlite",
        "~/Downloads/data/settings.toml",
        "/usr/foxhand-test",
        "/mnt/backup/.ssh/id",
        "../added/.ssh/id",
    ] {
        assert_eq!(rules.for_upload(typed).unwrap_err().code, Code::NotAllowed, "{typed}");
    }
    assert_eq!(rules.for_upload("~/Music").unwrap_err().code, Code::BadArgument);
    assert_eq!(rules.for_upload("~/Music/b.mp3").unwrap_err().code, Code::NotFound);
}

#[test]
fn writes_stay_in_the_writable_folders() {
    let (_folder, mut rules) = machine();
    for typed in ["~/Downloads/new/b.pdf", "out/b.png", "../added/b", "../tmp/b"] {
        assert!(rules.for_write(typed).is_ok(), "{typed}");
    }
    for typed in ["~/b", "~/Music/b", ".git/hooks/b", "~/Downloads/link/b", "~/Downloads/dangling", "new/../../b", ""] {
        assert!(rules.for_write(typed).is_err(), "{typed}");
    }
    for working_dir in [rules.user_home.clone(), "/".into()] {
        rules.working_dir = Some(working_dir);
        assert!(rules.for_write("~/Music/b").is_err());
        assert_eq!(rules.for_write("b.pdf").unwrap(), rules.downloads.join("b.pdf"));
    }
}

#[test]
fn a_windows_network_path_is_known_in_every_spelling() {
    for typed in [r"\\server\share\a", "//server/share/a", r"\\?\UNC\server\share\a", r"\\.\UNC\server\share\a"] {
        assert!(is_windows_network_path(typed), "{typed}");
    }
    for typed in [r"C:\a", r"\\?\C:\a", r"\a", "a"] {
        assert!(!is_windows_network_path(typed), "{typed}");
    }
}

#[test]
fn a_save_never_overwrites_and_an_unfinished_one_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let wanted = folder.path().join("a.tar.gz");
    assert_eq!(save_new(&wanted, b"first").unwrap(), wanted);
    assert_eq!(save_new(&wanted, b"second").unwrap(), folder.path().join("a (2).tar.gz"));
    NewFile::create(&wanted).unwrap().append(b"third").unwrap();
    assert_eq!(fs::read(&wanted).unwrap(), b"first");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn suggested_names_are_made_plain() {
    for (suggested, name) in [
        ("../../.bashrc", "bashrc"),
        ("März: 1/2\\Rechnung?.pdf", "Rechnung_.pdf"),
        ("a\u{202e}fdp.exe", "afdp.exe"),
        ("nul.txt", "_nul.txt"),
        (" .. ", "download"),
    ] {
        assert_eq!(safe_file_name(suggested), name);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_path_writes_outside_or_into_a_protected_folder(
        typed in "(~|\\.\\.|~/Downloads)(/(\\.\\.|\\.|link|dangling|data|profile|Downloads|home|project|\\.ssh|new)){0,5}",
    ) {
        let (folder, rules) = machine();
        if let Ok(path) = rules.for_write(&typed) {
            let below = path.strip_prefix(folder.path().canonicalize().unwrap()).unwrap();
            prop_assert!(below.starts_with("home/Downloads") || below.starts_with("project"));
            prop_assert!(!has_hidden_part(below));
            for name in ["link", "dangling", "data", "profile"] {
                prop_assert!(!path.starts_with(rules.downloads.join(name)));
            }
        }
    }

    #[test]
    fn any_suggestion_gives_one_short_visible_name(suggested in ".{0,300}|[./\\\\ a]{0,8}") {
        let name = safe_file_name(&suggested);
        prop_assert!((1..=210).contains(&name.len()) && !name.starts_with('.'));
        prop_assert!(!name.contains(['/', '\\']) && !name.contains(char::is_control));
    }
}

#[test]
fn files_leave_unasked_only_from_the_usual_folders() {
    let (_folder, mut rules) = machine();
    let is_free = |rules: &PathRules, typed| rules.uploads_freely(&rules.for_upload(typed).unwrap());
    assert!(is_free(&rules, "~/Downloads/a.pdf") && is_free(&rules, "a.txt"));
    assert!(!is_free(&rules, "~/Music/a.mp3"));
    rules.also_uploadable.push(rules.user_home.join("Music"));
    assert!(is_free(&rules, "~/Music/a.mp3"));
}

#[test]
fn a_system_folder_is_no_project() {
    let placed = |folder: &Path| {
        let rules = PathRules::new(&Home::at("/nowhere"), Some(folder), &Settings::default()).unwrap();
        (rules.locate("page.png").unwrap(), rules.downloads.join("page.png"))
    };
    let (found, in_downloads) = placed("/usr/bin".as_ref());
    assert_eq!(found, in_downloads);
    let (project, _) = machine();
    assert_eq!(placed(project.path()).0, project.path().canonicalize().unwrap().join("page.png"));
}
