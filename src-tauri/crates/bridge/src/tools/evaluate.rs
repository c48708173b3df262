pub async fn evaluate(
    _: &crate::call::Call,
    _: foxhand_protocol::tools::EvaluateArgs,
) -> foxhand_protocol::Result<String> {
    Err(foxhand_protocol::Error::internal("not built yet"))
}
