//! `record!`, `choice!` and `union!`: each declares a type of the model and implements [`Shape`](super::Shape) for it.
//!
//! A field is `[Side] rust_name as "jsonName": Type = default,`. The side, the JSON name and the default (which is JSON)
//! are optional. Its doc comment is what editors, the reference and rustdoc show.

/// The second argument if there is one, else the first.
macro_rules! or_default {
    ($default:expr) => {
        $default
    };
    ($default:expr, $given:expr) => {
        $given
    };
}

macro_rules! fields {
    ($($(#[doc = $doc:literal])+ $([$side:ident])? $field:ident $(as $json:literal)?: $type:ty $(= $default:tt)?,)*) => {
        &[$(Field {
            rust: stringify!($field),
            json: or_default!(stringify!($field) $(, $json)?),
            doc: concat!($($doc),+).trim_ascii(),
            default: or_default!(None $(, Some(stringify!($default)))?),
            side: or_default!(Side::Both $(, Side::$side)?),
            describe: <$type>::describe,
        }),*]
    };
}

macro_rules! record {
    ($(
        $(#[doc = $doc:literal])+
        $name:ident {
            $($(#[doc = $field_doc:literal])+ $([$side:ident])? $field:ident $(as $json:literal)?: $type:ty $(= $default:tt)?,)+
        }
    )+) => {$(
        $(#[doc = $doc])+
        #[derive(Clone)]
        pub struct $name {
            $($(#[doc = $field_doc])+ pub $field: Spanned<$type>,)+
        }

        impl $name {
            pub const DOC: &str = concat!($($doc),+).trim_ascii();
            pub const FIELDS: &[Field] =
                fields!($($(#[doc = $field_doc])+ $([$side])? $field $(as $json)?: $type $(= $default)?,)+);

            pub fn from_fields(mut fields: Fields, reader: &mut Reader) -> Self {
                Self { $($field: fields.next(reader),)+ }
            }
        }

        impl Shape for $name {
            fn describe() -> Type {
                Type::Named(&Definition { name: stringify!($name), doc: Self::DOC, body: Body::Record(Self::FIELDS) })
            }

            fn read(node: Node, reader: &mut Reader) -> Option<Self> {
                reader.record(node, Self::FIELDS).map(|fields| Self::from_fields(fields, reader))
            }

            fn emit(&self) -> TokenStream {
                literal(&[stringify!($name)], Self::FIELDS, &[$(&|| self.$field.emit()),+])
            }

            fn digest(&self, digest: &mut Digest) {
                $(self.$field.digest(digest);)+
            }
        }
    )+};
}

macro_rules! choice {
    ($(
        $(#[doc = $doc:literal])+
        $name:ident { $($(#[doc = $variant_doc:literal])* $variant:ident $(as $json:literal)?,)+ }
    )+) => {$(
        $(#[doc = $doc])+
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        #[allow(clippy::enum_variant_names, reason = "variants are named as authors write them")]
        pub enum $name {
            $($(#[doc = $variant_doc])* $variant,)+
        }

        impl $name {
            const VARIANTS: &[Variant] = &[$(Variant {
                rust: stringify!($variant),
                json: or_default!(stringify!($variant) $(, $json)?),
                doc: concat!($($variant_doc),*).trim_ascii(),
                place: Place::Anywhere,
                fields: &[],
            }),+];

            /// As authors write it.
            pub fn word(self) -> &'static str {
                Self::VARIANTS[self as usize].json
            }
        }

        impl Shape for $name {
            fn describe() -> Type {
                const DOC: &str = concat!($($doc),+).trim_ascii();
                Type::Named(&Definition { name: stringify!($name), doc: DOC, body: Body::Choice(Self::VARIANTS) })
            }

            fn read(node: Node, reader: &mut Reader) -> Option<Self> {
                reader.choice(node, Self::VARIANTS).map(|index| [$(Self::$variant),+][index])
            }

            fn emit(&self) -> TokenStream {
                literal(&[stringify!($name), Self::VARIANTS[*self as usize].rust], &[], &[])
            }

            fn digest(&self, digest: &mut Digest) {
                digest.word(self.word());
            }
        }
    )+};
}

macro_rules! union {
    ($(
        $(#[doc = $doc:literal])+
        $name:ident by $tag:literal $(retiring $retired:path)? {$(
            $(#[doc = $variant_doc:literal])+
            $variant:ident $(as $variant_json:literal)? $(in $place:ident)? {
                $($(#[doc = $field_doc:literal])+ $([$side:ident])? $field:ident $(as $json:literal)?: $type:ty $(= $default:tt)?,)*
            }
        )+}
    )+) => {$(
        $(#[doc = $doc])+
        #[derive(Clone)]
        pub enum $name {
            $($(#[doc = $variant_doc])+ $variant { $($field: Spanned<$type>,)* },)+
        }

        const _: () = {
            #[derive(Clone, Copy)]
            enum Tag { $($variant,)+ }

            impl $name {
                pub const DEFINITION: &Definition = &Definition {
                    name: stringify!($name),
                    doc: concat!($($doc),+).trim_ascii(),
                    body: Body::Union {
                        tag: $tag,
                        retired: or_default!(&[] $(, $retired)?),
                        variants: &[$(Variant {
                            rust: stringify!($variant),
                            json: or_default!(stringify!($variant) $(, $variant_json)?),
                            doc: concat!($($variant_doc),+).trim_ascii(),
                            place: or_default!(Place::Anywhere $(, Place::$place)?),
                            fields: fields!($($(#[doc = $field_doc])+ $([$side])? $field $(as $json)?: $type $(= $default)?,)*),
                        }),+],
                    },
                };

                pub fn variant(&self) -> &'static Variant {
                    &Self::DEFINITION.variants()[match self { $(Self::$variant { .. } => Tag::$variant,)+ } as usize]
                }
            }

            impl Shape for $name {
                fn describe() -> Type {
                    Type::Named(Self::DEFINITION)
                }

                fn read(node: Node, reader: &mut Reader) -> Option<Self> {
                    let (index, mut fields) = reader.union(node, Self::DEFINITION)?;
                    Some(match [$(Tag::$variant),+][index] {
                        $(Tag::$variant => Self::$variant { $($field: fields.next(reader),)* },)+
                    })
                }

                fn emit(&self) -> TokenStream {
                    let variant = self.variant();
                    let path = [stringify!($name), variant.rust];
                    match self {
                        $(Self::$variant { $($field,)* } => literal(&path, variant.fields, &[$(&|| $field.emit()),*]),)+
                    }
                }

                fn digest(&self, digest: &mut Digest) {
                    digest.word(self.variant().json);
                    match self {
                        $(Self::$variant { $($field,)* } => { $($field.digest(digest);)* })+
                    }
                }
            }
        };
    )+};
}

pub(crate) use {choice, fields, or_default, record, union};

// What the expansions name, so that a file of the model needs only `use crate::shape::macros::*`.
pub(crate) use proc_macro2::TokenStream;

pub(crate) use super::*;
pub(crate) use crate::emit::literal;
pub(crate) use crate::read::{Fields, Node, Reader};
