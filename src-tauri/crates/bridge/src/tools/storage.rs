pub async fn storage(
    _: &crate::call::Call,
    _: foxhand_protocol::tools::StorageArgs,
) -> foxhand_protocol::Result<String> {
    Err(foxhand_protocol::Error::internal("not built yet"))
}
