//! What the player must be told about their saves.

use std::fmt;

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Message {
    /// `kept_as` is None while this copy of the game may not write.
    Damaged {
        file: String,
        reason: String,
        kept_as: Option<String>,
        restored: bool,
    },
    Missing {
        file: String,
    },
    Newer {
        file: String,
    },
    CannotRead {
        file: String,
        reason: String,
    },
    InUse,
    /// Nothing will be written until the game is started again.
    CannotClaim {
        reason: String,
    },
    /// Each later save tries again.
    CannotWrite {
        reason: String,
    },
    UnknownWorld {
        world: String,
    },
    /// The content changed under a run, which goes on from where it was.
    Carried,
    Rewound {
        turn: u32,
    },
}

impl Message {
    /// Whether it is about a file, so that the player will want to know where those are.
    pub fn concerns_files(&self) -> bool {
        !matches!(self, Self::Carried | Self::Rewound { .. })
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const UNSAVED: &str = "You can play, but nothing will be saved.";
        match self {
            Self::Damaged { file, reason, kept_as, restored } => {
                write!(out, "{file} is damaged ({reason})")?;
                kept_as.iter().try_for_each(|name| write!(out, ", and has been kept as {name}"))?;
                out.write_str(if *restored { ". The last good copy is in use." } else { ". There is no good copy of it." })
            }
            Self::Missing { file } => write!(out, "{file} is missing. The last good copy is in use."),
            Self::Newer { file } => {
                write!(out, "{file} is from a newer version of Doorwalker, and is left untouched. {UNSAVED}")
            }
            Self::CannotRead { file, reason } => write!(out, "{file} cannot be read: {reason}. {UNSAVED}"),
            Self::InUse => write!(out, "Another copy of Doorwalker is open, and only that one saves. {UNSAVED}"),
            Self::CannotClaim { reason } => write!(out, "The save folder cannot be written to: {reason}. {UNSAVED}"),
            Self::CannotWrite { reason } => {
                write!(out, "Your progress could not be saved: {reason}. You can play on; each action tries again.")
            }
            Self::UnknownWorld { world } => write!(
                out,
                "Your run in progress is in \"{world}\", a world that this version does not have. Its file is kept."
            ),
            Self::Carried => {
                out.write_str("Some cards have changed since you last played. Your run goes on with the new ones.")
            }
            Self::Rewound { turn } => write!(
                out,
                "The effect that you were in the middle of has changed, so your run goes on from the start of turn {turn}."
            ),
        }
    }
}
