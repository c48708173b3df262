use std::fs;

use super::*;

fn home_with(content: impl AsRef<[u8]>) -> (tempfile::TempDir, Home) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    fs::write(home.settings_file(), content).unwrap();
    (folder, home)
}

#[test]
fn every_setting_survives_a_save() {
    let (folder, home) = home_with("");
    let wanted = Settings {
        upload_folders: vec!["~/Scans".into()],
        firefox_path: Some(r"C:\temp\new\firefox.exe".into()),
        profile: "work".into(),
        headless: true,
        port: 9000,
        decider_base_url: Some("http://localhost:11434".into()),
        decider_model: Some("a \"quoted\" name".into()),
        options_per_choice: Some(26),
        history_days: 7,
        writable_folders: vec!["~/Invoices".into(), folder.path().into()],
        allow_all_sites: true,
        change_without_asking: vec!["shop.example".into()],
        sites: [
            ("example.com".into(), Access::Block.into()),
            ("[::1]".into(), SiteRule { access: Access::Private, ask_before_sensitive: false }),
        ]
        .into(),
    };
    for wanted in [wanted, Settings::default()] {
        Settings::update(&home, |settings| *settings = wanted.clone()).unwrap();
        assert_eq!(Settings::load(&home).unwrap(), wanted);
    }
}

#[test]
fn an_edit_keeps_comments_spelling_and_line_endings() {
    let before = "# Mine\nversion = 1\nport = 9000 # taken\n\n[sites]\n# Money\n\"old.org\" = \"block\"\n\
                  \"WWW.Bank.com\" = \"allow\" # for now\nshop.co.uk = \"Allow\"\n";
    let after =
        "# Mine\nversion = 1\nport = 9001 # taken\n\n[sites]\n# Money\n\"WWW.Bank.com\" = \"private\" # for now\n";
    let (_folder, home) = home_with(format!("\u{feff}{}", before.replace('\n', "\r\n")));
    assert_eq!(Settings::load(&home).unwrap().rule_for("https://a.shop.co.uk/"), Some(Access::Allow.into()));
    Settings::update(&home, |settings| {
        settings.port = 9001;
        settings.set_access("bank.com", Access::Private);
        settings.sites.retain(|site, _| site == "bank.com");
    })
    .unwrap();
    assert_eq!(fs::read_to_string(home.settings_file()).unwrap(), after.replace('\n', "\r\n"));
}

#[test]
fn a_comment_outlasts_the_last_entry_of_its_table() {
    let (_folder, home) = home_with("version = 1\n[sites]\n# Money\n\"bank.com\" = \"block\"");
    Settings::update(&home, |settings| settings.sites.clear()).unwrap();
    assert_eq!(fs::read_to_string(home.settings_file()).unwrap(), "version = 1\n[sites]\n# Money\n");
}

#[test]
fn a_faulty_file_is_named_by_line_and_left_alone() {
    for (text, line, hint) in [
        ("version = 1\n[site]\n\"a.com\" = \"block\"", 2, "no setting \"site\""),
        ("\n\nport = 70000", 3, "from 1 to 65535"),
        ("profile = “work”", 1, "curly quotes"),
        ("```toml\nport = 1\n```", 1, "Markdown"),
        ("port\u{a0}= 1", 1, "non-breaking"),
        ("profile = \"../up\"", 1, "profile must be"),
        ("firefox_path = \"C:\\Program Files\\f.exe\"", 1, "single quotes"),
        ("firefox_path = \"C:\\temp\\firefox.exe\"", 1, "single quotes"),
        ("decider_base_url = \"localhost:11434\"", 1, "http://"),
        ("[sites]\n\"a.com\" = \"deny\"", 2, "\"block\""),
        ("[sites]\nheadless = true", 2, "above the line [sites]"),
        ("[sites]\n\"mail.a.com\" = \"allow\"", 2, "Write \"a.com\""),
        ("[sites]\n\"a.com\" = \"block\"\n\"www.a.com\" = \"allow\"", 3, "two different rules"),
    ] {
        let (_folder, home) = home_with(text);
        let error = Settings::update(&home, |settings| settings.headless = true).unwrap_err();
        assert_eq!(error.code, Code::BadSettings);
        let message = error.to_string();
        assert!(message.contains(&format!("line {line}:")) && message.contains(hint), "{message}");
        assert_eq!(fs::read_to_string(home.settings_file()).unwrap(), text);
    }
}

#[test]
fn a_newer_file_is_refused_whatever_it_holds() {
    let (_folder, home) = home_with("novelty = 1\nversion = 2\n");
    assert_eq!(Settings::update(&home, |_| {}).unwrap_err().code, Code::Outdated);
}

#[test]
fn a_bad_value_is_not_saved() {
    let (_folder, home) = home_with("port = 9000\n");
    assert_eq!(Settings::update(&home, |settings| settings.port = 0).unwrap_err().code, Code::BadArgument);
    assert_eq!(Settings::load(&home).unwrap().port, 9000);
}

#[test]
fn simultaneous_edits_are_all_kept() {
    let (_folder, home) = home_with("");
    std::thread::scope(|scope| {
        for number in 0..8 {
            let (home, site) = (&home, format!("site{number}.org"));
            scope.spawn(move || Settings::update(home, |settings| settings.set_access(&site, Access::Block)).unwrap());
        }
    });
    assert_eq!(Settings::load(&home).unwrap().sites.len(), 8);
}
