//! The times at which the app runs routines. Only the person sets one.

use std::collections::BTreeMap;

use chrono::{Datelike, Local, NaiveDate, NaiveDateTime, NaiveTime};
use foxhand_platform::{Home, files, state_file};
use foxhand_policy::secrets::{names_secret, secrets_in};
use foxhand_protocol::{Error, Result, goal::FieldValue, text::quote};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const VERSION: u32 = 1;
const FILE: &str = "schedules.json";
const MOMENT: &str = "%Y-%m-%d %H:%M";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    Daily,
    Weekly,
    Monthly,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Schedule {
    pub period: Period,
    /// Of the week from Monday, or of the month, from 1. A shorter month takes its last day.
    pub day: u32,
    /// Local, such as 09:30.
    pub time: String,
    pub values: Vec<FieldValue>,
    /// The routine was replaced after the time was set, and the person has not set it again.
    pub is_paused: bool,
    /// When it was set or last run, in local time.
    pub since: String,
}

impl Schedule {
    fn time(&self) -> Option<NaiveTime> {
        NaiveTime::parse_from_str(self.time.trim(), "%H:%M").ok()
    }

    fn falls_on(&self, date: NaiveDate) -> bool {
        match self.period {
            Period::Daily => true,
            Period::Weekly => date.weekday().number_from_monday() == self.day,
            Period::Monthly => date.day() == self.day.min(date.num_days_in_month().into()),
        }
    }

    /// However many times have been missed, that is one run.
    fn is_due(&self, now: NaiveDateTime) -> bool {
        let Some((time, since)) = self.time().zip(NaiveDateTime::parse_from_str(&self.since, MOMENT).ok()) else {
            return false;
        };
        let days =
            std::iter::successors(Some(now.date()), NaiveDate::pred_opt).take(63).filter(|date| self.falls_on(*date));
        !self.is_paused && days.map(|date| date.and_time(time)).any(|moment| since < moment && moment <= now)
    }

    fn check(&self) -> Result<()> {
        let last_day = if self.period == Period::Weekly { 7 } else { 31 };
        if self.time().is_none() || !(1..=last_day).contains(&self.day) {
            return Err(Error::bad_argument(
                "That is no day and time.",
                "Give the time as hours and minutes, such as 09:30.",
            ));
        }
        match self.values.iter().find(|given| names_secret(&given.name) || !secrets_in(&given.value).is_empty()) {
            Some(secret) => {
                let message = format!(
                    "{} looks like a secret, and a time keeps its values in a plain file.",
                    quote(&secret.name)
                );
                Err(Error::bad_argument(message, "Run this routine by hand."))
            }
            None => Ok(()),
        }
    }
}

/// By the routine's name.
pub fn all(home: &Home) -> Result<BTreeMap<String, Schedule>> {
    Ok(state_file::read(&home.state_file(FILE), VERSION)?.unwrap_or_default())
}

fn update<T>(home: &Home, change: impl FnOnce(&mut BTreeMap<String, Schedule>) -> T) -> Result<T> {
    let _lock = files::lock(&home.state_file("schedules.lock"))?;
    let before = all(home)?;
    let mut schedules = before.clone();
    let outcome = change(&mut schedules);
    if schedules != before {
        state_file::write(&home.state_file(FILE), VERSION, &schedules)?;
    }
    Ok(outcome)
}

pub fn set(home: &Home, name: &str, schedule: Option<Schedule>) -> Result<()> {
    schedule.iter().try_for_each(Schedule::check)?;
    let since = Local::now().format(MOMENT).to_string();
    update(home, |schedules| match schedule {
        Some(schedule) => drop(schedules.insert(name.into(), Schedule { since, is_paused: false, ..schedule })),
        None => drop(schedules.remove(name)),
    })
}

pub(crate) fn pause(home: &Home, name: &str) -> Result<()> {
    update(home, |schedules| {
        if let Some(schedule) = schedules.get_mut(name) {
            schedule.is_paused = true;
        }
    })
}

/// A routine whose time has come, with its values. It counts as run from now on, so that a crash cannot run it twice.
pub fn take_due(home: &Home) -> Result<Option<(String, Vec<FieldValue>)>> {
    let now = Local::now().naive_local();
    update(home, |schedules| {
        let (name, due) = schedules.iter_mut().find(|(_, schedule)| schedule.is_due(now))?;
        due.since = now.format(MOMENT).to_string();
        Some((name.clone(), due.values.clone()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn schedule(period: Period, day: u32, since: &str) -> Schedule {
        Schedule { period, day, time: "09:30".into(), values: Vec::new(), is_paused: false, since: since.into() }
    }

    #[test]
    fn it_is_due_from_its_minute_on_until_it_has_run() {
        for (period, day, since, now, is_due) in [
            (Period::Daily, 1, "2027-01-04 09:00", "2027-01-04 09:29", false),
            (Period::Daily, 1, "2027-01-04 09:00", "2027-01-04 09:30", true),
            (Period::Daily, 1, "2027-01-04 09:30", "2027-01-05 09:29", false),
            (Period::Weekly, 1, "2027-01-04 09:30", "2027-01-10 23:00", false),
            (Period::Weekly, 1, "2027-01-04 09:30", "2027-01-13 08:00", true),
            (Period::Monthly, 31, "2027-01-31 09:30", "2027-02-27 12:00", false),
            (Period::Monthly, 31, "2027-01-31 09:30", "2027-02-28 12:00", true),
        ] {
            let now = NaiveDateTime::parse_from_str(now, MOMENT).unwrap();
            assert_eq!(schedule(period, day, since).is_due(now), is_due, "{period:?} {now}");
        }
    }

    #[test]
    fn missed_times_run_once_and_a_paused_one_never() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        for name in ["kept", "replaced"] {
            update(&home, |all| all.insert(name.into(), schedule(Period::Daily, 1, "2020-01-01 00:00"))).unwrap();
        }
        pause(&home, "replaced").unwrap();
        assert_eq!(take_due(&home).unwrap().unwrap().0, "kept");
        assert_eq!(take_due(&home).unwrap(), None);
    }
}
