//! Dropping the oldest entries.

use rusqlite::{Connection, Result};

use crate::database::now_micros;

pub const MOST_BYTES: i64 = 200_000_000;
const MICROS_A_DAY: i64 = 86_400_000_000;

pub fn prune(database: &Connection, days: Option<u32>, most_bytes: i64) -> Result<()> {
    if let Some(days) = days {
        database.execute("DELETE FROM records WHERE id < ?", [now_micros() - i64::from(days) * MICROS_A_DAY])?;
    }
    let oldest = "DELETE FROM records WHERE id IN \
                  (SELECT id FROM records ORDER BY id LIMIT 1 + (SELECT count(*) FROM records) / 50)";
    while used_bytes(database)? > most_bytes && database.execute(oldest, [])? > 0 {}
    release_space(database)
}

fn used_bytes(database: &Connection) -> Result<i64> {
    let number = |name| database.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
    Ok((number("page_count")? - number("freelist_count")?) * number("page_size")?)
}

fn release_space(database: &Connection) -> Result<()> {
    // It frees one page for each row that is read.
    database.pragma_query(None, "incremental_vacuum", |_| Ok(()))
}
