use proptest::{prelude::*, test_runner::RngSeed};
use url::form_urlencoded::byte_serialize;

use super::*;

fn knowing(typed: &[&str]) -> Secrets {
    let mut secrets = Secrets::default();
    for text in typed {
        secrets.remember(text, Some("bank.test".into()));
    }
    secrets
}

#[test]
fn a_secret_is_masked_in_the_spellings_that_pages_give_it() {
    let secrets = knowing(&["Tr0ub4dor&3é!", "4242424242424242", "open sesame", "4471"]);
    for (text, masked) in [
        ("Wrong: TR0UB4DOR&3é!.", "Wrong: [hidden]."),
        ("?p=Tr0ub4dor%263%C3%A9!&next=%3Fp%3DTr0ub4dor%25263%25C3%25A9%2521", "?p=[hidden]&next=%3Fp%3D[hidden]"),
        ("<b>Tr0ub4dor&amp;3&eacute;&#33;</b>", "<b>[hidden]</b>"),
        (r#"{"p":"Tr0ub4dor\u00263\u00e9!"}"#, r#"{"p":"[hidden]"}"#),
        ("4242 4242 4242 4242, 4242-4242-4242-4242", "[hidden], [hidden]"),
        ("Tr0u… and Tr0ub4 and …b4dor&3é!", "[hidden]… and [hidden] and …[hidden]"),
        ("q=open+sesame", "q=[hidden]"),
        ("PIN 4471, 4 4 7 1, pin%3D4471", "PIN [hidden], [hidden], pin%3D[hidden]"),
    ] {
        assert_eq!(secrets.mask(text), masked);
    }
}

#[test]
fn what_only_resembles_a_secret_stays() {
    let secrets = knowing(&["admin123", "sesame", "4242424242424242", "123", "12"]);
    let text = "/admin/ uses a mechanism. Sesame, card ending 4242: e123, 123.50, 1234, 12.3, 12";
    assert_eq!(secrets.mask(text), text);
}

#[test]
fn a_secret_that_holds_an_earlier_one_is_masked_whole() {
    assert_eq!(knowing(&["sesame", "sesame-1984!"]).mask("sesame-1984! or sesame"), "[hidden] or [hidden]");
}

#[test]
fn a_pin_is_an_ordinary_number_on_another_site() {
    let secrets = knowing(&["2024", "hunter4471"]);
    assert_eq!(secrets.mask_on(&["bank.test".into()], "2024 hunter4471"), "[hidden] [hidden]");
    assert_eq!(secrets.mask_on(&["news.test".into()], "2024 hunter4471"), "2024 [hidden]");
}

#[test]
fn a_goal_that_spells_out_a_secret_is_told_from_one_that_speaks_of_it() {
    for (goal, secret) in [
        ("log in as ada, password hunter2, and open the inbox", "hunter2"),
        ("sign in with the password swordfish", "swordfish"),
        ("set the passphrase to \"two words\" and save", "two words"),
        ("PIN: 4471", "4471"),
        ("pay with 4242 4242 4242 4242 now", "4242424242424242"),
    ] {
        assert_eq!(secrets_in(goal), [secret]);
    }
    for goal in
        ["open the password page", "pin the issue to the top", "find order 4242424242424241", "secrets.token x1"]
    {
        assert!(secrets_in(goal).is_empty(), "{goal}");
    }
}

#[test]
fn a_card_to_pay_with_is_told_from_one_on_a_board() {
    for label in ["Card", "Card number", "Credit card", "Debit card", "Card code", "#card-input", "Card title PIN"] {
        assert!(names_secret(label), "{label}");
    }
    for label in ["Card title", "New card description:", "#cardTitle", "Discard"] {
        assert!(!names_secret(label), "{label}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_encoding_gets_a_secret_through(secret in "[A-Z][0-9][!-~éß😀]{4,20}[a-z]{4}", before in "\\PC{0,9}") {
        let in_form = |text: &str| byte_serialize(text.as_bytes()).collect::<String>();
        let in_json = serde_json::Value::from(&*secret).to_string().trim_matches('"').to_owned();
        let in_html = html_escape::encode_safe(&secret).into_owned();
        for spelled in [in_form(&secret), in_form(&in_form(&secret)), in_json, in_html, secret.clone()] {
            let masked = knowing(&[&secret]).mask(&format!("{before} {spelled} end"));
            prop_assert_eq!(masked, format!("{before} [hidden] end"));
        }
    }
}
