//! A System One server, and what it has cost so far.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use foxhand_jev::{Answers, Client, Failure, MAX_OPTIONS};
use foxhand_protocol::{Result, goal::JevUsage};

use super::questions::Questions;

const DEFAULT_CHOICE_SIZE: usize = 250;
/// A request that is too large is halved again and again, down to this fraction of itself.
const MOST_SHRINKING: usize = 64;

#[derive(Debug)]
pub struct Server {
    client: Client,
    /// How many options a choice may have, without "none".
    pub(super) choice_size: usize,
    calls: AtomicU32,
    input_tokens: AtomicU32,
}

impl Server {
    /// Opens the connection at once. `options_per_choice` counts the "none" option.
    pub fn new(client: Client, options_per_choice: Option<usize>) -> Self {
        client.warm();
        let choice_size = options_per_choice.map_or(DEFAULT_CHOICE_SIZE, |options| options.clamp(2, MAX_OPTIONS) - 1);
        Self { client, choice_size, calls: AtomicU32::new(0), input_tokens: AtomicU32::new(0) }
    }

    pub fn usage(&self) -> JevUsage {
        JevUsage { calls: self.calls.load(Relaxed), input_tokens: self.input_tokens.load(Relaxed) }
    }

    /// `build` is given the number by which to divide the request's size.
    pub(super) async fn ask<'a>(&self, build: impl Fn(usize) -> Questions<'a>) -> Result<(Questions<'a>, Answers)> {
        let mut shrink = 1;
        loop {
            let questions = build(shrink);
            self.calls.fetch_add(1, Relaxed);
            match self.client.ask(&questions.request).await {
                Err(Failure::TooLarge) if shrink < MOST_SHRINKING => shrink *= 2,
                answers => {
                    let answers = answers?;
                    let tokens = answers.input_tokens.and_then(|tokens| u32::try_from(tokens).ok());
                    self.input_tokens.fetch_add(tokens.unwrap_or(0), Relaxed);
                    return Ok((questions, answers));
                }
            }
        }
    }
}
