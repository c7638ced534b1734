//! An input as printable lines.
//!
//! A failure is understood from its input, so a small one is shown whole, with a board in its own shape. A large
//! one is cut, and says how much is left out.

use super::tree::draw_tree;
use crate::model::{MethodCall, Signature, Type, Value};
use crate::text::{counted, cut, cut_bytes, printable, printable_lines};

/// Enough for TopCoder's largest boards and arrays.
const MOST_ROWS: usize = 50;
const MOST_VALUE_BYTES: usize = 700;
const MOST_TEXT_LINES: usize = 20;
const MOST_LINE_BYTES: usize = 120;

/// Each argument by name, with a board drawn as a board and a tree as a tree. For a class, each call.
pub fn draw_args(signature: &Signature, args: &[Value]) -> Vec<String> {
    let lines = if signature.is_class() { draw_calls(args) } else { draw_params(signature, args) };
    lines.iter().map(|line| printable(line).into_owned()).collect()
}

/// The same as [`draw_args`] on a line each, with nothing left out.
pub fn spell_args(signature: &Signature, args: &[Value]) -> String {
    if signature.is_class() {
        return MethodCall::all(args).enumerate().map(|(at, call)| format!("[{at}] {call}\n")).collect();
    }
    signature.params.iter().zip(args).map(|(param, value)| format!("{} = {value:#}\n", param.name)).collect()
}

fn draw_params(signature: &Signature, args: &[Value]) -> Vec<String> {
    let mut lines = Vec::new();
    for (param, value) in signature.params.iter().zip(args) {
        let name = &param.name;
        match value {
            Value::Array(rows) if is_grid(rows) => {
                lines.push(format!("{name} = ["));
                let row = |row: &Value| format!("  {},", cut(&format!("{row:#}"), MOST_LINE_BYTES));
                lines.extend(rows.iter().take(MOST_ROWS).map(row));
                lines.extend(left_out(rows.len(), MOST_ROWS, "more row").map(|note| format!("  {note}")));
                lines.push("]".into());
            }
            _ => lines.push(format!("{name} = {}", cut(&format!("{value:#}"), MOST_VALUE_BYTES))),
        }
        if param.ty == Type::TreeNode {
            lines.extend(draw_tree(value).iter().map(|row| format!("  {row}")));
        }
    }
    lines
}

fn draw_calls(input: &[Value]) -> Vec<String> {
    let calls = MethodCall::all(input).take(MOST_TEXT_LINES).enumerate();
    let lines = calls.map(|(at, call)| format!("[{at}] {}", cut(&call.to_string(), MOST_LINE_BYTES)));
    lines.chain(left_out(MethodCall::all(input).count(), MOST_TEXT_LINES, "more call")).collect()
}

fn is_grid(rows: &[Value]) -> bool {
    let width = rows.first().and_then(Value::length);
    rows.len() > 1 && width > Some(1) && rows.iter().all(|row| row.length() == width)
}

pub fn draw_text(text: &[u8]) -> Vec<String> {
    let text = text.strip_suffix(b"\n").unwrap_or(text);
    let lines = text.split(|&byte| byte == b'\n').take(MOST_TEXT_LINES);
    let lines = lines.map(|line| printable_lines(&cut_bytes(line, MOST_LINE_BYTES)).into_owned());
    lines
        .chain(left_out(memchr::memchr_iter(b'\n', text).count() + 1, MOST_TEXT_LINES, "more line"))
        .collect()
}

fn left_out(total: usize, shown: usize, noun: &str) -> Option<String> {
    if total > shown { Some(format!("… {}", counted(total - shown, noun))) } else { None }
}
