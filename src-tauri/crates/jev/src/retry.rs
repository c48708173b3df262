//! How long to wait before another attempt.

use std::time::{Duration, SystemTime};

use reqwest::header::HeaderMap;

pub(crate) const RETRIES: u32 = 2;
const FIRST_DELAY: Duration = Duration::from_millis(500);
const LONGEST_DELAY: Duration = Duration::from_secs(5);

/// Doubles with each attempt, less up to a quarter so that clients spread out.
pub(crate) fn backoff(attempt: u32) -> Duration {
    (FIRST_DELAY * 2u32.pow(attempt)).min(LONGEST_DELAY).mul_f64(1.0 - fastrand::f64() / 4.0)
}

/// The wait that the server asked for, if any.
pub(crate) fn requested_delay(headers: &HeaderMap, now: SystemTime) -> Option<Duration> {
    let header = |name: &str| Some(headers.get(name)?.to_str().ok()?.trim());
    let span = |text: &str, unit: f64| Duration::try_from_secs_f64(text.parse::<f64>().ok()? * unit).ok();
    header("retry-after-ms").and_then(|text| span(text, 0.001)).or_else(|| {
        let text = header("retry-after")?;
        span(text, 1.0).or_else(|| Some(httpdate::parse_http_date(text).ok()?.duration_since(now).unwrap_or_default()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn delay(headers: &[(&'static str, &str)]) -> Option<u128> {
        let headers = headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
        requested_delay(&headers, SystemTime::UNIX_EPOCH).map(|delay| delay.as_millis())
    }

    #[test]
    fn the_server_may_ask_in_milliseconds_seconds_or_by_date() {
        assert_eq!(delay(&[("retry-after", "2"), ("retry-after-ms", "250")]), Some(250));
        assert_eq!(delay(&[("retry-after", "2"), ("retry-after-ms", "soon")]), Some(2000));
        assert_eq!(delay(&[("retry-after", "Thu, 01 Jan 1970 00:00:03 GMT")]), Some(3000));
        for nonsense in ["-1", "NaN", "1e999", "later"] {
            assert_eq!(delay(&[("retry-after", nonsense)]), None);
        }
    }

    #[test]
    fn backoff_doubles_up_to_a_ceiling() {
        for (attempt, longest) in [(0, 500), (1, 1000), (6, 5000)] {
            assert!((longest * 3 / 4..=longest).contains(&backoff(attempt).as_millis()));
        }
    }
}
