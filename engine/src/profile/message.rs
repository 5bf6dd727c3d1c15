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
    /// Another copy of the game has changed the run that was on the table.
    PlayedOn,
    EndedElsewhere,
    /// Both copies played on, and this one could not save.
    Diverged {
        kept_as: String,
    },
}

impl Message {
    /// A title, unless it is about a file, when the player will want to know where those are.
    pub fn own_title(&self) -> Option<&'static str> {
        match self {
            Self::Carried | Self::Rewound { .. } => Some("The game has changed"),
            Self::PlayedOn | Self::EndedElsewhere => Some("You have played elsewhere"),
            _ => None,
        }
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
            Self::CannotClaim { reason } => write!(out, "Your saves cannot be written to: {reason}. {UNSAVED}"),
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
            Self::PlayedOn => {
                out.write_str("Another window or tab has played since. The table now shows your run as it stands.")
            }
            Self::EndedElsewhere => out.write_str("This run has ended in another window or tab. It is in the Chronicle."),
            Self::Diverged { kept_as } => write!(
                out,
                "Another window or tab saved a different run, which goes on. The one from here has been kept as {kept_as}."
            ),
            Self::Rewound { turn } => write!(
                out,
                "The effect that you were in the middle of has changed, so your run goes on from the start of turn {turn}."
            ),
        }
    }
}
