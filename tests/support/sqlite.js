import { execFile } from "node:child_process";
import { promisify } from "node:util";

const QUERY =
  "import json, sqlite3, sys; print(json.dumps(list(sqlite3.connect(sys.argv[1], isolation_level=None).execute(sys.argv[2]))))";

/** The rows of a query on a database file, each as a list. */
export async function querySqlite(file, query) {
  return JSON.parse((await promisify(execFile)("python3", ["-c", QUERY, file, query])).stdout);
}
