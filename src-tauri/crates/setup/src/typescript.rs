//! Generates types/app.d.ts, which the window is checked against.

use std::any::{TypeId, type_name};
use std::collections::{BTreeSet, HashSet};

use foxhand_platform::Settings;
use ts_rs::{Config, TS, TypeVisitor};

use crate::{doctor, keys, overview, settings_form, signing};

struct Declarations {
    config: Config,
    seen: HashSet<TypeId>,
    types: BTreeSet<String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        if type_name::<T>().starts_with("foxhand_protocol::") {
            self.types.insert(format!("type {0} = Protocol.{0};", T::ident(&self.config)));
            return;
        }
        if T::output_path().is_some() {
            self.types.insert(T::decl(&self.config));
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

fn generate() -> String {
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, seen: HashSet::new(), types: BTreeSet::new() };
    declarations.visit::<overview::Overview>();
    declarations.visit::<overview::Readiness>();
    declarations.visit::<keys::Keys>();
    declarations.visit::<doctor::Report>();
    declarations.visit::<signing::State>();
    declarations.visit::<Settings>();
    declarations.visit::<foxhand_platform::logins::Login>();
    declarations.visit::<foxhand_routine::schedule::Schedule>();
    declarations.visit::<settings_form::SettingsForm>();
    let body = Vec::from_iter(declarations.types).join("\n\n").replace(" \n", "\n");
    format!(
        "// Generated from the setup crate by `FOXHAND_REGENERATE=1 cargo test`.\ndeclare namespace App {{\n{body}\n}}\n"
    )
}

#[test]
fn the_typescript_declarations_are_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../types/app.d.ts");
    if std::env::var_os("FOXHAND_REGENERATE").is_some() {
        std::fs::write(path, generate()).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(stored == generate(), "types/app.d.ts is stale: run `FOXHAND_REGENERATE=1 cargo test`");
}
