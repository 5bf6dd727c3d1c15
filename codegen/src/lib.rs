//! The content compiler: read, resolve, check, emit.
