pub async fn network(
    _: &crate::call::Call,
    _: foxhand_protocol::tools::NetworkArgs,
) -> foxhand_protocol::Result<String> {
    Err(foxhand_protocol::Error::internal("not built yet"))
}
