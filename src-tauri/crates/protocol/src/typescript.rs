//! Generates types/protocol.d.ts, which the extension and the window are checked against.

use std::{
    any::TypeId,
    collections::{BTreeMap, HashSet},
    fmt::Write,
};

use ts_rs::{Config, TS, TypeVisitor};

use crate::{control, history, inspector, link, network, page};

pub struct Declarations {
    config: Config,
    seen: HashSet<TypeId>,
    types: BTreeMap<String, String>,
    interfaces: BTreeMap<&'static str, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        let is_named = T::output_path().is_some();
        if is_named {
            let declaration = format!("{}{}", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.types.insert(T::ident(&self.config), declaration);
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

impl Declarations {
    pub fn command<Params: TS + 'static, Reply: TS + 'static>(&mut self, interface: &'static str, name: &str) {
        self.visit::<Params>();
        self.visit::<Reply>();
        let (params, reply) = (Params::name(&self.config), Reply::name(&self.config));
        writeln!(self.interfaces.entry(interface).or_default(), "  {name}: {{ params: {params}; reply: {reply} }};")
            .unwrap();
    }
}

fn generate() -> String {
    let config = Config::new().with_large_int("number");
    let mut declarations =
        Declarations { config, seen: HashSet::new(), types: BTreeMap::new(), interfaces: BTreeMap::new() };
    link::declare(&mut declarations);
    network::declare(&mut declarations);
    inspector::declare(&mut declarations);
    page::declare(&mut declarations);
    declarations.visit::<link::Handshake>();
    declarations.visit::<link::ToExtension>();
    declarations.visit::<link::FromExtension>();
    declarations.visit::<control::Event>();
    declarations.visit::<history::Thumbnail>();
    declarations.visit::<crate::goal::FieldValue>();
    let interfaces = declarations.interfaces.iter().map(|(name, members)| format!("interface {name} {{\n{members}}}"));
    let body: Vec<_> = declarations.types.into_values().chain(interfaces).collect();
    let lines: Vec<_> = body.join("\n\n").lines().map(|line| line.trim_end().to_owned()).collect();
    format!(
        "// Generated from the protocol crate by `FOXHAND_REGENERATE=1 cargo test`.\n\
         declare namespace Protocol {{\n{}\n}}\n",
        lines.join("\n")
    )
}

#[test]
fn the_typescript_declarations_are_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../types/protocol.d.ts");
    if std::env::var_os("FOXHAND_REGENERATE").is_some() {
        std::fs::write(path, generate()).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(stored == generate(), "types/protocol.d.ts is stale: run `FOXHAND_REGENERATE=1 cargo test`");
}
