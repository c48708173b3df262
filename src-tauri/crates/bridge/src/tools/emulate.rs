pub async fn emulate(
    _: &crate::call::Call,
    _: foxhand_protocol::tools::EmulateArgs,
) -> foxhand_protocol::Result<String> {
    Err(foxhand_protocol::Error::internal("not built yet"))
}
