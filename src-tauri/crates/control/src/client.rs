//! A caller of tools that outlasts any one bridge.

use foxhand_platform::Home;
use foxhand_protocol::Result;
use foxhand_protocol::control::{CallContext, Hello, Reply, Request, Response, Resume, Role};
use foxhand_protocol::goal::StepReport;
use serde_json::Value;
use tokio::sync::Mutex;

use crate::connection::{Connection, hello};
use crate::{frames, lifecycle};

/// Connects at the first call and after a restart, starting a bridge if need be. It never repeats a call.
pub struct Client {
    home: Home,
    hello: Hello,
    context: CallContext,
    connection: Mutex<Option<Connection>>,
    resume: Mutex<Resume>,
}

impl Client {
    pub fn new(home: Home, role: Role, name: &str, context: CallContext) -> Self {
        Self { home, hello: hello(role, name), context, connection: Mutex::default(), resume: Mutex::default() }
    }

    /// A tool's own failure is a reply, not an error. Dropping the future cancels the call.
    pub async fn call(&self, tool: &str, arguments: Value, on_step: impl FnMut(StepReport)) -> Result<Reply> {
        let request = Request::Call { tool: tool.into(), arguments, context: Box::new(self.context.clone()) };
        let Response::Reply(reply) = self.connection().await?.request_with_steps(request, on_step).await? else {
            return Err(frames::malformed());
        };
        let mut resume = self.resume.lock().await;
        if reply.resume.next_ref >= resume.next_ref {
            resume.clone_from(&reply.resume);
        }
        Ok(reply)
    }

    pub async fn connection(&self) -> Result<Connection> {
        let mut current = self.connection.lock().await;
        if let Some(open) = current.as_ref().filter(|connection| !connection.is_closed()) {
            return Ok(open.clone());
        }
        let resume = if current.is_some() { Some(self.resume.lock().await.clone()) } else { None };
        let connection = lifecycle::greet_or_start(&self.home, &Hello { resume, ..self.hello.clone() }).await?;
        Ok(current.insert(connection).clone())
    }
}
