//! `browser_act`, `browser_upload`, `browser_dialog`, `browser_ask_user` and `browser_save`.

use foxhand_protocol::{
    Error, Result,
    page::{Locator, Sent},
    step::{Action, DialogAnswer, Step, Verb},
    text::given,
    tools::{ActArgs, AskUserArgs, BatchArgs, DialogArgs, PlanStep, ReplyKind, SaveArgs, UploadArgs},
};
use foxhand_runner::{
    ask_user,
    call::Call,
    files::pdf,
    holding::hold,
    locate::locator,
    observe::{self, or_dialog},
    plan::{self, run_one, step_from},
    step,
};

pub async fn act(call: &Call, args: ActArgs) -> Result<String> {
    if args.step.action == Action::SignIn {
        let steps = vec![PlanStep { step: args.step, ..PlanStep::default() }];
        return plan::run(call, BatchArgs { steps, reply: args.reply, tab_id: args.tab_id, ..BatchArgs::default() })
            .await;
    }
    let step = step_from(&args.step)?;
    run_one(&mut hold(call, args.tab_id).await?, step, args.reply).await
}

pub async fn ask_user(call: &Call, args: AskUserArgs) -> Result<String> {
    let mut tab = hold(call, None).await?;
    let report = ask_user::ask_user(&mut tab, &args).await?;
    Ok(format!("{report}\n{}", or_dialog(observe::page(&tab, ReplyKind::Main).await)?))
}

pub async fn upload(call: &Call, args: UploadArgs) -> Result<String> {
    let no_target = || Error::bad_argument("browser_upload needs a target.", "Give `ref`, `selector` or `label`.");
    let step = Step::new(Verb::Upload { paths: args.paths }, Some(locator(&args.target)?.ok_or_else(no_target)?));
    run_one(&mut hold(call, args.tab_id).await?, step, ReplyKind::Main).await
}

pub async fn dialog(call: &Call, args: DialogArgs) -> Result<String> {
    let mut tab = hold(call, args.tab_id).await?;
    let answer = Verb::Answer(DialogAnswer { accept: args.accept, text: args.text });
    let outcome = step::run(&mut tab, &Step::new(answer, None)).await.succeeded()?;
    if outcome.sent == Sent::No {
        return Ok(outcome.report);
    }
    Ok(format!("{}\n{}", outcome.report, or_dialog(observe::page(&tab, args.reply).await)?))
}

pub async fn save(call: &Call, args: SaveArgs) -> Result<String> {
    let [reference, url, path] = [args.reference, args.url, args.path].map(given);
    let (link, source) = match (reference, url) {
        (Some(_), Some(_)) => {
            return Err(Error::bad_argument(
                "browser_save has two things to save.",
                "Give `ref` or `url`, or neither.",
            ));
        }
        (Some(reference), None) if !pdf::is_reference(&reference) => (Some(Locator::Ref { reference }), None),
        (kept, url) => (None, kept.or(url)),
    };
    let step = Step::new(Verb::Save { source, path }, link);
    Ok(step::run(&mut hold(call, args.tab_id).await?, &step).await.succeeded()?.report)
}
