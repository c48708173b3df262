use foxhand_protocol::page::ControlKind;

use super::{Risk::*, *};
use crate::fixtures::{Fixture, button, control, field, link};

fn click(control: &Control) -> Option<Risk> {
    sensitive_action(Action::Click, control, None, false).map(|sensitive| sensitive.risk)
}

fn press(key: &str, control: &Control) -> Option<Risk> {
    sensitive_action(Action::Press, control, Some(key), false).map(|sensitive| sensitive.risk)
}

#[test]
fn each_risk_is_known_in_four_languages_on_buttons_and_links() {
    for (risk, labels) in [
        (Pay, ["Pay €12", "Passer la commande", "Zahlungspflichtig bestellen", "Pagar ahora"]),
        (Delete, ["Yes, delete it", "Supprimer le compte", "Konto LÖSCHEN", "Eliminar cuenta"]),
        (Send, ["Send message", "Envoyer", "Nachricht absenden", "Enviar"]),
        (Publish, ["Publish", "Publier l'article", "Veröffentlichen", "Publicar"]),
        (SignOut, ["Sign-out", "Déconnectez-vous", "Abmelden", "Cerrar sesión"]),
        (Consent, ["I agree", "J'accepte", "Alle akzeptieren", "Aceptar todas"]),
    ] {
        for label in labels {
            assert_eq!((click(&button(label)), click(&link(label, "/next"))), (Some(risk), Some(risk)), "{label}");
        }
    }
}

#[test]
fn links_to_pages_about_such_words_are_harmless() {
    for (label, href) in [
        ("str.removeprefix", "/stdtypes.html#str.removeprefix"),
        ("os.remove()", "/os.html#os.remove"),
        ("remove", "/struct.Vec.html#method.remove"),
        ("Send", "/trait.Send.html"),
        ("DELETE", "/sql-delete.html"),
        ("Payload", "/payload"),
        ("Accept-Language", "/headers/Accept-Language"),
        ("How to delete your account", "/help/delete-account"),
        ("Order history", "/orders"),
        ("Blog post", "/post/1"),
        ("Checkout", "/checkout"),
    ] {
        assert_eq!(click(&link(label, href)), None, "{label}");
    }
}

#[test]
fn a_doubtful_word_counts_as_the_verb_of_a_button() {
    assert_eq!((click(&button("Post")), click(&button("delete_item"))), (Some(Publish), Some(Delete)));
    for label in ["View order", "Sort order", "Don't send", "Continue without accepting", "Accept only necessary"] {
        assert_eq!(click(&button(label)), None, "{label}");
    }
}

#[test]
fn an_unlabelled_control_is_judged_by_its_address() {
    assert_eq!(click(&link("", "/items/7/deleteItem")), Some(Delete));
    assert_eq!(click(&link("×", "/session?then=log_out")), Some(SignOut));
    assert_eq!(click(&button("→").submitting("/pay")), Some(Pay));
    assert_eq!(click(&link("Goodbye", "/logout")), Some(SignOut));
    assert_eq!(click(&link("", "/payload")), None);
}

#[test]
fn a_form_with_card_fields_pays_however_it_is_submitted() {
    let with_card = |control: Control| control.with(|facts| facts.form.as_mut().unwrap().has_card_fields = true);
    let name = with_card(field("Name").in_form("Continue"));
    assert_eq!(click(&with_card(button("Continue").submitting("/next"))), Some(Pay));
    assert_eq!((press("Enter", &name), press("Tab", &name), click(&name)), (Some(Pay), None, None));
    assert!(sensitive_action(Action::Type, &name, Some("Ada"), true).is_some());
    assert!(sensitive_action(Action::Type, &name, Some("Ada\n"), false).is_some());
    assert!(sensitive_action(Action::Type, &name, Some("Ada"), false).is_none());
}

#[test]
fn keys_stand_for_what_they_would_click() {
    assert_eq!(press("Control+Enter", &field("Subject").in_form("Send")), Some(Send));
    assert_eq!(press("Enter", &field("Write a message")), Some(Send));
    assert_eq!(press("Enter", &field("City").in_form("Search")), None);
    assert_eq!((press("Space", &button("Delete")), press(" ", &button("Delete"))), (Some(Delete), Some(Delete)));
    assert_eq!((press("Delete", &link("Mail 1", "/1")), press("Delete", &field("To"))), (Some(Delete), None));
}

#[test]
fn assent_takes_its_meaning_from_the_question() {
    assert_eq!(click(&button("OK").in_overlay("This cannot be undone.")), Some(Delete));
    assert_eq!(click(&button("Got it").in_overlay("We use cookies.")), Some(Consent));
    assert_eq!(click(&button("Cancel").in_overlay("Delete this file?")), None);
    assert_eq!(click(&button("OK").in_overlay("Your changes are saved.")), None);
    assert_eq!(sensitive_dialog("Wirklich löschen?").unwrap().to_string(), {
        "it may delete something (the question says \"loschen\")"
    });
    assert_eq!(sensitive_dialog("What is your name?"), None);
}

#[test]
fn only_a_box_that_consents_is_sensitive() {
    assert_eq!(click(&control(ControlKind::Toggle, "checkbox", "I accept the terms")), Some(Consent));
    assert_eq!(click(&control(ControlKind::Toggle, "radio", "Pay by card")), None);
}
