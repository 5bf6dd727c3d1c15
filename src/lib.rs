//! Doorwalker, a roguelite deckbuilder.
