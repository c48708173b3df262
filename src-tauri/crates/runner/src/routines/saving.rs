//! From steps that were done to a stored routine, and the words that tell of it.

use foxhand_platform::Home;
use foxhand_protocol::{
    Result,
    goal::FieldValue,
    text::{one_line, quote},
};
use foxhand_routine::{Done, Made, Routine, in_words, make, store};

pub struct Saved {
    name: String,
    made: Made,
    has_replaced: bool,
}

pub fn keep(
    home: &Home,
    name: &str,
    description: Option<&str>,
    steps: &[Done],
    values: Option<&[FieldValue]>,
) -> Result<Saved> {
    let mut made = make(steps, values)?;
    let earlier = || store::load(home, name).ok().map(|routine| routine.description);
    made.routine.description = description.map(one_line).or_else(earlier).unwrap_or_default();
    let has_replaced = store::save(home, name, &made.routine)?;
    Ok(Saved { name: store::name_for(home, name)?, made, has_replaced })
}

impl Saved {
    /// `frame` sets off the steps, whose words come from pages.
    pub fn told(&self, frame: impl Fn(&str) -> String) -> String {
        let Made { routine: routine @ Routine { parameters, .. }, unused } = &self.made;
        let instead = if self.has_replaced { " in place of the earlier one, of which a copy is kept" } else { "" };
        let takes = if parameters.is_empty() {
            "It has no parameters.".into()
        } else {
            format!("Its parameters: {}.", parameters.join(", "))
        };
        let unused = if unused.is_empty() {
            String::new()
        } else {
            format!(" No step used the value of: {}.", unused.join(", "))
        };
        format!(
            "Saved the routine {}{instead}. {takes}{unused}\n{}",
            quote(&self.name),
            frame(&in_words(routine).join("\n"))
        )
    }
}
