//! `browser_act` and `browser_batch`.

use foxhand_protocol::{
    Code, Error, Result,
    page::{Act, Acted, Control, Locator, Point},
    text::{quote, shorten},
    tools::{ActArgs, ActStep, Action, BatchArgs},
};

use super::outcome::{Before, or_dialog};
use crate::{call::Call, render, visit::Visit};

pub async fn act(call: &Call, args: ActArgs) -> Result<String> {
    check(&args.step)?;
    let visit = call.visit(args.tab_id).await?;
    let (control, act) = aim(&visit, args.step).await?;
    call.amend_record(|record| record.summary = format!("{} {}", act.action, render::name(&control)));
    // A link to another page is about to make the comparison pointless, and this is the most common action.
    let before = if act.action == Action::Click && leaves_page(&control, &visit.url()) {
        Before::UNKNOWN
    } else {
        Before::around(&visit, &control).await?
    };
    let (done, acted) = perform(&visit, &control, act).await;
    let outcome = async { before.outcome(&visit, &acted?).await };
    Ok(format!("{done}\n{}", or_dialog(outcome.await)?))
}

pub async fn batch(call: &Call, args: BatchArgs) -> Result<String> {
    let total = args.steps.len();
    let at_step = |number: usize, error: Error| Error {
        message: format!("Step {number} of {total}: {}", error.message),
        ..error
    };
    if total == 0 {
        return Err(Error::bad_argument("`steps` is empty.", "Give at least one step."));
    }
    (1..).zip(&args.steps).try_for_each(|(number, step)| check(step).map_err(|error| at_step(number, error)))?;

    let visit = call.visit(args.tab_id).await?;
    let (mut log, mut before, mut overall) = (Vec::new(), Before::UNKNOWN, Acted::default());
    for (number, step) in (1..).zip(args.steps) {
        let attempt = async {
            let (control, act) = aim(&visit, step).await?;
            if number == 1 {
                before = Before::around(&visit, &control).await?;
            }
            let (done, acted) = perform(&visit, &control, act).await;
            if acted.as_ref().err().is_none_or(|error| error.code == Code::DialogOpen) {
                log.push(format!("{number}. {done}"));
            }
            acted
        };
        let dialogs_before = call.dismissed_dialogs();
        match attempt.await {
            Ok(acted) => {
                overall.navigated |= acted.navigated;
                overall.mutated |= acted.mutated;
            }
            Err(error) if error.code == Code::DialogOpen && !log.is_empty() => {
                return Ok(format!("{}\n{}", account_of_steps(log, total), or_dialog(Err(error))?));
            }
            Err(error) => {
                if !log.is_empty() {
                    call.announce(format!("These steps were done, and the rest were not:\n{}", log.join("\n")));
                }
                return Err(at_step(number, error));
            }
        }
        if call.dismissed_dialogs() > dialogs_before {
            break;
        }
    }
    Ok(format!("{}\n{}", account_of_steps(log, total), or_dialog(before.outcome(&visit, &overall).await)?))
}

/// The steps that were done, and how many a dialog kept from running.
fn account_of_steps(mut log: Vec<String>, total: usize) -> String {
    if log.len() < total {
        log.push(format!("Stopped at a dialog, with {} of {total} steps not done.", total - log.len()));
    }
    log.join("\n")
}

/// What can be told from the arguments alone, before Firefox is involved.
fn check(step: &ActStep) -> Result<()> {
    let action = step.action;
    let needs = |what: &str| Err(Error::bad_argument(format!("{action} needs {what}."), "Add it and call again."));
    let is_repeatable = matches!(action, Action::Click | Action::DoubleClick | Action::RightClick | Action::Press);
    match action {
        _ if step.x.is_some() != step.y.is_some() => needs("both `x` and `y`"),
        Action::Type | Action::Select | Action::Press if step.text.is_none() => needs("`text`"),
        Action::Drag if step.to.is_none() && (step.to_x.is_none() || step.to_y.is_none()) => {
            needs("`to`, or `toX` and `toY`")
        }
        _ if step.repeat.is_some_and(|times| times > 1) && !is_repeatable => {
            Err(Error::bad_argument(format!("{action} cannot be repeated."), "Leave `repeat` out."))
        }
        _ => Ok(()),
    }
}

async fn aim(visit: &Visit<'_>, step: ActStep) -> Result<(Control, Act)> {
    let point = |x: Option<f64>, y: Option<f64>| Some(Point { x: x?, y: y? });
    let at = point(step.x, step.y);
    let locator = match (visit.locator(&step.target)?, at) {
        (Some(locator), None) => locator,
        (None, Some(Point { x, y })) => Locator::Point { x, y },
        (None, None) if step.action == Action::Press => Locator::Focus,
        _ => {
            let next = "Give one of `ref`, `selector`, `label`, or `x` and `y`.";
            return Err(Error::bad_argument(format!("{} needs exactly one target.", step.action), next));
        }
    };
    let act = Act {
        action: step.action,
        point: at,
        text: step.text,
        submit: step.submit,
        to: step.to.filter(|to| !to.is_empty()).map(|to| visit.node(&to)).transpose()?,
        to_point: point(step.to_x, step.to_y),
        repeat: step.repeat.unwrap_or(1),
        ..Act::default()
    };
    Ok((visit.resolve(locator).await?, act))
}

fn leaves_page(control: &Control, page_url: &str) -> bool {
    let document = |url: &str| url.split('#').next().map(str::to_owned);
    control.href.as_ref().is_some_and(|href| href.starts_with("http") && document(href) != document(page_url))
}

/// The sentence that says what was done, which holds if the result is no error or an open dialog.
async fn perform(visit: &Visit<'_>, control: &Control, act: Act) -> (String, Result<Acted>) {
    let verb = match act.action {
        Action::Click => "Clicked".into(),
        Action::DoubleClick => "Double-clicked".into(),
        Action::RightClick => "Right-clicked".into(),
        Action::Hover => "Hovered over".into(),
        Action::Type => "Typed into".into(),
        Action::Select => "Selected in".into(),
        Action::Check => "Checked".into(),
        Action::Uncheck => "Unchecked".into(),
        Action::Drag => "Dragged".into(),
        Action::Press => format!("Pressed {} in", shorten(act.text.as_deref().unwrap_or_default(), 40)),
    };
    let (action, asked, submit, target) = (act.action, act.repeat, act.submit, visit.mention(control));
    let acted = visit.act(control, act).await;
    let is_one_stroke =
        asked == 1 && matches!(action, Action::Click | Action::RightClick | Action::Hover | Action::Press);
    if acted.as_ref().is_err_and(|error| error.code == Code::DialogOpen) && !is_one_stroke {
        return (format!("A dialog interrupted {action} on {target}, so it may be incomplete."), acted);
    }
    let mut done = format!("{verb} {target}");
    let times = acted.as_ref().ok().and_then(|acted| acted.times).unwrap_or(asked);
    if times > 1 {
        done += &format!(" {times} times");
    }
    if submit && action == Action::Type {
        done += " and pressed Enter";
    }
    if let Ok(Acted { value: Some(value), .. }) = &acted {
        done += &format!("; it holds {}", quote(&shorten(value, 200)));
    }
    (done + ".", acted)
}
