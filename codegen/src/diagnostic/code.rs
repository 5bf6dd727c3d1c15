//! Every kind of mistake. A code keeps its number for good.

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Severity {
    Error,
    Warning,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

macro_rules! codes {
    ($($(#[doc = $doc:literal])+ $variant:ident = $id:literal, $fix:literal;)+) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Code {
            $($(#[doc = $doc])+ $variant,)+
        }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Such as `E301`.
            pub fn id(self) -> &'static str {
                match self { $(Self::$variant => $id,)+ }
            }

            /// Such as `unknown-card`.
            pub fn name(self) -> String {
                let variant = match self { $(Self::$variant => stringify!($variant),)+ };
                crate::names::words_joined(variant, '-')
            }

            pub fn explanation(self) -> &'static str {
                match self { $(Self::$variant => concat!($($doc),+),)+ }.trim()
            }

            /// The usual remedy.
            pub fn fix(self) -> &'static str {
                match self { $(Self::$variant => $fix,)+ }
            }
        }
    };
}

impl Code {
    pub fn severity(self) -> Severity {
        if self.id().starts_with('E') { Severity::Error } else { Severity::Warning }
    }

    /// Finds a code by its id or its name, in any letter case.
    pub fn find(text: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| {
            code.id().eq_ignore_ascii_case(text) || code.name().eq_ignore_ascii_case(text)
        })
    }
}

codes! {
    /// A file that every project or every world needs is not there, or cannot be opened.
    MissingFile = "E101", "create the file; `cargo content new-world` writes all that a world needs";
    /// A JSON file lies where nothing reads it, so what it holds would never reach the game.
    StrayFile = "E102", "move it out of the folder, or give it a name that is read";
    /// Content is UTF-8, or UTF-16 with a byte-order mark. This file is binary, or in another encoding.
    NotText = "E103", "save the file as UTF-8";
    /// The file is not JSON. Comments and trailing commas are allowed; missing commas and other quotes are not.
    Syntax = "E104", "look for a missing comma, quote or bracket here or just before";
    /// A file, its nesting, a picture or a set of ids is larger than the compiler takes.
    PastLimit = "E105", "docs/reference.md lists the limits";

    /// The object has no field of this name. Names are case-sensitive.
    UnknownField = "E201", "remove it";
    /// A required field is absent. A hazard needs all five hooks, even those that do nothing.
    MissingField = "E202", "add the field";
    /// A field, or an entry of a list that is a set, appears twice.
    Repeated = "E203", "keep one of the two";
    /// The value is of another JSON type than the field takes.
    WrongType = "E204", "docs/reference.md gives the type of each field";
    /// The number lies outside the range of its field.
    OutOfRange = "E205", "choose a number in the range";
    /// The word is not one that this field takes: an unknown effect, rarity, target or the like.
    UnknownChoice = "E206", "docs/reference.md lists the choices";
    /// A list is too short or too long: an empty `Sequence`, a `Modal` with one branch, a world without three acts, more
    /// than six help notes.
    WrongCount = "E207", "add or remove entries";
    /// A text is empty, or longer than the room that the screen has for it.
    TextLength = "E208", "shorten it";
    /// A keyword on a card is `"Name"` or `"Name:N"`, with N from 1 to 99 and only if the keyword has `takesValue`.
    MalformedKeyword = "E209", "write `Name`, or `Name:N` with N from 1 to 99";
    /// A colour is `#` and six hexadecimal digits.
    BadColour = "E210", "write it as `#rrggbb`, such as `#9b6cf0`";
    /// A lower bound is above its upper bound: `min` above `max`, or `chooseCount` above `offeredCount`.
    MinAboveMax = "E211", "lower the first or raise the second";
    /// Two fields do not go together: a `counter` on a trigger that is not `changed`, an `of` on a modifier of `damage` or
    /// `handSize`, or `stays` with `exhaust`.
    FieldsDisagree = "E212", "remove one of the two";
    /// `allow` may waive any warning, `E403`, `E404`, `E408`, `E409` and `E505`. Content with any other error could not be played.
    BadWaiver = "E213", "`allow` takes the code of a warning, `E403`, `E404`, `E408`, `E409` or `E505`";

    /// No card has this id. Effects and decks name a card by its key in `cardTemplates`, never by its `name`.
    UnknownCard = "E301", "define it in `cardTemplates`";
    /// No keyword has this name.
    UnknownKeyword = "E302", "define it in `keywords`";
    /// No pool, asset, deck, world or mechanic has this id.
    UnknownId = "E303", "define it, or correct the id";
    /// Two definitions have one id. Ids are global, and cards of both kinds share one set of ids.
    DuplicateId = "E304", "give one of them another id; their `name` may stay the same";
    /// A hazard stands where a player card belongs, or the reverse, or an asset has another role than the field needs.
    WrongKind = "E305", "name one of the right kind";
    /// A world defines a card that content/shared/cards.json already has.
    RedefinedSharedCard = "E306", "remove this definition to use the shared card, or give it another id";
    /// A world may use its own cards, pools and assets, and the shared ones. Shared files may use only shared ones.
    ForeignId = "E307", "move it to the shared files, or define one of your own";
    /// The `worldId` in cards.json differs from the name of its folder.
    WorldIdMismatch = "E308", "make the two the same";
    /// Each id becomes a Rust enum variant, which drops spaces, punctuation and accents. These two would be one variant.
    RustNameClash = "E309", "make the ids differ in a letter or a digit";
    /// An id is 1 to 80 characters, with no control character and no space at either end. The id of a world or a deck is
    /// also a file name, so it has only lower-case letters, digits and hyphens.
    BadId = "E310", "rename it";
    /// The rules name the shared cards `The Walker`, `Door` and `Summon Door`, and the keyword `Concealed`. The game names
    /// its own icons and pictures in the shared manifest.
    MissingBuiltIn = "E311", "restore its definition";
    /// Saves follow `formerly` from an old id to the one thing that it now means. So a former id cannot be the id of
    /// another thing of its kind, nor be listed twice.
    FormerIdTaken = "E312", "keep it in the `formerly` of one definition, and give nothing else that id";
    /// A card `extends` itself, or a named effect uses itself, directly or through others.
    Circle = "E313", "break the circle";

    /// Exactly one `The Walker` closes act 3, and no other act, threat or Fracture level brings one.
    MisplacedWalker = "E401", "end act 3 with { \"templateId\": \"The Walker\", \"count\": 1 }, and list it nowhere else";
    /// An offer shows different cards, so its pool must hold at least `offeredCount`.
    OfferLargerThanPool = "E402", "offer fewer cards, or add cards to the pool";
    /// Rewards of different worlds may not have the same effects in the same order, with the same numbers, keywords,
    /// `energyCost`, `exhaust`, triggers and modifiers. Neither their spelling nor the cards and pools that they name tell
    /// them apart.
    SameIdentity = "E403", "change an effect, a number, `energyCost` or `exhaust`";
    /// An effect or keyword that a world lists under `exclusive` may be on no other world's rewards, nor in its list. A
    /// general effect counts as the short form whose work it does: a `Change` that raises `light` is `GainLight`.
    ExclusiveMechanic = "E404", "use another mechanic, or take this one out of `exclusive`";
    /// A run holds at most 250 cards, two of them kept for the Door and Summon Door. A starter deck has at most 100.
    TooManyCards = "E405", "lower the counts";
    /// A blessing or a Fracture level breaks a rule of its type, or leaves nothing to play.
    BadModifier = "E406", "docs/reference.md gives the rules of each type";
    /// A card does not suit its part in the Walk. A boss cannot be discarded or exiled, keeps its progress, and is in no
    /// act. A keepsake has `"keepsake": true`, and is in no deck.
    UnfitForTheWalk = "E407", "docs/walk.md gives the rules of each part";
    /// Every card that a Walk's deck can hold has an `upgrade`. If it has an `elsewhere` form, that is the one that needs it.
    NoUpgrade = "E408", "give it an `upgrade`, inside its `elsewhere` if it has one";
    /// A card that a Walk can pack must be playable, and do something, in a world that has none of its own world's hazards,
    /// keywords or counters. Light, heat and brace count only if the card itself reads them.
    DeadAbroad = "E409", "have it make its own fuel, or give it an `elsewhere` with another effect";

    /// Some effects work only on a player card, some only in a hook, and those on `self` only while the hazard is in
    /// hand: in `onDraw`, `onPartialClear` and `onEndOfTurn`. A passive is a hook with no card.
    MisplacedEffect = "E501", "move the effect, or remove it";
    /// The effect's numbers are all 0, or it comes after a step that leaves it nothing to do.
    IdleEffect = "E502", "remove the effect";
    /// `onDraw` hooks or `cardDrawn` triggers put hazards on top and draw them, in a circle, so one draw sets off the next without end.
    EndlessHooks = "E503", "drop the `Draw`, or add the hazard in `onEndOfTurn`, so that it comes back on a later turn";
    /// A `Move`, `Create`, `Copy` or `Transform` is certain to leave its cards as they are: they are of the wrong kind for
    /// the place, or cannot leave the run.
    ImpossibleDestination = "E504", "name a place that takes this kind of card";
    /// Playing or discarding a card brings it back to hand, alone or through others, and costs no energy or HP in the end.
    EndlessTurn = "E505", "give it a cost, send the card to the discards, or give the trigger a `limit`";

    /// The manifest names a file that is not in its folder.
    MissingAsset = "E601", "add the file, or correct `file`; `cargo xtask paint` paints it from an SVG";
    /// The name differs from the file's in letter case, which works on Windows and macOS and fails elsewhere.
    AssetCase = "E602", "spell the name as the file does";
    /// A picture is WebP, PNG or JPEG. Music is Ogg, MP3, FLAC or WAV. This file is damaged or something else.
    Undecodable = "E603", "export the file again";
    /// Each role has a size or a ratio, and an overlay has the size of its backdrop.
    WrongSize = "E604", "resize or crop the picture";
    /// Overlays, layers and icons are drawn over other things, so they need transparent pixels.
    NoAlpha = "E605", "export it as WebP or PNG with a transparent background";

    /// An expression is a small part of Rust: numbers, names, operators, `if` with `else`, `min`, `max`, and what follows a dot.
    ExpressionSyntax = "E701", "docs/language.md lists the forms that an expression can take";
    /// The language has no such name, field or method, and no counter has this id.
    UnknownName = "E702", "docs/language.md lists the names; a counter of your own is declared in `counters`";
    /// The types are number, truth, card and cards. A card may stand for cards, and nothing else converts.
    ExpressionType = "E703", "docs/language.md gives the type of each form";
    /// `self`, `it`, `spent`, `amount` and `chosen` mean something only where the card, the effect or the event around
    /// them gives them a meaning. A named effect is checked at each `Use`.
    Unbound = "E704", "move the expression, or name the card or the number another way";
    /// A modifier, a `needs`, a cost and a text are shown to the player, so they cannot roll or read the order of a
    /// face-down pile. No test can roll.
    HiddenInPlainSight = "E705", "read it in an effect instead";

    /// No run could have the table that a scenario is `given`: a card lies where its kind cannot, has progress or frost
    /// that it cannot have, or a counter is out of its range.
    ImpossibleGiven = "E801", "give a table that a run could have";
    /// A scenario expects what is not so, makes a move that the rules refuse, or lists as `refused` one that they
    /// allow. `cargo content test` and `cargo test` report this; `check` and the build do not play scenarios.
    ScenarioFailed = "E802", "correct the cards, or the scenario";

    /// No act, deck, threat, blessing or Fracture level leads to this card, directly or through effects and pools, and no
    /// card extends it.
    UnreachableCard = "W101", "put it in an act or a pool, or have a card bring it";
    /// The card has no picture.
    NoInset = "W102", "add a 600×600 picture to the manifest with the role `inset`, and give its key as `insetKey`";
    /// Nothing names this pool, deck, named effect or counter, or this keyword or asset of a world, or no manifest names this file.
    Unused = "W103", "use it or remove it";
    /// An overlay is 40–55% fully transparent. A card front is 60–70% near-black, with transparent corners and an opaque
    /// inside.
    OutsideArtContract = "W104", "repaint it";
    /// A folder of insets has a README.md that describes their style, so that later pictures match.
    NoInsetReadme = "W105", "write a README.md beside the insets that describes their style";
    /// A card's name is set on at most two lines of 8.2 em each, broken at spaces.
    NameTooLong = "W106", "shorten `name`; the id may stay as it is";
    /// The font that this text is set in has no such character, so the player would see a box.
    MissingGlyph = "W107", "use another character";
    /// Nothing in the world can bring about what a gate or an `If` tests for.
    GateNeverOpens = "W108", "change the gate, or add a card that can open it";
    /// Nothing in the world can set off this hook or trigger: its event never happens, or its `if` never holds.
    HookNeverFires = "W109", "remove it, or change what keeps it from firing";
    /// Feats are the only source of Memory Fragments, and each pays once. They must pay for every world and blessing,
    /// counting the feats of a locked world only once it is bought.
    FeatsDoNotPay = "W110", "add feats, raise their `fragments`, or lower the costs";
    /// The feat's conditions contradict each other or ask for more than the game has.
    ImpossibleFeat = "W111", "change or remove the condition";
    /// A world's own Fracture level selects none of its hazards.
    IdleFracture = "W112", "select by a keyword or by templates that this world's hazards have";
    /// In this world the effect or the modifier never finds a card, its number is always 0, or what it does is undone
    /// before it can matter.
    NeverActs = "W113", "change it, or remove it";
    /// Nothing in the world can meet what the card needs. A card with `"needs": "false"` is a curse, and is let be.
    NeverPlayable = "W114", "change what it needs; a curse says so with \"needs\": \"false\"";
    /// The hazard is concealed beyond all the light that its world gives, cannot be discarded, and never leaves by itself.
    NeverRevealed = "W115", "add a source of light, lower `Concealed`, or make it `discardable`";
    /// With the starter deck, every opening that the compiler deals is lost before the player can act.
    LostFromTheStart = "W116", "soften the `onDraw` hooks of act 1, and the triggers on `turnStart` and `actBegan`";
    /// A card that deals progress comes back to hand at no cost, so one copy clears every hazard in sight.
    FreeAgainAndAgain = "W117", "give it a cost, send the card to the discards, or give the trigger a `limit`";
    /// A card's `text` holds a number that is in neither the card nor anything that it names, so it may be out of date.
    NumberNotInCard = "W118", "correct it, or write a live number in braces, such as `{energy}`";
    /// The rules that are generated for the card are too long or too deeply bracketed to read on its face.
    NeedsText = "W119", "give it a `text` in your own words; the enlarged card still shows the exact reading";
}
