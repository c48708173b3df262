/** @typedef {"home" | "activity" | "routines" | "clients" | "keys" | "logins" | "extension" | "sites" | "settings" | "doctor"} ViewName */

/**
 * @param {ViewName} view
 * @param {string | number} [subject] What the view opens with, such as the id of a run.
 */
export function go(view, subject) {
  location.hash = subject === undefined ? view : `${view}/${subject}`;
}

export function route() {
  const [view, subject] = location.hash.slice(1).split("/");
  return { view, subject };
}
