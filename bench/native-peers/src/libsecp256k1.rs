use secp256k1::ecdsa::{RecoverableSignature, RecoveryId, Signature};
use secp256k1::{ecdh, schnorr, Message, PublicKey, SecretKey, XOnlyPublicKey, SECP256K1};

use crate::{array, each, put, Answer, Input, Work};

fn secret_key(input: &Input) -> SecretKey {
    SecretKey::from_byte_array(array(&input.secret_key)).unwrap()
}

fn digest(input: &Input) -> Message {
    Message::from_digest(array(&input.message))
}

pub fn prepare(row: (&str, &str), inputs: &[Input]) -> Option<Work> {
    match row {
        ("secp256k1", "deriveSecret") => each(inputs, |input| {
            let (key, peer) = (secret_key(input), PublicKey::from_slice(&input.peer_key).unwrap());
            move |answer: &mut Answer| put(answer, &ecdh::shared_secret_point(&peer, &key)[..32])
        }),
        ("secp256k1", "sign") => each(inputs, |input| {
            let (key, digest) = (secret_key(input), digest(input));
            move |answer: &mut Answer| put(answer, &SECP256K1.sign_ecdsa(digest, &key).serialize_compact())
        }),
        ("secp256k1", "verify") => each(inputs, |input| {
            let (key, digest) = (PublicKey::from_slice(&input.public_key).unwrap(), digest(input));
            let signature = Signature::from_compact(&input.signature).unwrap();
            move |answer: &mut Answer| answer[0] = SECP256K1.verify_ecdsa(digest, &signature, &key).is_ok().into()
        }),
        ("secp256k1", "recover") => each(inputs, |input| {
            let (id, digest) = (RecoveryId::try_from(i32::from(input.signature[0])).unwrap(), digest(input));
            let signature = RecoverableSignature::from_compact(&input.signature[1..], id).unwrap();
            move |answer: &mut Answer| put(answer, &SECP256K1.recover_ecdsa(digest, &signature).unwrap().serialize())
        }),
        ("schnorr", "verify") => each(inputs, |input| {
            let key = XOnlyPublicKey::from_byte_array(array(&input.public_key)).unwrap();
            let (signature, message) = (schnorr::Signature::from_byte_array(array(&input.signature)), input.message.to_vec());
            move |answer: &mut Answer| answer[0] = SECP256K1.verify_schnorr(&signature, &message, &key).is_ok().into()
        }),
        _ => None,
    }
}
