use std::fs;

use foxhand_platform::Home;
use foxhand_protocol::Code;
use foxhand_protocol::goal::{Step, StepReport};
use foxhand_protocol::history::{Outcome, Record, Thumbnail};

use super::*;

fn home() -> (tempfile::TempDir, Home) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    (folder, home)
}

fn call(tool: &str, summary: &str, seconds_ago: u64) -> Record {
    let id = database::now_micros().cast_unsigned() - seconds_ago * 1_000_000;
    Record { id, tool: tool.into(), summary: summary.into(), outcome: Outcome::Done, ..Record::default() }
}

fn step(target: &str) -> StepReport {
    StepReport { step: Step { step: 1, target: target.into(), ..Step::default() }, ..StepReport::default() }
}

fn summaries(home: &Home, query: Query) -> Vec<String> {
    History::open(home).unwrap().page(&query).unwrap().into_iter().map(|record| record.summary).collect()
}

#[test]
fn the_first_release_s_thumbnails_open() {
    let (folder, home) = home();
    let released = include_bytes!("../../../../tests/fixtures/home-0.1.0/history.sqlite");
    fs::write(folder.path().join("history.sqlite"), released).unwrap();
    let history = History::open(&home).unwrap();
    let goal = history.page(&Query { runs_only: true, ..Query::default() }).unwrap().remove(0);
    let Thumbnail { jpeg, target } = history.thumbnail(goal.id, 2).unwrap().unwrap();
    assert!(jpeg.starts_with("/9j/") && target.is_some());
}

#[test]
fn pages_searches_exports_and_clears() {
    let (_folder, home) = home();
    let recorder = Recorder::open(&home, || ());
    let calls = [call("browse_goal", "Über uns", 3), call("browser_act", "100%", 2), call("browse_goal", "pricing", 1)];
    calls.iter().for_each(|call| recorder.record(call.clone()));
    recorder.step(calls[2].id, step("link \"Plans\""));
    recorder.flush();

    let search = |text: &str| summaries(&home, Query { search: text.into(), ..Query::default() });
    assert_eq!(summaries(&home, Query { limit: 2, ..Query::default() }), ["pricing", "100%"]);
    assert_eq!(summaries(&home, Query { before: Some(calls[1].id), ..Query::default() }), ["Über uns"]);
    assert_eq!(summaries(&home, Query { runs_only: true, ..Query::default() }), ["pricing", "Über uns"]);
    assert_eq!([search("üBER"), search("%"), search("plans")], [["Über uns"], ["100%"], ["pricing"]]);

    let history = History::open(&home).unwrap();
    let mut exported = Vec::new();
    history.export(&mut exported).unwrap();
    let exported: serde_json::Value = serde_json::from_slice(&exported).unwrap();
    assert_eq!(exported["calls"].as_array().unwrap().len(), 3);
    assert_eq!(exported["calls"][0]["steps"][0]["target"], "link \"Plans\"");

    history.clear().unwrap();
    assert!(search("").is_empty());
    for file in fs::read_dir(home.root()).unwrap().flatten().filter(|entry| entry.path().is_file()) {
        assert!(!String::from_utf8_lossy(&fs::read(file.path()).unwrap()).contains("pricing"));
    }
}

#[test]
fn a_call_that_turns_out_to_change_something_is_listed_with_the_goals() {
    let (_folder, home) = home();
    let recorder = Recorder::open(&home, || ());
    for (summary, changed, seconds_ago) in [("saved", true, 2), ("scrolled", false, 1)] {
        let record = call("browser_act", summary, seconds_ago);
        recorder.record(Record { outcome: Outcome::Running, ..record.clone() });
        recorder.record(Record { changed, ..record });
    }
    recorder.flush();
    assert_eq!(summaries(&home, Query { runs_only: true, ..Query::default() }), ["saved"]);
}

#[test]
fn a_routine_is_a_run_and_a_goal_is_found_by_its_tool() {
    let (_folder, home) = home();
    let recorder = Recorder::open(&home, || ());
    recorder.record(call("browse_goal", "pricing", 3));
    recorder.record(call("browser_routine", "report", 2));
    recorder.record(call("browser_read", "news", 1));
    recorder.flush();
    let runs = |search: &str| summaries(&home, Query { runs_only: true, search: search.into(), ..Query::default() });
    assert_eq!(runs(""), ["report", "pricing"]);
    assert_eq!(runs("browse_goal"), ["pricing"]);
}

#[test]
fn an_unfinished_run_is_interrupted_and_keeps_its_steps() {
    let (_folder, home) = home();
    let run = Record { outcome: Outcome::Running, ..call("browse_goal", "a", 0) };
    let thumbnail = Thumbnail { jpeg: "AAAA".into(), target: None };
    let recorder = Recorder::open(&home, || ());
    recorder.record(run.clone());
    recorder.thumbnail(run.id, 1, thumbnail.clone());
    recorder.step(run.id, step("b"));
    recorder.record(run.clone());
    recorder.flush();
    Recorder::open(&home, || ()).flush();

    let history = History::open(&home).unwrap();
    let stored = history.run(run.id).unwrap().unwrap();
    assert_eq!((stored.record.outcome, stored.steps), (Outcome::Interrupted, vec![step("b")]));
    assert_eq!(history.thumbnail(run.id, 1).unwrap(), Some(thumbnail));
}

#[test]
fn the_oldest_go_by_age_and_by_size() {
    let (_folder, home) = home();
    let recorder = Recorder::open(&home, || ());
    for (summary, days) in [("stale", 31), ("old", 2), ("new", 1)] {
        let record = call("browse_goal", summary, days * 86_400);
        recorder.record(record.clone());
        recorder.thumbnail(record.id, 1, Thumbnail { jpeg: "A".repeat(200_000), target: None });
    }
    recorder.flush();
    Recorder::open(&home, || ()).flush();
    assert_eq!(summaries(&home, Query::default()), ["new", "old"]);
    retention::prune(&database::open(&home).ok().unwrap(), None, 300_000).unwrap();
    assert_eq!(summaries(&home, Query::default()), ["new"]);
}

#[test]
fn a_damaged_file_is_set_aside_and_reported() {
    let (_folder, home) = home();
    let rubbish = "not a database ".repeat(100);
    fs::write(home.history_file(), &rubbish).unwrap();
    let recorder = Recorder::open(&home, || ());
    recorder.record(call("browser_act", "after", 0));
    recorder.flush();

    assert_eq!(summaries(&home, Query::default()), ["after"]);
    let mut files = fs::read_dir(home.root()).unwrap().map(|entry| entry.unwrap().path());
    let aside = files.find(|path| fs::read(path).is_ok_and(|bytes| bytes == rubbish.as_bytes())).unwrap();
    assert!(recorder.problems()[0].message.contains(aside.to_str().unwrap()));
}

#[test]
fn a_newer_file_is_refused_untouched() {
    let (_folder, home) = home();
    rusqlite::Connection::open(home.history_file()).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let before = fs::read(home.history_file()).unwrap();
    let recorder = Recorder::open(&home, || ());
    recorder.record(call("browser_act", "a", 0));
    recorder.flush();
    assert_eq!(recorder.problems()[0].code, Code::Outdated);
    assert_eq!(fs::read(home.history_file()).unwrap(), before);
}

#[test]
fn writing_resumes_once_the_file_can_be_written() {
    let (_folder, home) = home();
    fs::create_dir(home.history_file()).unwrap();
    let recorder = Recorder::open(&home, || ());
    recorder.record(call("browser_act", "lost", 1));
    recorder.flush();
    assert_eq!(recorder.problems()[0].code, Code::FileFailed);

    fs::remove_dir(home.history_file()).unwrap();
    recorder.record(call("browser_act", "kept", 0));
    recorder.flush();
    assert_eq!((summaries(&home, Query::default()), recorder.problems()), (vec!["kept".to_owned()], Vec::new()));
}
