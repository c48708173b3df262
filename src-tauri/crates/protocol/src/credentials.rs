//! Credentials that travel in addresses, which neither the history nor a remote decider may get.

const SECRET_PARTS: [&str; 12] =
    ["pass", "pwd", "token", "secret", "session", "signature", "credential", "card", "cvc", "cvv", "api_key", "apikey"];
const SECRET_NAMES: [&str; 9] = ["auth", "code", "jwt", "key", "otp", "pin", "sid", "sig", "ticket"];

/// The text without the user and password of its first address, and without the values of parameters that are named
/// like a credential.
pub fn without_credentials(text: &str) -> String {
    let authority = text.find("://").map_or(0..0, |at| {
        let rest = &text[at + 3..];
        at + 3..at + 3 + rest.find(['/', '?', '#', ' ']).unwrap_or(rest.len())
    });
    let host = text[authority.clone()].rfind('@').map_or(authority.start, |at| authority.start + at + 1);
    let hide = |piece: &str| match piece.split_once('=') {
        Some((name, value)) if is_secret(name) => {
            format!("{name}=[hidden]{}", &value[value.find(['&', '#', '?', ' ']).unwrap_or(value.len())..])
        }
        _ => piece.to_owned(),
    };
    let without_user = [&text[..authority.start], &text[host..]].concat();
    let mut pieces = without_user.split_inclusive(['?', '&', '#']);
    let before_parameters = pieces.next().unwrap_or_default();
    [before_parameters, &pieces.map(hide).collect::<String>()].concat()
}

fn is_secret(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    SECRET_NAMES.contains(&name.as_str()) || SECRET_PARTS.iter().any(|part| name.contains(part))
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
            ("https://a.test/@ada?zipcode=1", "https://a.test/@ada?zipcode=1"),
        ] {
            assert_eq!(without_credentials(text), kept);
        }
    }
}
