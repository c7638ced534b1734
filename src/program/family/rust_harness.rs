//! The judge's own code in a Rust program.
//!
//! It is appended to the user's file as a module, so that nothing need be public and no line moves. TopCoder's form
//! is a free function, and LeetCode's an `impl`.

use regex::bytes::Regex;

use super::wanted;
use crate::model::{Signature, Type, snake_case};
use crate::program::class::{Class, LEETCODE_CLASS};
use crate::program::language::Family;
use crate::program::source::Sources;
use crate::program::{BuildError, TypeNames};

const CALL: &str = include_str!("../harness/call.rs");
const LEETCODE: &str = include_str!("../harness/leetcode.rs");
/// Each is left out unless it is needed, since a solution may have a node of the same name and another shape.
const NODES: [(Type, &str); 2] = [
    (Type::ListNode, include_str!("../harness/list_node.rs")),
    (Type::TreeNode, include_str!("../harness/tree_node.rs")),
];

/// The main file with the harness. Its calls all stand on the second line after the user's last.
pub fn attached(class: Class, sources: &Sources) -> Result<Vec<u8>, BuildError> {
    let calls =
        if class.signature.is_class() { calls_in_turn(class, sources) } else { one_call(class, sources)? };
    let (mut parts, mut prelude) = (vec![CALL], "");
    if class.is_leetcodes {
        let needed = NODES.iter().filter(|(node, _)| class.signature.types().any(|ty| ty.has(node)));
        parts.push(LEETCODE);
        parts.extend(needed.map(|(_, code)| *code));
        prelude = "#[allow(unused)] use self::casejudge::prelude::*;\n";
    }
    let harness = format!(
        "\n#[allow(warnings, unused, unsafe_code)] mod casejudge {{\n\
         fn call(input: &mut Input, reply: &mut Vec<u8>) {{ {calls} }}\n{}}}\n{prelude}",
        parts.concat()
    );
    let code = &sources.main.bytes;
    // A `#!` line is allowed only at the very start, where the attribute now stands.
    let shebang: &[u8] = if code.starts_with(b"#!/") { b"//" } else { b"" };
    Ok([b"#![no_main] ", shebang, code, harness.as_bytes()].concat())
}

fn one_call(class: Class, sources: &Sources) -> Result<String, BuildError> {
    let (own_name, signature) = class.methods(Family::Rust, &sources.main).remove(0);
    let names = [own_name, snake_case(&signature.method)];
    let Some(function) = names.iter().find(|name| defines(&sources.main.bytes, name)) else {
        let cause = format!("there is no function `{}`", snake_case(&signature.method));
        return Err(wanted::explain(Family::Rust, class, sources, &cause));
    };
    let owner = if class.is_leetcodes && class.name == LEETCODE_CLASS { "super::Solution" } else { "super" };
    Ok(call(&format!("{owner}::r#{function}"), None, signature))
}

fn calls_in_turn(class: Class, sources: &Sources) -> String {
    let owner = format!("super::{}", class.name);
    let mut arms = String::new();
    for ((name, method), position) in class.methods(Family::Rust, &sources.main).into_iter().zip(1..) {
        arms +=
            &format!("{position} => {{ {} }} ", call(&format!("{owner}::r#{name}"), Some("object"), method));
    }
    let number = "<usize as Argument<Integer>>::get(input)";
    let (reading, arguments) = read_arguments(class.signature);
    format!(
        "let count = {number}; send(reply, b'a', &(count as u32).to_le_bytes()); \
         {number}; {reading} let object = Box::leak(Box::new({owner}::new({}))); reply.push(b'n'); \
         for _ in 1..count {{ match {number} {{ {arms} _ => unreachable!() }} }}",
        arguments.join(", ")
    )
}

/// Statements that read the arguments, call the function and send its answer.
fn call(function: &str, receiver: Option<&str>, method: &Signature) -> String {
    let (reading, mut arguments) = read_arguments(method);
    arguments.splice(0..0, receiver.map(str::to_owned));
    let call = format!("{function}({})", arguments.join(", "));
    let answer = method.own_answer_type();
    let put = format!("Answer::<{}>::put", TypeNames::HARNESS_KINDS.spell(answer));
    match method.mutates {
        Some(position) => format!("{reading} {call}; {put}(&*argument_{position}, reply);"),
        None if *answer == Type::Void => format!("{reading} {call}; reply.push(b'n');"),
        // To drop a long list or a deep tree would overflow the stack.
        None if NODES.iter().any(|(node, _)| answer.has(node)) => {
            format!("{reading} {put}(&*std::mem::ManuallyDrop::new({call}), reply);")
        }
        None => format!("{reading} {put}(&{call}, reply);"),
    }
}

/// Statements that read the arguments, and the expression that passes each. The function decides their types.
fn read_arguments(method: &Signature) -> (String, Vec<String>) {
    let (mut reading, mut arguments) = (String::new(), Vec::new());
    for (position, param) in method.params.iter().enumerate() {
        let (ty, lending) = if method.mutates == Some(position) { ("&mut _", "&mut *") } else { ("_", "") };
        let kind = TypeNames::HARNESS_KINDS.spell(&param.ty);
        reading += &format!("let argument_{position}: {ty} = Argument::<{kind}>::get(input); ");
        arguments.push(format!("{lending}argument_{position}"));
    }
    (reading, arguments)
}

/// Whether the code defines or imports a function of this name, outside a line comment.
fn defines(code: &[u8], name: &str) -> bool {
    let definition = format!(r"(?m-u)^(?:[^/\n]|/[^/\n])*\b(?:fn\s+(?:r#)?|use\s[^;]*\b){name}\b");
    Regex::new(&definition).is_ok_and(|definition| definition.is_match(code))
}
