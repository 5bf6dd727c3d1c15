//! `record!`, `choice!` and `union!`, as the compiler expands them: each gives a [`Shape`](super::Shape) that can be
//! [`Read`](super::Read) and that can [`Lower`](super::Lower) itself. The engine's `shapes/macros.rs` has the syntax.

// `$json_only` and `$rust_only` never match anything. They are there so that a side can switch an expansion on.

/// The last argument, for a default that what follows it may override.
macro_rules! last {
    ($last:expr) => { $last };
    ($first:expr, $($rest:expr),+) => { last!($($rest),+) };
}

macro_rules! fields {
    ($(
        $(#[doc = $doc:literal])+ $([Json])? $([Rust $($rust_only:lifetime)?])?
        $field:ident $(as $json:literal)?: $type:ty $(= $default:tt)?,
    )*) => {
        &[$(Field {
            json: last!(stringify!($field) $(, $json)?),
            doc: concat!($($doc),+).trim_ascii(),
            default: last!(None $(, Some(stringify!($default)))?),
            is_written: last!(true $(, false $($rust_only)?)?),
            describe: <$type>::describe,
        }),*]
    };
}

/// A record that is read, and not lowered.
macro_rules! json_record {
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

            /// Replaces the fields that are written.
            #[allow(dead_code, reason = "only cards start as copies")]
            pub fn lay_over(&mut self, mut fields: Fields, reader: &mut Reader) {
                $(fields.replace(&mut self.$field, reader);)+
            }
        }

        impl Shape for $name {
            fn describe() -> Type {
                Type::Named(&Definition { name: stringify!($name), doc: Self::DOC, body: Body::Record(Self::FIELDS) })
            }

            fn each_part<'a>(&'a self, visit: &mut dyn FnMut(&'a dyn Written)) {
                $(visit(&self.$field);)+
            }
        }

        impl Read for $name {
            fn read(node: Node, reader: &mut Reader) -> Option<Self> {
                reader.record(node, Self::FIELDS).map(|fields| Self::from_fields(fields, reader))
            }
        }
    )+};
}

macro_rules! lower_record {
    ($(
        $(#[doc = $doc:literal])+
        $name:ident {$(
            $(#[doc = $field_doc:literal])+ $([Json $($json_only:lifetime)?])? $([Rust])?
            $field:ident $(as $json:literal)?: $type:ty $(= $default:tt)?,
        )+}
    )+) => {$(
        impl Lower for $name {
            type Lowered = doorwalker_engine::content::$name;

            fn lower(&self, ids: &Ids) -> Option<Self::Lowered> {
                Some(Self::Lowered { $($(#[cfg(false)] $($json_only)?)? $field: self.$field.lower(ids)?,)+ })
            }
        }
    )+};
}

macro_rules! record {
    ($($records:tt)+) => {
        json_record! { $($records)+ }
        lower_record! { $($records)+ }
    };
}

/// A choice has no holes inside it, so the engine's type serves.
macro_rules! choice {
    ($(
        $(#[doc = $doc:literal])+
        $name:ident { $($(#[doc = $variant_doc:literal])* $variant:ident $(as $json:literal)?,)+ }
    )+) => {$(
        pub use doorwalker_engine::content::$name;

        const _: () = {
            const VARIANTS: &[Variant] = &[$(Variant {
                json: $name::$variant.word(),
                doc: concat!($($variant_doc),*).trim_ascii(),
                place: Place::Anywhere,
                fields: &[],
            }),+];

            impl Shape for $name {
                fn describe() -> Type {
                    const DOC: &str = concat!($($doc),+).trim_ascii();
                    Type::Named(&Definition { name: stringify!($name), doc: DOC, body: Body::Choice(VARIANTS) })
                }
            }

            impl Read for $name {
                fn read(node: Node, reader: &mut Reader) -> Option<Self> {
                    reader.choice(node, VARIANTS).map(|index| [$(Self::$variant),+][index])
                }
            }

            impl Lower for $name {
                type Lowered = Self;

                fn lower(&self, _: &Ids) -> Option<Self> {
                    Some(*self)
                }
            }
        };
    )+};
}

macro_rules! json_union {
    ($(
        $(#[doc = $doc:literal])+
        $name:ident by $tag:literal $(retiring $retired:path)? {$(
            $(#[doc = $variant_doc:literal])+ $([Json => $short:ident])?
            $variant:ident $(as $variant_json:literal)? $(in $place:ident)? $({
                $($(#[doc = $field_doc:literal])+ $([$side:ident])? $field:ident $(as $json:literal)?: $type:ty $(= $default:tt)?,)+
            })?,
        )+}
    )+) => {$(
        $(#[doc = $doc])+
        #[derive(Clone)]
        pub enum $name {
            $($(#[doc = $variant_doc])+ $variant $({ $($field: Spanned<$type>,)+ })?,)+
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
                        retired: last!(&[] $(, $retired)?),
                        variants: &[$(Variant {
                            json: last!(stringify!($variant) $(, $variant_json)?),
                            doc: concat!($($variant_doc),+).trim_ascii(),
                            place: last!(Place::Anywhere $(, Place::$place)?),
                            fields: fields!($($($(#[doc = $field_doc])+ $([$side])? $field $(as $json)?: $type $(= $default)?,)+)?),
                        }),+],
                    },
                };

                #[allow(dead_code, reason = "not every union's kind is asked for")]
                pub fn variant(&self) -> &'static Variant {
                    &Self::DEFINITION.variants()[match self { $(Self::$variant { .. } => Tag::$variant,)+ } as usize]
                }
            }

            impl Shape for $name {
                fn describe() -> Type {
                    Type::Named(Self::DEFINITION)
                }

                fn each_part<'a>(&'a self, visit: &mut dyn FnMut(&'a dyn Written)) {
                    match self {
                        $(Self::$variant $({ $($field,)+ })? => { $($(visit($field);)+)? })+
                    }
                }
            }

            impl Read for $name {
                fn read(node: Node, reader: &mut Reader) -> Option<Self> {
                    let (index, mut fields) = reader.union(node, Self::DEFINITION)?;
                    Some(match [$(Tag::$variant),+][index] {
                        $(Tag::$variant => Self::$variant $({ $($field: fields.next(reader),)+ })?,)+
                    })
                }
            }
        };
    )+};
}

macro_rules! lower_variant {
    ($ids:ident, $variant:ident => $short:ident { $($field:ident,)* }) => { short_forms::$short($ids, $($field),*) };
    ($ids:ident, $variant:ident { $($(#[$cfg:meta])? $field:ident,)* }) => {
        Some(Self::Lowered::$variant { $($(#[$cfg])? $field: $field.lower($ids)?,)* })
    };
}

macro_rules! lower_union {
    ($(
        $(#[doc = $doc:literal])+
        $name:ident by $tag:literal $(retiring $retired:path)? {$(
            $(#[doc = $variant_doc:literal])+ $([Json => $short:ident])?
            $variant:ident $(as $variant_json:literal)? $(in $place:ident)? $({$(
                $(#[doc = $field_doc:literal])+ $([Json $($json_only:lifetime)?])? $([Rust])?
                $field:ident $(as $json:literal)?: $type:ty $(= $default:tt)?,
            )+})?,
        )+}
    )+) => {$(
        impl Lower for $name {
            type Lowered = doorwalker_engine::content::$name;

            fn lower(&self, ids: &Ids) -> Option<Self::Lowered> {
                match self {$(
                    Self::$variant { $($($(#[cfg(false)] $($json_only)?)? $field,)+)? .. } => {
                        lower_variant!(ids, $variant $(=> $short)? { $($($(#[cfg(false)] $($json_only)?)? $field,)+)? })
                    }
                )+}
            }
        }
    )+};
}

macro_rules! union {
    ($($unions:tt)+) => {
        json_union! { $($unions)+ }
        lower_union! { $($unions)+ }
    };
}

macro_rules! keyed {
    (
        $(#[doc = $doc:literal])+
        $name:ident { $($(#[doc = $variant_doc:literal])+ $variant:ident as $json:literal $(($field:ident: $type:ty))?,)+ }
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone)]
        pub enum $name {
            $($(#[doc = $variant_doc])+ $variant $((Spanned<$type>))?,)+
        }

        const _: () = {
            const VARIANTS: &[Variant] = &[$({
                const DOC: &str = concat!($($variant_doc),+).trim_ascii();
                Variant {
                    json: $json,
                    doc: DOC,
                    place: Place::Anywhere,
                    fields: &[$(Field { json: $json, doc: DOC, default: None, is_written: true, describe: <$type>::describe })?],
                }
            }),+];

            impl Shape for $name {
                fn describe() -> Type {
                    const DOC: &str = concat!($($doc),+).trim_ascii();
                    Type::Named(&Definition { name: stringify!($name), doc: DOC, body: Body::Keyed(VARIANTS) })
                }

                fn each_part<'a>(&'a self, visit: &mut dyn FnMut(&'a dyn Written)) {
                    match self {
                        $(Self::$variant $(($field))? => { $(visit($field);)? })+
                    }
                }
            }

            impl Read for $name {
                fn read(node: Node, reader: &mut Reader) -> Option<Self> {
                    match reader.keyed(node, VARIANTS)? {
                        $(($json, _value) => Some(Self::$variant $((reader.read::<$type>(_value)))?),)+
                        _ => None,
                    }
                }
            }

            impl Lower for $name {
                type Lowered = doorwalker_engine::content::$name;

                fn lower(&self, ids: &Ids) -> Option<Self::Lowered> {
                    Some(match self {$(
                        Self::$variant $(($field))? => {
                            Self::Lowered::$variant $(($field.lower(ids)?))?
                        }
                    )+})
                }
            }
        };
    };
}
