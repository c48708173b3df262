//! Takes out of a trail what did not lead to its end, and a sign-in by hand.

use foxhand_protocol::step::Action;

use crate::{
    routine::SavedStep,
    trail::{Done, Kind},
};

pub fn without_dead_ends(mut steps: Vec<Done>) -> Vec<Done> {
    while let Some(at) = steps.iter().position(|done| done.is_password) {
        replace_sign_in(&mut steps, at);
    }
    let mut at = 0;
    while at < steps.len() {
        match dead_end(&steps[at..]) {
            0 => at += 1,
            length => {
                steps.drain(at..at + length);
                at = 0;
            }
        }
    }
    steps
}

/// How many steps from the first on were in vain.
fn dead_end(steps: &[Done]) -> usize {
    let (first, rest) = (&steps[0], &steps[1..]);
    let is_again = |later: &Done| later.arguments().target == first.arguments().target && !first.is_nameless;
    let mut in_same_form = rest.iter().take_while(|later| later.kind == Kind::Enters && later.to.is_none());
    match first.kind {
        // A way that came back to where it began.
        Kind::Moves if first.to.is_some() => {
            let way = steps.iter().take_while(|done| done.kind != Kind::Counts).enumerate();
            way.filter(|(_, done)| done.to.as_ref() == Some(&first.from)).last().map_or(0, |(index, _)| index + 1)
        }
        Kind::Moves => usize::from(
            first.arguments().action == Action::Click
                && rest.first().is_some_and(|next| next.kind == Kind::Enters && is_again(next)),
        ),
        Kind::Enters => usize::from(
            first.to.is_none()
                && first.arguments().action != Action::Replace
                && in_same_form.any(|later| is_again(later) && later.arguments().action != Action::Replace),
        ),
        Kind::Counts => {
            let next = rest.iter().find(|later| later.kind == Kind::Counts || later.to.is_some());
            usize::from(first.was_refused && first.arguments().text.is_none() && next.is_some_and(is_again))
        }
    }
}

/// Puts one `sign_in` in the place of the steps around a password: its form, an account's page before it and a code after.
fn replace_sign_in(steps: &mut Vec<Done>, password: usize) {
    let is_entry = |done: &Done| {
        matches!(done.arguments().action, Action::Set | Action::Type | Action::Check) || done.kind == Kind::Enters
    };
    let is_sent = |done: &Done| done.arguments().submit || (done.kind == Kind::Counts && !is_entry(done));
    let in_form = |done: &&Done| done.from == steps[password].from && done.to.is_none() && !is_sent(done);
    let mut start = password - steps[..password].iter().rev().take_while(in_form).count();
    if !steps[start..password].iter().any(is_entry) {
        start -= match &steps[..start] {
            [.., account] if account.arguments().submit => 1,
            [.., account, _] if is_entry(account) => 2,
            _ => 0,
        };
    }
    let after_sending = |from: usize| {
        steps[from..].iter().position(|done| is_sent(done) || done.to.is_some()).map_or(steps.len(), |at| from + at + 1)
    };
    let mut end = after_sending(password);
    if steps.get(end).is_some_and(|next| next.is_withheld && !next.is_password) {
        // A code that was skipped sent nothing, so what is sent next belongs to the errand.
        let skipped = steps[end..].iter().take_while(|done| done.saved.step.optional && done.kind == Kind::Counts);
        end = match skipped.count() {
            0 => after_sending(end),
            count => after_sending(end).min(end + count),
        };
    }
    let mut sign_in = Done {
        saved: SavedStep::of(Action::SignIn, None),
        kind: Kind::Counts,
        from: steps[start].from.clone(),
        ..Done::default()
    };
    // The next run may be signed in already, and then has no link to the form either.
    sign_in.saved.step.optional = true;
    let is_retry = start > 0 && steps[start - 1].saved == sign_in.saved;
    steps.splice(start..end, (!is_retry).then_some(sign_in));
    if let Some(before) =
        steps[..start].last_mut().filter(|done| done.kind == Kind::Moves && done.arguments().action == Action::Click)
    {
        before.saved.step.optional = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each is `kind label from>to`: m moves, e enters, c counts, r was refused, p is a password, s a skipped secret.
    fn left_of(steps: &[&str]) -> String {
        let done = |text: &&str| {
            let [kind, label, way] = text.split(' ').collect::<Vec<_>>()[..] else { panic!("{text}") };
            let mut saved = SavedStep::of(if "eps".contains(kind) { Action::Set } else { Action::Click }, None);
            saved.step.step.target.label = Some(label.into());
            let (from, to) = way.split_once('>').map_or((way, None), |(from, to)| (from, Some(to.into())));
            let (was_refused, is_password, is_withheld) = (kind == "r", kind == "p", kind == "s");
            saved.step.optional = is_withheld;
            let kind = match kind {
                "m" => Kind::Moves,
                "e" | "p" => Kind::Enters,
                _ => Kind::Counts,
            };
            Done { saved, kind, from: from.into(), to, was_refused, is_password, is_withheld, ..Done::default() }
        };
        let name = |done: Done| done.saved.step.step.target.label.unwrap_or("sign_in".into());
        without_dead_ends(steps.iter().map(done).collect()).into_iter().map(name).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_way_back_is_dropped_unless_it_did_something() {
        assert_eq!(left_of(&["m Users a>b", "m Ann b>c", "m Home c>a", "m Orders a>d"]), "Orders");
        assert_eq!(left_of(&["m Users a>b", "c Ban b", "m Home b>a", "m Orders a>d"]), "Users Ban Home Orders");
        assert_eq!(left_of(&["e Town a", "m Help a>b", "m Back b>a", "c Save a"]), "Town Save");
    }

    #[test]
    fn a_form_is_sent_once_however_often_it_was_refused() {
        assert_eq!(left_of(&["e Town a", "e Zip a", "r Save a>a", "e Town a", "c Save a>b"]), "Zip Town Save");
        assert_eq!(left_of(&["e Item a", "c Add a>a", "e Item a", "c Add a>a"]), "Item Add Item Add");
    }

    #[test]
    fn a_sign_in_by_hand_becomes_one_step() {
        assert_eq!(left_of(&["e User a", "p Pass a", "c Go a>b", "m Orders b>c"]), "sign_in Orders");
        assert_eq!(left_of(&["e Mail a", "c Next a>b", "p Pass b", "c Go b>c", "c Pay c"]), "sign_in Pay");
        assert_eq!(left_of(&["e User a", "p Pass a", "r Go a>a", "p Pass a", "c Go a>b"]), "sign_in");
        assert_eq!(left_of(&["e User a", "p Pass a", "c Go a>b", "s Code b", "c Pay b"]), "sign_in Pay");
    }
}
