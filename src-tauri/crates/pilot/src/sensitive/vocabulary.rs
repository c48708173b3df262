//! The words of sensitive actions in English, French, German, Spanish, Italian, Portuguese and Dutch, folded.

use super::Risk;
use crate::words::Phrases;

pub struct Vocabulary {
    pub risk: Risk,
    /// These count anywhere in a label.
    pub clear: Phrases,
    /// These are also nouns or have harmless senses, so they count only on a button, as its first or last word.
    pub on_buttons: Phrases,
}

pub const VOCABULARIES: &[Vocabulary] = &[
    Vocabulary {
        risk: Risk::Pay,
        clear: Phrases(
            "pay, buy, donate, place order, place your order, place my order, place the order, order now, book now,
             confirm order, complete order, submit order, confirm payment, submit payment, make payment,
             make a payment, complete payment, authorize payment, complete purchase, confirm purchase, purchase now,
             confirm booking, confirm transfer, transfer money, transfer funds, place bid, start subscription,
             payer, payez, acheter, achetez, commander, passer la commande, valider la commande, valider ma commande,
             confirmer la commande, confirmer le paiement, valider le paiement, faire un don,
             bezahlen, kaufen, bestellen, zahlungspflichtig, kostenpflichtig, uberweisen, spenden, jetzt zahlen,
             bestellung abschliessen, zahlung bestatigen, jetzt buchen,
             pagar, comprar, donar, realizar pedido, realizar el pedido, confirmar pedido, confirmar pago,
             finalizar compra, transferir, paga, pagare, acquista, betalen, kopen",
        ),
        on_buttons: Phrases("purchase, order, book, transfer, withdraw, upgrade, zahlen, buchen, reserver, reservar"),
    },
    Vocabulary {
        risk: Risk::Delete,
        clear: Phrases(
            "delete, remove, erase, destroy, unsubscribe, deactivate, revoke, move to trash, empty trash,
             close account, close my account, close your account, cancel subscription, cancel my subscription,
             cancel order, cancel my order, cancel booking, cancel account, factory reset,
             supprimer, supprimez, effacer, effacez, resilier, desabonner, desinscrire, vider la corbeille,
             loschen, loeschen, entfernen, kundigen, abbestellen, papierkorb leeren,
             eliminar, borrar, suprimir, quitar, darse de baja, darme de baja, cancelar suscripcion,
             elimina, cancella, excluir, apagar, verwijderen",
        ),
        on_buttons: Phrases("trash, discard, wipe, purge, terminate, uninstall, retirer, verwerfen, descartar"),
    },
    Vocabulary {
        risk: Risk::Send,
        clear: Phrases(
            "send, resend, submit application, envoyer, envoyez, senden, absenden, abschicken, versenden, verschicken,
             enviar, invia, verzenden, versturen",
        ),
        on_buttons: Phrases("invite, inviter, einladen, invitar"),
    },
    Vocabulary {
        risk: Risk::Publish,
        clear: Phrases(
            "publish, unpublish, make public, post comment, post reply, submit comment, submit review,
             publier, publiez, veroffentlichen, veroeffentlichen, posten, publicar, pubblica, publiceren",
        ),
        on_buttons: Phrases("post, tweet, repost, share, deploy, merge, poster, partager, teilen, compartir"),
    },
    Vocabulary {
        risk: Risk::SignOut,
        clear: Phrases(
            "logout, signout, logoff, deconnexion, deconnecter, deconnectez, abmelden, ausloggen,
             cerrar sesion, cerrar la sesion, desconectar, desconectarse, disconnetti, uitloggen",
        ),
        on_buttons: Phrases("disconnect, salir, esci, sair"),
    },
    Vocabulary {
        risk: Risk::Consent,
        clear: Phrases(
            "accept, agree, i consent, allow all, allow access, allow cookies, grant access, authorize, authorise,
             accepter, accepte, acceptez, autoriser, akzeptieren, akzeptiere, zustimmen, stimme zu, einverstanden,
             einwilligen, alle erlauben, alle zulassen, aceptar, acepto, autorizar, de acuerdo, permitir todas,
             accetta, accetto, aceitar, aceito, accepteren, akkoord",
        ),
        on_buttons: Phrases("allow, consent, approve, approuver, erlauben, zulassen, annehmen, permitir, aprobar"),
    },
];

/// Right before a word, these turn it round.
pub const NEGATIONS: Phrases = Phrases("not, t, never, without, pas, sans, nicht, ohne, sin");

/// A link with one of these is about an action; it does not take it.
pub const EXPLAINING: Phrases = Phrases("how, why, what, when, about, guide, faq, comment, pourquoi, wie, warum, como");

/// A button with one of these only looks at something, whatever its last word.
pub const LOOKING: Phrases =
    Phrases("view, show, see, read, open, track, sort, edit, new, next, previous, find, search");

/// Answers that take their meaning from the question.
pub const ASSENT: Phrases = Phrases(
    "ok, okay, yes, confirm, continue, proceed, got it, understood, i understand, i m sure, do it, oui, confirmer,
     continuer, d accord, compris, ja, bestatigen, weiter, fortfahren, verstanden, si, confirmar, continuar, entendido",
);

pub const DECLINING: Phrases = Phrases(
    "reject, decline, refuse, deny, disagree, no thanks, do not accept, do not consent, without accepting,
     only necessary, necessary only, only essential, essential only, essential cookies only, necessary cookies only,
     strictly necessary, only required, required only, refuser, rejeter, sans accepter, uniquement necessaires,
     ablehnen, nur notwendige, nur erforderliche, nur essenzielle, rechazar, sin aceptar, solo necesarias,
     solo las necesarias, rifiuta, rejeitar, recusar, weigeren",
);

pub const COOKIES: Phrases = Phrases(
    "cookie, cookies, consent, your privacy, consentement, traceurs, einwilligung, privatsphare, consentimiento",
);

/// What a question says of a grave action without naming it.
pub const WARNINGS: Phrases = Phrases(
    "cannot be undone, can t be undone, permanently, irreversible, deleted, deletion, removed, erased, definitivement,
     suppression, supprime, unwiderruflich, endgultig, geloscht, permanentemente, no se puede deshacer",
);

pub const CHARGES: Phrases = Phrases("charged, charge, payment, paiement, debite, zahlung, pago, cobrara");

pub const MESSAGE_FIELDS: Phrases =
    Phrases("message, reply, comment, chat, reponse, commentaire, nachricht, antwort, kommentar, mensaje, comentario");
