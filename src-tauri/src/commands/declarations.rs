//! Generates types/commands.d.ts from the source of the commands, so that the window is checked against them.

use std::fs;

use syn::{Fields, FnArg, GenericArgument, Item, ItemFn, ItemStruct, Pat, PathArguments, ReturnType, Type};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Tauri supplies these itself.
const INJECTED: [&str; 3] = ["AppHandle", "State", "WebviewWindow"];

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |joined, word| joined + &word[..1].to_uppercase() + &word[1..])
}

/// A type's last name, and its arguments.
fn parts(of: &Type) -> (String, Vec<&Type>) {
    let segment = match of {
        Type::Path(path) => path.path.segments.last().unwrap(),
        Type::Reference(reference) => return parts(&reference.elem),
        _ => return ("()".into(), Vec::new()),
    };
    let PathArguments::AngleBracketed(brackets) = &segment.arguments else {
        return (segment.ident.to_string(), Vec::new());
    };
    let types =
        brackets.args.iter().filter_map(|it| if let GenericArgument::Type(inner) = it { Some(inner) } else { None });
    (segment.ident.to_string(), types.collect())
}

fn typescript(of: &Type) -> String {
    let (name, arguments) = parts(of);
    let inner: Vec<_> = arguments.into_iter().map(typescript).collect();
    match &*name {
        "()" => "null".into(),
        "bool" => "boolean".into(),
        "String" | "str" | "PathBuf" => "string".into(),
        "u32" | "u64" | "RecordId" => "number".into(),
        "Result" => inner[0].clone(),
        "Option" => format!("{} | null", inner[0]),
        "Vec" => format!("Array<{}>", inner[0]),
        "BTreeMap" => format!("Partial<Record<{}>>", inner.join(", ")),
        "Answer" | "StepReport" | "Thumbnail" => format!("Protocol.{name}"),
        "Error" => "Protocol.Failure".into(),
        "Record" => "Protocol.CallRecord".into(),
        "State" => "SigningState".into(),
        "Report" => "DoctorReport".into(),
        _ => name,
    }
}

fn object<'a>(members: impl Iterator<Item = (String, &'a Type)>) -> String {
    let members: Vec<_> = members.map(|(name, of)| format!("{}: {}", camel_case(&name), typescript(of))).collect();
    if members.is_empty() { "undefined".into() } else { format!("{{ {} }}", members.join("; ")) }
}

fn command(function: &ItemFn) -> Option<String> {
    function.attrs.iter().find(|it| it.path().segments.last().is_some_and(|last| last.ident == "command"))?;
    let parameters = function.sig.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(typed) if !INJECTED.contains(&&*parts(&typed.ty).0) => match &*typed.pat {
            Pat::Ident(name) => Some((name.ident.to_string(), &*typed.ty)),
            _ => None,
        },
        _ => None,
    });
    let reply = if let ReturnType::Type(_, of) = &function.sig.output { typescript(of) } else { "null".into() };
    Some(format!("    {}: {{ params: {}; reply: {reply} }};\n", function.sig.ident, object(parameters)))
}

fn structure(item: &ItemStruct) -> Option<String> {
    let Fields::Named(fields) = &item.fields else { return None };
    let members = fields.named.iter().map(|field| (field.ident.as_ref().unwrap().to_string(), &field.ty));
    Some(format!("  type {} = {};\n", item.ident, object(members)))
}

fn generate() -> String {
    let read = |path| syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap().items;
    let mut files: Vec<_> =
        fs::read_dir(format!("{ROOT}/src/commands")).unwrap().map(|it| it.unwrap().path()).collect();
    files.sort();
    let is_query = |item: &Item| matches!(item, Item::Struct(it) if it.ident == "Query");
    let query = read(format!("{ROOT}/crates/history/src/reader.rs").into()).into_iter().filter(is_query);
    let (mut types, mut commands) = (String::new(), String::new());
    for item in files.into_iter().flat_map(read).chain(query) {
        match item {
            Item::Fn(function) => commands.extend(command(&function)),
            Item::Struct(item) => types.extend(structure(&item)),
            _ => {}
        }
    }
    format!(
        "// Generated from src-tauri/src/commands by `FOXHAND_REGENERATE=1 cargo test`.\n\
         declare namespace App {{\n{types}\n  interface Commands {{\n{commands}  }}\n}}\n"
    )
}

#[test]
fn the_commands_declarations_are_current() {
    let path = format!("{ROOT}/../types/commands.d.ts");
    if std::env::var_os("FOXHAND_REGENERATE").is_some() {
        fs::write(&path, generate()).unwrap();
    }
    let stored = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(stored == generate(), "types/commands.d.ts is stale: run `FOXHAND_REGENERATE=1 cargo test`");
}
