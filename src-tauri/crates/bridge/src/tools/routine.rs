//! `browser_routine`.

use foxhand_protocol::{
    Code, Error, Result,
    text::{given, one_line, quote},
    tools::{RoutineAction, RoutineArgs},
};
use foxhand_render::{fence, page_text};
use foxhand_routine::store;
use foxhand_runner::{call::Call, plan, routines};

use crate::reply::Output;

pub async fn routine(call: &Call, args: RoutineArgs) -> Result<Output> {
    let home = &call.runner.home;
    let name =
        || given(args.name.clone()).ok_or_else(|| Error::bad_argument("The routine's `name` is missing.", "Add it."));
    let text = match args.action {
        RoutineAction::List => list(call),
        RoutineAction::Save => routines::save(call, &name()?, &args)?,
        RoutineAction::Show => fence(&page_text(&store::text(home, &name()?)?)),
        RoutineAction::Delete => {
            store::delete(home, &name()?)?;
            format!("Deleted the routine {}. A copy is kept in Foxhand's backups.", quote(&name()?))
        }
        RoutineAction::Wait => {
            return Err(Error::new(Code::NotFound, "No routine of yours is running.", "Start one with run."));
        }
        RoutineAction::Run => {
            let (name, _) = store::find(home, &name()?)?;
            let routine = store::load(home, &name)?;
            return Output::json(plan::run_saved(call, &name, &routine, &args.values, args.allow_risky).await?);
        }
    };
    Ok(text.into())
}

fn list(call: &Call) -> String {
    let line = |name: &String| match store::load(&call.runner.home, name) {
        Ok(routine) => {
            one_line(&format!("{} ({}) {}", quote(name), routine.parameters.join(", "), routine.description))
        }
        Err(error) => one_line(&format!("{} cannot be run. {}", quote(name), error.message)),
    };
    match store::names(&call.runner.home).iter().map(line).collect::<Vec<_>>() {
        lines if lines.is_empty() => "No routine is saved.".into(),
        lines => format!("The routines, with their parameters:\n{}", fence(&page_text(&lines.join("\n")))),
    }
}
