//! The MCP server. It lists the tools by itself, and passes calls on to the bridge.

use std::sync::OnceLock;

use foxhand_control::Client;
use foxhand_platform::Home;
use foxhand_protocol::control::{CallContext, Reply, Role};
use foxhand_protocol::goal::Step;
use foxhand_protocol::tools::{Declaration, unknown_tool};
use foxhand_protocol::{Code, Error, GUIDANCE, Result};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, GetPromptRequestParams, GetPromptResponse,
    GetPromptResult, Implementation, ListPromptsResult, ListResourcesResult, ListToolsResult, PaginatedRequestParams,
    ProgressNotificationParam, Prompt, PromptMessage, ReadResourceRequestParams, ReadResourceResponse,
    ReadResourceResult, ResourceContents, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::Value;
use tokio::sync::mpsc;

use crate::resources::offers;

const PROMPT: &str = "firefox";

type Request = RequestContext<RoleServer>;

pub struct Server {
    home: Home,
    context: CallContext,
    tools: Vec<&'static Declaration>,
    /// Made at the first call, when the client's name is known under every protocol revision.
    client: OnceLock<Client>,
}

impl Server {
    pub fn new(home: Home, context: CallContext, tools: Vec<&'static Declaration>) -> Self {
        Self { home, context, tools, client: OnceLock::new() }
    }

    async fn forward(&self, tool: &str, arguments: Value, request: &Request) -> Result<Reply> {
        if !self.tools.iter().any(|offered| offered.name == tool) {
            return Err(unknown_tool(tool, self.tools.iter().copied()));
        }
        let client = self.client.get_or_init(|| {
            let name = request.client_info().map_or_else(|| "MCP client".into(), |client| client.name);
            Client::new(self.home.clone(), Role::Mcp, &name, self.context.clone())
        });
        let (sender, mut steps) = mpsc::unbounded_channel();
        let call = client.call(tool, arguments, move |report| _ = sender.send(report.step));
        let progress = async {
            while let Some(step) = steps.recv().await {
                announce(step, request).await;
            }
        };
        tokio::select! {
            (reply, ()) = async { tokio::join!(call, progress) } => reply,
            () = request.ct.cancelled() => Err(Error::new(Code::Cancelled, "The call was cancelled.", "Call again if it is still needed.")),
        }
    }
}

async fn announce(step: Step, request: &Request) {
    if let Some(token) = request.meta.get_progress_token() {
        let progress = ProgressNotificationParam::new(token, step.step.into());
        let _ = request.peer.notify_progress(progress.with_message(format!("{} {}", step.action, step.target))).await;
    }
}

fn describe(tool: &Declaration) -> Tool {
    let hints = ToolAnnotations::new()
        .read_only(tool.annotations.read_only_hint)
        .destructive(tool.annotations.destructive_hint);
    Tool::new(tool.name, tool.description, tool.input_schema.clone()).with_annotations(hints)
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_prompts().enable_resources().enable_tools().build())
            .with_server_info(Implementation::new("foxhand", env!("CARGO_PKG_VERSION")).with_title("Foxhand"))
            .with_instructions(GUIDANCE)
    }

    async fn list_tools(&self, _: Option<PaginatedRequestParams>, _: Request) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.iter().copied().map(describe).collect()))
    }

    async fn call_tool(&self, call: CallToolRequestParams, request: Request) -> Result<CallToolResponse, ErrorData> {
        let reply = self.forward(&call.name, call.arguments.unwrap_or_default().into(), &request).await;
        let reply = reply.unwrap_or_else(|error| Reply { text: error.to_string(), is_error: true, ..Reply::default() });
        let mut content = vec![ContentBlock::text(reply.text)];
        content.extend(reply.image.map(|image| ContentBlock::image(image.base64, image.mime_type)));
        Ok(if reply.is_error { CallToolResult::error(content) } else { CallToolResult::success(content) }.into())
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Request,
    ) -> Result<ListResourcesResult, ErrorData> {
        let resources = offers(&self.home, &self.tools).into_iter().map(|offer| offer.resource);
        Ok(ListResourcesResult::with_all_items(resources.collect()))
    }

    async fn read_resource(
        &self,
        wanted: ReadResourceRequestParams,
        request: Request,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let offer = offers(&self.home, &self.tools).into_iter().find(|offer| offer.resource.uri == wanted.uri);
        let offer = offer.ok_or_else(|| ErrorData::resource_not_found("Foxhand lists no such resource.", None))?;
        match self.forward(offer.tool, offer.arguments, &request).await {
            Ok(reply) if reply.is_error => Err(ErrorData::internal_error(reply.text, None)),
            Ok(reply) => Ok(ReadResourceResult::new(vec![ResourceContents::text(reply.text, wanted.uri)]).into()),
            Err(error) => Err(ErrorData::internal_error(error.to_string(), None)),
        }
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Request,
    ) -> Result<ListPromptsResult, ErrorData> {
        Ok(ListPromptsResult::with_all_items(vec![Prompt::new(PROMPT, Some("How to browse well with Foxhand"), None)]))
    }

    async fn get_prompt(&self, prompt: GetPromptRequestParams, _: Request) -> Result<GetPromptResponse, ErrorData> {
        if prompt.name != PROMPT {
            return Err(ErrorData::invalid_params(format!("The only prompt is {PROMPT:?}."), None));
        }
        Ok(GetPromptResult::new(vec![PromptMessage::new_text(rmcp::model::Role::User, GUIDANCE)]).into())
    }
}
