//! Answers whose elements may come in any order.
//!
//! Such an answer is a multiset: `[1, 1, 2]` is not `[1, 2, 2]`. Both sides are sorted, and then compared and shown
//! as any other two values are.

use std::borrow::Cow;

use crate::model::{AnswerOrder, Comparison, Type, Value};

/// The answer with every array whose order is free sorted. A sequence of calls keeps its own order, and so does a tree.
pub fn in_comparable_order<'a>(answer: &'a Value, ty: &Type, comparison: &Comparison) -> Cow<'a, Value> {
    if comparison.order == AnswerOrder::Exact {
        return Cow::Borrowed(answer);
    }
    let mut answer = answer.clone();
    sort(&mut answer, ty, comparison.order.free_levels(), comparison.ignore_case);
    Cow::Owned(answer)
}

fn sort(value: &mut Value, ty: &Type, levels: usize, ignore_case: bool) {
    let Value::Array(items) = value else { return };
    if let Type::Tuple(types) = ty {
        for (result, ty) in items.iter_mut().zip(types) {
            sort(result, ty, levels, ignore_case);
        }
    } else if let Some(element) = ty.sequence_element()
        && levels > 0
    {
        for item in items.iter_mut() {
            sort(item, element, levels - 1, ignore_case);
        }
        if ignore_case {
            items.sort_by(|a, b| in_lower_case(a).total_cmp(&in_lower_case(b)));
        } else {
            items.sort_by(Value::total_cmp);
        }
    }
}

fn in_lower_case(value: &Value) -> Value {
    match value {
        Value::Str(text) => Value::Str(text.to_lowercase()),
        Value::Char(c) => Value::Str(c.to_lowercase().collect()),
        Value::Array(items) => Value::Array(items.iter().map(in_lower_case).collect()),
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(json: &str, ty: &Type, order: AnswerOrder) -> String {
        let comparison = Comparison { order, ignore_case: true, ..Comparison::default() };
        in_comparable_order(&serde_json::from_str(json).unwrap(), ty, &comparison).to_json()
    }

    #[test]
    fn only_the_free_levels_are_sorted() {
        let rows = Type::Int.array().array();
        assert_eq!(sorted("[[3,1],[2,0]]", &rows, AnswerOrder::Exact), "[[3,1],[2,0]]");
        assert_eq!(sorted("[[3,1],[2,0]]", &rows, AnswerOrder::Any), "[[2,0],[3,1]]");
        assert_eq!(sorted("[[3,1],[2,0]]", &rows, AnswerOrder::AnyNested), "[[0,2],[1,3]]");
        assert_eq!(sorted(r#"["B","a"]"#, &Type::String.array(), AnswerOrder::Any), r#"["a","B"]"#);
    }

    #[test]
    fn trees_and_calls_keep_their_order() {
        let trees = Type::TreeNode.array();
        assert_eq!(sorted("[[2,null,1],[2,1]]", &trees, AnswerOrder::AnyNested), "[[2,1],[2,null,1]]");
        let results = Type::Tuple(vec![Type::Int, Type::Int, Type::Int.array()]);
        assert_eq!(sorted("[2,1,[2,1]]", &results, AnswerOrder::Any), "[2,1,[1,2]]");
    }
}
