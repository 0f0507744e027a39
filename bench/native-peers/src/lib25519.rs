//! lib25519 has many implementations of each primitive, and its own choice is not always the fastest. Each is offered by its number.
use std::ffi::{c_char, CStr};

use libloading::Library;

use crate::{array, each, put, Answer, Input, Work};

type Bytes = *const u8;
type FixedBase = unsafe extern "C" fn(*mut u8, Bytes);
type Ladder = unsafe extern "C" fn(*mut u8, Bytes, Bytes);
type Ladders = unsafe extern "C" fn(*mut u8, Bytes, Bytes, i64);
type Sign = unsafe extern "C" fn(*mut u8, *mut i64, Bytes, i64, Bytes);
type DoubleScalar = unsafe extern "C" fn(*mut u8, Bytes, Bytes, Bytes);

/// The library stays open until the process ends.
unsafe fn symbol<Function: Copy>(path: &str, name: &str) -> Function {
    *Box::leak(Box::new(Library::new(path).unwrap())).get(format!("lib25519_{name}").as_bytes()).unwrap()
}

/// Nothing, if this CPU cannot run it.
unsafe fn dispatch<Function>(path: &str, primitive: &str, number: i64) -> Option<Function> {
    symbol::<unsafe extern "C" fn(i64) -> Option<Function>>(path, &format!("dispatch_{primitive}"))(number)
}

/// Each implementation's name and then its compiler's command, in the order of their numbers.
pub fn implementations(path: &str, primitive: &str) -> Vec<String> {
    let text = |what: &str, number: i64| unsafe {
        let get: unsafe extern "C" fn(i64) -> *const c_char = symbol(path, &format!("dispatch_{primitive}_{what}"));
        CStr::from_ptr(get(number)).to_string_lossy().into_owned()
    };
    let count = unsafe { symbol::<unsafe extern "C" fn() -> i64>(path, &format!("numimpl_{primitive}"))() };
    (0..count).map(|number| format!("{} {}", text("implementation", number), text("compiler", number))).collect()
}

/// Public keys and verification call the primitive that does their work, since the calls above it use the library's own choice.
/// Signing gets its multiplication through a pointer that build-lib25519.sh links in.
pub unsafe fn prepare(path: &str, primitive: &str, number: i64, signs: bool, inputs: &[Input]) -> Option<Work> {
    match primitive {
        "nG_merged25519" if !signs => {
            let multiply: FixedBase = dispatch(path, primitive, number)?;
            each(inputs, |input| {
                // The scalar is clamped, and its top bit asks for the Montgomery coordinate.
                let mut scalar: [u8; 32] = array(&input.secret_key);
                scalar[0] &= 0xf8;
                scalar[31] |= 0xc0;
                move |answer: &mut Answer| multiply(answer.as_mut_ptr(), scalar.as_ptr())
            })
        }
        "nP_montgomery25519" => {
            let ladder: Ladder = dispatch(path, primitive, number)?;
            each(inputs, |input| {
                let (key, peer): ([u8; 32], [u8; 32]) = (array(&input.secret_key), array(&input.peer_key));
                move |answer: &mut Answer| ladder(answer.as_mut_ptr(), key.as_ptr(), peer.as_ptr())
            })
        }
        "nPbatch_montgomery25519" => {
            let ladders: Ladders = dispatch(path, primitive, number)?;
            let keys: Vec<u8> = inputs.iter().flat_map(|input| input.secret_key.to_vec()).collect();
            let peers: Vec<u8> = inputs.iter().flat_map(|input| input.peer_key.to_vec()).collect();
            let mut secrets = vec![0; keys.len()];
            Some(Box::new(move |answers| {
                ladders(secrets.as_mut_ptr(), keys.as_ptr(), peers.as_ptr(), answers.len() as i64);
                answers.iter_mut().zip(secrets.chunks(32)).for_each(|(answer, secret)| put(answer, secret));
            }))
        }
        "nG_merged25519" => {
            let multiply: FixedBase = dispatch(path, primitive, number)?;
            let (sign, chosen): (Sign, *mut FixedBase) = (symbol(path, "sign_ed25519"), symbol(path, "chosen_nG"));
            each(inputs, |input| {
                let (key, message) = ([&input.secret_key[..], &input.public_key[..]].concat(), input.message.to_vec());
                // It writes the message after the signature.
                assert!(64 + message.len() <= size_of::<Answer>());
                move |answer: &mut Answer| {
                    *chosen = multiply;
                    sign(answer.as_mut_ptr(), &mut 0, message.as_ptr(), message.len() as i64, key.as_ptr());
                }
            })
        }
        "mGnP_ed25519" => {
            let multiply: DoubleScalar = dispatch(path, primitive, number)?;
            each(inputs, |input| {
                let (key, signature): ([u8; 32], [u8; 64]) = (array(&input.public_key), array(&input.signature));
                let hashed = [&signature[..32], &key, &input.message[..]].concat();
                move |answer: &mut Answer| {
                    // The byte after the point is 1 if the key was on the curve.
                    let (mut challenge, mut point) = ([0; 64], [0; 33]);
                    aws_lc_sys::SHA512(hashed.as_ptr(), hashed.len(), challenge.as_mut_ptr());
                    multiply(point.as_mut_ptr(), signature[32..].as_ptr(), challenge.as_ptr(), key.as_ptr());
                    answer[0] = (point[32] == 1 && point[..32] == signature[..32]).into();
                }
            })
        }
        _ => None,
    }
}
