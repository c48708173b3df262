//! Credentials that travel in addresses, which no reply, history or remote decider may get.

use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use serde::Deserialize;

/// What stands in place of a secret.
pub const HIDDEN: &str = "[hidden]";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Names {
    anywhere: Vec<String>,
    endings: Vec<String>,
    /// `user_pass`, but neither `compass` nor `pass_rate`.
    last_words: Vec<String>,
    /// In an address these carry OAuth codes and API keys. Elsewhere they are mostly ordinary.
    parameters: Vec<String>,
}

static NAMES: LazyLock<Names> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../../extension/data/secret-names.json")).expect("the names are JSON")
});

/// Whether a parameter, header or field of this name holds a credential.
pub fn is_secret_name(name: &str) -> bool {
    let joined = name.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let last = name.split(|c: char| !c.is_ascii_alphanumeric()).rfind(|word| !word.is_empty()).unwrap_or_default();
    let hump =
        last.as_bytes().windows(2).rposition(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    NAMES.anywhere.iter().any(|part| joined.contains(part))
        || NAMES.endings.iter().any(|ending| joined.ends_with(ending))
        || NAMES.last_words.contains(&last[hump.map_or(0, |at| at + 1)..].to_ascii_lowercase())
}

/// The text with every address in it rid of its user, its password and the values of its secret parameters.
pub fn without_credentials(text: &str) -> String {
    let ends_address = |c: char| c.is_whitespace() || "\"'<>()\\`|".contains(c);
    let mut kept = String::with_capacity(text.len());
    for piece in text.split_inclusive(ends_address) {
        let word = piece.trim_end_matches(ends_address).trim_end_matches([',', '.']);
        match word.contains(['=', '@']) {
            true => kept.extend([&masked_address(word, 2), &piece[word.len()..]]),
            false => kept.push_str(piece),
        }
    }
    kept
}

/// A value may itself be an address, down to `depth` levels.
fn masked_address(address: &str, depth: u8) -> String {
    // The `git@` of a repository's address is no credential.
    let authority = address.find("://").filter(|at| !address[..*at].ends_with("ssh")).map_or(0..0, |at| {
        let rest = &address[at + 3..];
        at + 3..at + 3 + rest.find(['/', '?', '#']).unwrap_or(rest.len())
    });
    let host = address[authority.clone()].rfind('@').map_or(authority.start, |at| authority.start + at + 1);
    let address = [&address[..authority.start], &address[host..]].concat();
    let (start, parameters) = address.split_at(address.find(['/', '?', '#']).unwrap_or(address.len()));
    let mut masked = start.to_owned();
    for (index, piece) in parameters.split_inclusive(['?', '&', '#', ';']).enumerate() {
        let pair = piece.trim_end_matches(['?', '&', '#', ';']);
        match pair.split_once('=').filter(|(name, value)| index > 0 && is_secret_parameter(name, value, depth)) {
            Some((name, _)) => masked.extend([name, "=", HIDDEN, &piece[pair.len()..]]),
            None => masked.push_str(piece),
        }
    }
    masked
}

fn is_secret_parameter(name: &str, value: &str, depth: u8) -> bool {
    let [name, value] = [name, value].map(|text| percent_decode_str(text).decode_utf8_lossy());
    // Such as the code of a country.
    let is_short_word = value.len() <= 5 && value.chars().all(char::is_alphabetic);
    let is_signed_token = value.starts_with("eyJ") && value.contains('.');
    (is_secret_name(&name) && !value.is_empty())
        || (NAMES.parameters.contains(&name.to_ascii_lowercase()) && !is_short_word)
        || is_signed_token
        || (depth > 0 && masked_address(&value, depth - 1) != value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_keeps_all_but_its_credentials() {
        for (text, kept) in [
            (
                "https://ada:p@ss@a.test/x?code=1&tab=2#access_token=3",
                "https://a.test/x?code=[hidden]&tab=2#access_token=[hidden]",
            ),
            ("link \"In\" /in?sid=9 in the footer", "link \"In\" /in?sid=[hidden] in the footer"),
            ("/in?token=9&next=https://a.test/x", "/in?token=[hidden]&next=https://a.test/x"),
            (
                "[a](/a?userPw=1), <a href='/b?q=1&amp;pin=2'>",
                "[a](/a?userPw=[hidden]), <a href='/b?q=1&amp;pin=[hidden]'>",
            ),
            (
                "/a;jsessionid=1?next=%2Fb%3Ftoken%3Dx&t=eyJhbGc.eyJzdW.",
                "/a;jsessionid=[hidden]?next=[hidden]&t=[hidden].",
            ),
        ] {
            assert_eq!(without_credentials(text), kept);
            assert_eq!(without_credentials(kept), kept);
        }
    }

    #[test]
    fn what_only_looks_like_a_credential_stays() {
        for text in [
            "https://a.test/@ada?zipcode=1&code=NO&compass=n&pass_rate=9&token=",
            "Write to ada@a.test. Call open(key=1), or set a=1;pin=2.",
            "/in?next=%2Fb%3Fq%3Dx",
            "ssh://git@a.test/kiln.git",
        ] {
            assert_eq!(without_credentials(text), text);
        }
    }
}
