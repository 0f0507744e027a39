//! dalek and RustCrypto behind byte arrays, for the benchmark page.
//!
//! The terms are those that curvelanes is timed on: signing takes a key that was prepared beforehand, and every other
//! call parses its keys, but for those of a type named `…Key`, which is a public key that repeats.
//! Malformed bytes trap, since the page sends none; only a wrong signature is `false`.

mod dalek;
mod rust_crypto;
