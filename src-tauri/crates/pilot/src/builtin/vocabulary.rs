//! The general words by which the built-in decider reads a goal. None of them belongs to any one site.

use crate::words::Phrases;

/// What a goal may begin with before it says what it wants.
pub const LEAD_IN: Phrases = Phrases(
    "go, open, show, navigate, visit, view, see, read, find, out, get, take, bring, jump, click, press, tap, select,
     choose, pick, look, up, learn, want, need, would, like, follow, display, browse, reach, switch, then, now,
     tick, untick, check, uncheck, enable, disable, turn, off, ouvrir, ouvre, ouvrez, aller, va, allez, afficher,
     affiche, voir, trouver, trouve, cliquer, offne, offnen, gehe, geh, zeige, zeig, finde, klicke, abrir, abre, ir, ve,
     mostrar, muestra, ver",
);

/// Words that say nothing about which page is meant, in a goal or in a label.
pub const EMPTY: Phrases =
    Phrases("page, documentation, docs, doc, link, button, details, info, information, more, here, now, seite, pagina");

/// These say nothing at the start of a label ("View cart"), but do elsewhere ("Create view").
pub const SHOWING: Phrases = Phrases("view, open, show, see, read, go, click, learn");

/// Kinds of things. In a goal they help to choose, but the right label need not have them.
pub const KINDS: Phrases = Phrases(
    "chapter, section, article, entry, item, tab, menu, list, site, website, product, story, post, topic, option,
     checkbox, box, field, form, module, function, method, class, struct, type, command, chapitre, kapitel, capitulo",
);

pub const AND: Phrases = Phrases("and, et, und, y");
pub const THEN: Phrases = Phrases("then, puis, ensuite, dann, danach, luego, despues");

pub const POINTING_BACK: Phrases = Phrases("it, its, their");

/// After what is wanted, these begin to say where it is.
pub const SCOPING: Phrases = Phrases("in, under, of, from, within, inside, dans, im, unter");

/// A goal that begins with one of these wants something done, not merely shown.
pub const DOING: Phrases = Phrases(
    "submit, send, complete, register, signup, login, logout, book, order, apply, create, save, update, subscribe,
     unsubscribe, request, reserve, add, change, set, buy, pay, purchase, delete, remove, cancel, publish, post,
     confirm, accept, reject, decline, checkout, place, make, join, contact, upload, download, edit, reset, put,
     envoyer, envoie, ajouter, ajoute, payer, supprimer, sende, senden, kaufe, losche, enviar, envia, anadir, pagar",
);
pub const FILLING: Phrases = Phrases("fill, enter, type, write, remplir, remplis, fulle, rellenar, rellena");
pub const SEARCHING: Phrases = Phrases("search, rechercher, recherche, chercher, suche, suchen, buscar, busca");
pub const RESULTS: Phrases = Phrases("results, resultats, ergebnisse, suchergebnisse, resultados");
pub const TURNING_OFF: Phrases = Phrases("uncheck, untick, disable, turn off, switch off, deselect");

/// The buttons that carry a form on.
pub const PROCEEDING: Phrases = Phrases(
    "submit, continue, next, confirm, finish, proceed, save, login, signup, register, search, go, apply, valider,
     continuer, suivant, confirmer, weiter, speichern, bestatigen, continuar, siguiente, guardar, confirmar",
);
pub const SUCCESS: Phrases = Phrases(
    "thank you, thanks, success, successful, successfully, confirmed, received, saved, submitted, sent, merci, danke,
     vielen dank, erfolgreich, gracias",
);
pub const TROUBLE: Phrases = Phrases(
    "error, failed, invalid, incorrect, wrong, try again, could not, couldn t, cannot, unable, sorry, denied,
     not saved, not sent, erreur, fehler, ungultig, incorrecto",
);

pub const ORDINALS: [Phrases; 10] = [
    Phrases("first, 1st, top, premier, premiere, erste, ersten, primer, primero, primera"),
    Phrases("second, 2nd, deuxieme, zweite, zweiten, segundo, segunda"),
    Phrases("third, 3rd, troisieme, dritte, dritten, tercer, tercero, tercera"),
    Phrases("fourth, 4th, quatrieme, vierte, vierten, cuarto, cuarta"),
    Phrases("fifth, 5th, cinquieme, funfte, funften, quinto, quinta"),
    Phrases("sixth"),
    Phrases("seventh"),
    Phrases("eighth"),
    Phrases("ninth"),
    Phrases("tenth"),
];
pub const LAST: Phrases = Phrases("last, dernier, derniere, letzte, letzten, ultimo, ultima");
