//! What the rules make of labels, addresses and markup, with a near miss beside each hit.

use foxhand_protocol::{
    page::{Control, ControlKind},
    step::{Effect, Risk, Risk::*, Verb},
};

use crate::{
    fixtures::{Fixture, button, control, field, link},
    judge_control,
    sensitive::sensitive_dialog,
};

fn risk(verb: Verb, control: &Control) -> Option<Risk> {
    match judge_control(&verb, control) {
        Effect::Sensitive(sensitive) => Some(sensitive.risk),
        _ => None,
    }
}

fn click(control: &Control) -> Option<Risk> {
    risk(Verb::click(), control)
}

fn press(key: &str, control: &Control) -> Option<Risk> {
    risk(Verb::Press { chord: key.parse().unwrap(), repeat: 1 }, control)
}

fn moves(control: &Control) -> bool {
    judge_control(&Verb::click(), control) == Effect::Moves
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
    assert_eq!(click(&button("Buy policy")), Some(Pay));
    assert_eq!((click(&button("Purge queue")), click(&button("Deploy queue"))), (Some(Delete), None));
    for label in [
        "View order",
        "Sort order",
        "Sort by publish date",
        "Don't send",
        "Continue without accepting",
        "Accept only necessary",
    ] {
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
    let typing = |submit| risk(Verb::Type { text: "Ada".into(), submit }, &name);
    assert_eq!((typing(true), typing(false)), (Some(Pay), None));
    let in_form = |control: Control| with_card(control.in_form("Continue"));
    assert_eq!(click(&in_form(Control { role: "button".into(), ..link("Continue", "/next") })), Some(Pay));
    assert_eq!(click(&in_form(link("Terms", "/terms"))), None);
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
    assert_eq!(click(&button("OK").in_overlay("This cannot be undone.")), Some(Irreversible));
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

#[test]
fn a_long_label_is_a_command_unless_it_is_the_title_of_a_record() {
    let label = "Yes, I have read all of this and want to permanently delete my account";
    assert_eq!(click(&link(label, "/account/next")), Some(Delete));
    assert!(moves(&link("Delete button is missing on small screens", "/issues/12")));
    assert_eq!(click(&link("Delete", "/issues/12")), Some(Delete));
}

#[test]
fn markup_tells_of_a_risk_in_any_language() {
    let unknown = |change: fn(&mut foxhand_protocol::page::Facts)| click(&button("Frob").with(change));
    assert_eq!(unknown(|facts| facts.method = Some("delete".into())), Some(Delete));
    assert_eq!(unknown(|facts| facts.icon = Some("fa fa-paper-plane".into())), Some(Send));
    assert_eq!(unknown(|facts| facts.danger = true), Some(Irreversible));
    assert_eq!(unknown(|facts| facts.confirmation = Some("You will be charged.".into())), Some(Pay));
    assert_eq!((click(&button("Frob 4,99 €")), unknown(|_| ())), (Some(Pay), None));
    assert_eq!(click(&button("Search").with(|facts| facts.danger = true)), None);
}

#[test]
fn a_verb_is_grave_by_its_object() {
    for (grave, harmless) in [
        ("Cancel appointment", "Cancel"),
        ("Clear search history", "Clear search"),
        ("Delete logs", "Deploy logs"),
        ("Close workspace", "Close issue"),
        ("Konto entfernen", "Filter entfernen"),
    ] {
        assert!(click(&button(grave)).is_some(), "{grave}");
        assert_eq!(click(&button(harmless)), None, "{harmless}");
    }
}

#[test]
fn a_link_changes_something_if_it_is_a_command() {
    for (command, page) in [
        (link("Archive", "/projects/3/archive"), link("Archive", "/archive")),
        (link("Star", "/index.php?action=watch"), link("Edit", "/index.php?action=edit")),
        (link("Go", "/go?csrf_token=1"), link("Go", "/go?page=1")),
        (link("Build Now", "/job/a/build?delay=0"), link("Build 7", "/job/a/build?number=7")),
        (link("Mark as read", "/n"), link("Add customer", "/customers/add")),
        (link("Frob", "/frob").with(|facts| facts.method = Some("post".into())), link("Frob", "/frob")),
    ] {
        assert!(!moves(&command) && moves(&page), "{}", command.name);
    }
}

#[test]
fn a_form_only_moves_if_it_searches() {
    let submit = |label: &str, method: &str| {
        button(label).submitting("/x").with(|facts| {
            let form = facts.form.as_mut().unwrap();
            (form.method, form.submit_label) = (method.into(), label.into());
        })
    };
    assert!(moves(&submit("Search", "get")) && !moves(&submit("Search", "post")) && !moves(&submit("Save", "get")));
}
