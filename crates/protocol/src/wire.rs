//! Messages as JavaScript values: a pair of the message and what it carries, such as files or an answer.

use js_sys::Array;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::JsValue;

/// A value for `postMessage`. A seed can be too large for a JavaScript number, so 64-bit integers become `BigInt`s.
pub fn encode(value: &impl Serialize) -> JsValue {
    value.serialize(&Serializer::new().serialize_large_number_types_as_bigints(true)).expect("messages are plain data")
}

/// The inverse of [`encode`]. It fails only if the two sides are of different builds.
pub fn decode<T: DeserializeOwned>(value: JsValue) -> Result<T, serde_wasm_bindgen::Error> {
    serde_wasm_bindgen::from_value(value)
}

/// A message with its load.
pub fn pack(message: &impl Serialize, load: &JsValue) -> JsValue {
    Array::of2(&encode(message), load).into()
}

/// The inverse of [`pack`].
pub fn unpack<T: DeserializeOwned>(pair: &JsValue) -> Result<(T, JsValue), serde_wasm_bindgen::Error> {
    let pair = Array::from(pair);
    Ok((decode(pair.get(0))?, pair.get(1)))
}
