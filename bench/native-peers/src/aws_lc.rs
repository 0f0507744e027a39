//! Through its leanest C functions. Parsed keys live until the process ends.
use std::ptr::null_mut;

use aws_lc_sys::*;

use crate::{array, each, Answer, Input, Work};

/// ECDSA's digest on the NIST curve whose scalars have `size` bytes, and its length.
pub fn digest_for(size: usize, message: &[u8]) -> ([u8; 64], usize) {
    let mut digest = [0; 64];
    let hash = match size {
        32 => SHA256,
        48 => SHA384,
        _ => SHA512,
    };
    unsafe { hash(message.as_ptr(), message.len(), digest.as_mut_ptr()) };
    (digest, size.min(64))
}

unsafe fn number(bytes: &[u8]) -> *mut BIGNUM {
    BN_bin2bn(bytes.as_ptr(), bytes.len(), null_mut())
}

unsafe fn point(key: *const EC_KEY, bytes: &[u8]) -> *mut EC_POINT {
    let group = EC_KEY_get0_group(key);
    let point = EC_POINT_new(group);
    assert_eq!(EC_POINT_oct2point(group, point, bytes.as_ptr(), bytes.len(), null_mut()), 1);
    point
}

unsafe fn key_pair(curve: i32, input: &Input) -> *mut EC_KEY {
    let key = EC_KEY_new_by_curve_name(curve);
    assert_eq!(EC_KEY_set_private_key(key, number(&input.secret_key)), 1);
    assert_eq!(EC_KEY_set_public_key(key, point(key, &input.public_key)), 1);
    key
}

fn nist(curve: i32, operation: &str, inputs: &[Input]) -> Option<Work> {
    let size = inputs[0].secret_key.len();
    match operation {
        "deriveSecret" => each(inputs, |input| unsafe {
            let key = key_pair(curve, input);
            let peer = point(key, &input.peer_key);
            move |answer: &mut Answer| _ = ECDH_compute_key(answer.as_mut_ptr().cast(), size, peer, key, None)
        }),
        "sign" => each(inputs, |input| unsafe {
            let (key, message) = (key_pair(curve, input), input.message.to_vec());
            move |answer: &mut Answer| {
                let (digest, length) = digest_for(size, &message);
                let signature = ECDSA_do_sign(digest.as_ptr(), length, key);
                BN_bn2bin_padded(answer.as_mut_ptr(), size, ECDSA_SIG_get0_r(signature));
                BN_bn2bin_padded(answer[size..].as_mut_ptr(), size, ECDSA_SIG_get0_s(signature));
                ECDSA_SIG_free(signature);
            }
        }),
        "verify" => each(inputs, |input| unsafe {
            let (key, message, signature) = (key_pair(curve, input), input.message.to_vec(), ECDSA_SIG_new());
            ECDSA_SIG_set0(signature, number(&input.signature[..size]), number(&input.signature[size..]));
            move |answer: &mut Answer| {
                let (digest, length) = digest_for(size, &message);
                answer[0] = ECDSA_do_verify(digest.as_ptr(), length, signature, key) as u8;
            }
        }),
        _ => None,
    }
}

pub fn prepare(row: (&str, &str), inputs: &[Input]) -> Option<Work> {
    unsafe { CRYPTO_library_init() };
    match row {
        ("x25519", "getPublicKey") => each(inputs, |input| {
            let key: [u8; 32] = array(&input.secret_key);
            move |answer: &mut Answer| unsafe { X25519_public_from_private(answer.as_mut_ptr(), key.as_ptr()) }
        }),
        ("x25519", "deriveSecret") => each(inputs, |input| {
            let (key, peer): ([u8; 32], [u8; 32]) = (array(&input.secret_key), array(&input.peer_key));
            move |answer: &mut Answer| _ = unsafe { X25519(answer.as_mut_ptr(), key.as_ptr(), peer.as_ptr()) }
        }),
        ("ed25519", "sign") => each(inputs, |input| {
            let (key, message) = ([&input.secret_key[..], &input.public_key[..]].concat(), input.message.to_vec());
            move |answer: &mut Answer| {
                unsafe { ED25519_sign(answer.as_mut_ptr(), message.as_ptr(), message.len(), key.as_ptr()) };
            }
        }),
        ("ed25519", "verify") => each(inputs, |input| {
            let [key, message, signature] = [&input.public_key, &input.message, &input.signature].map(|bytes| bytes.to_vec());
            move |answer: &mut Answer| {
                answer[0] = unsafe { ED25519_verify(message.as_ptr(), message.len(), signature.as_ptr(), key.as_ptr()) } as u8;
            }
        }),
        ("p256", operation) => nist(NID_X9_62_prime256v1, operation, inputs),
        ("p384", operation) => nist(NID_secp384r1, operation, inputs),
        ("p521", operation) => nist(NID_secp521r1, operation, inputs),
        _ => None,
    }
}
