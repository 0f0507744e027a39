//! The best native code, as a Node addon. One call from JavaScript answers many inputs, so a peer pays for no binding.
mod aws_lc;
mod crypto_mb;
mod dalek;
mod lib25519;
mod libsecp256k1;

use napi::bindgen_prelude::{Buffer, Uint8Array};
use napi_derive::napi;

/// As in bench/inputs.ts.
#[napi(object)]
pub struct Input {
    pub secret_key: Uint8Array,
    pub public_key: Uint8Array,
    pub peer_key: Uint8Array,
    pub message: Uint8Array,
    pub signature: Uint8Array,
}

/// Room for the longest answer, a P-521 signature. A verdict is the first byte.
pub type Answer = [u8; 132];

/// Writes each item's answer. Its keys were parsed when it was made.
pub type Work = Box<dyn FnMut(&mut [Answer])>;

/// `prepare` parses one input, and gives the call to time.
pub fn each<Call: FnMut(&mut Answer) + 'static>(inputs: &[Input], prepare: impl Fn(&Input) -> Call) -> Option<Work> {
    let mut calls: Vec<Call> = inputs.iter().map(prepare).collect();
    Some(Box::new(move |answers| calls.iter_mut().zip(answers).for_each(|(call, answer)| call(answer))))
}

pub fn array<const LENGTH: usize>(bytes: &[u8]) -> [u8; LENGTH] {
    bytes.try_into().expect("an input has the wrong length")
}

pub fn put(answer: &mut Answer, bytes: &[u8]) {
    answer[..bytes.len()].copy_from_slice(bytes);
}

#[napi]
pub struct Peer {
    work: Work,
    answers: Vec<Answer>,
}

#[napi]
impl Peer {
    #[napi]
    pub fn run(&mut self) {
        (self.work)(&mut self.answers);
    }

    #[napi]
    pub fn answer(&self, index: u32) -> Buffer {
        self.answers[index as usize].to_vec().into()
    }
}

fn peer(work: Option<Work>, inputs: &[Input]) -> Option<Peer> {
    Some(Peer { work: work?, answers: vec![[0; 132]; inputs.len()] })
}

/// Nothing, if the library lacks that operation on that curve. `library` is a name, or the path of crypto_mb.
#[napi]
pub fn prepare(library: String, curve: String, operation: String, inputs: Vec<Input>) -> Option<Peer> {
    let row = (curve.as_str(), operation.as_str());
    let work = match library.as_str() {
        "aws-lc" => aws_lc::prepare(row, &inputs),
        "dalek" => dalek::prepare(row, &inputs),
        "dalek batch" => dalek::prepare_batch(row, &inputs),
        "libsecp256k1" => libsecp256k1::prepare(row, &inputs),
        path => crypto_mb::prepare(path, row, &inputs),
    };
    peer(work, &inputs)
}

#[napi(js_name = "lib25519Implementations")]
pub fn lib25519_implementations(path: String, primitive: String) -> Vec<String> {
    lib25519::implementations(&path, &primitive)
}

/// Nothing, if this CPU cannot run the implementation of that number. With `signs`, it is the multiplication in a signature.
#[napi(js_name = "prepareLib25519")]
pub fn prepare_lib25519(path: String, primitive: String, number: i64, signs: bool, inputs: Vec<Input>) -> Option<Peer> {
    peer(unsafe { lib25519::prepare(&path, &primitive, number, signs, &inputs) }, &inputs)
}
