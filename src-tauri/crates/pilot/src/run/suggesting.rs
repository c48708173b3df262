//! Better candidates, for when the built-in decider leaves the choice to the client.

use foxhand_protocol::page::Survey;

use super::{Run, ending::Ending};
use crate::{builtin, offer::offers, page::Page, verdict::Verdict};

const WORDS_ALONE: &str = "The candidates are ordered by words alone.";

impl<P: Page> Run<'_, P> {
    pub(super) async fn with_best_candidates(&mut self, survey: &Survey, ending: Ending) -> Ending {
        match ending {
            Ending::NeedDecision { reason, candidates }
                if reason.is_open_choice() && self.remote_for(survey).is_none() =>
            {
                self.by_words = Some(Ending::NeedDecision { reason: reason.clone(), candidates });
                let mut verdict = self.ask_builtin(survey);
                self.order_by_meaning(survey, &mut verdict).await;
                self.hand_back(reason, survey, &verdict, &[])
            }
            ending => ending,
        }
    }

    /// The ending of a run whose time is up.
    pub(super) fn in_haste(&mut self) -> Ending {
        let Some(ending) = self.by_words.take() else { return Ending::OutOfTime };
        self.notes.push(format!("{WORDS_ALONE} No time was left for the language models."));
        ending
    }

    /// Without usable language models, the verdict stays as it is and a note says why.
    pub(super) async fn order_by_meaning(&mut self, survey: &Survey, verdict: &mut Verdict) {
        let offers = offers(self.legs[self.leg], survey, &self.journey);
        if offers.len() < 2 {
            return;
        }
        match builtin::reorder(self.page, self.situation(self.leg, survey, &offers), verdict).await {
            Ok(Some(ranked)) => verdict.ranked = ranked,
            Ok(None) if offers.len() <= super::ending::CANDIDATES => {}
            Ok(None) => self.notes.push(format!(
                "{WORDS_ALONE} For better ones, the user can get the language models: in the app's Settings, or with \
                 `foxhand models download`."
            )),
            Err(error) => self.notes.push(format!("{WORDS_ALONE} {} {}", error.message, error.next)),
        }
    }
}
