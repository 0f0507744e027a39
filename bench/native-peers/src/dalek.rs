use ed25519_dalek::{verify_batch, Signature, Signer, SigningKey, Verifier, VerifyingKey};
use x25519_dalek::{PublicKey, StaticSecret};

use crate::{array, each, put, Answer, Input, Work};

fn verifying(input: &Input) -> (VerifyingKey, (Signature, Vec<u8>)) {
    let key = VerifyingKey::from_bytes(&array(&input.public_key)).unwrap();
    (key, (Signature::from_bytes(&array(&input.signature)), input.message.to_vec()))
}

pub fn prepare(row: (&str, &str), inputs: &[Input]) -> Option<Work> {
    match row {
        ("x25519", "getPublicKey") => each(inputs, |input| {
            let key = StaticSecret::from(array(&input.secret_key));
            move |answer: &mut Answer| put(answer, PublicKey::from(&key).as_bytes())
        }),
        ("x25519", "deriveSecret") => each(inputs, |input| {
            let (key, peer) = (StaticSecret::from(array(&input.secret_key)), PublicKey::from(array(&input.peer_key)));
            move |answer: &mut Answer| put(answer, key.diffie_hellman(&peer).as_bytes())
        }),
        ("ed25519", "sign") => each(inputs, |input| {
            let (key, message) = (SigningKey::from_bytes(&array(&input.secret_key)), input.message.to_vec());
            move |answer: &mut Answer| put(answer, &key.sign(&message).to_bytes())
        }),
        ("ed25519", "verify") => each(inputs, |input| {
            let (key, (signature, message)) = verifying(input);
            move |answer: &mut Answer| answer[0] = key.verify(&message, &signature).is_ok().into()
        }),
        _ => None,
    }
}

pub fn prepare_batch(row: (&str, &str), inputs: &[Input]) -> Option<Work> {
    if row != ("ed25519", "verify") {
        return None;
    }
    let (keys, (signatures, messages)): (Vec<_>, (Vec<_>, Vec<_>)) = inputs.iter().map(verifying).unzip();
    Some(Box::new(move |answers| {
        let messages: Vec<&[u8]> = messages.iter().map(Vec::as_slice).collect();
        let verdict = verify_batch(&messages, &signatures, &keys).is_ok();
        answers.iter_mut().for_each(|answer| answer[0] = verdict.into());
    }))
}
