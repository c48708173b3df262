pub async fn browse(
    _: &crate::call::Call,
    _: foxhand_protocol::goal::GoalArgs,
) -> foxhand_protocol::Result<crate::call::Output> {
    Err(foxhand_protocol::Error::internal("not built yet"))
}
pub async fn rank(
    _: &crate::call::Call,
    _: foxhand_protocol::goal::RankArgs,
) -> foxhand_protocol::Result<crate::call::Output> {
    Err(foxhand_protocol::Error::internal("not built yet"))
}
