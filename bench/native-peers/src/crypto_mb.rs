//! Intel's crypto_mb, which needs AVX-512 IFMA. Each of its arguments is an array with a pointer for each of eight items.
use std::path::Path;
use std::ptr::null;

use libloading::Library;

use crate::aws_lc::digest_for;
use crate::{put, Input, Work};

const LANES: usize = 8;

/// One item's value of an argument. It is aligned, since some are read as words.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Value([u8; 72]);

fn value(bytes: &[u8]) -> Value {
    let mut value = Value([0; 72]);
    value.0[..bytes.len()].copy_from_slice(bytes);
    value
}

fn as_words(big_endian: &[u8]) -> Value {
    value(&big_endian.iter().rev().copied().collect::<Vec<_>>())
}

/// Where the arguments come from, in their order. Any after the last are null.
enum Argument {
    Output,
    Given(fn(&Input, usize) -> Value),
    /// ECDSA's digest, as wide as a scalar. It is computed in the timed call, as ours is.
    Digest,
    /// The eight messages' lengths themselves, not pointers.
    Lengths,
}
use Argument::*;

const SECRET: Argument = Given(|input, _| value(&input.secret_key));
const PUBLIC: Argument = Given(|input, _| value(&input.public_key));
const MESSAGE: Argument = Given(|input, _| value(&input.message));
const R: Argument = Given(|input, size| value(&input.signature[..size]));
const S: Argument = Given(|input, size| value(&input.signature[size..]));
const SCALAR: Argument = Given(|input, _| as_words(&input.secret_key));

fn function_for((curve, operation): (&str, &str)) -> Option<(String, Vec<Argument>)> {
    let (name, arguments) = match (curve, operation) {
        ("x25519", "getPublicKey") => ("_public_key", vec![Output, SECRET]),
        ("x25519", "deriveSecret") => ("", vec![Output, SECRET, Given(|input, _| value(&input.peer_key))]),
        ("ed25519", "sign") => ("_sign", vec![Output, Output, MESSAGE, Lengths, SECRET, PUBLIC]),
        ("ed25519", "verify") => ("_verify", vec![R, S, MESSAGE, Lengths, PUBLIC]),
        ("p256" | "p384" | "p521", "deriveSecret") => {
            let x = Given(|input, size| as_words(&input.peer_key[1..=size]));
            ("_ecdh", vec![Output, SCALAR, x, Given(|input, size| as_words(&input.peer_key[1 + size..]))])
        }
        // It takes its nonce ready made, so it gets one for nothing: the r of another signature.
        ("p256" | "p384" | "p521", "sign") => {
            let nonce = Given(|input, size| as_words(&input.signature[..size]));
            ("_ecdsa_sign", vec![Output, Output, Digest, nonce, SCALAR])
        }
        ("p256" | "p384" | "p521", "verify") => {
            let x = Given(|input, size| as_words(&input.public_key[1..=size]));
            ("_ecdsa_verify", vec![R, S, Digest, x, Given(|input, size| as_words(&input.public_key[1 + size..]))])
        }
        _ => return None,
    };
    let prefix = if curve.starts_with('p') { "nist" } else { "" };
    Some((format!("mbx_{prefix}{curve}{name}_mb8"), arguments))
}

type Pointer = *const u8;
/// Returns four bits for each lane, which are zero if it succeeded. A function ignores the arguments that it lacks.
type Function = unsafe extern "C" fn(Pointer, Pointer, Pointer, Pointer, Pointer, Pointer, Pointer) -> u32;

pub fn prepare(path: &str, row: (&str, &str), inputs: &[Input]) -> Option<Work> {
    let (name, arguments) = function_for(row)?;
    // It names the runtime of Intel's compiler but not its folder, so that is opened first.
    for runtime in ["libintlc.so.5", "libimf.so", "libirng.so", "libsvml.so"] {
        std::mem::forget(unsafe { Library::new(Path::new(path).with_file_name(runtime)) }.unwrap());
    }
    let library = Box::leak(Box::new(unsafe { Library::new(path) }.unwrap()));
    let function: Function = *unsafe { library.get(name.as_bytes()) }.unwrap();
    let size = inputs[0].secret_key.len();
    let messages: Vec<Vec<u8>> = inputs.iter().map(|input| input.message.to_vec()).collect();
    let lengths = [messages[0].len() as u32; LANES];
    let column = |argument: &Argument| -> Vec<Value> {
        inputs.iter().map(|input| if let Given(read) = argument { read(input, size) } else { value(&[]) }).collect()
    };
    let mut columns: Vec<Vec<Value>> = arguments.iter().map(column).collect();
    let outputs = arguments.iter().filter(|argument| matches!(argument, Output)).count();

    Some(Box::new(move |answers| {
        for (first, answers) in (0..).step_by(LANES).zip(answers.chunks_exact_mut(LANES)) {
            let (mut arrays, mut given) = ([[null::<u8>(); LANES]; 7], [null::<u8>(); 7]);
            for (place, (argument, column)) in arguments.iter().zip(&mut columns).enumerate() {
                for (lane, Value(bytes)) in column[first..first + LANES].iter_mut().enumerate() {
                    if matches!(argument, Digest) {
                        let (digest, length) = digest_for(size, &messages[first + lane]);
                        bytes[size - length..size].copy_from_slice(&digest[..length]);
                    }
                    arrays[place][lane] = bytes.as_mut_ptr();
                }
                given[place] = if matches!(argument, Lengths) { lengths.as_ptr().cast() } else { arrays[place].as_ptr().cast() };
            }
            let statuses = unsafe { function(given[0], given[1], given[2], given[3], given[4], given[5], given[6]) };
            for (lane, answer) in answers.iter_mut().enumerate() {
                put(answer, &[u8::from(statuses >> (4 * lane) & 15 == 0)]);
                for (part, column) in columns[..outputs].iter().enumerate() {
                    answer[part * size..][..size].copy_from_slice(&column[first + lane].0[..size]);
                }
            }
        }
    }))
}
