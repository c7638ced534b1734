//! An expression as `format`, `params` and `rules` spell it, with no more parentheses than it needs.

use std::fmt;

use super::{Expression, Infix, Operation};

impl Infix {
    fn spelling(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide | Self::Quotient => "/",
            Self::Remainder => "%",
            Self::Power => "^",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::And => "and",
            Self::Or => "or",
            Self::Implies => "implies",
        }
    }

    fn precedence(self) -> u8 {
        match self {
            Self::Implies => 0,
            Self::Or => 1,
            Self::And => 2,
            Self::Less | Self::AtMost | Self::Equal | Self::Unequal => 3,
            Self::Add | Self::Subtract => 4,
            Self::Multiply | Self::Divide | Self::Quotient | Self::Remainder => 5,
            Self::Power => 6,
        }
    }
}

impl Operation {
    fn spelling(self) -> &'static str {
        match self {
            Self::Min => "min",
            Self::Max => "max",
            Self::Gcd => "gcd",
            Self::Abs => "abs",
            Self::Length => "len",
            Self::Sum => "sum",
            Self::Total => "total",
            Self::Count => "count",
            Self::Characters => "characters",
            Self::Tuple => "",
            Self::Not => "not ",
            Self::Prime => "prime",
            Self::Distinct => "distinct",
            Self::Sorted => "sorted",
            Self::Permutation => "permutation",
            Self::Tree => "tree",
            Self::Forest => "forest",
            Self::Connected => "connected",
            Self::Simple => "simple",
            Self::SimpleDirected => "simple_directed",
            Self::Dag => "dag",
            Self::SearchTree => "search_tree",
            Self::FullTree => "full_tree",
            Self::CompleteTree => "complete_tree",
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(n) => write!(f, "{n}"),
            Self::Real(x) => write!(f, "{x}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Variable(variable) => {
                f.write_str(&variable.name)?;
                variable.indices.iter().try_for_each(|index| write!(f, "[{index}]"))
            }
            Self::Noun(noun) => write!(f, "<{noun:?}>"),
            Self::Span(ends) => write!(f, "{}..{}", ends[0], ends[1]),
            Self::Binary(operator, sides) => write_binary(f, *operator, sides),
            Self::Call(function, arguments) => {
                let arguments: Vec<String> = arguments.iter().map(Self::to_string).collect();
                write!(f, "{}({})", function.spelling(), arguments.join(", "))
            }
        }
    }
}

fn write_binary(f: &mut fmt::Formatter<'_>, operator: Infix, [left, right]: &[Expression; 2]) -> fmt::Result {
    let level = operator.precedence();
    if operator == Infix::Subtract && *left == Expression::Int(0) {
        return write!(f, "-{}", operand(right, Infix::Power.precedence() + 1));
    }
    let left_level = if operator == Infix::Power { level + 1 } else { level };
    write!(f, "{} {} {}", operand(left, left_level), operator.spelling(), operand(right, level + 1))
}

/// In parentheses if it binds less tightly than `level`.
fn operand(expr: &Expression, level: u8) -> String {
    match expr {
        Expression::Binary(operator, _) if operator.precedence() < level => format!("({expr})"),
        _ => expr.to_string(),
    }
}
