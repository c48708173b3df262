pub async fn save(_: &crate::call::Call, _: foxhand_protocol::tools::SaveArgs) -> foxhand_protocol::Result<String> {
    Err(foxhand_protocol::Error::internal("not built yet"))
}
