import { ask } from "../../app.js";

const PAGE_SIZE = 200;

/** The records that match a search, newest first, fetched a page at a time as the reader scrolls. */
export class Feed {
  /** @type {Protocol.CallRecord[]} */
  records = [];
  #isComplete = false;
  #filter;

  /** @param {{ search: string, runsOnly: boolean }} filter */
  constructor(filter) {
    this.#filter = filter;
  }

  get isFiltered() {
    return this.#filter.search !== "" || this.#filter.runsOnly;
  }

  /** Fetches the newest page, and keeps the older records if it reaches back to them. */
  async refresh() {
    const newest = await this.#page(null);
    const oldest = newest.at(PAGE_SIZE - 1);
    const join = oldest ? this.records.findIndex((record) => record.id === oldest.id) : -1;
    if (join < 0) this.#isComplete = !oldest;
    this.records = join < 0 ? newest : [...newest, ...this.records.slice(join + 1)];
  }

  /** @returns {Promise<boolean>} Whether there was more. */
  async extend() {
    const last = this.records.at(-1);
    if (this.#isComplete || !last) return false;
    const older = await this.#page(last.id);
    if (this.records.at(-1)?.id !== last.id) return true;
    this.#isComplete = older.length < PAGE_SIZE;
    this.records = [...this.records, ...older];
    return older.length > 0;
  }

  /** @param {number | null} before */
  #page(before) {
    return ask("calls", { query: { ...this.#filter, before, limit: PAGE_SIZE } });
  }
}
