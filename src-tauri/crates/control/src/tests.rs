use std::time::Duration;

use foxhand_platform::Home;
use foxhand_protocol::Code;
use foxhand_protocol::control::{CallContext, FromBridge, Hello, Reply, Request, Response, Role, ToBridge, VERSION};
use foxhand_protocol::goal::StepReport;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;

use super::*;

async fn listening() -> (tempfile::TempDir, Home, Listener) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let listener = Listener::bind(&home).await.unwrap().unwrap();
    (folder, home, listener)
}

fn client(home: &Home) -> Client {
    Client::new(home.clone(), Role::Mcp, "test", CallContext::default())
}

async fn next_call(reader: &mut Reader<ToBridge>) -> (u64, String) {
    match reader.receive().await.unwrap().unwrap() {
        ToBridge::Request { id, request: Request::Call { tool, .. } } => (id, tool),
        other => panic!("{other:?}"),
    }
}

fn answer(id: u64, text: String) -> FromBridge {
    FromBridge::Response {
        id,
        result: Ok(Response::Reply(Reply {
            text,
            resume: foxhand_protocol::control::Resume { next_ref: 40, choice: None },
            ..Reply::default()
        })),
    }
}

#[tokio::test]
async fn a_home_has_one_bridge_at_a_time() {
    let (_folder, home, listener) = listening().await;
    assert!(Listener::bind(&home).await.unwrap().is_none());
    drop(listener);
    assert!(Connection::open(&home, Role::Observer, "test").await.unwrap().is_none());
    assert!(Listener::bind(&home).await.unwrap().is_some());
}

#[tokio::test]
async fn answers_and_steps_find_their_calls_in_any_order() {
    let (_folder, home, listener) = listening().await;
    let client = client(&home);
    let bridge = async {
        let (_, mut reader, mut writer) = listener.accept().await.greet().await.unwrap();
        let (first, second) = (next_call(&mut reader).await, next_call(&mut reader).await);
        writer.send(&FromBridge::Progress { id: first.0, step: StepReport::default() }).await.unwrap();
        writer.send(&answer(second.0, second.1)).await.unwrap();
        writer.send(&answer(first.0, first.1)).await.unwrap();
    };
    let mut steps = [0, 0];
    let [of_a, of_b] = &mut steps;
    let (a, b, ()) =
        tokio::join!(client.call("a", json!({}), |_| *of_a += 1), client.call("b", json!({}), |_| *of_b += 1), bridge);
    assert_eq!((a.unwrap().text, b.unwrap().text, steps), ("a".into(), "b".into(), [1, 0]));
}

#[tokio::test]
async fn a_dropped_call_is_cancelled() {
    let (_folder, home, listener) = listening().await;
    let client = client(&home);
    let arrival = async {
        let (_, mut reader, writer) = listener.accept().await.greet().await.unwrap();
        (next_call(&mut reader).await.0, reader, writer)
    };
    let (id, mut reader, _writer) = tokio::select! {
        _ = client.call("slow", json!({}), |_| {}) => panic!("nobody answered"),
        arrived = arrival => arrived,
    };
    assert_eq!(reader.receive().await.unwrap(), Some(ToBridge::Cancel { id }));
}

#[tokio::test]
async fn a_call_cut_off_by_a_restart_is_not_repeated() {
    let (_folder, home, listener) = listening().await;
    let client = client(&home);
    let bridges = async {
        let (hello, mut reader, mut writer) = listener.accept().await.greet().await.unwrap();
        assert_eq!(hello.resume, None);
        let (id, tool) = next_call(&mut reader).await;
        writer.send(&answer(id, tool)).await.unwrap();
        next_call(&mut reader).await;
        drop((reader, writer));
        let (hello, mut reader, mut writer) = listener.accept().await.greet().await.unwrap();
        assert_eq!(hello.resume.map(|resume| resume.next_ref), Some(40));
        let (id, tool) = next_call(&mut reader).await;
        writer.send(&answer(id, tool)).await.unwrap();
    };
    let calls = async {
        client.call("look", json!({}), |_| {}).await.unwrap();
        assert_eq!(client.call("pay", json!({}), |_| {}).await.unwrap_err().code, Code::NoBridge);
        assert_eq!(client.call("look again", json!({}), |_| {}).await.unwrap().text, "look again");
    };
    tokio::join!(bridges, calls);
}

#[test]
fn only_a_recording_and_a_persons_routine_may_outlast_a_minute() {
    let call = |tool: &str| Request::Call { tool: tool.into(), arguments: json!({}), context: Box::default() };
    let record = Request::Record { wanted: Default::default(), context: Box::default() };
    for role in [Role::Terminal, Role::App] {
        assert_eq!(connection::patience(role, &record), Duration::MAX);
        assert_eq!(connection::patience(role, &call("browser_routine")), Duration::MAX);
        assert!(connection::patience(role, &call("browser_batch")) < Duration::from_secs(60));
    }
    assert!(connection::patience(Role::Mcp, &call("browser_routine")) < Duration::from_secs(60));
}

#[tokio::test]
async fn no_bridge_starts_while_switched_off() {
    let (_folder, home, listener) = listening().await;
    drop(listener);
    home.switch_off().unwrap();
    assert_eq!(client(&home).call("a", json!({}), |_| {}).await.unwrap_err().code, Code::SwitchedOff);
}

#[tokio::test]
async fn both_sides_notice_a_different_version() {
    let (_folder, home, listener) = listening().await;
    let hello = Hello { version: VERSION + 1, ..connection::hello(Role::Mcp, "test") };
    let (client, bridge) =
        tokio::join!(Connection::greet(&home, &hello), async { listener.accept().await.greet().await });
    assert!(client.err().unwrap().message.contains("older"));
    assert_eq!(bridge.err().unwrap().code, Code::Outdated);
}

#[tokio::test]
async fn oversized_and_malformed_frames_are_refused() {
    let (_folder, home, listener) = listening().await;
    let endless = vec![b'a'; frames::LONGEST_FRAME + 1];
    for (bytes, code) in [(&endless[..], Code::TooLarge), (b"{}\n", Code::Outdated), (b"\xff\n", Code::Outdated)] {
        let mut stream = transport::connect(&home.socket_path().unwrap()).await.unwrap();
        let (_, greeting) = tokio::join!(stream.write_all(bytes), async { listener.accept().await.greet().await });
        assert_eq!(greeting.err().unwrap().code, code);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_travels_as_one_line(id: u64, text in prop::collection::vec(any::<char>(), 0..60)) {
        let text = String::from_iter(text);
        let request = Request::Call { tool: text.clone(), arguments: Value::String(text), context: Box::default() };
        let message = ToBridge::Request { id, request };
        let frame = frames::encode(&message).unwrap();
        prop_assert_eq!(frame.iter().position(|byte| b"\r\n".contains(byte)), Some(frame.len() - 1));
        prop_assert_eq!(serde_json::from_slice::<ToBridge>(&frame).unwrap(), message);
    }
}
