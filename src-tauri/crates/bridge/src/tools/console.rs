pub async fn console(
    _: &crate::call::Call,
    _: foxhand_protocol::tools::ConsoleArgs,
) -> foxhand_protocol::Result<String> {
    Err(foxhand_protocol::Error::internal("not built yet"))
}
