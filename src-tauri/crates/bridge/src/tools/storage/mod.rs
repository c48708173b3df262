//! `browser_storage`: the cookies, local storage and session storage of the tab's page.

mod cookies;

use foxhand_browser::{
    Dedicated,
    bidi::{CallFunction, Target},
};
use foxhand_protocol::{
    Code, Error, Result,
    text::{one_line, quote, shorten},
    tools::{StorageAction, StorageArea, StorageArgs},
};
use foxhand_render as render;
use foxhand_runner::{call::Call, holding::hold};
use serde::Deserialize;
use serde_json::json;
use url::Url;

use crate::reply::MOST_CONTENT;

/// A list shows the start of each value; asking by name shows up to the whole of a reply.
const LISTED_VALUE: usize = 200;
const MOST_CHARS: usize = MOST_CONTENT as usize;

/// Runs in a sandbox, where the page's changes to `Storage` do not reach.
const WEB_STORAGE: &str = "(request) => {
    const { origin, area, action, name, value, longest } = JSON.parse(request);
    if (location.origin !== origin) throw new Error('the tab has moved to another site');
    const store = area === 'local' ? localStorage : sessionStorage;
    if (action === 'set') store.setItem(name, value);
    if (action === 'delete') store.removeItem(name);
    if (action === 'clear') store.clear();
    const names = Array.from({ length: store.length }, (_, index) => store.key(index));
    return JSON.stringify(names.filter((found) => found === (name ?? found)).map((found) => ({
        name: found.toWellFormed(),
        value: store.getItem(found).slice(0, longest + 1).toWellFormed(),
    })));
}";

#[derive(Deserialize)]
struct Item {
    name: String,
    value: String,
    #[serde(default)]
    attributes: String,
}

struct Store<'a> {
    dedicated: &'a Dedicated,
    context: String,
    page: Url,
    args: &'a StorageArgs,
}

pub async fn storage(call: &Call, mut args: StorageArgs) -> Result<String> {
    args.name = args.name.filter(|name| !name.is_empty());
    check(&args)?;
    let tab = hold(call, args.tab_id).await?;
    let dedicated = tab.dedicated("browser_storage")?;
    tab.refuse_near_login("browser_storage", None).await?;
    let page = Url::parse(&tab.url()).ok().filter(|url| matches!(url.scheme(), "http" | "https")).ok_or_else(|| {
        Error::new(
            Code::Unsupported,
            "Storage belongs to a site, and this tab shows none.",
            "Open one with browser_navigate.",
        )
    })?;
    let work =
        async { Store { dedicated, context: dedicated.context_of(tab.id, 0).await?, page, args: &args }.serve().await };
    tab.attend(work).await
}

fn check(args: &StorageArgs) -> Result<()> {
    let has_value = args.value.as_ref().is_some_and(|value| !value.is_empty());
    let (message, next) = match args.action {
        StorageAction::Set | StorageAction::Delete if args.name.is_none() => {
            ("`name` is missing.", "Give the entry's name.")
        }
        StorageAction::Set if args.value.is_none() => ("`value` is missing.", "Give the text to store."),
        StorageAction::Clear if args.name.is_some() => {
            ("`clear` takes no `name`.", "Use `delete` to remove one entry.")
        }
        action if action != StorageAction::Set && has_value => {
            ("Only `set` takes a `value`.", r#"Give "action": "set"."#)
        }
        _ => return Ok(()),
    };
    Err(Error::bad_argument(message, next))
}

impl Store<'_> {
    async fn serve(&self) -> Result<String> {
        let StorageArgs { area, action, name, value, .. } = self.args;
        let place = match area {
            StorageArea::Cookies => format!("the cookies of {}", self.page.host_str().unwrap_or_default()),
            StorageArea::Local => format!("the local storage of {}", self.page.origin().ascii_serialization()),
            StorageArea::Session => format!("the session storage of {}", self.page.origin().ascii_serialization()),
        };
        let shown_name = quote(&shorten(name.as_deref().unwrap_or_default(), LISTED_VALUE));
        let before = self.items().await?;
        if before.is_empty() && name.is_some() && *action != StorageAction::Set {
            let message = format!("There is no {shown_name} in {place}.");
            return Err(Error::new(Code::NotFound, message, "Leave out `name` to list what is there."));
        }
        if *action == StorageAction::Get {
            return Ok(list(&before, &place, self.longest()));
        }

        match area {
            StorageArea::Cookies => self.change_cookies().await?,
            _ => drop(self.web_storage(*action).await?),
        }
        let after = self.items().await?;
        let start = |text: &str| shorten(text, LISTED_VALUE);
        let is_set = after.iter().any(|item| Some(start(&item.value)) == value.as_deref().map(start));
        match action {
            StorageAction::Set if is_set => Ok(format!("Set {shown_name} in {place}.")),
            StorageAction::Delete if after.is_empty() => Ok(format!("Deleted {shown_name} from {place}.")),
            StorageAction::Clear if after.is_empty() => {
                Ok(format!("Cleared {place}. Entries removed: {}.", before.len()))
            }
            _ => Err(Error::new(
                Code::NotActionable,
                format!("The change to {place} did not last: Firefox refused it, or the page undid it."),
                "List the entries to see what is there.",
            )),
        }
    }

    fn longest(&self) -> usize {
        if self.args.name.is_some() { MOST_CHARS } else { LISTED_VALUE }
    }

    /// All entries, or those with the name that was given.
    async fn items(&self) -> Result<Vec<Item>> {
        let mut items = match self.args.area {
            StorageArea::Cookies => self.cookie_items().await?,
            _ => self.web_storage(StorageAction::Get).await?,
        };
        items.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(items)
    }

    async fn web_storage(&self, action: StorageAction) -> Result<Vec<Item>> {
        let StorageArgs { area, name, value, .. } = self.args;
        let (origin, longest) = (self.page.origin().ascii_serialization(), self.longest());
        let request = json!({ "origin": origin, "area": area, "action": action, "name": name, "value": value, "longest": longest });
        let function = CallFunction {
            function_declaration: WEB_STORAGE.into(),
            arguments: vec![request.to_string().as_str().into()],
            target: Target::sandbox(&self.context),
            await_promise: false,
        };
        let answer = self.dedicated.call(&function).await?;
        if let Some(fault) = answer.thrown() {
            let message =
                format!("Firefox refused the use of this storage: {}.", one_line(fault).trim_end_matches('.'));
            return Err(Error::new(Code::NotActionable, message, "Check the page, and the size of the value."));
        }
        serde_json::from_str(answer.text().unwrap_or_default()).map_err(Error::internal)
    }
}

fn list(items: &[Item], place: &str, longest: usize) -> String {
    if items.is_empty() {
        return format!("There is nothing in {place}.");
    }
    let (mut lines, mut shown) = (String::new(), 0);
    for Item { name, value, attributes } in items {
        if lines.len() > MOST_CHARS {
            break;
        }
        lines +=
            &format!("{} = {}{attributes}\n", quote(&shorten(name, LISTED_VALUE)), quote(&shorten(value, longest)));
        shown += 1;
    }
    let mut reply = format!("In {place}:\n{}", render::fence(&lines));
    if shown < items.len() {
        reply += &format!("\nThese are {shown} of {} entries; give `name` for another.", items.len());
    }
    if items.iter().any(|item| item.value.chars().count() > longest) {
        let more = if longest == LISTED_VALUE { "give its `name`" } else { "use browser_evaluate" };
        reply += &format!("\nA value that ends in … is cut; {more} for more.");
    }
    reply
}
