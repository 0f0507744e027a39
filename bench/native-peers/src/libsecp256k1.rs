//! Signing calls the C function, because the crate's own call also blinds its context again, which C does not ask for.
use std::ptr::null;

use secp256k1::ecdsa::{RecoverableSignature, RecoveryId, Signature};
use secp256k1::{ecdh, ffi, schnorr, Message, PublicKey, SecretKey, XOnlyPublicKey};

use crate::{array, each, put, Answer, Input, Work};

fn digest(input: &Input) -> Message {
    Message::from_digest(array(&input.message))
}

pub fn prepare(row: (&str, &str), inputs: &[Input]) -> Option<Work> {
    match row {
        ("secp256k1", "deriveSecret") => each(inputs, |input| {
            let key = SecretKey::from_secret_bytes(array(&input.secret_key)).unwrap();
            let peer = PublicKey::from_slice(&input.peer_key).unwrap();
            move |answer: &mut Answer| put(answer, &ecdh::shared_secret_point(&peer, &key)[..32])
        }),
        ("secp256k1", "sign") => {
            let context = unsafe { ffi::secp256k1_context_create(ffi::SECP256K1_START_NONE) }.as_ptr();
            each(inputs, |input| {
                let (key, digest): ([u8; 32], [u8; 32]) = (array(&input.secret_key), array(&input.message));
                move |answer: &mut Answer| unsafe {
                    let (mut signature, nonce) = (ffi::Signature::new(), ffi::secp256k1_nonce_function_rfc6979);
                    ffi::secp256k1_ecdsa_sign(context, &mut signature, digest.as_ptr(), key.as_ptr(), nonce, null());
                    ffi::secp256k1_ecdsa_signature_serialize_compact(context, answer.as_mut_ptr(), &signature);
                }
            })
        }
        ("secp256k1", "verify") => each(inputs, |input| {
            let (key, digest) = (PublicKey::from_slice(&input.public_key).unwrap(), digest(input));
            let signature = Signature::from_compact(&input.signature).unwrap();
            move |answer: &mut Answer| answer[0] = signature.verify(digest, &key).is_ok().into()
        }),
        ("secp256k1", "recover") => each(inputs, |input| {
            let (id, digest) = (RecoveryId::try_from(i32::from(input.signature[0])).unwrap(), digest(input));
            let signature = RecoverableSignature::from_compact(&input.signature[1..], id).unwrap();
            move |answer: &mut Answer| put(answer, &signature.recover(digest).unwrap().serialize())
        }),
        ("schnorr", "verify") => each(inputs, |input| {
            let key = XOnlyPublicKey::from_byte_array(array(&input.public_key)).unwrap();
            let (signature, message) = (schnorr::Signature::from_byte_array(array(&input.signature)), input.message.to_vec());
            move |answer: &mut Answer| answer[0] = signature.verify(&message, &key).is_ok().into()
        }),
        _ => None,
    }
}
