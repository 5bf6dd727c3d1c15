//! The Rust type of each shape.

use proc_macro2::TokenStream;
use quote::quote;

use super::ident;
use crate::shape::{Body, Definition, Field, Type, definitions};

/// One item for each definition that `roots` lead to.
pub fn items(roots: impl Iterator<Item = Type>) -> impl Iterator<Item = TokenStream> {
    definitions(roots, Field::is_emitted).into_iter().map(item)
}

fn item(definition: &Definition) -> TokenStream {
    let (name, doc) = (ident(definition.name), doc(definition.doc));
    let declaration = match definition.body {
        Body::Syntax { item, .. } => item(),
        Body::Record(fields) => {
            let fields = declare(fields, &quote!(pub));
            quote!(pub struct #name #fields)
        }
        Body::Choice(variants) | Body::Union { variants, .. } => {
            let variants = variants.iter().map(|variant| {
                let (name, doc, fields) = (
                    ident(variant.rust),
                    self::doc(variant.doc),
                    declare(variant.fields, &quote!()),
                );
                quote!(#doc #name #fields)
            });
            quote!(pub enum #name { #(#variants),* })
        }
    };
    let hash = matches!(definition.body, Body::Choice(_)).then(|| quote!(, Hash));
    quote!(#doc #[derive(Clone, Copy, PartialEq, Eq, Debug #hash)] #declaration)
}

fn declare(fields: &[Field], visibility: &TokenStream) -> Option<TokenStream> {
    let declared = fields.iter().filter(|field| field.is_emitted()).map(|field| {
        let (name, doc, rust_type) =
            (ident(field.rust), doc(field.doc), rust_type((field.describe)()));
        quote!(#doc #visibility #name: #rust_type)
    });
    (!fields.is_empty()).then(|| quote!({ #(#declared),* }))
}

fn doc(text: &str) -> Option<TokenStream> {
    let line = format!(" {text}");
    (!text.is_empty()).then(|| quote!(#[doc = #line]))
}

pub fn rust_type(shape: Type) -> TokenStream {
    let named = |name| {
        let name = ident(name);
        quote!(#name)
    };
    match shape {
        Type::Flag => quote!(bool),
        Type::Int { min: ..0, .. } => quote!(i8),
        Type::Int { max: ..=0xff, .. } => quote!(u8),
        Type::Int { max: ..=0xffff, .. } => quote!(u16),
        Type::Int { .. } => quote!(u32),
        Type::Text { .. } => quote!(&'static str),
        Type::Reference(target) => named(target.id_type()),
        Type::Named(definition) => named(definition.name),
        Type::List { item, .. } => {
            let item = rust_type(*item);
            quote!(&'static [#item])
        }
        Type::Optional(inner) => {
            let inner = rust_type(*inner);
            quote!(Option<#inner>)
        }
        Type::Boxed(inner) => {
            let inner = rust_type(*inner);
            quote!(&'static #inner)
        }
        Type::Map(_) => unreachable!("a map is a JSON-only field"),
    }
}
