//! Stage 4: Rust source. Each world has a module and a file of its own, and only files that differ are written, so that
//! after an edit rustc finds the rest as it left it.

mod fingerprint;
mod ids;
mod types;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use ids::IdSet;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use crate::diagnostic::{Format, Report};
use crate::fonts::{Face, NAME_LINE_EMS};
use crate::parallel;
use crate::resolve::Content;
use crate::resolve::names::variant_name;
use crate::shape::Field;

/// The file to `include!`. It includes the others.
const ENTRY_FILE: &str = "content.rs";

fn ident(name: &str) -> Ident {
    Ident::new(name, proc_macro2::Span::call_site())
}

/// A struct or variant expression: the `path`, then those of the `fields` that Rust has.
pub fn literal(
    path: &[&str],
    fields: &[Field],
    values: &[&dyn Fn() -> TokenStream],
) -> TokenStream {
    let path = path.iter().map(|segment| ident(segment));
    if fields.is_empty() {
        return quote!(#(#path)::*);
    }
    let fields =
        fields.iter().zip(values).filter(|(field, _)| field.is_emitted()).map(|(field, value)| {
            let (name, value) = (ident(field.rust), value());
            quote!(#name: #value)
        });
    quote!(#(#path)::* { #(#fields),* })
}

pub fn write_content(content: &Content, out_dir: &Path) -> io::Result<()> {
    let sets = IdSet::all(content);
    let mut modules: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for set in &sets {
        set.members
            .iter()
            .for_each(|member| modules.entry(&member.module).or_default().push((set, member)));
    }
    let modules: Vec<_> = modules.into_iter().collect();
    let written = parallel::map(&modules, |(module, members)| {
        let items = members.iter().map(|(set, member)| set.static_item(member));
        write_if_changed(&out_dir.join(format!("{module}.rs")), pretty(items).as_bytes())
    });
    written.into_iter().collect::<io::Result<()>>()?;

    let files = [
        ("types.rs", pretty(types::items(sets.iter().map(|set| (set.describe)())))),
        ("ids.rs", pretty(sets.iter().flat_map(IdSet::items))),
        ("embedded.rs", pretty(embedded(content))),
        (ENTRY_FILE, pretty(entry(content, modules.iter().map(|(module, _)| *module)))),
    ];
    for (name, text) in files {
        write_if_changed(&out_dir.join(name), text.as_bytes())?;
    }
    write_if_changed(&out_dir.join("title.otf"), Face::Title.bytes())?;
    write_if_changed(&out_dir.join("body.ttf"), Face::Body.bytes())
}

/// In place of the content, source that fails to compile with the diagnostics.
pub fn write_errors(report: &Report, out_dir: &Path) -> io::Result<()> {
    let text = format!(
        "the content has {}\n\n{}",
        report.summary(),
        report.render(Format::Human { colour: false })
    );
    let text = text.trim_end();
    write_if_changed(&out_dir.join(ENTRY_FILE), pretty([quote!(compile_error!(#text);)]).as_bytes())
}

fn entry<'a>(content: &Content, modules: impl Iterator<Item = &'a str>) -> Vec<TokenStream> {
    let fingerprint: TokenStream =
        format!("{:#018x}", fingerprint::of(content)).parse().expect("a number is a token");
    let name_line = Literal::f32_unsuffixed(NAME_LINE_EMS);
    let mut items = vec![quote! {
        include!("types.rs");
        include!("ids.rs");
    }];
    items.extend(modules.map(|module| {
        let (name, file) = (ident(module), format!("{module}.rs"));
        quote!(mod #name { use super::*; include!(#file); })
    }));
    items.push(quote! {
        mod embedded { use super::AssetId; include!("embedded.rs"); }
        pub use embedded::{BODY_FONT, TITLE_FONT};
    });
    items.push(quote! {
        #[doc = " The width of each of the two lines that a card has for its name, in ems of [`TITLE_FONT`]."]
        pub const NAME_LINE_EMS: f32 = #name_line;
        #[doc = " Changes when anything that can alter the course of a run changes; not for prose, art or feats."]
        pub const RULES_FINGERPRINT: u64 = #fingerprint;
    });
    items
}

/// The bytes are reached only through a function that is never inlined, which keeps them out of the crate's metadata.
fn embedded(content: &Content) -> Vec<TokenStream> {
    let arms = content.assets.iter().map(|(entry, asset)| {
        let variant = ident(&variant_name(&entry.id));
        let path = format!("/assets/{}", asset.path.get().expect("every asset was found").0);
        quote!(AssetId::#variant => include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), #path)),)
    });
    vec![
        quote! {
            #[doc = " Libertinus Serif Bold, for names and headings."]
            pub static TITLE_FONT: &[u8] = include_bytes!("title.otf");
            #[doc = " Noto Sans Regular, for rules and prose."]
            pub static BODY_FONT: &[u8] = include_bytes!("body.ttf");
        },
        quote! {
            impl AssetId {
                #[doc = " The file, embedded in the program. The web build fetches `path` instead."]
                #[cfg(not(target_arch = "wasm32"))]
                #[inline(never)]
                pub fn bytes(self) -> &'static [u8] {
                    match self { #(#arms)* }
                }
            }
        },
    ]
}

/// Formats each group of items, with an empty line between groups.
fn pretty(groups: impl IntoIterator<Item = TokenStream>) -> String {
    let formatted = groups.into_iter().map(|items| {
        prettyplease::unparse(&syn::parse2(items).expect("the emitter writes valid Rust"))
    });
    formatted.fold(
        "// Generated from content/ and assets/ by doorwalker-codegen.\n".to_owned(),
        |text, items| text + "\n" + &items,
    )
}

fn write_if_changed(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if std::fs::read(path).is_ok_and(|old| old == bytes) {
        Ok(())
    } else {
        std::fs::write(path, bytes)
    }
}
