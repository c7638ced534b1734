//! How values cross to a harness and back.
//!
//! A value is a tag byte and its payload, little-endian:
//!
//! | tag | payload |
//! | --- | --- |
//! | `i` | an `i64`, for `int` and `long` |
//! | `d` | the bits of an `f64` |
//! | `b` | one byte, 0 or 1 |
//! | `c` | a `u32` code point |
//! | `s` | a `u32` length, then that many bytes of UTF-8 |
//! | `a` | a `u32` length, then that many values |
//! | `n` | nothing: a gap in a tree, or the result of a `void` method |
//! | `x` | like `s`: a description of a result that is no value, such as `None` or `null` |
//!
//! Arguments are their values one after another. A reply is one value. A list or a tree is its array.
//!
//! A class gets the number of calls, and then for each the position of its method and its arguments. The constructor
//! has position 0. The reply is an array with the result of each call.

use super::{MAX_NESTING, MethodCall, Signature, Type, Value};

/// Why bytes did not hold the value that was wanted.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum WireError {
    /// The method returned, but not a value of its declared type. This says what it returned.
    Unfit(String),
    /// The same, of the call at this position in a sequence.
    UnfitCall(usize, String),
    /// The bytes are missing, cut short or garbled.
    Malformed,
}

/// The values, one after another.
pub fn encode_all(values: &[Value]) -> Vec<u8> {
    let mut bytes = Vec::new();
    values.iter().for_each(|value| encode(value, &mut bytes));
    bytes
}

/// An input as a harness reads it.
pub fn encode_input(signature: &Signature, input: &[Value]) -> Vec<u8> {
    if !signature.is_class() {
        return encode_all(input);
    }
    let mut bytes = encode_all(&[Value::Int(MethodCall::all(input).count() as i64)]);
    for call in MethodCall::all(input) {
        let position = signature.with_methods().take_while(|callee| callee.method != call.name).count();
        encode(&Value::Int(position as i64), &mut bytes);
        call.args.iter().for_each(|arg| encode(arg, &mut bytes));
    }
    bytes
}

pub fn encode(value: &Value, out: &mut Vec<u8>) {
    let mut put = |tag: u8, payload: &[u8]| {
        out.push(tag);
        out.extend(payload);
    };
    match value {
        Value::Int(n) => put(b'i', &n.to_le_bytes()),
        Value::Double(x) => put(b'd', &x.to_le_bytes()),
        Value::Bool(b) => put(b'b', &[u8::from(*b)]),
        Value::Char(c) => put(b'c', &u32::from(*c).to_le_bytes()),
        Value::Str(text) => {
            put(b's', &(text.len() as u32).to_le_bytes());
            out.extend(text.as_bytes());
        }
        Value::Array(items) => encode_array(items, out),
        Value::Null => put(b'n', &[]),
    }
}

pub fn encode_array(items: &[Value], out: &mut Vec<u8>) {
    out.push(b'a');
    out.extend((items.len() as u32).to_le_bytes());
    items.iter().for_each(|item| encode(item, out));
}

/// Reads a whole reply, which must be of the declared type.
pub fn decode_reply(mut bytes: &[u8], returns: &Type) -> Result<Value, WireError> {
    let value = match returns {
        Type::Tuple(types) => decode_results(&mut bytes, types)?,
        _ => decode_as(&mut bytes, returns)?,
    };
    if bytes.is_empty() { Ok(value) } else { Err(WireError::Malformed) }
}

fn decode_as(bytes: &mut &[u8], ty: &Type) -> Result<Value, WireError> {
    let value = decode(bytes)?;
    if value.is(ty) { Ok(value) } else { Err(WireError::Unfit(format!("{value:#}"))) }
}

/// The results of a sequence of calls.
fn decode_results(bytes: &mut &[u8], types: &[Type]) -> Result<Value, WireError> {
    if take(bytes)? != [b'a'] || u32::from_le_bytes(take(bytes)?) as usize != types.len() {
        return Err(WireError::Malformed);
    }
    let results = types.iter().enumerate().map(|(position, ty)| match decode_as(bytes, ty) {
        Err(WireError::Unfit(what)) => Err(WireError::UnfitCall(position, what)),
        result => result,
    });
    results.collect::<Result<_, _>>().map(Value::Array)
}

/// Reads one value off the front of `bytes`.
pub fn decode(bytes: &mut &[u8]) -> Result<Value, WireError> {
    decode_nested(bytes, 0)
}

fn decode_nested(bytes: &mut &[u8], depth: usize) -> Result<Value, WireError> {
    match take(bytes)? {
        [b'i'] => Ok(Value::Int(i64::from_le_bytes(take(bytes)?))),
        [b'd'] => Ok(Value::Double(f64::from_le_bytes(take(bytes)?))),
        [b'b'] => Ok(Value::Bool(take(bytes)? != [0])),
        [b'c'] => {
            let code = u32::from_le_bytes(take(bytes)?);
            let unfit = || WireError::Unfit(format!("the code {code:#x}, which is no character"));
            char::from_u32(code).map(Value::Char).ok_or_else(unfit)
        }
        [b's'] => {
            let text = take_counted(bytes)?;
            let unfit = |_| WireError::Unfit(format!("\"{}\", which is not UTF-8", text.escape_ascii()));
            str::from_utf8(text).map(|text| Value::Str(text.to_owned())).map_err(unfit)
        }
        [b'a'] if depth <= MAX_NESTING => (0..u32::from_le_bytes(take(bytes)?))
            .map(|_| decode_nested(bytes, depth + 1))
            .collect::<Result<_, _>>()
            .map(Value::Array),
        [b'n'] => Ok(Value::Null),
        [b'x'] => Err(WireError::Unfit(String::from_utf8_lossy(take_counted(bytes)?).into_owned())),
        _ => Err(WireError::Malformed),
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], WireError> {
    let (head, rest) = bytes.split_first_chunk().ok_or(WireError::Malformed)?;
    *bytes = rest;
    Ok(*head)
}

fn take_counted<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], WireError> {
    let length = u32::from_le_bytes(take(bytes)?) as usize;
    bytes.split_off(..length).ok_or(WireError::Malformed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_is_whole_and_of_the_declared_type() {
        let value = Value::Array(vec![Value::Str("水 \"".into()), Value::Str(String::new())]);
        let bytes = encode_all(std::slice::from_ref(&value));
        let strings = Type::String.array();
        assert_eq!(decode_reply(&bytes, &strings), Ok(value));
        for end in 0..bytes.len() {
            assert_eq!(decode_reply(&bytes[..end], &strings), Err(WireError::Malformed));
        }
        assert_eq!(decode_reply(&bytes.repeat(2), &strings), Err(WireError::Malformed));
        assert!(matches!(decode_reply(&bytes, &Type::Int.array()), Err(WireError::Unfit(_))));
    }

    #[test]
    fn a_lying_length_or_endless_nesting_is_refused() {
        assert_eq!(decode(&mut &b"a\xff\xff\xff\xff"[..]), Err(WireError::Malformed));
        assert_eq!(decode(&mut &b"a\x01\0\0\0".repeat(100_000)[..]), Err(WireError::Malformed));
    }
}
